package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// hkpCapsule is hkpCapsuleShape.
type hkpCapsule struct{ simple }

func (hkpCapsule) decode(v object.Value) *leaf {
	return capsuleLeaf(primitive.Capsule{A: hkmath.Vec(v.Get("vertexA")), B: hkmath.Vec(v.Get("vertexB")), Radius: length(v.Get("radius"))})
}

func (hkpCapsule) write(_ *Editor, v object.Value, c Convex) {
	v.Get("radius").SetFloat(c.Capsule.Radius)
	hkmath.SetVec(v.Get("vertexA"), c.Capsule.A, c.Capsule.Radius)
	hkmath.SetVec(v.Get("vertexB"), c.Capsule.B, c.Capsule.Radius)
}

func (hkpCapsule) weight(object.Value) int { return sphereTriangles }

func (hkpCapsule) transform(_ *Editor, n *Node, by geom.Similarity) {
	transformEnds(n.value, by)
	hkmath.ScaleNumbers(n.value, by.Factor(), "radius")
}

// transformEnds transforms the two ends of an hkp capsule or cylinder, whose w lanes hold its outer radius.
func transformEnds(v object.Value, by geom.Similarity) {
	for _, end := range []object.Value{v.Get("vertexA"), v.Get("vertexB")} {
		hkmath.MovePoint(end, 0, by)
		hkmath.ScaleLane(end, hkmath.WLane, by.Factor())
	}
}

func (f hkpCapsule) setRadius(e *Editor, v object.Value, radius float64) {
	checkRound(radius)
	ends := e.leafOf(v).core
	f.write(e, v, Convex{Capsule: primitive.Capsule{A: ends[0], B: ends[1], Radius: radius}})
}
