package rearrange

import (
	"context"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Remove takes out the bodies, joints, shapes and groups of shapes that some names or patterns stand for.
func Remove(ctx context.Context, d *document.Document, names []string) (*edit.Result, error) {
	if len(names) == 0 || slices.Contains(names, "") {
		return nil, fault.Errorf(fault.ErrBadOption, "give the name of a shape, a body or a joint to remove")
	}
	result, err := editCopy(ctx, d, edit.DefaultTolerance, func(e *physics.Editor) ([]edit.Change, error) {
		all := selection{named: map[any]bool{}}
		for _, name := range names {
			if err := all.add(e.World, scene.NewPattern(name)); err != nil {
				return nil, err
			}
		}
		return all.remove(e)
	})
	if err != nil {
		return nil, err
	}
	left := result.Document.Scene
	result.Renumbered = true
	if len(left.Shapes) != len(d.Scene.Shapes) {
		result.Warnings = append(result.Warnings, d.CoverWarnings()...)
		result.Notes = d.BatchNotes(result.Document)
	}
	if len(left.Shapes) == 0 && len(d.Scene.Shapes) > 0 {
		result.Warnings = append(result.Warnings, "no shape is left, and no real file shows whether the game takes one without any")
	}
	return result, nil
}

// selection is what the names stand for, in the order in which they were given.
type selection struct {
	bodies []*physics.Body
	joints []*physics.Joint
	leaves []*shape.Node
	named  map[any]bool
}

// include adds the things that the selection doesn't have yet to one of its lists.
func include[T comparable](s *selection, list *[]T, things []T) {
	for _, thing := range things {
		if !s.named[thing] {
			s.named[thing] = true
			*list = append(*list, thing)
		}
	}
}

func (s *selection) add(w *physics.World, p scene.Pattern) error {
	found := find(w, p, false)
	// A name as info prints it is unique. The file's own names need not be, so they count only where that finds nothing.
	if p.IsWild() || found.isEmpty() {
		found = find(w, p, true)
	}
	switch {
	case found.isEmpty():
		return fault.Errorf(fault.ErrNoMatch, "no shape, body or joint is named %q; %s", p.Text, examples(w))
	case p.IsWild():
	case len(found.bodies) > 1:
		return ambiguous(p, found.bodies)
	case len(found.bodies) == 1:
		// Ragdolls name a joint after its child, and it goes with that anyway.
		found.joints = nil
	case len(found.joints) > 1:
		return ambiguous(p, found.joints)
	}
	include(s, &s.bodies, found.bodies)
	include(s, &s.joints, found.joints)
	include(s, &s.leaves, found.leaves)
	return nil
}

func (s *selection) isEmpty() bool { return len(s.bodies)+len(s.joints)+len(s.leaves) == 0 }

func find(w *physics.World, p scene.Pattern, byLabel bool) (found selection) {
	for _, b := range w.Bodies {
		if p.MatchesNode(b.NodeName()) || byLabel && p.MatchesLabel(b.Name) {
			found.bodies = append(found.bodies, b)
		}
	}
	for _, j := range w.Joints {
		if p.MatchesNode(j.NodeName()) || byLabel && p.MatchesLabel(j.Name) {
			found.joints = append(found.joints, j)
		}
	}
	for _, leaf := range w.Shapes.Leaves {
		for n := leaf; n != nil; n = n.Parent {
			if p.MatchesNode(n.Name()) {
				found.leaves = append(found.leaves, leaf)
				break
			}
		}
	}
	return found
}

type named interface{ NodeName() string }

func namesOf[T named](things []T) (names []string) {
	for _, thing := range things {
		names = append(names, thing.NodeName())
	}
	return names
}

func ambiguous[T named](p scene.Pattern, things []T) error {
	return fault.Errorf(fault.ErrRefused, "%q is the name of %s; give one of those, or end the name in * for all", p.Text, words.List(namesOf(things)))
}

// examples says what names look like in this file.
func examples(w *physics.World) string {
	var names []string
	if len(w.Bodies) > 0 {
		names = append(names, w.Bodies[len(w.Bodies)-1].NodeName())
	}
	if len(w.Joints) > 0 {
		names = append(names, w.Joints[0].NodeName())
	}
	if len(w.Shapes.Leaves) > 0 {
		names = append(names, w.Shapes.Leaves[0].Name())
	}
	if names == nil {
		return "the file has none"
	}
	return "give a name that hkx info prints, such as " + words.Choice(names)
}

func (s *selection) remove(e *physics.Editor) (changes []edit.Change, err error) {
	note := func(name, format string, args ...any) {
		changes = append(changes, edit.Change{Shape: name, Action: edit.Removed, Detail: fmt.Sprintf(format, args...)})
	}
	shapesOf := map[*scene.Body]int{}
	for _, leaf := range e.World.Shapes.Leaves {
		shapesOf[leaf.Body]++
	}
	leaves := slices.DeleteFunc(s.leaves, func(leaf *shape.Node) bool {
		return leaf.Body != nil && s.named[e.World.BodyOf(leaf.Body)]
	})
	if err := e.RemoveShapes(leaves...); err != nil {
		return nil, err
	}
	for _, leaf := range leaves {
		note(leaf.Name(), "%s", leaf.Scene.Class)
	}
	if err := e.RemoveJoints(s.joints...); err != nil {
		return nil, err
	}
	for _, j := range s.joints {
		note(j.NodeName(), "%s", j.Kind)
	}
	joints, err := e.RemoveBodies(s.bodies...)
	if err != nil {
		return nil, err
	}
	for _, b := range s.bodies {
		note(b.NodeName(), "with %s", words.Count(shapesOf[b.Body], "shape"))
	}
	for _, j := range joints {
		note(j.NodeName(), "%s, with its body", j.Kind)
	}
	return changes, nil
}
