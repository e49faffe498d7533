package shape

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

const anyAngle = 255

// hknpHull is hknpConvexShape, and hknpConvexPolytopeShape, which adds faces.
type hknpHull struct{ polytope }

func (f polytope) decodeAs(kind scene.Kind, v object.Value) *leaf {
	faces, _ := f.faces(v)
	return hullLeaf(kind, f.vertices(v), faces, length(v.Get("convexRadius")))
}

func (f hknpHull) decode(v object.Value) *leaf { return f.decodeAs(scene.Hull, v) }

func (hknpHull) write(e *Editor, v object.Value, c Convex) {
	writePolytope(e, v, c.Hull, c.Radius, anyAngle)
}

// hknpBox repeats its vertices as a frame, with the half extents in the columns' w lanes.
type hknpBox struct{ polytope }

func (f hknpBox) decode(v object.Value) *leaf { return f.decodeAs(scene.Box, v) }

func (hknpBox) write(e *Editor, v object.Value, c Convex) {
	writePolytope(e, v, boxPolytope(c.Box), c.Radius, anyAngle)
	frame := v.Get("obb")
	setTransform(frame, c.Box.Frame)
	for row, half := range geom.Narrow(c.Box.Half) {
		frame.SetLane(4*row+3, half)
	}
	setCarried(frame, 3, 8)
}

// boxPolytope orders a box as the samples do: bit k of a vertex's index is set on the negative side of axis k.
func boxPolytope(b primitive.Box) *hull.Hull {
	h := &hull.Hull{
		Vertices: b.Frame.Points(geom.Box{Min: b.Half, Max: r3.Scale(-1, b.Half)}.Corners()),
		Faces:    [][]int{{2, 6, 4, 0}, {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}},
	}
	for _, axis := range []geom.Vec{b.Frame.X, b.Frame.Y, b.Frame.Z} {
		addPlane(h, axis)
		addPlane(h, r3.Scale(-1, axis))
	}
	return h
}

// addPlane adds the plane of the next face that lacks one.
func addPlane(h *hull.Hull, normal geom.Vec) {
	corner := h.Vertices[h.Faces[len(h.Planes)][0]]
	h.Planes = append(h.Planes, geom.Plane{Normal: normal, Offset: -r3.Dot(normal, corner)})
}

// hknpSphere is centred on its first vertex.
type hknpSphere struct{ polytope }

func (f hknpSphere) decode(v object.Value) *leaf {
	return sphereLeaf(primitive.Sphere{Center: f.vertices(v)[0], Radius: length(v.Get("convexRadius"))})
}

func (hknpSphere) write(e *Editor, v object.Value, c Convex) {
	v.Get("convexRadius").SetFloat(c.Sphere.Radius)
	setPenetration(v, 2*c.Sphere.Radius)
	vertices := v.Get("vertices")
	if vertices.Len() == 0 && e.year < firstTagfileYear {
		vertices.Reset(4)
	}
	vertices.Reset(max(vertices.Len(), 1))
	for _, vertex := range vertices.Each {
		setVecAt(vertex, 0, c.Sphere.Center)
		setCarried(vertex, 0, 0)
	}
}

// hknpCapsule is a thin box around its axis, grown by the convex radius. From 2019 it is the axis alone.
type hknpCapsule struct{ polytope }

// convexShare is the part of a capsule's radius that is convex radius.
const convexShare = 0.99

func (f hknpCapsule) decode(v object.Value) *leaf {
	radius := length(v.Get("convexRadius"))
	if !v.Has("a") {
		ends := f.vertices(v)
		return capsuleLeaf(primitive.Capsule{A: ends[0], B: ends[min(1, len(ends)-1)], Radius: radius})
	}
	l := capsuleLeaf(primitive.Capsule{A: vec(v.Get("a")), B: vec(v.Get("b")), Radius: radius / convexShare})
	// The box's corners reach a little further than the true capsule.
	l.geometry.Radius, l.sag = radius, l.radius-radius
	return l
}

func (f hknpCapsule) check(c *checker, v object.Value) {
	f.polytope.check(c, v)
	if l := c.leafOf(v); v.Has("a") {
		checkAxis(c, f.vertices(v), l.core[0], l.core[1], 0)
	}
}

