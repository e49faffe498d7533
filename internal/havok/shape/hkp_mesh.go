package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

const (
	noWelding      = 6
	paletteEntries = 256
)

// hkpMesh is hkpBvCompressedMeshShape. A run's value indexes two palettes, and has welding data above.
type hkpMesh struct{}

func (hkpMesh) weight(v object.Value) int { return treeWeight(v.Get("tree")) }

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

func (hkpMesh) keyBits(_ *Hierarchy, v object.Value) int { return v.Get("tree.bitsPerKey").Int() }
func (hkpMesh) hknpDataClass() string                    { return "" }

func (hkpMesh) searchTree(h *Hierarchy, v object.Value) []meshtree.BoxNode { return h.meshBoxes(v) }
func (hkpMesh) repair(e *Editor, n *Node) bool                             { return e.repairMesh(n) }

func (hkpMesh) transform(e *Editor, n *Node, by geom.Similarity) { e.transformMesh(n, by) }
