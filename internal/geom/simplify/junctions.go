package simplify

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// junction is a vertex that lies on another face's open edge.
type junction struct {
	vertex uint32
	along  float64 // from the edge's first end
}

// splitAtJunctions gives each open edge the vertices that lie on it, and reports whether there were any.
func (s *soup) splitAtJunctions(edges []edge, tolerance float64) bool {
	r := s.rim(edges, tolerance)
	onSides := map[int32]*[3][]uint32{}
	// Faces that overlap in great numbers could each gain all the others' vertices.
	spare := 2 * len(s.mesh.Triangles)
	for _, e := range edges {
		if !e.open() || spare <= 0 {
			continue
		}
		face := e.faces[0]
		side := sideOf(s.mesh.Triangles[face], e.ends)
		vertices := s.junctionsOn(face, side, r, tolerance)
		if len(vertices) == 0 {
			continue
		}
		if onSides[face] == nil {
			onSides[face] = &[3][]uint32{}
		}
		onSides[face][side] = vertices
		spare -= len(vertices)
	}
	if len(onSides) == 0 {
		return false
	}
	whole := *s
	s.mesh.Triangles = nil
	s.labels = nil
	for face, corners := range whole.mesh.Triangles {
		var sides [3][]uint32
		if found := onSides[int32(face)]; found != nil {
			sides = *found
		}
		s.addSplit(corners, sides, whole.labels[face])
	}
	return true
}

// junctionsOn returns the vertices of the rim that lie on one side of a face, in order.
func (s *soup) junctionsOn(face int32, side int, r rim, tolerance float64) (vertices []uint32) {
	corners := s.mesh.Triangles[face]
	from := s.mesh.Vertices[corners[side]]
	to := s.mesh.Vertices[corners[(side+1)%3]]
	size := geom.Distance(from, to)
	line := ray{from: from, along: unit(r3.Sub(to, from))}
	slabs := line.slabs()
	var found []junction
	crosses := func(box *geom.Box) bool { return slabs.entry(box) <= size }
	walk(r.tree, crosses, func(k int32) {
		v := r.vertices[k]
		if r.meshOf[k] != s.labels[face].mesh || slices.Contains(corners[:], v) {
			return
		}
		along := r3.Dot(r3.Sub(s.mesh.Vertices[v], from), line.along)
		if along > tolerance && along < size-tolerance && geom.Distance(line.at(along), s.mesh.Vertices[v]) <= tolerance {
			found = append(found, junction{vertex: v, along: along})
		}
	})
	slices.SortStableFunc(found, func(a, b junction) int { return cmp.Compare(a.along, b.along) })
	for _, j := range found {
		vertices = append(vertices, j.vertex)
	}
	return vertices
}

// addSplit adds a face, cut up so that the vertices on its sides become corners. Side k runs from corner k to the next.
func (s *soup) addSplit(corners [3]uint32, sides [3][]uint32, l label) {
	k := slices.IndexFunc(sides[:], func(side []uint32) bool { return len(side) > 0 })
	if k < 0 {
		s.mesh.Triangles = append(s.mesh.Triangles, corners)
		s.labels = append(s.labels, l)
		return
	}
	next := (k + 1) % 3
	last := (k + 2) % 3
	half := len(sides[k]) / 2
	middle := sides[k][half]
	s.addSplit([3]uint32{corners[k], middle, corners[last]}, [3][]uint32{sides[k][:half], nil, sides[last]}, l)
	s.addSplit([3]uint32{middle, corners[next], corners[last]}, [3][]uint32{sides[k][half+1:], sides[next], nil}, l)
}
