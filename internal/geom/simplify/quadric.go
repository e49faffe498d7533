package simplify

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// quadric is a weighted sum of squared distances to planes and lines, after Garland and Heckbert.
// It is a function of the offset from its own vertex, which keeps its precision far from the origin.
type quadric struct {
	xx, xy, xz, yy, yz, zz float64
	slope                  geom.Vec // half the gradient at the vertex
	value                  float64  // at the vertex
}

// addPlane adds the plane through the vertex that has a unit normal.
func (q *quadric) addPlane(n geom.Vec, weight float64) {
	q.xx += weight * n.X * n.X
	q.xy += weight * n.X * n.Y
	q.xz += weight * n.X * n.Z
	q.yy += weight * n.Y * n.Y
	q.yz += weight * n.Y * n.Z
	q.zz += weight * n.Z * n.Z
}

// addLine adds the line through the vertex that runs along a unit vector.
func (q *quadric) addLine(along geom.Vec, weight float64) {
	q.addPoint(weight)
	q.addPlane(along, -weight)
}

// addPoint adds the vertex itself.
func (q *quadric) addPoint(weight float64) {
	q.xx += weight
	q.yy += weight
	q.zz += weight
}

// add adds a multiple of a quadric that has the same vertex.
func (q *quadric) add(other *quadric, factor float64) {
	q.xx += factor * other.xx
	q.xy += factor * other.xy
	q.xz += factor * other.xz
	q.yy += factor * other.yy
	q.yz += factor * other.yz
	q.zz += factor * other.zz
	q.slope = r3.Add(q.slope, r3.Scale(factor, other.slope))
	q.value += factor * other.value
}

func (q *quadric) times(v geom.Vec) geom.Vec {
	return geom.V(q.xx*v.X+q.xy*v.Y+q.xz*v.Z, q.xy*v.X+q.yy*v.Y+q.yz*v.Z, q.xz*v.X+q.yz*v.Y+q.zz*v.Z)
}

func (q *quadric) trace() float64 { return q.xx + q.yy + q.zz }

func (q *quadric) at(offset geom.Vec) float64 {
	return q.value + r3.Dot(offset, q.times(offset)) + 2*r3.Dot(offset, q.slope)
}

// follow restates the quadric for a vertex that has moved by an offset.
func (q *quadric) follow(offset geom.Vec) {
	q.value = q.at(offset)
	q.slope = r3.Add(q.slope, q.times(offset))
}

// lowest returns the offset at which the quadric is least. The quadric must hold a point, so that there is only one.
func (q *quadric) lowest() geom.Vec {
	x := geom.V(q.xx, q.xy, q.xz)
	y := geom.V(q.xy, q.yy, q.yz)
	z := geom.V(q.xz, q.yz, q.zz)
	yz := r3.Cross(y, z)
	determinant := r3.Dot(x, yz)
	if !(determinant > 0) {
		return geom.Vec{}
	}
	solution := geom.V(r3.Dot(yz, q.slope), r3.Dot(r3.Cross(z, x), q.slope), r3.Dot(r3.Cross(x, y), q.slope))
	return r3.Scale(-1/determinant, solution)
}
