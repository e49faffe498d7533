package geom

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// Welded returns m with one vertex for each position that a triangle uses. Triangles keep their order.
func (m Mesh) Welded() Mesh {
	welded, _ := m.WeldedWhere(func(int) bool { return true })
	return welded
}

// WeldedWhere is Welded for the triangles that are to be kept. It also returns the set of their vertices.
func (m Mesh) WeldedWhere(keep func(triangle int) bool) (Mesh, *PointSet) {
	set := newPointSet(min(len(m.Vertices), 3*len(m.Triangles)))
	weldedAs := make([]uint32, len(m.Vertices)) // the new index plus one
	triangles := make([][3]uint32, 0, len(m.Triangles))
	for i, corners := range m.Triangles {
		if !keep(i) {
			continue
		}
		for _, v := range corners {
			if weldedAs[v] == 0 {
				weldedAs[v] = set.add(m.Vertices[v]) + 1
			}
		}
		triangles = append(triangles, [3]uint32{weldedAs[corners[0]] - 1, weldedAs[corners[1]] - 1, weldedAs[corners[2]] - 1})
	}
	return Mesh{Vertices: set.points, Triangles: triangles}, set
}

// PointSet numbers distinct points. It is an open hash table, because a map would hold every point again,
// and take several times as long: see BenchmarkWelded.
type PointSet struct {
	points  []Vec
	seed    uint64   // so that no model can be made to collide
	entries []uint32 // an index of points plus one, or 0
}

// newPointSet returns a set that can take at most so many points.
func newPointSet(most int) *PointSet {
	return &PointSet{
		points:  make([]Vec, 0, most),
		seed:    rand.Uint64(),
		entries: make([]uint32, 2<<bits.Len(uint(most))),
	}
}

// Find returns the index of p.
func (s *PointSet) Find(p Vec) (index uint32, found bool) {
	entry := *s.entry(p)
	return entry - 1, entry != 0
}

// add returns the index of p, which is new if the set lacked it.
func (s *PointSet) add(p Vec) uint32 {
	entry := s.entry(p)
	if *entry == 0 {
		s.points = append(s.points, p)
		*entry = uint32(len(s.points))
	}
	return *entry - 1
}

// entry returns the entry of p, or the empty one where it belongs.
func (s *PointSet) entry(p Vec) *uint32 {
	key := keyOf(p)
	hash := mix(mix(mix(s.seed, key.x), key.y), key.z)
	mask := uint64(len(s.entries) - 1)
	for ; ; hash++ {
		entry := &s.entries[hash&mask]
		if *entry == 0 || keyOf(s.points[*entry-1]) == key {
			return entry
		}
	}
}

// pointKey is a point's bits. Unlike the point, it equals itself where a coordinate is not a number.
type pointKey struct{ x, y, z uint64 }

func keyOf(p Vec) pointKey {
	// Adding 0 turns -0 into 0.
	return pointKey{x: math.Float64bits(p.X + 0), y: math.Float64bits(p.Y + 0), z: math.Float64bits(p.Z + 0)}
}

// mix adds a coordinate to a hash, by folding the two halves of a wide product.
func mix(hash, coordinate uint64) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(hash^coordinate, goldenRatio)
	return high ^ low
}
