package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// meshFacts is what a decoded mesh has beyond its geometry.
type meshFacts struct {
	*meshtree.Decoded
	tree  *meshtree.Tree
	links int // entries in its connectivity tables
}

// Triangles is a mesh to be written, with a surface for each triangle.
type Triangles struct {
	geom.Mesh
	Surfaces []scene.Surface
}

// meshFamily is the compressed mesh of hkp or hknp.
type meshFamily interface {
	leafFamily
	// write stores a mesh and redoes every table around its tree. Old is what v held, or nil.
	write(e *Editor, v object.Value, mesh Triangles, old *meshFacts, build func(values []uint32) *meshtree.Tree)
}

func decodeMesh(tree object.Value, radius float64, surfaceOf func(value uint32) scene.Surface) *leaf {
	t := readTree(tree)
	decoded, err := t.Decode()
	if err != nil {
		object.Fail("%w", err)
	}
	g := &scene.Geometry{Kind: scene.Mesh, Mesh: decoded.Mesh, Radius: radius, Step: decoded.Step, SectionOf: decoded.SectionOf}
	l := &leaf{geometry: g, core: g.Vertices, radius: radius, mesh: &meshFacts{Decoded: decoded, tree: t}}
	l.mass = func() mass.Properties { return meshMass(g.Mesh) }

	g.SurfaceOf = make([]uint32, len(decoded.Values))
	indexOf := map[scene.Surface]uint32{}
	for i, value := range decoded.Values {
		if i > 0 && value == decoded.Values[i-1] {
			g.SurfaceOf[i] = g.SurfaceOf[i-1]
			continue
		}
		surface := surfaceOf(value)
		index, known := indexOf[surface]
		if !known {
			index = uint32(len(l.surfaces))
			indexOf[surface], l.surfaces = index, append(l.surfaces, surface)
		}
		g.SurfaceOf[i] = index
	}
	return l
}

// meshMass treats an open mesh as its box, which is all that can be said of its inside.
func meshMass(m geom.Mesh) mass.Properties {
	if m.Volume() > 0 && m.Welded().Closed() {
		return mass.OfMesh(m)
	}
	if len(m.Vertices) == 0 {
		return mass.Properties{}
	}
	box := m.Bounds()
	return mass.OfBox(primitive.Box{Frame: geom.Translation(box.Center()), Half: geom.Lerp(geom.Vec{}, box.Size(), 0.5)})
}

func checkTree(c *checker, tree object.Value, facts *meshFacts) {
	for _, f := range facts.tree.Check() {
		c.fault(f.Rule, f.Box, "%s", f.Message)
	}
	checkPackedCounts(c, tree)
}

// triangles returns a decoded mesh in the form that writing takes.
func (l *leaf) triangles() Triangles {
	t := Triangles{l.geometry.Mesh, make([]scene.Surface, len(l.geometry.Triangles))}
	for i := range t.Surfaces {
		t.Surfaces[i] = l.surfaces[l.geometry.SurfaceIndex(i)]
	}
	return t
}

// hkpMesh is hkpBvCompressedMeshShape. A run's value indexes two palettes, and has welding data above.
type hkpMesh struct{}

const (
	noWelding      = 6
	paletteEntries = 256
)

func (hkpMesh) weight(v object.Value) int { return treeWeight(v.Get("tree")) }

// treeWeight counts a quad twice and any other primitive once.
func treeWeight(tree object.Value) (weight int) {
	for p := tree.Get("primitives").Bytes(4); len(p) >= 4; p = p[4:] {
		if weight++; p[2] != p[3] && p[1] != p[3] {
			weight++
		}
	}
	return weight
}

