package edit

import (
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// plan is what is to happen to one shape.
type plan struct {
	node    *shape.Node
	own     *candidate // nil when the model lacks the shape
	beside  []*candidate
	removed bool
}

func (p *plan) changesAnything() bool {
	return p.removed || len(p.beside) > 0 || p.own != nil && !p.own.same
}

// candidates returns the plan's objects, its own first.
func (p *plan) candidates() []*candidate {
	if p.own == nil {
		return p.beside
	}
	return append([]*candidate{p.own}, p.beside...)
}

// planShapes returns a plan for each decoded shape, other than those of pruned bodies.
func (in *injection) planShapes(ctx context.Context) ([]*plan, error) {
	var plans []*plan
	for number, n := range in.editor.Leaves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if s := in.document.Scene.Shapes[number]; s.Geometry == nil || in.pruned[s.Body] {
			continue
		}
		p, err := in.planFor(n, in.claims[number])
		if err != nil {
			return nil, err
		}
		plans = append(plans, p)
	}
	return plans, nil
}

// decompose puts in place of each object that is to be several hulls a candidate for each of them, and counts the surfaces.
func (in *injection) decompose(ctx context.Context, plans []*plan) error {
	var pieces []*piece
	for _, p := range plans {
		for _, c := range p.candidates() {
			pieces = append(pieces, c.piece)
		}
	}
	// Each object stands for a shape of its own, perhaps of another body.
	const apart = true
	hulled, err := decomposeAll(ctx, in.result, pieces, in.options.Options, apart)
	if err != nil {
		return err
	}
	tally := newSurfaceTally(FromOldShape)
	for _, p := range plans {
		var all []*candidate
		for _, c := range p.candidates() {
			hulls := hulled.of[c.piece].own
			if !c.same || c != p.own {
				tally.count(c.piece, hulls)
			}
			if c.piece.kind != scene.Hulls {
				all = append(all, c)
			}
			for i, h := range hulls {
				all = append(all, &candidate{piece: h, object: c.object, hullIndex: i, hullCount: len(hulls)})
			}
		}
		p.beside = all
		if p.own != nil {
			p.own = all[0]
			p.beside = all[1:]
		}
	}
	in.result.Surfaces = tally.uses()
	return nil
}

// fitPlans settles what is removed, and what becomes of new parts in a file that has no room for them.
func (in *injection) fitPlans(plans []*plan) error {
	in.planRemovals(plans)
	for _, p := range plans {
		if len(p.beside) == 0 || in.editor.CanAdd(p.node) {
			continue
		}
		if err := in.editor.About(p.node, func() error { return in.planWithoutCompound(p) }); err != nil {
			return err
		}
	}
	if in.options.Radius != nil && !slices.ContainsFunc(plans, (*plan).changesAnything) {
		planRadii(plans)
	}
	return nil
}

func (in *injection) planFor(n *shape.Node, claims []claim) (*plan, error) {
	p := &plan{node: n}
	if len(claims) == 0 {
		return p, nil
	}
	old := newReference(n.Scene.Shape.WorldMesh(), in.writer.precision)
	var rivals []*candidate
	for _, c := range claims {
		found := in.compare(c, n.Scene.Shape, old)
		if c.isNew {
			p.beside = append(p.beside, found)
		} else {
			rivals = append(rivals, found)
		}
	}
	if len(rivals) == 0 {
		return p, nil
	}
	// Whichever is called what, the one that stayed in place is the shape.
	own := max(slices.IndexFunc(rivals, func(c *candidate) bool { return c.same }), 0)
	p.own = rivals[own]
	copies := slices.Delete(rivals, own, own+1)
	p.beside = append(copies, p.beside...)
	return p, in.checkNoneOnTop(p.own, copies)
}

// checkNoneOnTop refuses a copy that lies exactly on its original.
func (in *injection) checkNoneOnTop(original *candidate, copies []*candidate) error {
	if len(copies) == 0 {
		return nil
	}
	first := newReference(original.piece.mesh, in.writer.precision)
	for _, c := range copies {
		mesh := c.piece.mesh
		if first.sameFaces(nil, mesh.Triangles, first.match(mesh.Vertices), nil) {
			return refuse("the model's %s lies exactly on its %s, as after importing or duplicating twice; delete one, or move it", c.piece.name, original.piece.name)
		}
	}
	return nil
}

// planRemovals marks the shapes that pruning takes out. It leaves alone a body that would be left with none.
func (in *injection) planRemovals(plans []*plan) {
	if !in.options.Prune {
		return
	}
	survives := map[*shape.Node]bool{}
	for _, n := range in.editor.Leaves {
		if n.Scene.Shape.Geometry == nil {
			survives[n.Root()] = true
		}
	}
	for _, p := range plans {
		if p.own != nil || len(p.beside) > 0 || in.faceless[p.node.Scene.Shape.Number] {
			survives[p.node.Root()] = true
		}
	}
	for _, p := range plans {
		p.removed = p.own == nil && survives[p.node.Root()] && !in.faceless[p.node.Scene.Shape.Number]
	}
}

// planWithoutCompound serves a file that can't hold a second shape: new parts replace a pruned shape, or join a mesh.
func (in *injection) planWithoutCompound(p *plan) error {
	switch {
	case p.removed:
		p.removed = false
		p.own = p.beside[0]
		p.beside = p.beside[1:]
		p.own.rewrite()
		p.own.piece.unmoved = nil
	case p.own == nil:
		s := p.node.Scene.Shape
		asItIs := claim{object: &scene.Object{Name: s.Name, Mesh: s.WorldMesh()}, kind: s.Geometry.Kind}
		p.own = in.compare(asItIs, s, newReference(s.WorldMesh(), in.writer.precision))
		p.own.piece.surfaces = surfacesOf(s)
		p.own.inherited = 0
	}
	// With inferred classes, the compendium may well have the class that a convex part needs.
	inferred := in.document.Types.Source == document.InferredTypes
	own := p.own.piece
	// The model's own slices must not be appended to.
	own.mesh = geom.Mesh{Vertices: slices.Clip(own.mesh.Vertices), Triangles: slices.Clip(own.mesh.Triangles)}
	for _, c := range p.beside {
		if own.kind != scene.Mesh || inferred && c.piece.kind != scene.Mesh {
			return refuseSecondShape(c)
		}
		if err := in.writer.join(own, c.piece); err != nil {
			return err
		}
		p.own.rewrite()
		p.own.inherited += c.inherited
		in.editor.Warn("this file has no class to hold a second shape, so the triangles of %s are joined to this mesh", c.piece.name)
	}
	p.beside = nil
	return nil
}

func refuseSecondShape(c *candidate) error {
	if c.hullIndex > 0 {
		return refuse("%w to hold the %d hulls of %s; name it as one hull, or start from a file that has a list or a compound", object.ErrNoClass, c.hullCount, c.objectName())
	}
	return refuse("%w to hold %s beside it; join the two objects, or start from a file that has a list or a compound", object.ErrNoClass, c.objectName())
}

// planRadii serves a run whose only change is the convex radius, by applying that to every shape of the model that has one.
func planRadii(plans []*plan) {
	for _, p := range plans {
		old := p.node.Scene.Shape.Geometry
		if p.own != nil && old.Kind.HasMargin() && float32(old.Radius) != float32(p.own.piece.radius) {
			p.own.rewrite()
		}
	}
}
