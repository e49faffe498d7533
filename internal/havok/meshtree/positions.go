package meshtree

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// positionSet numbers distinct positions. It is an open hash table, because a map would hold every position again,
// and take several times as long: see BenchmarkDistinctPositions.
type positionSet struct {
	positions []geom.Vec
	seed      uint64   // so that no model can be made to collide
	entries   []uint32 // an index of positions plus one, or 0
}

// newPositionSet returns a set that can take at most so many positions.
func newPositionSet(most int) *positionSet {
	return &positionSet{
		positions: make([]geom.Vec, 0, most),
		seed:      rand.Uint64(),
		entries:   make([]uint32, 2<<bits.Len(uint(most))),
	}
}

// entry returns the entry of p, or the empty one where it belongs.
func (s *positionSet) entry(p geom.Vec) *uint32 {
	hash := mix(mix(mix(s.seed, p.X), p.Y), p.Z)
	mask := uint64(len(s.entries) - 1)
	for ; ; hash++ {
		entry := &s.entries[hash&mask]
		if *entry == 0 || s.positions[*entry-1] == p {
			return entry
		}
	}
}

// mix adds a coordinate to a hash, by folding the two halves of a wide product.
func mix(hash uint64, coordinate float64) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	// Adding 0 turns -0 into 0.
	high, low := bits.Mul64(hash^math.Float64bits(coordinate+0), goldenRatio)
	return high ^ low
}

// add returns the index of p, which is new if the set lacked it.
func (s *positionSet) add(p geom.Vec) uint32 {
	entry := s.entry(p)
	if *entry == 0 {
		s.positions = append(s.positions, p)
		*entry = uint32(len(s.positions))
	}
	return *entry - 1
}

func (s *positionSet) find(p geom.Vec) (index uint32, found bool) {
	entry := *s.entry(p)
	return entry - 1, entry != 0
}

// merged returns the given triangles of m over one vertex for each position that they use, and the set of those.
func merged(m geom.Mesh, keep func(triangle int) bool) (geom.Mesh, *positionSet) {
	set := newPositionSet(min(len(m.Vertices), 3*len(m.Triangles)))
	mergedAs := make([]uint32, len(m.Vertices)) // the new index plus one
	triangles := make([][3]uint32, 0, len(m.Triangles))
	for i, corners := range m.Triangles {
		if !keep(i) {
			continue
		}
		for _, v := range corners {
			if mergedAs[v] == 0 {
				mergedAs[v] = set.add(m.Vertices[v]) + 1
			}
		}
		triangles = append(triangles, [3]uint32{mergedAs[corners[0]] - 1, mergedAs[corners[1]] - 1, mergedAs[corners[2]] - 1})
	}
	return geom.Mesh{Vertices: set.positions, Triangles: triangles}, set
}

// connected returns d's triangles, in the same order, over one vertex for each position. So neighbours have indices in common.
func (d *Decoded) connected() geom.Mesh {
	m, _ := merged(d.Mesh, func(int) bool { return true })
	return m
}
