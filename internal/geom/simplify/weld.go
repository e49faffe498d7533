package simplify

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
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
	open := s.rim(edges)
	joined := s.closeSeams(open, tolerance)
	if joined > 0 {
		s.dropRepeats()
		edges = edgesOf(s.mesh)
	}
	// A few vertices that have gone are passed over more quickly than a new tree is built.
	if joined > fewJoined {
		open = s.rim(edges)
	}
	split := s.splitAtJunctions(edges, open, tolerance)
	if split {
		s.dropRepeats()
		edges = edgesOf(s.mesh)
	}
	return s, edges
}

const (
	fewJoined = 1000
	// noMesh is what a vertex of the rim belongs to once it has gone into another.
	noMesh = math.MaxUint32
)

// rim is the vertices on open edges.
type rim struct {
	vertices []uint32
	meshOf   []uint32     // for each of them
	tree     *bvh.Surface // whose triangles are those vertices, three times over
}

func (s *soup) rim(edges []edge) rim {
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
	points := geom.Mesh{Vertices: s.mesh.Vertices, Triangles: make([][3]uint32, len(r.vertices))}
	for i, v := range r.vertices {
		points.Triangles[i] = [3]uint32{v, v, v}
	}
	r.tree = bvh.NewSurface(points)
	return r
}

// closeSeams joins the vertices of open edges that only rounding keeps apart, and returns how many have gone.
func (s *soup) closeSeams(r rim, tolerance float64) (joined int) {
	// Most have no neighbour, which all cores can find out together.
	hasNeighbour := make([]bool, len(r.vertices))
	parallel.Ranges(len(r.vertices), raysPerWorker, func(start, end int) {
		for i := start; i < end; i++ {
			for range s.neighbours(r, i, tolerance) {
				hasNeighbour[i] = true
				break
			}
		}
	})
	target := newSets(len(s.mesh.Vertices))
	settled := make([]bool, len(r.vertices))
	for i, v := range r.vertices {
		if settled[i] || !hasNeighbour[i] {
			continue
		}
		settled[i] = true
		for k := range s.neighbours(r, i, tolerance) {
			if !settled[k] {
				settled[k] = true
				target[r.vertices[k]] = int32(v)
				r.meshOf[k] = noMesh
				joined++
			}
		}
	}
	for face := range s.mesh.Triangles {
		for k, v := range s.mesh.Triangles[face] {
			s.mesh.Triangles[face][k] = uint32(target[v])
		}
	}
	return joined
}

// neighbours yields the others of the rim that lie within the tolerance of one, and belong to its mesh.
func (s *soup) neighbours(r rim, i int, tolerance float64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		p := s.mesh.Vertices[r.vertices[i]]
		around := geom.BoxOf(p).Grow(tolerance)
		goesOn := true
		r.tree.Walk(&around, func(*geom.Box) bool { return goesOn }, func(k int32) {
			isNear := r3.Norm2(r3.Sub(p, s.mesh.Vertices[r.vertices[k]])) <= tolerance*tolerance
			if goesOn && isNear && int(k) != i && r.meshOf[k] == r.meshOf[i] {
				goesOn = yield(k)
			}
		})
	}
}
