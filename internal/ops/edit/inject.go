package edit

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Inject puts a model's objects in place of the shapes whose numbers they bear. With prune, shapes that it lacks are removed.
func Inject(d *document.Document, model Model, o Options, prune bool) (*Result, error) {
	r := &Result{}
	objects, err := r.objectsOf(model.Model, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", model.Path, err)
	}
	claims, err := claimsOf(objects, d.Scene)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", model.Path, err)
	}
	in := injection{Result: r, radius: o.Radius, prune: prune, inferred: d.Types.Source == document.InferredTypes}
	return r.run(d, o.Tolerance, func(e *shape.Editor) bool {
		in.writer = writer{e, precisionAt(reachOf(d.Scene))}
		changed := in.apply(claims)
		r.warnOfAnotherFile(claims, d.Scene, in.familiar)
		if ci := d.Companion(".ci"); ci != "" && in.Renumbered {
			r.warn("the number or order of its children changed, and %s, whose contents are unknown, may no longer match", ci)
		}
		if !changed {
			r.warn("nothing changed, so the output equals the input; if you did edit the model, export it again with Apply Modifiers on")
		}
		return changed
	})
}

// reachOf returns the largest coordinate that Blender meets on the way to any vertex.
func reachOf(s *scene.Scene) float64 {
	reach := s.Bounds().Reach()
	for _, shape := range s.Decoded() {
		reach = max(reach, geom.Largest(shape.World.T))
	}
	return reach
}

type injection struct {
	*Result
	writer
	radius   *float64 // as the user gave it
	prune    bool
	inferred bool // the file's classes were inferred, so its compendium may hold more
	familiar bool // some vertex of the model is one of the file's
}

// plan is what is to happen to one shape.
type plan struct {
	node    *shape.Node
	own     *candidate // nil when the model lacks the shape
	beside  []*candidate
	removed bool
}

// candidate is an object, and how it differs from the shape whose number it bears.
type candidate struct {
	piece
	sameSolid, same bool
	inherited       int // faces that took their surface from the old shape
	mixed           bool
	insideOut       bool
}

func (in *injection) apply(claims [][]claim) (changed bool) {
	var plans []*plan
	for number, n := range in.Leaves {
		if n.Scene.Shape.Geometry != nil {
			plans = append(plans, in.planFor(n, claims[number]))
		}
	}
	in.planRemovals(plans)
	changed = slices.ContainsFunc(plans, func(p *plan) bool { return p.removed || len(p.beside) > 0 || p.own != nil && !p.own.same })
	if !changed && in.radius != nil {
		changed = replanRadii(plans)
	}
	for _, p := range plans {
		in.About(p.node, func() { in.replace(p) })
	}
	for _, p := range plans {
		for _, c := range p.beside {
			in.add(p.node, c)
		}
	}
	for _, p := range plans {
		if p.removed {
			in.About(p.node, func() { in.Remove(p.node) })
			in.note(p.node.Name(), Removed, "not in the model")
			in.Renumbered = true
		}
	}
	return changed
}

// replanRadii serves a run whose only change is --radius, by applying that to every shape of the model that has one.
func replanRadii(plans []*plan) (changed bool) {
	for _, p := range plans {
		if old := p.node.Scene.Shape.Geometry; p.own != nil && hasMargin(old.Kind) && float32(old.Radius) != float32(p.own.radius) {
			p.own.same, p.own.sameSolid, changed = false, false, true
		}
	}
	return changed
}

// hasMargin reports whether a kind's convex radius is a margin that can be chosen, and not its size.
func hasMargin(kind scene.Kind) bool { return kind != scene.Sphere && kind != scene.Capsule }

func (in *injection) planFor(n *shape.Node, claims []claim) *plan {
	p := &plan{node: n}
	if len(claims) == 0 {
		return p
	}
	old := newReference(n.Scene.Shape.WorldMesh(), in.precision)
	var rivals []*candidate
	for _, c := range claims {
		if c.New {
			p.beside = append(p.beside, in.compare(c, n.Scene.Shape, old))
		} else {
			rivals = append(rivals, in.compare(c, n.Scene.Shape, old))
		}
	}
	if len(rivals) == 0 {
		return p
	}
	// Whichever is called what, the one that stayed in place is the shape.
	own := max(slices.IndexFunc(rivals, func(c *candidate) bool { return c.same }), 0)
	p.own = rivals[own]
	rivals = slices.Delete(rivals, own, own+1)
	if len(rivals) > 0 {
		first := newReference(p.own.Mesh, in.precision)
		for _, c := range rivals {
			if first.sameFaces(nil, c.Triangles, first.match(c.Vertices), nil) {
				object.Fail("the model's %s lies exactly on its %s, as after importing or duplicating twice; delete one, or move it", c.name, p.own.name)
			}
		}
	}
	p.beside = append(rivals, p.beside...)
	return p
}

