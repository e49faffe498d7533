package edit

import (
	"cmp"
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Modes lists what BuildOptions.As can be.
var Modes = []scene.Kind{scene.Mesh, scene.Hull, scene.Hulls, scene.Box}

// BuildOptions say how a model becomes collision.
type BuildOptions struct {
	Options
	As   scene.Kind // one of Modes, or "" to follow each object's name and then the donor
	Mass *float64   // of a moving body, in kilograms; nil keeps the donor's density
}

// Check returns an error for a value that can't be meant.
func (o BuildOptions) Check() error {
	if o.As != "" && !slices.Contains(Modes, o.As) {
		return badOption("collision can be built as mesh, hull, hulls or box, not as %q", o.As)
	}
	if o.Mass != nil && !isPositive(*o.Mass) {
		return badOption("the mass must be a positive number of kilograms, not %g", *o.Mass)
	}
	return o.Options.Check()
}

// building is one build in progress.
type building struct {
	result  *Result
	options BuildOptions
	donor   donor
	tally   *surfaceTally

	// These are set once the donor is being edited.
	editor                     *shape.Editor
	writer                     writer
	meshSurface, convexSurface scene.Surface       // for faces that name none
	touchable                  geom.Mesh           // of the meshes, once they are simplified
	buries                     func(geom.Vec) bool // whether a point is inside the objects that became hulls, if any did
}

// Build replaces a donor's geometry with collision made from one or more sources.
func Build(ctx context.Context, sources []Source, d *document.Document, o BuildOptions) (*Result, error) {
	donor, err := newDonor(d)
	if err != nil {
		return nil, inFile(d.Path, err)
	}
	if o.Mass != nil && !donor.hasMass() {
		return nil, refuse("%s: the option Mass needs a donor whose body moves freely, and this has none; choose a moving prop as the donor", d.Path)
	}
	b := &building{result: &Result{}, options: o, donor: donor, tally: newSurfaceTally(FromDonor)}
	parts, err := b.partsOf(sources)
	if err != nil {
		return nil, err
	}
	// A collision file's own radius is carried over, and so is no difference.
	withRadius := o.Radius != nil || slices.ContainsFunc(sources, func(s Source) bool { return s.File == nil })
	b.warnOfSize(parts)
	err = editCopy(ctx, d, o.vertexTolerance(), b.result, func(editor *physics.Editor) (bool, error) {
		return true, b.apply(ctx, editor, parts)
	})
	if err != nil {
		return nil, err
	}
	b.result.warnOfRadius(o.Options)
	b.result.Fit = measureFit(b.fitModel(parts), b.result.Document.Scene.Decoded(), withRadius, b.buries)
	b.result.Surfaces = b.tally.uses()
	b.result.Notes = append(b.result.Notes, d.BatchNotes(b.result.Document)...)
	b.reportMass()
	return b.result, nil
}

func (b *building) reportMass() {
	if !b.donor.hasMass() {
		return
	}
	b.result.Mass = b.result.Document.Scene.Bodies[0].Mass
	switch {
	case b.result.Mass == nil:
		b.result.Notes = append(b.result.Notes, "The file states no mass, so the game works one out; the option Mass sets it.")
	case b.options.Mass == nil:
		b.result.Notes = append(b.result.Notes, "Its mass is "+describeMass(*b.result.Mass)+", at the donor's density; the option Mass sets another.")
	default:
		b.result.Notes = append(b.result.Notes, "Its mass is "+describeMass(*b.result.Mass)+".")
	}
}

// warnOfSize compares each source with the donor.
func (b *building) warnOfSize(parts []*part) {
	// A slip between metres and centimetres makes a factor of 100, give or take what the two really differ by.
	const factor = 50
	var paths []string
	bounds := map[string]geom.Box{}
	for _, p := range parts {
		if _, known := bounds[p.source]; !known {
			paths = append(paths, p.source)
			bounds[p.source] = geom.EmptyBox()
		}
		bounds[p.source] = bounds[p.source].Union(p.mesh.Bounds())
	}
	donorSize := b.donor.document.Scene.Bounds().Diagonal()
	for _, path := range paths {
		size := bounds[path].Diagonal()
		if ratio := size / donorSize; ratio >= factor || ratio <= 1.0/factor {
			b.result.warnOfSource(path, "the model measures %s across, %.3g times the donor's %s; if its units are not metres, use the option Scale",
				words.Length(size), ratio, words.Length(donorSize))
		}
	}
}

func (b *building) apply(ctx context.Context, world *physics.Editor, parts []*part) error {
	defer b.releaseDraft()
	bounds := geom.EmptyBox()
	for _, p := range parts {
		bounds = bounds.Union(p.mesh.Bounds())
	}
	editor := world.Shapes
	editor.Anew = true
	b.editor = editor
	b.writer = writer{editor: editor, precision: precisionAt(bounds.Reach())}
	b.convexSurface = b.donor.convexSurface()
	surface := b.donor.meshSurface()
	if editor.SurfaceFits(editor.Leaves[0], scene.Mesh, surface) {
		b.meshSurface = surface
	}
	pieces, err := b.piecesOf(ctx, parts, bounds.Diagonal())
	if err != nil {
		return err
	}
	if err := b.replaceAll(ctx, pieces); err != nil {
		return err
	}
	if err := finish(world, b.result); err != nil {
		return err
	}
	if b.options.Mass == nil {
		return nil
	}
	warning, err := world.World.Set(world.World.Bodies[0], physics.Mass, *b.options.Mass)
	if warning != "" {
		b.result.warn("%s", warning)
	}
	return err
}

// releaseDraft frees the edited copy of the donor, which is as large as the result.
func (b *building) releaseDraft() {
	b.editor = nil
	b.writer = writer{}
}

func depthOf(n *shape.Node) (depth int) {
	for ; n.Parent != nil; n = n.Parent {
		depth++
	}
	return depth
}

// replaceAll writes the pieces into the donor's outermost compound, and removes what it had.
func (b *building) replaceAll(ctx context.Context, pieces []*piece) error {
	old := slices.Clone(b.editor.Leaves)
	decoded := slices.DeleteFunc(slices.Clone(old), func(n *shape.Node) bool { return n.Scene.Shape.Geometry == nil })
	anchor := slices.MinFunc(decoded, func(a, b *shape.Node) int { return depthOf(a) - depthOf(b) })
	pieces, err := b.expressible(anchor, b.withMeshesMerged(pieces))
	if err != nil {
		return err
	}
	if err := b.simplify(ctx, pieces); err != nil {
		return err
	}
	if len(pieces) == 1 && len(old) == 1 {
		return b.write(anchor, pieces[0])
	}
	// A new shape starts as a copy of its neighbour, so one of its own kind gives it the right settings.
	neighbours := map[scene.Kind]*shape.Node{}
	for _, n := range slices.Backward(decoded) {
		if n.Parent == anchor.Parent {
			neighbours[n.Scene.Shape.Geometry.Kind] = n
		}
	}
	for done, p := range pieces {
		if err := ctx.Err(); err != nil {
			return err
		}
		progress.Report(ctx, "shapes", done, len(pieces))
		n, err := b.editor.Add(cmp.Or(neighbours[p.kind], anchor), p.name)
		if err != nil {
			return err
		}
		if err := b.write(n, p); err != nil {
			return err
		}
	}
	for _, n := range old {
		if err := b.editor.Remove(n); err != nil {
			return err
		}
	}
	return nil
}

// expressible returns the pieces in a form that the donor has classes for.
func (b *building) expressible(anchor *shape.Node, pieces []*piece) ([]*piece, error) {
	holdsMesh := b.editor.Holds(anchor, scene.Mesh)
	onlyMeshes := true
	lacks := ""
	for _, p := range pieces {
		onlyMeshes = onlyMeshes && p.kind == scene.Mesh
		switch {
		case p.kind == scene.Mesh && !holdsMesh:
			return nil, refuse("%w for a mesh; use the option As=hulls, or choose a donor that has a mesh, such as a building", object.ErrNoClass)
		case !b.editor.Holds(anchor, p.kind) && !b.editor.Holds(anchor, scene.Hull):
			lacks = "a hull"
		case len(pieces) > 1 && !b.editor.CanAdd(anchor) && lacks == "":
			lacks = "a list or a compound"
		}
	}
	if lacks == "" {
		return pieces, nil
	}
	if !holdsMesh || b.donor.moves() && !onlyMeshes {
		return nil, refuse("%w for %s; choose a donor that has one, or use the option As=hull with a single object, or the option As=mesh", object.ErrNoClass, lacks)
	}
	b.result.warn("the donor has no class for %s, so everything becomes one mesh", lacks)
	if !onlyMeshes {
		b.result.leaveBehind("convex shapes and their radii: they became triangles")
	}
	merged, err := b.merge(pieces)
	return []*piece{merged}, err
}

// merge returns the pieces as one mesh.
func (b *building) merge(pieces []*piece) (*piece, error) {
	merged := &piece{name: pieces[0].name, source: pieces[0].source, kind: scene.Mesh, radius: b.donor.meshRadius()}
	if b.options.Radius != nil {
		merged.radius = *b.options.Radius
	}
	for _, p := range pieces {
		if err := b.writer.join(merged, p); err != nil {
			return nil, err
		}
	}
	return merged, nil
}

// write puts a piece into a leaf.
func (b *building) write(n *shape.Node, p *piece) error {
	return b.editor.About(n, func() error {
		b.fitSurfaces(n, p)
		if p.kind == scene.Mesh && insideOut(p.mesh) {
			b.writer.warn(p, insideOutWarning)
		}
		if p.kind == scene.Mesh && b.donor.movesFreely() && len(b.donor.meshes) == 0 {
			b.writer.warn(p, movingMeshWarning, "the option As=hulls suits it better")
		}
		detail, err := b.writer.put(n, p)
		b.result.note(p.name, Added, detail)
		return err
	})
}

// fitSurfaces gives a piece the donor's surface where a leaf can't hold its own.
func (b *building) fitSurfaces(n *shape.Node, p *piece) {
	if p.kind != scene.Mesh {
		p.surface = b.storable(n, p.kind, p.surface, b.convexSurface)
		if !b.editor.SurfaceFits(n, p.kind, p.surface) {
			b.noteUserData(p.surface)
		}
		return
	}
	stored := map[scene.Surface]scene.Surface{}
	var previous scene.Surface
	for i, wanted := range p.surfaces {
		if i > 0 && wanted == previous {
			p.surfaces[i] = p.surfaces[i-1]
			continue
		}
		previous = wanted
		if _, known := stored[wanted]; !known {
			stored[wanted] = b.storable(n, p.kind, wanted, b.meshSurface)
		}
		p.surfaces[i] = stored[wanted]
	}
}

// noteUserData explains where the donor's own surface is kept when a compound's 16-bit tags can't hold it.
func (b *building) noteUserData(s scene.Surface) {
	note := "Each part keeps " + s.Name() + " as its user data, as the donor did. Exports name a part after its tag in the compound instead."
	if !slices.Contains(b.result.Notes, note) {
		b.result.Notes = append(b.result.Notes, note)
	}
}

func (b *building) storable(n *shape.Node, kind scene.Kind, s, fallback scene.Surface) scene.Surface {
	if s.Value != fallback.Value && !b.editor.SurfaceFits(n, kind, s) {
		b.result.leaveBehind("surface_%d: too large a number for the donor, so it became surface_%d; map it with the option Surfaces", s.Value, fallback.Value)
		b.tally.replace(s.Value, fallback.Value)
		s.Value = fallback.Value
	}
	if s.HasFilter && !fallback.HasFilter {
		b.result.leaveBehind("the collision filters of single triangles")
	}
	if !s.HasFilter || !fallback.HasFilter {
		s.Filter = fallback.Filter
		s.HasFilter = fallback.HasFilter
	}
	return s
}
