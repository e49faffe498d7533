package edit

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/decompose"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// part is one object of a build's source, with the mode that it gets.
type part struct {
	name string
	geom.Mesh
	mode    scene.Kind
	stated  []*scene.Surface
	carried *scene.Geometry // what it was in a collision file, if it keeps its kind
}

func (b *building) partsOf(source Source) (parts []*part, err error) {
	surfaces, err := newSurfaceMap(b.Surfaces)
	if err != nil {
		return nil, err
	}
	model := source.Model
	if source.File != nil {
		if model, err = b.modelOf(source.File); err != nil {
			return nil, err
		}
	}
	objects, err := b.objectsOf(model.Model, b.Options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", model.Path, err)
	}
	for _, o := range objects {
		p := &part{name: o.Name, Mesh: o.Mesh, mode: b.modeFor(o.Name), stated: statedSurfaces(o, surfaces.parse)}
		if p.name == "" {
			p.name = "the model"
		}
		if name, _ := scene.ParseObjectName(o.Name); source.File != nil && p.mode == name.Kind {
			p.carried = source.File.Scene.Shapes[name.Number].Geometry
		}
		if p.carried != nil && p.mode == scene.Mesh && b.As == "" && b.moving() {
			p.mode, p.carried = Hulls, nil
			b.leaveBehind("meshes: the donor moves, so they became hulls; --as mesh keeps them")
		}
		parts = append(parts, p)
	}
	for _, old := range surfaces.unused() {
		b.warn("--surface %s matches no surface or material", old)
	}
	return parts, nil
}

// modelOf returns a collision file as the model that exporting it would give, and lists what a model can't hold.
func (b *building) modelOf(d *document.Document) (Model, error) {
	if err := d.Exportable("obj"); err != nil {
		return Model{}, err
	}
	model := Model{&scene.Model{}, d.Path}
	for _, s := range d.Scene.Shapes {
		if s.Geometry == nil {
			b.leaveBehind(fmt.Sprintf("%s, a %s, which can't be decoded", s.Name, s.Class))
			continue
		} else if len(s.Geometry.Triangles) == 0 {
			continue
		}
		o := &scene.Object{Name: s.Name, Mesh: s.WorldMesh(), MaterialOf: make([]uint32, len(s.Geometry.Triangles))}
		copy(o.MaterialOf, s.Geometry.SurfaceOf)
		for _, surface := range s.Surfaces {
			o.Materials = append(o.Materials, surface.Name())
		}
		if model.Objects = append(model.Objects, o); s.Filter != 0 {
			b.leaveBehind("collision filters: the donor's apply")
		}
	}
	model.Transform(scene.ModelAxes(b.RawAxes))
	for _, lost := range []struct {
		count      int
		noun, fate string
	}{
		{len(d.Scene.Bodies), "body", " with mass, friction and name: the donor's settings apply"},
		{len(d.Scene.Joints), "joint", ""}, {len(d.Scene.Skeletons), "skeleton", ""},
	} {
		if lost.count > 0 {
			b.leaveBehind(words.Count(lost.count, lost.noun) + lost.fate)
		}
	}
	if root := d.File.Graph.Root.Type.Name; !strings.HasPrefix(root, "hk") {
		b.leaveBehind("the data of its " + root + ": the donor's root applies")
	}
	return model, nil
}

var kindInName = regexp.MustCompile(`(?i)(?:^|[^a-z])(mesh|hulls|hull|box|sphere|capsule|cylinder)(?:$|[^a-z])`)

func (b *building) modeFor(name string) scene.Kind {
	if b.As != "" {
		return b.As
	}
	if m := kindInName.FindStringSubmatch(name); m != nil {
		return scene.Kind(strings.ToLower(m[1]))
	}
	switch convex := b.donorShapes(false); {
	case len(b.donorShapes(true)) > 0 && !b.moving():
		return scene.Mesh
	case len(convex) == 1 && len(b.donorShapes(true)) == 0:
		return scene.Hull
	}
	return Hulls
}

