package shape

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Convex is a convex shape to be written, in its node's space. Kind says which of the solids counts.
type Convex struct {
	Kind     scene.Kind
	Radius   float64 // the convex radius, which lies around a hull or a box, and within a cylinder
	Surface  scene.Surface
	Hull     *hull.Hull
	Box      primitive.Box
	Sphere   primitive.Sphere
	Capsule  primitive.Capsule
	Cylinder primitive.Cylinder
}

// simple is embedded by the hkp classes whose size is fixed and whose fields can't contradict each other.
type simple struct{ treeless }

func (simple) weight(object.Value) int      { return boxTriangles }
func (simple) check(*checker, object.Value) {}
func (simple) repair(*Editor, *Node) bool   { return false }

const boxTriangles = 12

// Round shapes have far more triangles than they store vertices, and each costs memory to decode.
var sphereTriangles = len(primitive.Sphere{}.Mesh().Triangles)

// HullOf returns the hull of some points. Flat ones get the least thickness that float32 holds, and flat reports that.
func HullOf(points []geom.Vec) (h *hull.Hull, flat bool, err error) {
	h, err = hull.Of(points)
	if errors.Is(err, hull.ErrFlat) && len(points) > 0 {
		h, err = hull.Of(hull.Thicken(points, max(1e-4, 8*hull.Rounding(points))))
		return h, true, err
	}
	return h, false, err
}

func mustHull(points []geom.Vec) *hull.Hull {
	h, _, err := HullOf(points)
	if err != nil {
		object.Fail("its %d vertices have no hull: %w", len(points), err)
	}
	return h
}

// hullLeaf uses the stored faces where they close the shape, and otherwise computes the hull.
func hullLeaf(kind scene.Kind, points []geom.Vec, faces [][]int, radius float64) *leaf {
	mesh, ok := storedMesh(points, faces)
	if !ok {
		mesh = computedMesh(points)
	}
	return &leaf{
		geometry: &scene.Geometry{Kind: kind, Mesh: mesh, Radius: radius},
		core:     points,
		radius:   radius,
		mass:     func() mass.Properties { return mass.OfHull(mustHull(points), radius) },
	}
}

func storedMesh(points []geom.Vec, faces [][]int) (mesh geom.Mesh, ok bool) {
	if len(faces) == 0 {
		return geom.Mesh{}, false
	}
	mesh.Triangles = make([][3]uint32, 0, 2*len(points))
	used := 0
	for _, face := range faces {
		mesh.AddPolygon(face...)
		for _, i := range face {
			used = max(used, i+1)
		}
	}
	mesh.Vertices = points[:min(used, len(points))]
	return mesh, used <= len(points) && mesh.Closed() && mesh.Volume() > 0 && mesh.Bounds() == geom.BoxOf(points...)
}

// computedMesh skips the search for needless vertices and for polygons, which takes most of a hull's time:
// a stored hull has few of the first, and triangles need none of the second.
func computedMesh(points []geom.Vec) geom.Mesh {
	if mesh, err := hull.Rough(points, hull.Rounding(points)); err == nil {
		return mesh
	}
	return mustHull(points).Mesh()
}

func sphereLeaf(s primitive.Sphere) *leaf {
	return &leaf{
		geometry: &scene.Geometry{Kind: scene.Sphere, Mesh: s.Mesh(), Radius: s.Radius},
		core:     []geom.Vec{s.Center},
		radius:   s.Radius,
		mass:     func() mass.Properties { return mass.OfSphere(s) },
	}
}

func capsuleLeaf(c primitive.Capsule) *leaf {
	return &leaf{
		geometry: &scene.Geometry{Kind: scene.Capsule, Mesh: c.Mesh(), Radius: c.Radius},
		core:     []geom.Vec{c.A, c.B},
		radius:   c.Radius,
		mass:     func() mass.Properties { return mass.OfCapsule(c) },
	}
}

// cylinderLeaf takes the cylinder's outer size, of which radius rounds the rims.
func cylinderLeaf(c primitive.Cylinder, radius float64) *leaf {
	core := grown(c, -radius).Mesh().Vertices
	return &leaf{
		geometry: &scene.Geometry{Kind: scene.Cylinder, Mesh: c.Mesh(), Radius: radius},
		core:     core,
		radius:   radius,
		sag:      c.Radius * (1 - math.Cos(2*math.Pi/float64(len(core)))),
		mass:     func() mass.Properties { return mass.OfCylinder(c) },
	}
}

// axisOf returns the direction from a to b, or Z when they are the same point.
func axisOf(a, b geom.Vec) geom.Vec {
	if a == b {
		return geom.V(0, 0, 1)
	}
	return r3.Unit(r3.Sub(b, a))
}

// grown returns a cylinder with a margin added on every side.
func grown(c primitive.Cylinder, margin float64) primitive.Cylinder {
	step := r3.Scale(margin, axisOf(c.A, c.B))
	return primitive.Cylinder{A: r3.Sub(c.A, step), B: r3.Add(c.B, step), Radius: max(c.Radius+margin, 0)}
}

// cylinderCore returns what is left of a cylinder inside its convex radius, which shrinks where the cylinder is too small for it.
func cylinderCore(e *Editor, c Convex) (core primitive.Cylinder, radius float64) {
	radius = min(c.Radius, 0.9*c.Cylinder.Radius, 0.45*geom.Distance(c.Cylinder.A, c.Cylinder.B))
	if radius < c.Radius {
		e.Warn("the cylinder is too small for a convex radius of %s, so it gets %s", words.Length(c.Radius), words.Length(radius))
	}
	return grown(c.Cylinder, -radius), radius
}

// checkRound refuses a sphere or a capsule that would have no size.
func checkRound(radius float64) {
	if radius <= 0 {
		object.Fail("its radius is its size; give one above 0")
	}
}
