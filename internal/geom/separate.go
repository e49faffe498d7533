package geom

import (
	"math/bits"
	"slices"
)

// Separator prepares meshes for programs that delete a face when it repeats a vertex or lies on the vertices of another.
// The zero value is ready to use, and keeps its memory from one mesh to the next.
type Separator struct {
	sources   []uint32
	triangles [][3]uint32
	renamed   []uint32    // per old vertex, its new index plus one
	seen      [][3]uint32 // an open hash table of sorted corners; BenchmarkSeparate compares it with a map
}

// Separate drops m's unused vertices, and gives vertices of their own to the triangles that would be deleted. It returns
// the index in m of each new vertex, and the triangles in their old order. Both are valid until the next call.
func (s *Separator) Separate(m Mesh) (sources []uint32, triangles [][3]uint32) {
	s.seen = zeroed(s.seen, 2<<bits.Len(uint(len(m.Triangles))))
	return s.renumber(m, true)
}

// Compact is Separate for a mesh of which no triangle would be deleted.
func (s *Separator) Compact(m Mesh) (sources []uint32, triangles [][3]uint32) {
	return s.renumber(m, false)
}

func (s *Separator) renumber(m Mesh, mayRepeat bool) (sources []uint32, triangles [][3]uint32) {
	sources = s.sources[:0]
	triangles = slices.Grow(s.triangles[:0], len(m.Triangles))[:len(m.Triangles)]
	s.renamed = zeroed(s.renamed, len(m.Vertices))
	for i := range m.Triangles {
		t := &m.Triangles[i]
		wouldBeDeleted := mayRepeat && !s.claim(t[0], t[1], t[2])
		if wouldBeDeleted {
			first := uint32(len(sources))
			sources = append(sources, t[:]...)
			triangles[i] = [3]uint32{first, first + 1, first + 2}
			continue
		}
		for k, v := range t {
			if s.renamed[v] == 0 {
				sources = append(sources, v)
				s.renamed[v] = uint32(len(sources))
			}
			triangles[i][k] = s.renamed[v] - 1
		}
	}
	s.sources = sources
	s.triangles = triangles
	return sources, triangles
}

// claim reports whether a triangle is the first on three different vertices.
func (s *Separator) claim(a, b, c uint32) bool {
	low := min(a, b, c)
	high := max(a, b, c)
	middle := a ^ b ^ c ^ low ^ high
	if middle == low || middle == high {
		return false
	}
	// The first slots tried follow the lowest corner, so neighbouring triangles share cache lines.
	// The rest are a hashed step apart, so a fan around one vertex doesn't pile up.
	const nearSlots = 3
	const mix = 0x9E3779B97F4A7C15 // 2⁶⁴ over the golden ratio
	mask := uint64(len(s.seen) - 1)
	corners := [3]uint32{low, middle, high}
	at := uint64(low) * nearSlots
	step := uint64(1)
	for tried := 1; ; tried++ {
		slot := &s.seen[at&mask]
		switch {
		case *slot == corners:
			return false
		case slot[2] == 0:
			*slot = corners
			return true
		case tried == nearSlots:
			hash := ((uint64(low)*mix+uint64(middle))*mix + uint64(high)) * mix
			step = hash>>32 | 1 // odd, so it reaches every slot
		}
		at += step
	}
}

func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}
