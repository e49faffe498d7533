package simplify

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// history is all that has been done to the source: vertices merged, and parts removed. Any of it can be taken back, the last
// merge of a vertex first. The simplified mesh is the source's faces with each corner moved to the vertex that it went into.
type history struct {
	source    *source
	positions []geom.Vec
	into      []int32 // for each vertex, the one that it went into, or itself
	latest    []int32 // for each vertex, the last merge that kept it, or none
	merges    []merge
	removed   []bool // for each part
}

type merge struct {
	gone     int32
	previous int32    // the kept vertex's merge before this one
	was      geom.Vec // where the kept vertex lay
}

func newHistory(s *source) *history {
	return &history{
		source:    s,
		positions: slices.Clone(s.mesh.Vertices),
		into:      newSets(len(s.mesh.Vertices)),
		latest:    nones(len(s.mesh.Vertices)),
		removed:   make([]bool, len(s.parts)),
	}
}

func (h *history) clone() *history {
	return &history{
		source:    h.source,
		positions: slices.Clone(h.positions),
		into:      slices.Clone(h.into),
		latest:    slices.Clone(h.latest),
		merges:    h.merges,
		removed:   slices.Clone(h.removed),
	}
}

func (h *history) merge(kept, gone int32, at geom.Vec) {
	h.merges = append(h.merges, merge{gone: gone, previous: h.latest[kept], was: h.positions[kept]})
	h.latest[kept] = int32(len(h.merges) - 1)
	h.into[gone] = kept
	h.positions[kept] = at
}

// unmerge takes back the last merge that kept a vertex, if there is one.
func (h *history) unmerge(kept int32) {
	if h.latest[kept] == none {
		return
	}
	m := h.merges[h.latest[kept]]
	h.latest[kept] = m.previous
	h.into[m.gone] = m.gone
	h.positions[kept] = m.was
}

// heir returns the vertex that stands for one of the source.
func (h *history) heir(v int32) int32 {
	for h.into[v] != v {
		v = h.into[v]
	}
	return v
}

func (h *history) corners(face int32) (corners [3]uint32) {
	for k, v := range h.source.mesh.Triangles[face] {
		corners[k] = uint32(h.heir(int32(v)))
	}
	return corners
}