// piecesOf turns the parts into the pieces that become shapes, in the same order.
func (b *building) piecesOf(parts []*part) (pieces []*piece) {
	size := geom.EmptyBox()
	for _, p := range parts {
		size = size.Union(p.Bounds())
	}
	decomposed := b.decomposeAll(parts)
	for _, p := range parts {
		made := piece{name: p.name, kind: p.mode, Mesh: p.Mesh, radius: b.convexRadius(size.Diagonal()), insisted: p.carried == nil}
		fallback := b.defaultSurface(p.mode)
		made.surface = scene.Surface{Value: statedAreas(p.Mesh, p.stated).largest(fallback).Value}
		if p.mode == scene.Mesh {
			made.radius, made.surfaces = b.meshRadius(), make([]scene.Surface, len(p.stated))
			for i, s := range p.stated {
				if made.surfaces[i] = fallback; s != nil {
					made.surfaces[i] = *s
				}
			}
		}
		if b.Radius != nil {
			made.bareRadius = *b.Radius
		} else if p.carried != nil {
			made.radius = p.carried.Radius * b.Scale
		}
		if p.mode == scene.Hull && p.carried == nil {
			// The fit that a build reports says how concave the object was.
			made.Triangles = nil
		}
		if p.mode != Hulls {
			pieces = append(pieces, &made)
		}
		for i, points := range decomposed[p] {
			one := made
			one.name, one.kind, one.Mesh = p.name+" part "+strconv.Itoa(i+1), scene.Hull, geom.Mesh{Vertices: points}
			pieces = append(pieces, &one)
		}
	}
	return pieces
}

// decomposeAll shares out the hulls by surface area. The smallest part goes first, so the rest get what it doesn't need.
func (b *building) decomposeAll(parts []*part) map[*part][][]geom.Vec {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return p.mode != Hulls })
	if len(parts) > b.MaxHulls {
		b.warn("each of the %d objects needs a hull, which is more than --max-hulls %d; join objects, or raise it", len(parts), b.MaxHulls)
	}
	areaOf, areaLeft := map[*part]float64{}, 0.0
	for _, p := range parts {
		areaOf[p] = p.Area()
		areaLeft += areaOf[p]
	}
	slices.SortStableFunc(parts, func(x, y *part) int { return cmp.Compare(areaOf[x], areaOf[y]) })
	decomposed, spare := map[*part][][]geom.Vec{}, max(b.MaxHulls-len(parts), 0)
	for _, p := range parts {
		if areaOf[p] == 0 {
			decomposed[p] = [][]geom.Vec{p.Vertices}
			continue
		}
		hulls, err := decompose.Convex(p.Mesh, 1+min(spare, int(float64(spare)*areaOf[p]/areaLeft+0.5)))
		if err != nil {
			object.Fail("%s: %w", p.name, err)
		}
		for _, h := range hulls {
			decomposed[p] = append(decomposed[p], h.Vertices)
		}
		spare, areaLeft = spare+1-len(hulls), areaLeft-areaOf[p]
	}
	return decomposed
}

// surfaceMap renames surfaces and materials, by their names in lower case.
type surfaceMap struct {
	to   map[string]scene.Surface
	used map[string]bool
}

// surfaceNamed reads a surface's name, or its bare number in decimal or hex.
func surfaceNamed(text string) (scene.Surface, bool) {
	base := 10
	if strings.HasPrefix(strings.ToLower(text), "0x") {
		base = 0
	}
	if n, err := strconv.ParseUint(text, base, 64); err == nil {
		return scene.Surface{Value: n}, true
	}
	return scene.ParseSurface(text)
}

func newSurfaceMap(pairs map[string]string) (surfaceMap, error) {
	m := surfaceMap{map[string]scene.Surface{}, map[string]bool{}}
	for old, text := range pairs {
		to, ok := surfaceNamed(text)
		if !ok {
			return m, fmt.Errorf("%q is no surface; give a number, as in --surface %s=12", text, old)
		}
		if from, ok := surfaceNamed(old); ok {
			old = from.Name()
		}
		m.to[strings.ToLower(old)] = to
	}
	return m, nil
}

// parse returns the surface of a material. A rule for a value also applies where the material has a filter, which it keeps.
func (m surfaceMap) parse(material string) (scene.Surface, bool) {
	s, stated := scene.ParseSurface(material)
	names := []string{strings.ToLower(material), strings.ToLower(copySuffix.ReplaceAllString(material, ""))}
	if stated {
		names = []string{s.Name(), scene.Surface{Value: s.Value}.Name()}
	}
	for _, name := range names {
		if to, ok := m.to[name]; ok {
			if m.used[name] = true; !to.HasFilter {
				to.Filter, to.HasFilter = s.Filter, s.HasFilter
			}
			return to, true
		}
	}
	return s, stated
}

func (m surfaceMap) unused() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.to)), func(name string) bool { return m.used[name] })
}
