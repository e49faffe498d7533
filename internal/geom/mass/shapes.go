package mass

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
)

// OfMesh returns the properties of what a closed, outward mesh encloses. Without volume, its centre is that of its bounds.
func OfMesh(m geom.Mesh) Properties {
	if len(m.Triangles) == 0 {
		return Properties{}
	}
	// The solid is a sum of tetrahedra with a common apex. A near one keeps the precision.
	apex := m.Bounds().Center()
	var volume float64
	var moment geom.Vec
	var s covariance
	for i := range m.Triangles {
		a, b, c := m.Corners(i)
		a = r3.Sub(a, apex)
		b = r3.Sub(b, apex)
		c = r3.Sub(c, apex)
		part := r3.Dot(a, r3.Cross(b, c)) / 6
		sum := r3.Add(a, r3.Add(b, c))
		volume += part
		moment = r3.Add(moment, r3.Scale(part/4, sum))
		for _, v := range [4]geom.Vec{a, b, c, sum} {
			s.add(part/20, v, v) // the covariance of a tetrahedron with a corner at the origin
		}
	}
	if volume == 0 {
		return Properties{Center: apex}
	}
	center := r3.Scale(1/volume, moment)
	s.add(-volume, center, center)
	return Properties{Volume: volume, Center: r3.Add(apex, center), Inertia: s.inertia()}
}

// OfBox returns the properties of a box.
func OfBox(b primitive.Box) Properties {
	// Those of the cube from -1 to 1.
	const volume = 8.0
	const moment = 16.0 / 3
	cube := Properties{Volume: volume, Inertia: [3][3]float64{{moment, 0, 0}, {0, moment, 0}, {0, 0, moment}}}
	return cube.Transformed(b.Frame.Mul(geom.Scaling(b.Half)))
}

// OfSphere returns the properties of a sphere.
func OfSphere(s primitive.Sphere) Properties {
	return OfCapsule(primitive.Capsule{A: s.Center, B: s.Center, Radius: s.Radius})
}

// OfCapsule returns the properties of a capsule.
func OfCapsule(c primitive.Capsule) Properties {
	r := c.Radius
	half := geom.Distance(c.A, c.B) / 2
	volume := 4 * math.Pi / 3 * r * r * r
	// Each cap's centre of volume lies 3/8 of the radius beyond its flat side.
	caps := ofRevolution(c.A, c.B, volume, r*r/5, r*r/5+half*half+2*half*3*r/8)
	if volume == 0 {
		return caps
	}
	return Sum(caps, OfCylinder(primitive.Cylinder(c)))
}

// OfCylinder returns the properties of a cylinder.
func OfCylinder(c primitive.Cylinder) Properties {
	r := c.Radius
	length := geom.Distance(c.A, c.B)
	return ofRevolution(c.A, c.B, math.Pi*r*r*length, r*r/4, length*length/12)
}

// ofRevolution returns a solid of revolution, from the mean squares of a coordinate across its axis and of the one along it.
func ofRevolution(a, b geom.Vec, volume, across, along float64) Properties {
	var s covariance
	for i := range s {
		s[i][i] = volume * across
	}
	if axis := r3.Sub(b, a); r3.Norm2(axis) > 0 {
		s.add(volume*(along-across)/r3.Norm2(axis), axis, axis)
	}
	return Properties{Volume: volume, Center: geom.Lerp(a, b, 0.5), Inertia: s.inertia()}
}
