package bvh

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Surface finds the nearest point on a mesh. It is safe for concurrent use.
type Surface struct {
	mesh  geom.Mesh
	nodes []Node
}

// NewSurface indexes m, which must not change afterwards.
func NewSurface(m geom.Mesh) *Surface {
	boxes := make([]geom.Box, len(m.Triangles))
	for i := range boxes {
		boxes[i] = geom.BoxOf(m.Corners(i))
	}
	return &Surface{m, Build(boxes)}
}

// Nearest returns the point of the surface that lies closest to p, and its triangle.
// When the mesh is empty or p is not finite, the triangle is -1 and the distance infinite.
func (s *Surface) Nearest(p geom.Vec) (triangle int, point geom.Vec, distance float64) {
	q := search{Surface: s, from: p, triangle: -1, distance2: math.Inf(1)}
	if len(s.nodes) > 0 && geom.Finite(p) {
		q.visit(0)
	}
	return q.triangle, q.point, math.Sqrt(q.distance2)
}

// search is one query and the best that it has found.
type search struct {
	*Surface
	from, point geom.Vec
	triangle    int
	distance2   float64
}

func (q *search) visit(at int32) {
	node := &q.nodes[at]
	if node.Second == 0 {
		a, b, c := q.mesh.Corners(int(node.Item))
		point := geom.NearestOnTriangle(q.from, a, b, c)
		if d := r3.Norm2(r3.Sub(point, q.from)); d < q.distance2 {
			q.triangle, q.point, q.distance2 = int(node.Item), point, d
		}
		return
	}
	near, far := at+1, node.Second
	toNear, toFar := boxDistance2(&q.nodes[near].Box, q.from), boxDistance2(&q.nodes[far].Box, q.from)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < q.distance2 {
		q.visit(near)
	}
	if toFar < q.distance2 {
		q.visit(far)
	}
}

func boxDistance2(b *geom.Box, p geom.Vec) float64 {
	x, y, z := gap(b.Min.X, b.Max.X, p.X), gap(b.Min.Y, b.Max.Y, p.Y), gap(b.Min.Z, b.Max.Z, p.Z)
	return x*x + y*y + z*z
}

func gap(low, high, v float64) float64 {
	switch {
	case v < low:
		return low - v
	case v > high:
		return v - high
	}
	return 0
}
