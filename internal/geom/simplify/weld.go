package simplify

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// weld joins the meshes' faces wherever they meet: at equal vertices, at open seams, and at T-junctions.
// It moves no point by more than twice the tolerance.
func weld(meshes []Mesh, tolerance float64) (soup, []edge) {
	var s soup
	for number, m := range meshes {
		s.add(m, uint32(number))
	}
	s.dropRepeats()
	edges := edgesOf(s.mesh)
	open := s.rim(edges, tolerance)
	closed := s.closeSeams(open, tolerance)
	if closed {
		s.dropRepeats()
		edges = edgesOf(s.mesh)
		open = s.rim(edges, tolerance)
	}
	split := s.splitAtJunctions(edges, open, tolerance)
	if split {
		s.dropRepeats()
		edges = edgesOf(s.mesh)
	}
	return s, edges
}

// rim is the vertices on open edges.
type rim struct {
	vertices []uint32
	meshOf   []uint32 // for each of them
	tree     []bvh.Node
}

func (s *soup) rim(edges []edge, tolerance float64) rim {
	var r rim
	listed := make([]bool, len(s.mesh.Vertices))
	for _, e := range edges {
		for _, v := range e.ends {
			if e.open() && !listed[v] {
				listed[v] = true
				r.vertices = append(r.vertices, v)
				r.meshOf = append(r.meshOf, s.labels[e.faces[0]].mesh)
			}
		}
	}
	boxes := make([]geom.Box, len(r.vertices))
	for i, v := range r.vertices {
		boxes[i] = geom.BoxOf(s.mesh.Vertices[v]).Grow(tolerance)
	}
	r.tree = bvh.Build(boxes)
	return r
}

// closeSeams joins the vertices of open edges that only rounding keeps apart, and reports whether there were any.
func (s *soup) closeSeams(r rim, tolerance float64) (closed bool) {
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
