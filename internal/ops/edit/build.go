package edit

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Hulls is the mode that covers an object with several convex hulls. The other modes are kinds of shape.
const Hulls scene.Kind = "hulls"

// Modes lists what BuildOptions.As can be.
var Modes = []scene.Kind{scene.Mesh, scene.Hull, Hulls, scene.Box}

// DefaultMaxHulls is how many hulls a decomposition may use unless the user says otherwise.
const DefaultMaxHulls = 16

// BuildOptions say how a model becomes collision.
type BuildOptions struct {
	Options
	As       scene.Kind        // one of Modes, or "" to follow each object's name and then the donor
	MaxHulls int               // for all decomposed objects together
	Surfaces map[string]string // from a surface or a material's name to a surface
}

// Check returns an error for a value that can't be meant.
func (o BuildOptions) Check() error {
	if o.As != "" && !slices.Contains(Modes, o.As) {
		return fmt.Errorf("collision can be built as mesh, hull, hulls or box, not as %q", o.As)
	}
	if o.MaxHulls < 1 || o.MaxHulls > 1024 {
		return fmt.Errorf("the most hulls must be from 1 to 1024, not %d", o.MaxHulls)
	}
	if _, err := newSurfaceMap(o.Surfaces); err != nil {
		return err
	}
	return o.Options.Check()
}

// Build replaces a donor's geometry with collision made from a source.
func Build(source Source, donor *document.Document, o BuildOptions) (*Result, error) {
	if err := checkDonor(donor); err != nil {
		return nil, fmt.Errorf("%s: %w", donor.Path, err)
	}
	b := building{Result: &Result{}, BuildOptions: o, donor: donor, defaults: map[bool]scene.Surface{}}
	parts, err := b.partsOf(source)
	if err != nil {
		return nil, err
	}
	var whole geom.Mesh
	for _, p := range parts {
		whole.Append(p.Mesh)
	}
	b.warnOfSize(whole.Bounds())
	if _, err := b.run(donor, o.Tolerance, func(e *shape.Editor) bool {
		b.writer, e.Anew = writer{e, precisionAt(whole.Bounds().Reach())}, true
		b.replaceAll(b.piecesOf(parts))
		return true
	}); err != nil {
		return nil, err
	}
	// A collision file's own radius is carried over, and so is no difference.
	b.Fit = measureFit(whole, b.Document.Scene.Decoded(), source.File == nil || o.Radius != nil)
	return b.Result, nil
}

type building struct {
	*Result
	BuildOptions
	writer
	donor    *document.Document
	defaults map[bool]scene.Surface // by whether they are for a mesh
}

func checkDonor(d *document.Document) error {
	const useInject = "export it, edit the parts in Blender, and put them back with hkx inject"
	switch m := d.World; {
	case len(m.Bodies) > 1:
		return fmt.Errorf("a donor must have one body, and this has %d; that is a job for inject: %s", len(m.Bodies), useInject)
	case len(m.Shapes.Roots) > 1:
		return fmt.Errorf("a donor must have one shape or compound, and this holds %d apart; that is a job for inject: %s", len(m.Shapes.Roots), useInject)
	case len(d.Scene.Decoded()) == 0:
		return fmt.Errorf("it has no shape that hkxkit can replace; choose a static prop from the target game as the donor")
	}
	return nil
}

// moving reports whether the donor's body, or failing that its header, says that it moves.
func (b *building) moving() bool {
	if bodies := b.donor.Scene.Bodies; len(bodies) > 0 {
		return bodies[0].Motion != scene.Static
	}
	return slices.Contains([]string{"vehicle", "rigid", "breakable", "ragdoll", "kinematic"}, b.donor.File.Wrapper.Kind())
}

func (b *building) warnOfSize(model geom.Box) {
	// A slip between metres and centimetres makes a factor of 100, give or take what the two really differ by.
	const factor = 50
	donor := b.donor.Scene.Bounds().Diagonal()
	if ratio := model.Diagonal() / donor; ratio >= factor || ratio <= 1.0/factor {
		b.warn("the model measures %s across, %.3g times the donor's %s; if its units are not metres, pass --scale", words.Length(model.Diagonal()), ratio, words.Length(donor))
	}
}

func depthOf(n *shape.Node) (depth int) {
	for ; n.Parent != nil; n = n.Parent {
		depth++
	}
	return depth
}

// replaceAll writes the pieces into the donor's outermost container, and removes what it had.
func (b *building) replaceAll(pieces []*piece) {
	old := slices.Clone(b.Leaves)
	decoded := slices.DeleteFunc(slices.Clone(old), func(n *shape.Node) bool { return n.Scene.Shape.Geometry == nil })
	anchor := slices.MinFunc(decoded, func(a, b *shape.Node) int { return depthOf(a) - depthOf(b) })
	pieces = b.expressible(anchor, pieces)
	if len(pieces) == 1 && len(old) == 1 {
		b.About(anchor, func() { b.write(anchor, pieces[0]) })
		return
	}
	// A new shape starts as a copy of its neighbour, so one of its own kind gives it the right settings.
	neighbours := map[scene.Kind]*shape.Node{}
	for _, n := range slices.Backward(decoded) {
		if n.Parent == anchor.Parent {
			neighbours[n.Scene.Shape.Geometry.Kind] = n
		}
	}
	for _, p := range pieces {
		beside := neighbours[p.kind]
		if beside == nil {
			beside = anchor
		}
		n := b.Add(beside, p.name)
		b.About(n, func() { b.write(n, p) })
	}
	for _, n := range old {
		b.Remove(n)
	}
}

