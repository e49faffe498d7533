package primitive

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

// FitSphere returns a small sphere around the points. For a tessellated sphere it is that sphere.
// No points, or ones that are not finite, give the zero value.
func FitSphere(points []geom.Vec) Sphere {
	c, ok := newCloud(points)
	if !ok {
		return Sphere{}
	}
	best := Sphere{Radius: math.Inf(1)}
	for _, center := range []geom.Vec{mean(c.distinct), mean(c.corners), geom.BoxOf(points...).Center(), middle(c.corners)} {
		if radius := geom.Distance(center, farthest(c.distinct, center)); radius < best.Radius {
			best = Sphere{Center: center, Radius: radius}
		}
	}
	return best
}

// FitCapsule is like FitSphere. B − A is positive on the axis where it is largest.
func FitCapsule(points []geom.Vec) Capsule {
	return fitRod(points, func(axis line, points []geom.Vec, radius float64) (from, to, volume float64) {
		from = math.Inf(1)
		to = math.Inf(-1)
		for _, p := range points {
			along, across := axis.coordinates(p)
			dome := math.Sqrt(max(radius*radius-across*across, 0))
			from = min(from, along+dome)
			to = max(to, along-dome)
		}
		if from > to {
			from = (from + to) / 2
			to = from
		}
		return from, to, radius * radius * (to - from + 4*radius/3)
	})
}

// FitCylinder is like FitSphere. B − A is positive on the axis where it is largest.
func FitCylinder(points []geom.Vec) Cylinder {
	// The margin lets flat points, around which every cylinder is empty, choose the narrowest.
	margin := 4 * hull.Rounding(points)
	return Cylinder(fitRod(points, func(axis line, points []geom.Vec, radius float64) (from, to, volume float64) {
		from = math.Inf(1)
		to = math.Inf(-1)
		for _, p := range points {
			along, _ := axis.coordinates(p)
			from = min(from, along)
			to = max(to, along)
		}
		return from, to, radius * radius * (to - from + margin)
	}))
}

// fitRod returns the smallest of the rods around some likely axes. ends says where one must begin and end.
func fitRod(points []geom.Vec, ends func(axis line, points []geom.Vec, radius float64) (from, to, volume float64)) Capsule {
	c, ok := newCloud(points)
	if !ok {
		return Capsule{}
	}
	best := Capsule{}
	least := math.Inf(1)
	for _, axis := range c.axes() {
		radius := 0.0
		for _, p := range c.distinct {
			_, across := axis.coordinates(p)
			radius = max(radius, across)
		}
		from, to, volume := ends(axis, c.distinct, radius)
		if volume < least {
			best = Capsule{A: axis.at(from), B: axis.at(to), Radius: radius}
			least = volume
		}
	}
	return best
}

// line has a unit direction.
type line struct{ origin, direction geom.Vec }

func (l line) at(along float64) geom.Vec { return r3.Add(l.origin, r3.Scale(along, l.direction)) }

func (l line) coordinates(p geom.Vec) (along, across float64) {
	along = r3.Dot(r3.Sub(p, l.origin), l.direction)
	return along, geom.Distance(p, l.at(along))
}

// cloud is two views of some points. A tessellation is symmetric, so its mean and principal axes are the true centre and axis.
// Uneven subdivision spoils that for the distinct points, and coarse rounding for the corners, but rarely both at once.
type cloud struct {
	distinct []geom.Vec
	corners  []geom.Vec
	planes   []geom.Plane
}

func newCloud(points []geom.Vec) (c cloud, ok bool) {
	seen := make(map[geom.Vec]bool, len(points))
	for _, p := range points {
		if !seen[p] {
			seen[p] = true
			c.distinct = append(c.distinct, p)
		}
	}
	h, err := hull.Of(hull.Thicken(c.distinct, 0))
	if err != nil {
		return cloud{}, false
	}
	for _, i := range h.Source {
		c.corners = append(c.corners, c.distinct[i%len(c.distinct)])
	}
	c.planes = h.Planes
	return c, true
}

// axes returns the lines that may be the cloud's axis. The box's serve for a cylinder that spreads alike in all directions.
func (c cloud) axes() []line {
	var axes []line
	centers := []geom.Vec{mean(c.distinct), mean(c.corners)}
	for _, frame := range []geom.Affine{PrincipalAxes(c.distinct), PrincipalAxes(c.corners), FitBox(c.corners).Frame} {
		for _, axis := range []geom.Vec{frame.Z, frame.Y, frame.X} {
			axis, _ = forward(axis)
			u, v := geom.Perpendiculars(axis)
			across := geom.Affine{X: u, Y: v, Z: axis, T: frame.T}
			origin := frame.T
			if rim := outline(across, c.corners); len(rim) > 0 {
				origin = across.Point(middle(rim))
			}
			for _, through := range []geom.Vec{centers[0], centers[1], frame.T, origin} {
				axes = append(axes, line{origin: through, direction: axis})
			}
		}
	}
	return axes
}

// middle comes near to the centre of the smallest ball around the points, by ever shorter steps toward the farthest one.
func middle(points []geom.Vec) geom.Vec {
	const steps = 300
	center := points[0]
	for i := range steps {
		center = geom.Lerp(center, farthest(points, center), 1/float64(i+2))
	}
	return center
}

func farthest(points []geom.Vec, from geom.Vec) geom.Vec {
	best := from
	most := 0.0
	for _, p := range points {
		if d := r3.Norm2(r3.Sub(p, from)); d > most {
			best = p
			most = d
		}
	}
	return best
}
