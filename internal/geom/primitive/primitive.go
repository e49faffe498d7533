// Package primitive tessellates boxes, spheres, capsules and cylinders, and fits them to points.
//
// Users keep exported models, so the tessellations never change. All spheres share one list of triangles, as do all capsules
// and all cylinders, so nobody may write to it.
package primitive

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Box is an oriented box around its frame's origin.
type Box struct {
	Frame geom.Affine // rigid and right-handed
	Half  geom.Vec
}

// Sphere is a ball.
type Sphere struct {
	Center geom.Vec
	Radius float64
}

// Capsule is every point within Radius of a segment.
type Capsule struct {
	A, B   geom.Vec // the centres of the caps
	Radius float64
}

// Cylinder is a round rod with flat ends.
type Cylinder struct {
	A, B   geom.Vec // the centres of the ends
	Radius float64
}

const (
	segments = 16           // around the axis
	capRings = segments / 4 // from a pole to the equator
)

// Mesh returns the box's 12 triangles. Its vertices are in the order of geom.Box.Corners.
func (b Box) Mesh() geom.Mesh {
	m := geom.Mesh{Vertices: b.Frame.Points(geom.Box{Min: r3.Scale(-1, b.Half), Max: b.Half}.Corners())}
	for _, face := range [6][4]int{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		m.AddPolygon(face[:]...)
	}
	return m
}

// Mesh returns a globe with its poles on the Z axis.
func (s Sphere) Mesh() geom.Mesh { return Capsule{A: s.Center, B: s.Center, Radius: s.Radius}.Mesh() }

// Mesh returns two half globes joined by a tube. A capsule without length is a sphere.
func (c Capsule) Mesh() geom.Mesh {
	axis := direction(c.A, c.B)
	rings := make([]ring, 0, 2*capRings)
	addCap := func(center geom.Vec, from, to int) {
		for step := from; step <= to; step++ {
			cos, sin := turn(step)
			rings = append(rings, ring{center: r3.Add(center, r3.Scale(c.Radius*sin, axis)), radius: c.Radius * cos})
		}
	}
	triangles := capsuleTriangles
	addCap(c.A, 1-capRings, 0)
	if c.A == c.B {
		rings = rings[:len(rings)-1]
		triangles = sphereTriangles
	}
	addCap(c.B, 0, capRings-1)
	vertices := append(ringPoints(axis, rings), r3.Sub(c.A, r3.Scale(c.Radius, axis)), r3.Add(c.B, r3.Scale(c.Radius, axis)))
	return geom.Mesh{Vertices: vertices, Triangles: triangles}
}

// Mesh returns a prism.
func (c Cylinder) Mesh() geom.Mesh {
	ends := []ring{{center: c.A, radius: c.Radius}, {center: c.B, radius: c.Radius}}
	return geom.Mesh{Vertices: ringPoints(direction(c.A, c.B), ends), Triangles: cylinderTriangles}
}

type ring struct {
	center geom.Vec
	radius float64
}

// ringPoints returns the points of rings around an axis, with room for two poles.
func ringPoints(axis geom.Vec, rings []ring) []geom.Vec {
	u, v := geom.Perpendiculars(axis)
	points := make([]geom.Vec, 0, len(rings)*segments+2)
	for _, ring := range rings {
		for i := range segments {
			cos, sin := turn(i)
			points = append(points, r3.Add(ring.center, r3.Add(r3.Scale(ring.radius*cos, u), r3.Scale(ring.radius*sin, v))))
		}
	}
	return points
}

var (
	sphereTriangles   = globe(2*capRings - 1)
	capsuleTriangles  = globe(2 * capRings)
	cylinderTriangles = prism()
)

// globe returns the triangles of some rings, closed by two poles that follow them.
func globe(rings int) [][3]uint32 {
	m := tube(rings)
	bottom := rings * segments
	top := rings*segments + 1
	last := (rings - 1) * segments
	for i := range segments {
		next := (i + 1) % segments
		m.AddPolygon(bottom, next, i)
		m.AddPolygon(top, last+i, last+next)
	}
	return slices.Clip(m.Triangles)
}

func prism() [][3]uint32 {
	m := tube(2)
	var bottom, top [segments]int
	for i := range segments {
		bottom[i] = (segments - i) % segments
		top[i] = segments + i
	}
	m.AddPolygon(bottom[:]...)
	m.AddPolygon(top[:]...)
	return slices.Clip(m.Triangles)
}

// tube joins rings that follow each other, and leaves the ends open.
func tube(rings int) (m geom.Mesh) {
	for r := 1; r < rings; r++ {
		for i := range segments {
			here := r*segments + i
			next := r*segments + (i+1)%segments
			m.AddPolygon(here-segments, next-segments, next, here)
		}
	}
	return m
}

// cosines is a table so that quarter turns are exact, and every machine has the same values.
var cosines = func() [segments]float64 {
	const a, b, c = 0.9238795325112867, math.Sqrt2 / 2, 0.3826834323650898
	return [segments]float64{1, a, b, c, 0, -c, -b, -a, -1, -a, -b, -c, 0, c, b, a}
}()

// turn returns the cosine and sine of a number of segments.
func turn(steps int) (cos, sin float64) {
	return cosines[(steps+segments)%segments], cosines[(steps+2*segments-capRings)%segments]
}

// direction returns the unit vector from a to b, or Z when they coincide.
func direction(a, b geom.Vec) geom.Vec {
	d := r3.Sub(b, a)
	n := geom.Distance(a, b)
	if n == 0 {
		return geom.V(0, 0, 1)
	}
	return geom.V(d.X/n, d.Y/n, d.Z/n)
}