// checkAxis tests that a round shape's vertices reach along its stated axis to within inset of its ends.
func checkAxis(c *checker, points []geom.Vec, a, b geom.Vec, inset float64) {
	box, axis, size := geom.BoxOf(points...), axisOf(a, b), geom.Distance(a, b)
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, r3.Dot(axis, r3.Sub(p, a))), max(high, r3.Dot(axis, r3.Sub(p, a)))
	}
	slack := 0.0025 + meshtree.Slack(box)
	if geom.Distance(box.Center(), geom.Lerp(a, b, 0.5)) > slack+0.01*box.Diagonal() || low > inset+slack || high < size-inset-slack {
		c.fault(ruleHull, box, "its vertices are not where its ends a and b are")
	}
}

func (hknpCapsule) write(e *Editor, v object.Value, c Convex) {
	const capsuleAngle = 4 // as in every sample
	a, b, radius := c.Capsule.A, c.Capsule.B, c.Capsule.Radius
	frame, rim := geom.Affine{X: axisOf(a, b), T: geom.Lerp(a, b, 0.5)}, radius*(1-convexShare)
	frame.Y, frame.Z = geom.Perpendiculars(frame.X)
	core := primitive.Box{Frame: frame, Half: geom.V(geom.Distance(a, b)/2+rim, rim, rim)}
	writePolytope(e, v, boxPolytope(core), radius*convexShare, capsuleAngle)
	setVec(v.Get("a"), a, radius)
	setVec(v.Get("b"), b, 1)
	if e.year < firstTagfileYear {
		v.Get("a").SetLane(3, 1)
	}
}

// hknpCylinder is a prism. A and b are its outer ends, with its outer radius and its number of sides in their w lanes.
type hknpCylinder struct{ polytope }

func (hknpCylinder) outer(v object.Value) primitive.Cylinder {
	radius := float64(v.Get("a").Lane(3))
	if !(radius >= 0 && radius <= math.MaxFloat32) {
		object.Fail("its radius is %g", radius)
	}
	return primitive.Cylinder{A: vec(v.Get("a")), B: vec(v.Get("b")), Radius: radius}
}

func (f hknpCylinder) decode(v object.Value) *leaf {
	l := cylinderLeaf(f.outer(v), length(v.Get("convexRadius")))
	l.core, l.sag = f.vertices(v), 0
	return l
}

func (f hknpCylinder) check(c *checker, v object.Value) {
	f.polytope.check(c, v)
	outer := f.outer(v)
	checkAxis(c, f.vertices(v), outer.A, outer.B, c.leafOf(v).radius)
}

func (hknpCylinder) write(e *Editor, v object.Value, c Convex) {
	core, radius := cylinderCore(e, c)
	sides := carried(v.Get("b"), 0)
	if sides < 4 || sides > 126 || sides%2 != 0 {
		sides = 64
	}
	writePolytope(e, v, prism(core, sides), radius, anyAngle)
	setVec(v.Get("a"), c.Cylinder.A, c.Cylinder.Radius)
	setVecAt(v.Get("b"), 0, c.Cylinder.B)
	setCarried(v.Get("b"), 0, sides)
}

// prism orders a cylinder as the samples do: the ring at A, the ring at B, and the ends before the sides.
func prism(c primitive.Cylinder, sides int) *hull.Hull {
	axis := axisOf(c.A, c.B)
	u, v := geom.Perpendiculars(axis)
	outward := func(side float64) geom.Vec {
		sin, cos := math.Sincos(2 * math.Pi * side / float64(sides))
		return r3.Add(r3.Scale(cos, u), r3.Scale(sin, v))
	}
	h := &hull.Hull{Faces: make([][]int, 2, sides+2)}
	for end, centre := range []geom.Vec{c.A, c.B} {
		for i := range sides {
			h.Faces[end] = append(h.Faces[end], len(h.Vertices))
			h.Vertices = append(h.Vertices, r3.Add(centre, r3.Scale(c.Radius, outward(float64(i)))))
		}
	}
	slices.Reverse(h.Faces[0])
	addPlane(h, r3.Scale(-1, axis))
	addPlane(h, axis)
	for i := range sides {
		next := (i + 1) % sides
		h.Faces = append(h.Faces, []int{i, next, sides + next, sides + i})
		addPlane(h, outward(float64(i)+0.5))
	}
	return h
}
