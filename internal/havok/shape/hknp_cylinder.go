package shape

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// hknpCylinder is a prism. A and b are its outer ends, with its outer radius and its number of sides in their w lanes.
type hknpCylinder struct{ polytope }

func (hknpCylinder) outer(v object.Value) primitive.Cylinder {
	radius := float64(v.Get("a").Lane(hkmath.WLane))
	if !(radius >= 0 && radius <= math.MaxFloat32) {
		object.Fail("its radius is %g", radius)
	}
	return primitive.Cylinder{A: hkmath.Vec(v.Get("a")), B: hkmath.Vec(v.Get("b")), Radius: radius}
}

func (f hknpCylinder) decode(v object.Value) *leaf {
	l := cylinderLeaf(f.outer(v), length(v.Get("convexRadius")))
	l.core = f.vertices(v)
	l.sag = 0
	return l
}

func (f hknpCylinder) check(c *checker, v object.Value) {
	f.polytope.check(c, v)
	outer := f.outer(v)
	checkAxis(c, f.vertices(v), outer.A, outer.B, c.shapes.leafOf(v).radius)
}

func (hknpCylinder) write(e *Editor, v object.Value, c Convex) {
	core, radius := cylinderCore(e, c)
	sides := carried(v.Get("b"), 0)
	const leastSides, usualSides = 4, 64
	if sides < leastSides || 2*sides > MaxHullVertices || sides%2 != 0 {
		sides = usualSides
	}
	writePolytope(e, v, prism(core, sides), radius, anyAngle)
	hkmath.SetVec(v.Get("a"), c.Cylinder.A, c.Cylinder.Radius)
	hkmath.SetVecAt(v.Get("b"), 0, c.Cylinder.B)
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

func (f hknpCylinder) repair(e *Editor, n *Node) bool {
	return e.repairConvex(n, f, func(l *leaf) Convex {
		return Convex{Kind: scene.Cylinder, Radius: l.geometry.Radius, Cylinder: f.outer(n.value)}
	})
}

func (f hknpCylinder) transform(e *Editor, n *Node, by geom.Similarity) {
	f.transformRound(e, n.value, by)
}

func (f hknpCylinder) setRadius(e *Editor, v object.Value, radius float64) {
	f.write(e, v, Convex{Radius: radius, Cylinder: f.outer(v)})
}
