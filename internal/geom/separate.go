package geom

import (
	"math/bits"
	"slices"
)

// Separator prepares meshes for programs that delete a face when it repeats a vertex or lies on the vertices of another.
// The zero value is ready to use, and keeps its memory from one mesh to the next.
type Separator struct {
	mesh    Mesh
	renamed []uint32    // per old vertex, its new index plus one
	seen    [][3]uint32 // an open hash table of sorted corners; a map would take most of an export's time
}

// Separate returns m without its unused vertices, and with vertices of their own for the triangles that would be deleted.
// Triangles keep their order. The result is valid until the next call.
func (s *Separator) Separate(m Mesh) Mesh {
	s.mesh = Mesh{s.mesh.Vertices[:0], s.mesh.Triangles[:0]}
	s.renamed = zeroed(s.renamed, len(m.Vertices))
	s.seen = zeroed(s.seen, 2<<bits.Len(uint(len(m.Triangles))))
	for _, t := range m.Triangles {
		shares := s.claim(t)
		for k, v := range t {
			if shares && s.renamed[v] != 0 {
				t[k] = s.renamed[v] - 1
				continue
			}
			t[k] = uint32(len(s.mesh.Vertices))
			s.mesh.Vertices = append(s.mesh.Vertices, m.Vertices[v])
			if shares {
				s.renamed[v] = t[k] + 1
			}
		}
		s.mesh.Triangles = append(s.mesh.Triangles, t)
	}
	return s.mesh
}

// claim reports whether t is the first triangle on three different vertices.
func (s *Separator) claim(t [3]uint32) bool {
	low, high := min(t[0], t[1], t[2]), max(t[0], t[1], t[2])
	middle := t[0] ^ t[1] ^ t[2] ^ low ^ high
	if middle == low || middle == high {
		return false
	}
	const mix = 0x9E3779B97F4A7C15
	key, mask := [3]uint32{low, middle, high}, uint64(len(s.seen)-1)
	for i := ((uint64(low)*mix+uint64(middle))*mix + uint64(high)) * mix >> 32; ; i++ {
		switch slot := &s.seen[i&mask]; *slot {
		case key:
			return false
		case [3]uint32{}:
			*slot = key
			return true
		}
	}
}

func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}
