package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// convexTransform is hkpConvexTransformShape.
type convexTransform struct{ convexDecorator }

var (
	_ refitter = convexTransform{}
	_ placer   = convexTransform{}
)

func (convexTransform) children(v object.Value) []child {
	return only(v.Get(hkpChild), hkmath.Transform(v.Get("transform")))
}

func (convexTransform) place(v object.Value, _ int, local geom.Affine) bool {
	// With a scale, the class holds further values that follow from the child by a rule that no sample shows.
	if _, _, scale := local.Decompose(); !hkmath.Near(scale, geom.Splat(1)) || !hkmath.SetTransform(v.Get("transform"), local) {
		return false
	}
	if extra := v.Find("extraScale"); extra.Valid() {
		hkmath.SetVecAt(extra, 0, geom.Vec{})
	}
	return true
}

func (convexTransform) transform(e *Editor, n *Node, by geom.Similarity) {
	hkmath.MoveFrame(n.value.Get("transform"), by)
	if extra := n.value.Find("extraScale"); extra.Valid() && hkmath.RawVec(extra, 0) != (geom.Vec{}) {
		e.Warn("no real file shows how its extraScale follows from its child, so that stays as it was")
	}
}

func (convexTransform) passOn(by geom.Similarity) geom.Similarity { return by.Local() }
