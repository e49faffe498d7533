package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// scaledConvex is hknpScaledConvexShape.
type scaledConvex struct{ decorator }

var _ refitter = scaledConvex{}

func (scaledConvex) check(c *checker, v object.Value) { checkConvexChild(c, scaledConvex{}.core(v)) }

func (scaledConvex) core(v object.Value) object.Value {
	if later := v.Find("childShape"); later.Valid() {
		return later
	}
	return v.Get("coreShape")
}

func (f scaledConvex) children(v object.Value) []child {
	return only(f.core(v), geom.Translation(hkmath.Vec(v.Get("translation"))).Mul(geom.Scaling(hkmath.Vec(v.Get("scale")))))
}

func (f scaledConvex) refit(_ *Editor, v object.Value) {
	if size := v.Find("coreShapeSize"); size.Valid() && size.Int() != 0 {
		size.SetInt(sizeInMemory(f.core(v).Deref()))
	}
}

func (scaledConvex) transform(_ *Editor, n *Node, by geom.Similarity) {
	scale := hkmath.Vec(n.value.Get("scale"))
	if !hkmath.Unturned(by.Rigid) && !hkmath.Near(scale, geom.Splat(scale.X)) {
		object.Fail("it stretches its child along fixed axes, and nothing above it can turn it; leave this file unturned")
	}
	hkmath.MovePoint(n.value.Get("translation"), 0, by)
	hkmath.ScaleNumbers(n.value, by.Factor(), "convexRadius")
}

func (scaledConvex) passOn(by geom.Similarity) geom.Similarity { return withoutMove(by) }