// palettes returns the filters and the user data. Either is nil when its flag is off.
func (hkpMesh) palettes(v object.Value) (filters, userData []uint32) {
	if v.Get("hasPerPrimitiveCollisionFilterInfo").Uint() != 0 {
		filters = object.Words[uint32](v.Get("collisionFilterInfoPalette"))
	}
	if v.Get("hasPerPrimitiveUserData").Uint() != 0 {
		userData = object.Words[uint32](v.Get("userDataPalette"))
	}
	return filters, userData
}

func (f hkpMesh) decode(v object.Value) *leaf {
	filters, userData := f.palettes(v)
	return decodeMesh(v.Get("tree"), length(v.Get("convexRadius")), func(value uint32) (s scene.Surface) {
		if i := int(value & 0xFF); i < len(filters) {
			s.Filter = filters[i]
		}
		if i := int(value >> 8 & 0xFF); i < len(userData) {
			s.Value = uint64(userData[i])
		}
		s.HasFilter = len(filters) > 0
		return s
	})
}

func (f hkpMesh) check(c *checker, v object.Value) {
	facts := c.leafOf(v).mesh
	checkTree(c, v.Get("tree"), facts)
	filters, userData := f.palettes(v)
	if slices.ContainsFunc(facts.Values, func(value uint32) bool {
		return filters != nil && int(value&0xFF) >= len(filters) || userData != nil && int(value>>8&0xFF) >= len(userData)
	}) {
		c.fault(ruleTables, geom.EmptyBox(), "a triangle's filter or surface lies beyond the end of its palette")
	}
}

func (f hkpMesh) write(e *Editor, v object.Value, mesh Triangles, old *meshFacts, build func([]uint32) *meshtree.Tree) {
	oldFilters, oldUserData := f.palettes(v)
	var filters, userData []uint32
	hasFilters, hasUserData := oldFilters != nil, oldUserData != nil
	values := make([]uint32, len(mesh.Surfaces))
	for i, s := range mesh.Surfaces {
		if s.Value > 0xFFFFFFFF {
			object.Fail("%s doesn't fit the 32 bits that this mesh has for a surface; rename the material", s.Name())
		}
		hasFilters, hasUserData = hasFilters || s.HasFilter, hasUserData || s.Value != 0
		values[i] = paletteIndex(&filters, s.Filter, "filters") | paletteIndex(&userData, uint32(s.Value), "surfaces")<<8
	}
	writeTree(v.Get("tree"), build(values))

	setPalette := func(flag, field string, has bool, palette []uint32) {
		if v.Get(flag).SetInt(1); !has {
			v.Get(flag).SetInt(0)
			palette = nil
		}
		object.SetWords(v.Get(field), palette)
	}
	setPalette("hasPerPrimitiveCollisionFilterInfo", "collisionFilterInfoPalette", hasFilters, filters)
	setPalette("hasPerPrimitiveUserData", "userDataPalette", hasUserData, userData)
	reorderNames(v.Find("userStringPalette"), oldUserData, userData)

	if old != nil && v.Get("weldingType").Int() != noWelding && slices.ContainsFunc(old.Values, func(value uint32) bool { return value>>16 != 0 }) {
		e.emptied("welding data")
	}
	v.Get("weldingType").SetInt(noWelding)
}

func paletteIndex(palette *[]uint32, value uint32, what string) uint32 {
	i := slices.Index(*palette, value)
	if i < 0 {
		if i = len(*palette); i == paletteEntries {
			object.Fail("this kind of mesh holds at most %d different %s; use fewer materials, or split the object", paletteEntries, what)
		}
		*palette = append(*palette, value)
	}
	return uint32(i)
}

// reorderNames keeps a palette of names beside the user data that they belong to.
func reorderNames(names object.Value, before, after []uint32) {
	if names.Len() == 0 || names.Len() != len(before) {
		return
	}
	nameOf := map[uint32]string{}
	for i, name := range names.Each {
		nameOf[before[i]] = name.Text()
	}
	names.Reset(len(after))
	for i, name := range names.Each {
		name.SetText(nameOf[after[i]])
	}
}
