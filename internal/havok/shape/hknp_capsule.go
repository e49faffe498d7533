package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// hknpCapsule is a thin box around its axis, grown by the convex radius. From 2019 it is the axis alone.
type hknpCapsule struct{ polytope }

func (f hknpCapsule) decode(v object.Value) *leaf {
	radius := length(v.Get("convexRadius"))
	if !v.Has("a") {
		ends := f.vertices(v)
		return capsuleLeaf(primitive.Capsule{A: ends[0], B: ends[min(1, len(ends)-1)], Radius: radius})
	}
	l := capsuleLeaf(primitive.Capsule{A: hkmath.Vec(v.Get("a")), B: hkmath.Vec(v.Get("b")), Radius: radius / convexShare})
	// The box's corners reach a little further than the true capsule.
	l.geometry.Radius = radius
	l.sag = l.radius - radius
	return l
}

func (f hknpCapsule) check(c *checker, v object.Value) {
	f.polytope.check(c, v)
	if l := c.shapes.leafOf(v); v.Has("a") {
		checkAxis(c, f.vertices(v), l.core[0], l.core[1], 0)
	}
}

func (hknpCapsule) write(e *Editor, v object.Value, c Convex) {
	const capsuleAngle = 4 // as in every sample
	a := c.Capsule.A
	b := c.Capsule.B
	radius := c.Capsule.Radius
	frame := geom.Affine{X: axisOf(a, b), T: geom.Lerp(a, b, 0.5)}
	rim := radius * (1 - convexShare)
	frame.Y, frame.Z = geom.Perpendiculars(frame.X)
	core := primitive.Box{Frame: frame, Half: geom.V(geom.Distance(a, b)/2+rim, rim, rim)}
	writePolytope(e, v, boxPolytope(core), radius*convexShare, capsuleAngle)
	hkmath.SetVec(v.Get("a"), a, radius)
	hkmath.SetVec(v.Get("b"), b, 1)
	if e.year < firstTagfileYear {
		v.Get("a").SetLane(hkmath.WLane, 1)
	}
}

// convexShare is the part of a capsule's radius that is convex radius.
const convexShare = 0.99

func (hknpCapsule) weight(object.Value) int { return sphereTriangles }

func (f hknpCapsule) repair(e *Editor, n *Node) bool {
	return e.repairConvex(n, f, func(l *leaf) Convex {
		return Convex{Kind: scene.Capsule, Capsule: primitive.Capsule{A: l.core[0], B: l.core[1], Radius: l.radius}}
	})
}

func (f hknpCapsule) transform(e *Editor, n *Node, by geom.Similarity) {
	if n.value.Has("a") {
		f.transformRound(e, n.value, by)
		return
	}
	f.transformPoints(n.value, by)
}

func (f hknpCapsule) setRadius(e *Editor, v object.Value, radius float64) {
	checkRound(radius)
	ends := e.leafOf(v).core
	f.write(e, v, Convex{Capsule: primitive.Capsule{A: ends[0], B: ends[1], Radius: radius / convexShare}})
}
