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
	latest    []int32 // for each vertex, the last one that went into it, or none
	merges    []merge // for each vertex that went into another
	removed   []bool  // for each part
}

type merge struct {
	time     int32
	previous int32    // what went into the kept vertex before, or none
	was      geom.Vec // where the kept vertex lay
}

func newHistory(s *source) *history {
	return &history{
		source:    s,
		positions: slices.Clone(s.mesh.Vertices),
		into:      newSets(len(s.mesh.Vertices)),
		latest:    nones(len(s.mesh.Vertices)),
		merges:    make([]merge, len(s.mesh.Vertices)),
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

func (h *history) merge(kept, gone int32, at geom.Vec, time int32) {
	h.merges[gone] = merge{time: time, previous: h.latest[kept], was: h.positions[kept]}
	h.latest[kept] = gone
	h.into[gone] = kept
	h.positions[kept] = at
}

// unmerge takes back the last merge that kept a vertex, if there is one.
func (h *history) unmerge(kept int32) {
	gone := h.latest[kept]
	if gone == none {
		return
	}
	h.latest[kept] = h.merges[gone].previous
	h.into[gone] = gone
	h.positions[kept] = h.merges[gone].was
}

// lastMerged returns the time of the last merge that kept a vertex, or none.
func (h *history) lastMerged(kept uint32) int {
	if h.latest[kept] == none {
		return none
	}
	return int(h.merges[h.latest[kept]].time)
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
