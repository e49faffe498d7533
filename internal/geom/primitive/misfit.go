package primitive

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

// Both are parts of the radius.
const (
	// sagAllowed is how far a face may lie below a round surface. An octagon and an icosphere of 80 faces pass; a hexagon doesn't.
	sagAllowed = 0.08
	// onSurface is how near to a round surface a vertex counts as on it.
	onSurface = 0.001
)

// Misfit returns the greatest distance between the box and the convex hull of the points. It is infinite without points.
func (b Box) Misfit(points []geom.Vec) float64 {
	if len(points) == 0 {
		return math.Inf(1)
	}
	worst := 0.0
	for _, p := range points {
		worst = max(worst, r3.Norm(geom.Max(r3.Sub(geom.Abs(local(b.Frame, p)), b.Half), geom.Vec{})))
	}
	for _, corner := range b.Mesh().Vertices {
		worst = max(worst, hull.Distance(corner, points))
	}
	return worst
}

// Misfit returns how far the convex hull of the points is from being a tessellation of the sphere. It is infinite without points.
func (s Sphere) Misfit(points []geom.Vec) float64 {
	return Capsule{A: s.Center, B: s.Center, Radius: s.Radius}.Misfit(points)
}

// Misfit is like Sphere.Misfit.
func (c Capsule) Misfit(points []geom.Vec) float64 {
	axis := line{origin: c.A, direction: direction(c.A, c.B)}
	length := geom.Distance(c.A, c.B)
	measure := func(p geom.Vec) (outside, astray float64) {
		along, across := axis.coordinates(p)
		outside = math.Hypot(max(-along, along-length, 0), across) - c.Radius
		return outside, math.Abs(outside)
	}
	return roundMisfit(points, c.Radius, measure, func(plane geom.Plane) float64 {
		return max(plane.Distance(c.A), plane.Distance(c.B)) + (1-sagAllowed)*c.Radius
	})
}

// Misfit is like Sphere.Misfit. A cylinder without length has no direction, and is taken to face along Z.
func (c Cylinder) Misfit(points []geom.Vec) float64 {
	axis := line{origin: c.A, direction: direction(c.A, c.B)}
	length := geom.Distance(c.A, c.B)
	measure := func(p geom.Vec) (outside, astray float64) {
		along, across := axis.coordinates(p)
		pastEnd := max(-along, along-length)
		pastSide := across - c.Radius
		return math.Hypot(max(pastEnd, 0), max(pastSide, 0)), math.Hypot(pastEnd, pastSide)
	}
	return roundMisfit(points, c.Radius, measure, func(plane geom.Plane) float64 {
		sideways := r3.Norm(r3.Cross(plane.Normal, axis.direction))
		return max(plane.Distance(c.A), plane.Distance(c.B)) + (1-sagAllowed)*c.Radius*sideways
	})
}

// roundMisfit is the worst of three faults: a point outside the shape, a corner away from where corners belong,
// and a face that cuts off more than a tessellation would. measure gives the first two, and cutOff the last.
func roundMisfit(points []geom.Vec, radius float64, measure func(geom.Vec) (outside, astray float64), cutOff func(geom.Plane) float64) float64 {
	c, ok := newCloud(points)
	if !ok {
		return math.Inf(1)
	}
	worst := 0.0
	near := onSurface*radius + 2*hull.Rounding(points)
	for _, plane := range c.planes {
		worst = max(worst, cutOff(plane))
	}
	var placed []geom.Vec
	for _, p := range c.distinct {
		outside, astray := measure(p)
		worst = max(worst, outside)
		if astray <= near {
			placed = append(placed, p)
		}
	}
	for _, p := range c.corners {
		if _, astray := measure(p); astray > max(worst, near) {
			// Rounding can make a corner of a point in the middle of a face. It is only as wrong as it sticks out.
			if len(placed) > 0 {
				astray = min(astray, hull.Distance(p, placed))
			}
			worst = max(worst, astray)
		}
	}
	return worst
}
