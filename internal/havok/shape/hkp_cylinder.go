package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// hkpCylinder stores its core, inside the convex radius.
type hkpCylinder struct{ simple }

func (hkpCylinder) decode(v object.Value) *leaf {
	core := primitive.Cylinder{A: hkmath.Vec(v.Get("vertexA")), B: hkmath.Vec(v.Get("vertexB")), Radius: length(v.Get("cylRadius"))}
	radius := length(v.Get("radius"))
	return cylinderLeaf(grown(core, radius), radius)
}

func (hkpCylinder) write(e *Editor, v object.Value, c Convex) {
	core, radius := cylinderCore(e, c)
	v.Get("radius").SetFloat(radius)
	v.Get("cylRadius").SetFloat(core.Radius)
	hkmath.SetVec(v.Get("vertexA"), core.A, c.Cylinder.Radius)
	hkmath.SetVec(v.Get("vertexB"), core.B, c.Cylinder.Radius)
	first, second := geom.Perpendiculars(axisOf(core.A, core.B))
	hkmath.SetVec(v.Get("perpendicular1"), first, 0)
	hkmath.SetVec(v.Get("perpendicular2"), second, 0)
	if factor := v.Find("cylBaseRadiusFactorForHeightFieldCollisions"); factor.Valid() && factor.Float() == 0 {
		factor.SetFloat(0.8) // as in every sample
	}
}

func (hkpCylinder) transform(_ *Editor, n *Node, by geom.Similarity) {
	transformEnds(n.value, by)
	hkmath.ScaleNumbers(n.value, by.Factor(), "radius", "cylRadius")
	// A mirror reverses the second, so that the two stay right-handed with the axis.
	first := n.value.Get("perpendicular1")
	second := n.value.Get("perpendicular2")
	hkmath.SetVecAt(first, 0, by.Direction(hkmath.Vec(first)))
	hkmath.SetVecAt(second, 0, by.Axis(hkmath.Vec(second)))
}

func (f hkpCylinder) setRadius(e *Editor, v object.Value, radius float64) {
	core := primitive.Cylinder{A: hkmath.Vec(v.Get("vertexA")), B: hkmath.Vec(v.Get("vertexB")), Radius: length(v.Get("cylRadius"))}
	f.write(e, v, Convex{Radius: radius, Cylinder: grown(core, length(v.Get("radius")))})
}
