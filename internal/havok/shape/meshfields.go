package shape

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// readTree unpacks a compressed mesh tree of either family. Its nodes and primitives share the file's memory.
func readTree(v object.Value) *meshtree.Tree {
	t := &meshtree.Tree{
		Nodes:            v.Get("nodes").Bytes(meshtree.TopNodeBytes),
		Domain:           domain(v.Get("domain")),
		NumPrimitiveKeys: v.Get("numPrimitiveKeys").Int(),
		BitsPerKey:       v.Get("bitsPerKey").Int(),
		MaxKeyValue:      uint32(v.Get("maxKeyValue").Uint()),
		Primitives:       v.Get("primitives").Bytes(4),
		SharedIndices:    object.Words[uint16](v.Get("sharedVerticesIndex")),
		PackedVertices:   object.Words[uint32](v.Get("packedVertices")),
		SharedVertices:   object.Words[uint64](v.Get("sharedVertices")),
	}
	sections := v.Get("sections")
	t.Sections = make([]meshtree.Section, sections.Len())
	for i, section := range sections.Each {
		t.Sections[i] = readSection(section)
	}
	if runs := v.Get("primitiveDataRuns"); runs.Len() > 0 {
		t.Runs = make([]meshtree.Run, runs.Len())
		value, index, count := runFields(runs.Index(0))
		for i, run := range runs.Each {
			t.Runs[i] = meshtree.Run{
				Value: uint32(run.Member(value).Uint()),
				Index: uint8(run.Member(index).Uint()),
				Count: uint8(run.Member(count).Uint()),
			}
		}
	}
	return t
}

func runFields(run object.Value) (value, index, count *object.Field) {
	return run.MustField("value"), run.MustField("index"), run.MustField("count")
}

// splitsCounts reports whether a section has the layout of 2018, with a field for each count.
func splitsCounts(section object.Value) bool { return section.Has("firstPrimitiveIndex") }

func readSection(v object.Value) meshtree.Section {
	s := meshtree.Section{
		Nodes:     v.Get("nodes").Bytes(meshtree.SectionNodeBytes),
		Domain:    domain(v.Get("domain")),
		LeafIndex: v.Get("leafIndex").Int(),
		Page:      v.Get("page").Int(),
	}
	grid := v.Get("codecParms")
	for k := range 3 {
		s.Offset[k] = grid.Lane(k)
		s.Step[k] = grid.Lane(3 + k)
	}
	number := func(name string) int { return int(v.Get(name).Uint() & math.MaxUint32) }
	if splitsCounts(v) {
		s.FirstPacked = number("firstPackedVertexIndex")
		s.NumPacked = number("numPackedVertices")
		s.FirstShared = number("firstSharedVertexIndex")
		s.NumShared = -1
		s.FirstPrimitive = number("firstPrimitiveIndex")
		s.NumPrimitive = number("numPrimitives")
		s.FirstRun = number("firstDataRunIndex")
		s.NumRun = number("numDataRuns")
		return s
	}
	// The count beside the first shared index is that of the packed vertices.
	s.FirstPacked = number("firstPackedVertex")
	s.FirstShared, s.NumPacked = splitRange(number("sharedVertices"))
	s.NumShared = number("numSharedIndices")
	s.FirstPrimitive, s.NumPrimitive = splitRange(number("primitives"))
	s.FirstRun, s.NumRun = splitRange(number("dataRuns"))
	return s
}

// Up to 2017, a section has each range in one field: the first index, and below it a byte for the count.
func splitRange(field int) (first, count int) { return field >> 8, field & math.MaxUint8 }
func joinRange(first, count int) int          { return first<<8 | count }

// checkPackedCounts compares the two places in which older sections store their number of packed vertices.
func checkPackedCounts(c *checker, tree object.Value) {
	for i, section := range tree.Get("sections").Each {
		if !splitsCounts(section) && section.Get("numPackedVertices").Uint() != section.Get("sharedVertices").Uint()&math.MaxUint8 {
			c.fault(ruleTables, geom.EmptyBox(), "section %d gives two different counts of packed vertices", i)
			return
		}
	}
}

func writeTree(v object.Value, t *meshtree.Tree) {
	v.Get("nodes").SetBytes(meshtree.TopNodeBytes, t.Nodes)
	setDomain(v.Get("domain"), t.Domain)
	v.Get("numPrimitiveKeys").SetInt(t.NumPrimitiveKeys)
	v.Get("bitsPerKey").SetInt(t.BitsPerKey)
	v.Get("maxKeyValue").SetInt(int(t.MaxKeyValue))
	v.Get("primitives").SetBytes(4, t.Primitives)
	object.SetWords(v.Get("sharedVerticesIndex"), t.SharedIndices)
	object.SetWords(v.Get("packedVertices"), t.PackedVertices)
	object.SetWords(v.Get("sharedVertices"), t.SharedVertices)

	sections := v.Get("sections")
	sections.Reset(len(t.Sections))
	for i, section := range sections.Each {
		writeSection(section, &t.Sections[i])
	}
	runs := v.Get("primitiveDataRuns")
	runs.Reset(len(t.Runs))
	value, index, count := runFields(runs.Index(0))
	for i, run := range runs.Each {
		run.Member(value).SetInt(int(t.Runs[i].Value))
		run.Member(index).SetInt(int(t.Runs[i].Index))
		run.Member(count).SetInt(int(t.Runs[i].Count))
	}
}

func writeSection(v object.Value, s *meshtree.Section) {
	v.Get("nodes").SetBytes(meshtree.SectionNodeBytes, s.Nodes)
	setDomain(v.Get("domain"), s.Domain)
	for k := range 3 {
		v.Get("codecParms").SetLane(k, s.Offset[k])
		v.Get("codecParms").SetLane(3+k, s.Step[k])
	}
	set := func(name string, n int) { v.Get(name).SetInt(n) }
	set("leafIndex", s.LeafIndex)
	set("page", s.Page)
	set("numPackedVertices", s.NumPacked)
	if splitsCounts(v) {
		set("firstPackedVertexIndex", s.FirstPacked)
		set("firstSharedVertexIndex", s.FirstShared)
		set("firstPrimitiveIndex", s.FirstPrimitive)
		set("numPrimitives", s.NumPrimitive)
		set("firstDataRunIndex", s.FirstRun)
		set("numDataRuns", s.NumRun)
		return
	}
	set("firstPackedVertex", s.FirstPacked)
	set("sharedVertices", joinRange(s.FirstShared, s.NumPacked))
	set("numSharedIndices", s.NumShared)
	set("primitives", joinRange(s.FirstPrimitive, s.NumPrimitive))
	set("dataRuns", joinRange(s.FirstRun, s.NumRun))
}
