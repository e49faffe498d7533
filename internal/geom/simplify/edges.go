package simplify

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// edge is a pair of vertices with faces on it.
type edge struct {
	ends    [2]uint32 // the lower first
	faces   []int32
	balance int32 // the faces that run along it, less those that run against it
}

func (e edge) open() bool { return len(e.faces) == 1 }

// edgesOf returns a mesh's edges in the order of their ends.
func edgesOf(m geom.Mesh) []edge {
	// Side number i runs from corner i%3 of face i/3 to the next corner.
	from := make([]uint32, 0, 3*len(m.Triangles))
	to := make([]uint32, 0, 3*len(m.Triangles))
	for _, t := range m.Triangles {
		from = append(from, t[0], t[1], t[2])
		to = append(to, t[1], t[2], t[0])
	}
	low := func(side int) int32 { return int32(min(from[side], to[side])) }
	high := func(side int32) uint32 { return max(from[side], to[side]) }
	// By Euler's formula, this is about the number of edges.
	edges := make([]edge, 0, len(m.Vertices)+len(m.Triangles))
	for vertex, sides := range bucketed(len(m.Vertices), 3*len(m.Triangles), low).all() {
		slices.SortStableFunc(sides, func(a, b int32) int { return cmp.Compare(high(a), high(b)) })
		for len(sides) > 0 {
			e := edge{ends: [2]uint32{uint32(vertex), high(sides[0])}}
			count := 0
			for ; count < len(sides) && high(sides[count]) == e.ends[1]; count++ {
				e.balance += int32(cmp.Compare(to[sides[count]], from[sides[count]]))
				sides[count] /= 3
			}
			e.faces = sides[:count]
			sides = sides[count:]
			edges = append(edges, e)
		}
	}
	return edges
}

// sideOf returns which side of a face joins two of its corners. Side k runs from corner k to the next.
func sideOf(corners [3]uint32, ends [2]uint32) int {
	opposite := slices.IndexFunc(corners[:], func(v uint32) bool { return v != ends[0] && v != ends[1] })
	return (opposite + 1) % 3
}

func (s *source) edgeVector(e edge) geom.Vec {
	return r3.Sub(s.mesh.Vertices[e.ends[1]], s.mesh.Vertices[e.ends[0]])
}

// bend returns the angle by which the surface turns at an edge: positive at a ridge, and half a turn at an open edge.
// An edge of more than two faces has none.
func (s *source) bend(e edge) float64 {
	if e.open() {
		return math.Pi
	}
	if len(e.faces) > 2 {
		return 0
	}
	first := s.normals[e.faces[0]]
	second := s.normals[e.faces[1]]
	if e.balance != 0 {
		second = r3.Scale(-1, second)
	}
	angle := math.Atan2(length(r3.Cross(first, second)), r3.Dot(first, second))
	other := s.triangle(e.faces[1])
	if r3.Dot(first, r3.Sub(other.center(), s.mesh.Vertices[e.ends[0]])) > 0 {
		return -angle
	}
	return angle
}
