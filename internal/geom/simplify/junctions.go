package simplify

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// junction is a vertex that lies on another face's open edge.
type junction struct {
	vertex uint32
	along  float64 // from the edge's first end
}

// splitAtJunctions gives each open edge the vertices that lie on it, and reports whether there were any.
func (s *soup) splitAtJunctions(edges []edge, r rim, tolerance float64) bool {
	onSides := s.junctions(edges, r, tolerance)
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

// edgesPerBatch is how many edges are searched before the junctions are counted.
const edgesPerBatch = 4096

// junctions returns, for each face that has any, the vertices on its three sides.
func (s *soup) junctions(edges []edge, r rim, tolerance float64) map[int32]*[3][]uint32 {
	onSides := map[int32]*[3][]uint32{}
	// Faces that overlap in great numbers could each gain all the others' vertices.
	spare := 2 * len(s.mesh.Triangles)
	for batch := range slices.Chunk(edges, edgesPerBatch) {
		for i, vertices := range s.junctionsOnEach(batch, r, tolerance) {
			if len(vertices) == 0 {
				continue
			}
			face := batch[i].faces[0]
			if onSides[face] == nil {
				onSides[face] = &[3][]uint32{}
			}
			onSides[face][sideOf(s.mesh.Triangles[face], batch[i].ends)] = vertices
			spare -= len(vertices)
			if spare <= 0 {
				return onSides
			}
		}
	}
	return onSides
}

func (s *soup) junctionsOnEach(edges []edge, r rim, tolerance float64) [][]uint32 {
	vertices := make([][]uint32, len(edges))
	parallel.Ranges(len(edges), raysPerWorker, func(start, end int) {
		for i := start; i < end; i++ {
			if e := edges[i]; e.open() {
				vertices[i] = s.junctionsOn(e.faces[0], sideOf(s.mesh.Triangles[e.faces[0]], e.ends), r, tolerance)
			}
		}
	})
	return vertices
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
	around := geom.BoxOf(from, to).Grow(tolerance)
	mayCross := func(box *geom.Box) bool {
		// Only a side that is long for a box is likely to pass it by.
		if r3.Norm2(r3.Sub(box.Max, box.Min)) > size*size {
			return true
		}
		grown := box.Grow(tolerance)
		return slabs.entry(&grown) <= size
	}
	r.tree.Walk(&around, mayCross, func(k int32) {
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
