package edit

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// InjectOptions say what an inject does with what the model lacks.
type InjectOptions struct {
	Options
	Prune bool // remove the shapes that the model lacks
}

// injection is one inject in progress.
type injection struct {
	result   *Result
	options  InjectOptions
	document *document.Document

	// These are set once the file is being edited.
	world          *physics.Editor
	editor         *shape.Editor
	writer         writer
	sharesVertices bool // some vertex of the model is one of the file's
}

// Inject puts a model's objects in place of the shapes whose numbers they bear.
func Inject(ctx context.Context, d *document.Document, model Model, o InjectOptions) (*Result, error) {
	in := &injection{result: &Result{}, options: o, document: d}
	chosen := newSelection(in.result, o.Options)
	objects, err := chosen.objectsOf(model)
	if err != nil {
		return nil, err
	}
	chosen.warnOfUnusedPatterns()
	if model.GameAxes {
		objects = in.result.nameAfterShapes(objects, d.Scene)
	}
	claims, err := claimsOf(objects, d.Scene)
	if err != nil {
		return nil, inFile(model.Path, err)
	}
	err = editCopy(ctx, d, o.Tolerance, in.result, func(world *physics.Editor) (bool, error) {
		in.world = world
		in.editor = world.Shapes
		in.writer = writer{editor: in.editor, precision: precisionAt(reachOf(d.Scene))}
		return in.apply(ctx, claims)
	})
	if err != nil {
		return nil, err
	}
	return in.result, nil
}

// reachOf returns the largest coordinate that Blender meets on the way to any vertex.
func reachOf(s *scene.Scene) float64 {
	reach := s.Bounds().Reach()
	for _, shape := range s.Decoded() {
		reach = max(reach, geom.Largest(shape.World.T))
	}
	return reach
}

func (in *injection) apply(ctx context.Context, claims [][]claim) (changed bool, err error) {
	plans, err := in.planShapes(ctx, claims)
	if err != nil {
		return false, err
	}
	if err := in.carryOut(ctx, plans); err != nil {
		return false, err
	}
	in.result.warnOfAnotherFile(claims, in.document.Scene, in.sharesVertices)
	if in.result.Renumbered {
		in.result.Warnings = append(in.result.Warnings, in.document.RenumberingWarnings()...)
	}
	changed = slices.ContainsFunc(plans, (*plan).changesAnything)
	if !changed {
		in.result.warn("nothing changed, so the output equals the input; if you did edit the model, export it again with Apply Modifiers on")
	}
	return changed, finish(in.world, in.result)
}

// carryOut replaces shapes first, so that new parts copy their new settings, and removes last, so that new parts have a neighbour.
func (in *injection) carryOut(ctx context.Context, plans []*plan) error {
	for _, step := range []func(*plan) error{in.replace, in.addParts, in.remove} {
		for done, p := range plans {
			if err := ctx.Err(); err != nil {
				return err
			}
			if p.changesAnything() {
				progress.Report(ctx, "shapes", done, len(plans))
			}
			if err := step(p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (in *injection) replace(p *plan) error {
	name := p.node.Name()
	old := p.node.Scene.Shape
	return in.editor.About(p.node, func() error {
		switch {
		case p.removed:
		case p.own == nil && in.options.Prune:
			in.editor.Warn("not in the model, but kept, because a body is never left empty")
			in.result.note(name, Kept, "its body would be empty")
		case p.own == nil:
			in.result.note(name, Kept, "not in the model; the option Prune removes it")
		case p.own.same:
			in.result.Unchanged++
		case p.own.sameSolid:
			in.result.note(name, Retagged, old.Surfaces[0].Name()+" to "+p.own.piece.surface.Name())
			return in.editor.SetSurface(p.node, p.own.piece.surface)
		default:
			became, err := in.write(p.node, p.own)
			in.result.note(name, Reshaped, fmt.Sprintf("was %s, is %s%s", describe(old.Geometry), became, shifted(old.Bounds(), p.own.piece.mesh.Bounds())))
			return err
		}
		return nil
	})
}

func (in *injection) addParts(p *plan) error {
	for _, c := range p.beside {
		var n *shape.Node
		err := in.editor.About(p.node, func() (err error) {
			n, err = in.editor.Add(p.node, c.piece.name)
			return err
		})
		if err != nil {
			return err
		}
		// The new part has its compound's space, not its neighbour's.
		c.piece.unmoved = nil
		in.result.Renumbered = true
		err = in.editor.About(n, func() error {
			became, err := in.write(n, c)
			in.result.note(c.piece.name, Added, became+", beside "+p.node.Name())
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (in *injection) remove(p *plan) error {
	if !p.removed {
		return nil
	}
	in.result.note(p.node.Name(), Removed, "not in the model")
	in.result.Renumbered = true
	return in.editor.About(p.node, func() error { return in.editor.Remove(p.node) })
}

// write puts a candidate into a leaf, and says what it became.
func (in *injection) write(n *shape.Node, c *candidate) (string, error) {
	if c.insideOut {
		in.editor.Warn(insideOutWarning)
	}
	if c.mixed {
		in.editor.Warn("a convex shape has one surface, so it takes the one that covers most of it")
	}
	became, err := in.writer.put(n, c.piece)
	if c.inherited > 0 {
		became += fmt.Sprintf("; %s without a surface_ material took that of the nearest old one", words.Count(c.inherited, "face"))
	}
	return became, err
}

// shifted says how far a shape's box moved, where that would be seen.
func shifted(was, is geom.Box) string {
	most := max(geom.Largest(r3.Sub(was.Min, is.Min)), geom.Largest(r3.Sub(was.Max, is.Max)))
	if most >= DefaultTolerance && !was.Empty() {
		return "; its bounds moved by up to " + words.Length(most)
	}
	return ""
}

func describe(g *scene.Geometry) string {
	switch g.Kind {
	case scene.Mesh:
		return "a mesh of " + words.Count(len(g.Triangles), "triangle")
	case scene.Hull:
		return "a hull of " + words.Count(len(g.Vertices), "vertex")
	}
	return "a " + string(g.Kind)
}
