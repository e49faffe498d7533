package simplify

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// triangle is the three corners of a face.
type triangle [3]geom.Vec

func triangleOf(m *geom.Mesh, face int32) triangle {
	corners := &m.Triangles[face]
	return triangle{m.Vertices[corners[0]], m.Vertices[corners[1]], m.Vertices[corners[2]]}
}

// length is r3.Norm without its guard against overflow, which no coordinate of a model needs.
func length(v geom.Vec) float64 { return math.Sqrt(r3.Norm2(v)) }

// unit returns v at length 1, or zero for zero.
func unit(v geom.Vec) geom.Vec {
	size := length(v)
	if size == 0 {
		return geom.Vec{}
	}
	return r3.Scale(1/size, v)
}

// normal has twice the triangle's area as its length.
func (t *triangle) normal() geom.Vec { return r3.Cross(r3.Sub(t[1], t[0]), r3.Sub(t[2], t[0])) }

func (t *triangle) center() geom.Vec { return r3.Scale(1.0/3, r3.Add(r3.Add(t[0], t[1]), t[2])) }

func (t *triangle) randomPoint(random *rand.Rand) geom.Vec {
	onSide := geom.Lerp(t[1], t[2], random.Float64())
	return geom.Lerp(t[0], onSide, math.Sqrt(random.Float64()))
}

func (t *triangle) longestSide2() float64 {
	return max(r3.Norm2(r3.Sub(t[1], t[0])), r3.Norm2(r3.Sub(t[2], t[1])), r3.Norm2(r3.Sub(t[0], t[2])))
}

// width returns the triangle's height over its longest side.
func (t *triangle) width() float64 {
	side := t.longestSide2()
	if side == 0 {
		return 0
	}
	return math.Sqrt(r3.Norm2(t.normal()) / side)
}

func (t *triangle) distance2(p geom.Vec) float64 { return toTriangle2(p, t[0], t[1], t[2]) }

// toTriangle2 returns the square of the distance from p to a triangle. It is most of the work of a bound, and over twice as
// fast as finding the nearest point.
func toTriangle2(p, first, second, third geom.Vec) float64 {
	ab := r3.Sub(second, first)
	ac := r3.Sub(third, first)
	ap := r3.Sub(p, first)
	normal := r3.Cross(ab, ac)
	size := r3.Norm2(normal)
	// These are p's barycentric coordinates for b and c, times size.
	across := r3.Cross(ap, normal)
	b := -r3.Dot(across, ac)
	c := r3.Dot(across, ab)
	if b > 0 && c > 0 && b+c < size {
		height := r3.Dot(ap, normal)
		return height * height / size
	}
	nearest := math.MaxFloat64
	if c <= 0 {
		nearest = toSegment2(ap, ab)
	}
	if b <= 0 {
		nearest = min(nearest, toSegment2(ap, ac))
	}
	if b+c >= size {
		nearest = min(nearest, toSegment2(r3.Sub(ap, ab), r3.Sub(ac, ab)))
	}
	return nearest
}

// toSegment2 returns the square of the distance from p to the segment from the origin to end.
func toSegment2(p, end geom.Vec) float64 {
	along := r3.Dot(p, end)
	size := r3.Norm2(end)
	switch {
	case along <= 0:
		return r3.Norm2(p)
	case along >= size:
		return r3.Norm2(r3.Sub(p, end))
	}
	return r3.Norm2(r3.Sub(p, r3.Scale(along/size, end)))
}

// hit returns how far along a ray the triangle lies, or infinity. It is the test of Möller and Trumbore.
func (t *triangle) hit(r ray) float64 {
	ab := r3.Sub(t[1], t[0])
	ac := r3.Sub(t[2], t[0])
	across := r3.Cross(r.along, ac)
	inverse := 1 / r3.Dot(ab, across)
	offset := r3.Sub(r.from, t[0])
	u := r3.Dot(offset, across) * inverse
	if !(u >= 0 && u <= 1) {
		return math.Inf(1)
	}
	lifted := r3.Cross(offset, ab)
	v := r3.Dot(r.along, lifted) * inverse
	distance := r3.Dot(ac, lifted) * inverse
	if v >= 0 && u+v <= 1 && distance >= 0 {
		return distance
	}
	return math.Inf(1)
}

// shares returns the barycentric coordinates of a point of the triangle, or zeros if it has no area.
func (t *triangle) shares(p geom.Vec) (shares [3]float64) {
	normal := t.normal()
	if r3.Norm2(normal) == 0 {
		return shares
	}
	for k := range shares {
		opposite := triangle{p, t[(k+1)%3], t[(k+2)%3]}
		shares[k] = r3.Dot(opposite.normal(), normal) / r3.Norm2(normal)
	}
	return shares
}