func (in *injection) compare(c claim, s *scene.Shape, old *reference) *candidate {
	was, matched, stated := s.Geometry, old.match(c.Vertices), statedSurfaces(c.Object, scene.ParseSurface)
	found := &candidate{piece: piece{name: c.Name, kind: c.Kind, Mesh: c.Mesh, insisted: c.New || c.Kind != was.Kind, steady: map[int]geom.Vec{}}}
	// A round shape is exported at its full size, so its radius must not be added again to another kind.
	if c.Kind == was.Kind || !isRound(was.Kind) {
		found.radius = was.Radius
	}
	if in.radius != nil {
		found.radius, found.bareRadius = *in.radius, *in.radius
	}
	for i, v := range matched {
		if in.familiar = in.familiar || v >= 0; v >= 0 && c.Kind == was.Kind {
			found.steady[i] = was.Vertices[v]
		}
	}
	own := surfacesOf(s)
	if c.Kind == scene.Mesh {
		found.surfaces, found.inherited = inheritSurfaces(c.Mesh, stated, matched, old, own)
		found.same = was.Kind == scene.Mesh && old.sameFaces(own, c.Triangles, matched, found.surfaces)
		found.insideOut = !found.same && insideOut(c.Mesh) && !insideOut(old.Mesh)
		return found
	}
	covered := statedAreas(c.Mesh, stated)
	found.surface, found.mixed = scene.Surface{Value: covered.largest(mainSurface(s)).Value}, len(covered) > 1
	found.sameSolid = c.Kind == was.Kind && old.samePoints(matched)
	found.same = found.sameSolid && found.surface == own[0]
	return found
}

// mainSurface returns the surface that covers most of some shapes.
func mainSurface(shapes ...*scene.Shape) scene.Surface {
	covered := areas{}
	for _, s := range shapes {
		for i, surface := range surfacesOf(s) {
			covered.add(s.Geometry.Mesh, i, surface)
		}
	}
	return covered.largest(scene.Surface{})
}

// planRemovals marks the shapes that pruning takes out. It leaves alone a body that would be left with none.
func (in *injection) planRemovals(plans []*plan) {
	survives := map[*shape.Node]bool{}
	for _, n := range in.Leaves {
		survives[n.Root()] = survives[n.Root()] || n.Scene.Shape.Geometry == nil
	}
	for _, p := range plans {
		survives[p.node.Root()] = survives[p.node.Root()] || p.own != nil || len(p.beside) > 0
	}
	for _, p := range plans {
		p.removed = in.prune && p.own == nil && survives[p.node.Root()]
		if len(p.beside) > 0 && !in.CanAdd(p.node) {
			in.About(p.node, func() { in.planWithoutContainer(p) })
		}
	}
}

// planWithoutContainer serves a file that can't hold a second shape: new parts replace a pruned shape, or join a mesh.
func (in *injection) planWithoutContainer(p *plan) {
	if p.removed {
		p.own, p.beside, p.removed = p.beside[0], p.beside[1:], false
		p.own.same, p.own.sameSolid, p.own.steady = false, false, nil
	} else if s := p.node.Scene.Shape; p.own == nil {
		p.own = in.compare(claim{&scene.Object{Name: s.Name, Mesh: s.WorldMesh()}, scene.ObjectName{Kind: s.Geometry.Kind}}, s, newReference(s.WorldMesh(), in.precision))
		p.own.inherited = 0
	}
	for _, c := range p.beside {
		if p.own.kind != scene.Mesh || in.inferred && c.kind != scene.Mesh {
			object.Fail("%w to hold %s beside it; join the two objects, or start from a file that has a list or a compound", object.ErrNoClass, c.name)
		}
		p.own.Mesh = geom.Mesh{Vertices: slices.Clip(p.own.Vertices), Triangles: slices.Clip(p.own.Triangles)}
		in.join(&p.own.piece, &c.piece)
		p.own.same, p.own.inherited = false, p.own.inherited+c.inherited
		in.Warn("this file has no class to hold a second shape, so the triangles of %s are joined to this mesh", c.name)
	}
	p.beside = nil
}

func (in *injection) replace(p *plan) {
	name, old := p.node.Name(), p.node.Scene.Shape
	switch c := p.own; {
	case p.removed:
	case c == nil && in.prune:
		in.Warn("not in the model, but kept, because a body is never left empty")
		in.note(name, Kept, "its body would be empty")
	case c == nil:
		in.note(name, Kept, "not in the model; --prune removes it")
	case c.same:
		in.Unchanged++
	case c.sameSolid:
		in.SetSurface(p.node, c.surface)
		in.note(name, Retagged, old.Surfaces[0].Name()+" to "+c.surface.Name())
	default:
		in.note(name, Reshaped, fmt.Sprintf("was %s, is %s%s", describe(old.Geometry), in.write(p.node, c), shifted(old.Bounds(), c.Bounds())))
	}
}

// shifted says how far a shape's box moved, where that would be seen.
func shifted(was, is geom.Box) string {
	if most := max(geom.Largest(r3.Sub(was.Min, is.Min)), geom.Largest(r3.Sub(was.Max, is.Max))); most >= DefaultTolerance && !was.Empty() {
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

func (in *injection) write(n *shape.Node, c *candidate) string {
	if c.insideOut {
		in.Warn(insideOutWarning)
	}
	if c.mixed {
		in.Warn("a convex shape has one surface, so it takes the one that covers most of it")
	}
	detail := in.put(n, &c.piece)
	if c.inherited > 0 {
		detail += fmt.Sprintf("; %s without a surface_ material took that of the nearest old one", words.Count(c.inherited, "face"))
	}
	return detail
}

func (in *injection) add(beside *shape.Node, c *candidate) {
	var n *shape.Node
	in.About(beside, func() { n = in.Add(beside, c.name) })
	// The new part has its container's space, not its neighbour's.
	c.steady, in.Renumbered = nil, true
	in.About(n, func() { in.note(c.name, Added, in.write(n, c)+", beside "+beside.Name()) })
}