// expressible returns the pieces in a form that the donor has classes for.
func (b *building) expressible(anchor *shape.Node, pieces []*piece) []*piece {
	lacks := ""
	for _, p := range pieces {
		switch {
		case p.kind == scene.Mesh && !b.Holds(anchor, scene.Mesh):
			object.Fail("%w for a mesh; pass --as hulls, or choose a donor that has a mesh, such as a building", object.ErrNoClass)
		case !b.Holds(anchor, p.kind) && !b.Holds(anchor, scene.Hull):
			lacks = "a hull"
		case len(pieces) > 1 && !b.CanAdd(anchor) && lacks == "":
			lacks = "a list or a compound"
		}
	}
	if lacks == "" {
		return pieces
	}
	askedForMesh := !slices.ContainsFunc(pieces, func(p *piece) bool { return p.kind != scene.Mesh })
	if !b.Holds(anchor, scene.Mesh) || b.moving() && !askedForMesh {
		object.Fail("%w for %s; choose a donor that has one, or pass --as hull with a single object, or --as mesh", object.ErrNoClass, lacks)
	}
	b.warn("the donor has no class for %s, so everything becomes one mesh", lacks)
	merged := &piece{name: pieces[0].name, kind: scene.Mesh, radius: b.meshRadius()}
	for _, p := range pieces {
		b.join(merged, p)
	}
	if !askedForMesh {
		b.leaveBehind("convex shapes and their radii: they became triangles")
	}
	return []*piece{merged}
}

// write gives a piece the donor's surface where its own doesn't fit, and writes it.
func (b *building) write(n *shape.Node, p *piece) {
	fallback := b.defaultSurface(p.kind)
	replaced := map[uint64]bool{}
	fit := func(s *scene.Surface) {
		if !b.SurfaceFits(n, p.kind, *s) {
			if !replaced[s.Value] {
				b.leaveBehind(fmt.Sprintf("surface_%d: too large a number for the donor, so it became surface_%d; map it with --surface", s.Value, fallback.Value))
			}
			replaced[s.Value], s.Value = true, fallback.Value
		}
		if s.HasFilter && !fallback.HasFilter {
			b.leaveBehind("the collision filters of single triangles")
		}
		if !s.HasFilter || !fallback.HasFilter {
			s.Filter, s.HasFilter = fallback.Filter, fallback.HasFilter
		}
	}
	for i := range p.surfaces {
		fit(&p.surfaces[i])
	}
	if p.kind != scene.Mesh {
		fit(&p.surface)
	} else if insideOut(p.Mesh) {
		b.Warn(insideOutWarning)
	}
	b.note(p.name, Added, b.put(n, p))
}

func (b *building) leaveBehind(what string) {
	if !slices.Contains(b.NotCarried, what) {
		b.NotCarried = append(b.NotCarried, what)
	}
}

// donorShapes returns the donor's meshes, or its convex shapes.
func (b *building) donorShapes(meshes bool) []*scene.Shape {
	return slices.DeleteFunc(b.donor.Scene.Decoded(), func(s *scene.Shape) bool { return (s.Geometry.Kind == scene.Mesh) != meshes })
}

// defaultSurface returns the donor's main surface, from shapes like a kind if it has any.
func (b *building) defaultSurface(kind scene.Kind) scene.Surface {
	isMesh := kind == scene.Mesh
	if known, ok := b.defaults[isMesh]; ok {
		return known
	}
	shapes := b.donorShapes(isMesh)
	if len(shapes) == 0 {
		shapes = b.donorShapes(!isMesh)
	}
	surface := mainSurface(shapes...)
	if !isMesh {
		surface = scene.Surface{Value: surface.Value}
	} else if !b.SurfaceFits(b.Leaves[0], kind, surface) {
		surface = scene.Surface{}
	}
	b.defaults[isMesh] = surface
	return surface
}

func (b *building) meshRadius() float64 {
	if b.Radius != nil {
		return *b.Radius
	} else if meshes := b.donorShapes(true); len(meshes) > 0 {
		return meshes[0].Geometry.Radius
	}
	return 0
}

// convexRadius returns the donor's, but no more than suits a model of some size.
func (b *building) convexRadius(size float64) float64 {
	if b.Radius != nil {
		return *b.Radius
	}
	radius := 0.01
	if i := slices.IndexFunc(b.donorShapes(false), func(s *scene.Shape) bool { return hasMargin(s.Geometry.Kind) }); i >= 0 {
		radius = b.donorShapes(false)[i].Geometry.Radius
	}
	return words.Rounded(min(radius, size/300), 3)
}
