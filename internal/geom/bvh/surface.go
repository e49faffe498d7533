package bvh

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Surface finds the nearest point on a mesh. It is safe for concurrent use.
type Surface struct {
	mesh      geom.Mesh
	nodes     []surfaceNode // in pre-order
	triangles []int32       // in the order of the leaves
}

// surfaceNode is an inner node, whose first child is the next node, or a leaf of a few triangles.
type surfaceNode struct {
	box   geom.Box
	at    int32 // where the second child is among the nodes, or the leaf's first triangle among the triangles
	count int32 // of a leaf's triangles; 0 in an inner node
}

// Nearest returns the point of the surface that lies closest to p, and its triangle.
// When the mesh is empty or p is not finite, the triangle is -1 and the distance infinite.
func (s *Surface) Nearest(p geom.Vec) (triangle int, point geom.Vec, distance float64) {
	return s.nearestWithin(p, math.Inf(1))
}

// NearestExpecting is Nearest for a point that is likely to lie within some distance. Where it does, this is faster.
func (s *Surface) NearestExpecting(p geom.Vec, within float64) (triangle int, point geom.Vec, distance float64) {
	triangle, point, distance = s.nearestWithin(p, within)
	if triangle < 0 {
		return s.Nearest(p)
	}
	return triangle, point, distance
}

func (s *Surface) nearestWithin(p geom.Vec, limit float64) (triangle int, point geom.Vec, distance float64) {
	q := search{surface: s, from: p, triangle: -1, squaredDistance: limit * limit}
	if len(s.nodes) > 0 && geom.Finite(p) {
		q.visit(0)
	}
	return q.triangle, q.point, math.Sqrt(q.squaredDistance)
}

// Walk visits the triangles of the leaves that meet a box. A node that is not entered is left out, with all below it.
func (s *Surface) Walk(around *geom.Box, enters func(*geom.Box) bool, visit func(triangle int32)) {
	if len(s.nodes) > 0 {
		s.walkBelow(0, around, enters, visit)
	}
}

func (s *Surface) walkBelow(index int32, around *geom.Box, enters func(*geom.Box) bool, visit func(triangle int32)) {
	for node := &s.nodes[index]; geom.Overlap(&node.box, around) && enters(&node.box); node = &s.nodes[index] {
		if node.count > 0 {
			for _, triangle := range s.triangles[node.at:][:node.count] {
				visit(triangle)
			}
			return
		}
		s.walkBelow(index+1, around, enters, visit)
		index = node.at
	}
}

// search is one query and the best that it has found.
type search struct {
	surface         *Surface
	from            geom.Vec
	point           geom.Vec
	triangle        int
	squaredDistance float64
}

func (q *search) visit(index int32) {
	nodes := q.surface.nodes
	node := &nodes[index]
	if node.count > 0 {
		for _, triangle := range q.surface.triangles[node.at:][:node.count] {
			q.try(int(triangle))
		}
		return
	}
	near := index + 1
	far := node.at
	toNear := geom.SquaredDistanceToBox(&nodes[near].box, q.from)
	toFar := geom.SquaredDistanceToBox(&nodes[far].box, q.from)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear < q.squaredDistance {
		q.visit(near)
	}
	if toFar < q.squaredDistance {
		q.visit(far)
	}
}

func (q *search) try(triangle int) {
	a, b, c := q.surface.mesh.Corners(triangle)
	box := geom.Box{Min: geom.Min(geom.Min(a, b), c), Max: geom.Max(geom.Max(a, b), c)}
	if geom.SquaredDistanceToBox(&box, q.from) >= q.squaredDistance {
		return
	}
	point := geom.NearestOnTriangle(q.from, a, b, c)
	squared := r3.Norm2(r3.Sub(point, q.from))
	if squared < q.squaredDistance {
		q.triangle = triangle
		q.point = point
		q.squaredDistance = squared
	}
}
