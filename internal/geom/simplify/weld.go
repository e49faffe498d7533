package simplify

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// label is what must not mix: the input mesh that a face belongs to, and its surface there.
type label struct{ mesh, surface uint32 }

// soup is the faces of all input meshes together. No vertex belongs to two of those meshes.
type soup struct {
	mesh   geom.Mesh
	labels []label // for each face
}

// weld joins the meshes' faces wherever they meet: at equal vertices, at open seams, and at T-junctions.
// It moves no point by more than twice the tolerance.
func weld(meshes []Mesh, tolerance float64) (soup, []edge) {
	var s soup
	for number, m := range meshes {
		s.add(m, uint32(number))
	}
	s.dropRepeats()
	edges := edgesOf(s.mesh)
	if s.closeSeams(edges, tolerance) {
		s.dropRepeats()
		edges = edgesOf(s.mesh)
	}
	if s.splitAtJunctions(edges, tolerance) {
		s.dropRepeats()
		edges = edgesOf(s.mesh)
	}
	return s, edges
}

func (s *soup) add(m Mesh, number uint32) {
	s.mesh.Append(m.Geometry.Welded())
	for face := range m.Geometry.Triangles {
		s.labels = append(s.labels, label{mesh: number, surface: m.surface(face)})
	}
}

// dropRepeats removes the faces that repeat a vertex. Of faces on the same three vertices it keeps the one that looks upward.
func (s *soup) dropRepeats() {
	faces := s.mesh.Triangles
	dropped := make([]bool, len(faces))
	lowest := func(face int) int32 { return int32(sorted(faces[face])[0]) }
	for _, around := range bucketed(len(s.mesh.Vertices), len(faces), lowest) {
		slices.SortStableFunc(around, func(a, b int32) int {
			first := sorted(faces[a])
			second := sorted(faces[b])
			if first != second {
				return slices.Compare(first[:], second[:])
			}
			return cmp.Compare(s.mesh.Normal(int(b)).Z, s.mesh.Normal(int(a)).Z)
		})
		var previous [3]uint32
		for _, face := range around {
			corners := sorted(faces[face])
			dropped[face] = corners == previous || corners[0] == corners[1] || corners[1] == corners[2]
			previous = corners
		}
	}
	kept := 0
	for face := range faces {
		if !dropped[face] {
			faces[kept] = faces[face]
			s.labels[kept] = s.labels[face]
			kept++
		}
	}
	s.mesh.Triangles = faces[:kept]
	s.labels = s.labels[:kept]
}

func sorted(corners [3]uint32) [3]uint32 {
	low := min(corners[0], corners[1], corners[2])
	high := max(corners[0], corners[1], corners[2])
	return [3]uint32{low, corners[0] + corners[1] + corners[2] - low - high, high}
}

// rim is the vertices on open edges.
type rim struct {
	vertices []uint32
	meshOf   []uint32 // for each of them
	tree     []bvh.Node
}

func (s *soup) rim(edges []edge, tolerance float64) rim {
	var r rim
	var boxes []geom.Box
	listed := make([]bool, len(s.mesh.Vertices))
	for _, e := range edges {
		for _, v := range e.ends {
			if e.open() && !listed[v] {
				listed[v] = true
				r.vertices = append(r.vertices, v)
				r.meshOf = append(r.meshOf, s.labels[e.faces[0]].mesh)
				boxes = append(boxes, geom.BoxOf(s.mesh.Vertices[v]).Grow(tolerance))
			}
		}
	}
	r.tree = bvh.Build(boxes)
	return r
}

// closeSeams joins the vertices of open edges that only rounding keeps apart, and reports whether there were any.
func (s *soup) closeSeams(edges []edge, tolerance float64) (closed bool) {
	r := s.rim(edges, tolerance)
	target := newSets(len(s.mesh.Vertices))
	settled := make([]bool, len(r.vertices))
	for i, v := range r.vertices {
		if settled[i] {
			continue
		}
		settled[i] = true
		p := s.mesh.Vertices[v]
		holds := func(box *geom.Box) bool { return boxDistance2(box, p) == 0 }
		walk(r.tree, holds, func(k int32) {
			other := r.vertices[k]
			if !settled[k] && r.meshOf[k] == r.meshOf[i] && geom.Distance(p, s.mesh.Vertices[other]) <= tolerance {
				settled[k] = true
				target[other] = int32(v)
				closed = true
			}
		})
	}
	for face := range s.mesh.Triangles {
		for k, v := range s.mesh.Triangles[face] {
			s.mesh.Triangles[face][k] = uint32(target[v])
		}
	}
	return closed
}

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
