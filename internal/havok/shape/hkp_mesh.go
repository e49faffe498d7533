package shape

import (
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// hkpMesh is hkpBvCompressedMeshShape. The two low bytes of a run's value index two palettes, and the rest is welding data.
type hkpMesh struct{}

// The values of weldingType that real files have.
const (
	weldingAnticlockwise = 0
	weldingNone          = 6
)

// leastWeldingAgreement is how much of a mesh's welding data our rule must reproduce before it may write that mesh's.
const leastWeldingAgreement = 0.99

// palette is a table of the values that triangles can have.
type palette struct {
	flag, field string
	shift       int // of its index in a run's value
	noun        string
}

const paletteEntries = 256

var (
	filterPalette   = palette{flag: "hasPerPrimitiveCollisionFilterInfo", field: "collisionFilterInfoPalette", shift: 0, noun: "filters"}
	userDataPalette = palette{flag: "hasPerPrimitiveUserData", field: "userDataPalette", shift: 8, noun: "surfaces"}
)

// read returns nil when the palette's flag is off.
func (p palette) read(v object.Value) []uint32 {
	if v.Get(p.flag).Uint() == 0 {
		return nil
	}
	return object.Words[uint32](v.Get(p.field))
}

func (p palette) write(v object.Value, entries []uint32, used bool) {
	flag := 1
	if !used {
		flag = 0
		entries = nil
	}
	v.Get(p.flag).SetInt(flag)
	object.SetWords(v.Get(p.field), entries)
}

// fill switches the palette on, and gives one value to every entry that it has or that a triangle names.
func (p palette) fill(v object.Value, mesh *meshFacts, entry uint32) {
	count := max(v.Get(p.field).Len(), 1)
	for _, value := range mesh.Values {
		count = max(count, p.indexIn(value)+1)
	}
	p.write(v, slices.Repeat([]uint32{entry}, count), true)
}

func (p palette) indexIn(value uint32) int { return int(value >> p.shift % paletteEntries) }

// encode returns the part of a run's value that names an entry, which it adds if it is new.
func (p palette) encode(entries *[]uint32, entry uint32) uint32 {
	index := slices.Index(*entries, entry)
	if index < 0 {
		index = len(*entries)
		*entries = append(*entries, entry)
	}
	if index == paletteEntries {
		object.Fail("this kind of mesh holds at most %d different %s; use fewer materials, or split the object", paletteEntries, p.noun)
	}
	return uint32(index) << p.shift
}

func (hkpMesh) weight(v object.Value) int                { return treeWeight(v.Get("tree")) }
func (hkpMesh) keyBits(_ *Hierarchy, v object.Value) int { return v.Get("tree.bitsPerKey").Int() }
func (hkpMesh) hknpDataClass() string                    { return "" }

func (hkpMesh) searchTree(h *Hierarchy, v object.Value) []meshtree.BoxNode { return h.meshBoxes(v) }
func (hkpMesh) repair(e *Editor, n *Node) bool                             { return e.repairMesh(n) }
func (hkpMesh) transform(e *Editor, n *Node, by geom.Similarity)           { e.transformMesh(n, by) }

func (hkpMesh) decode(v object.Value) *leaf {
	filters := filterPalette.read(v)
	userData := userDataPalette.read(v)
	return decodeMesh(v.Get("tree"), length(v.Get("convexRadius")), func(value uint32) scene.Surface {
		s := scene.Surface{HasFilter: len(filters) > 0}
		if i := filterPalette.indexIn(value); i < len(filters) {
			s.Filter = filters[i]
		}
		if i := userDataPalette.indexIn(value); i < len(userData) {
			s.Value = uint64(userData[i])
		}
		return s
	})
}

func (hkpMesh) check(c *checker, v object.Value) {
	facts := c.shapes.leafOf(v).mesh
	checkTree(c, v.Get("tree"), facts)
	for _, p := range []palette{filterPalette, userDataPalette} {
		entries := p.read(v)
		beyondEnd := func(value uint32) bool { return p.indexIn(value) >= len(entries) }
		if entries != nil && slices.ContainsFunc(facts.Values, beyondEnd) {
			c.fault(ruleTables, geom.EmptyBox(), "a triangle's filter or surface lies beyond the end of its palette")
			return
		}
	}
}

func (hkpMesh) write(e *Editor, v object.Value, mesh Triangles, old *meshFacts, build treeBuilder) {
	oldUserData := userDataPalette.read(v)
	hasUserData := oldUserData != nil
	hasFilters := filterPalette.read(v) != nil
	var filters, userData []uint32
	values := make([]uint32, len(mesh.Surfaces))
	for i, s := range mesh.Surfaces {
		if s.Value > math.MaxUint32 {
			object.Fail("%s doesn't fit the 32 bits that this mesh has for a surface; rename the material", s.Name())
		}
		hasFilters = hasFilters || s.HasFilter
		hasUserData = hasUserData || s.Value != 0
		values[i] = filterPalette.encode(&filters, s.Filter) | userDataPalette.encode(&userData, uint32(s.Value))
	}
	welding := keepsWelding(e, v, old)
	writeTree(v.Get("tree"), build(values, welding))
	if !welding {
		v.Get("weldingType").SetInt(weldingNone)
	}
	filterPalette.write(v, filters, hasFilters)
	userDataPalette.write(v, userData, hasUserData)
	reorderNames(v.Find("userStringPalette"), oldUserData, userData)
}

// keepsWelding reports whether the mesh had welding data that our rule reproduces, and warns if it had others.
func keepsWelding(e *Editor, v object.Value, old *meshFacts) bool {
	weldingType := v.Get("weldingType").Int()
	if old == nil || weldingType == weldingNone || !old.HasWelding() {
		return false
	}
	if weldingType == weldingAnticlockwise && old.WeldingAgreement() >= leastWeldingAgreement {
		return true
	}
	e.emptied("welding data")
	return false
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

func (hkpMesh) setRadius(e *Editor, v object.Value, radius float64) { e.setMeshRadius(v, radius) }

func (hkpMesh) setSurface(e *Editor, v object.Value, surface uint32) {
	userDataPalette.fill(v, e.leafOf(v).mesh, surface)
}
