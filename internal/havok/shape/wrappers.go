package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// These containers hold one child, and all but the MOPP move it.

const hkpChild = "childShape.childShape"

func only(slot object.Value, local geom.Affine) []child { return []child{{slot: slot, local: local}} }

// convexWrapper is embedded by the hkp containers that are convex shapes themselves, and repeat their child's radius.
type convexWrapper struct{}

func (convexWrapper) check(c *checker, v object.Value) { checkConvexChild(c, v.Get(hkpChild)) }

func checkConvexChild(c *checker, slot object.Value) {
	if inner := slot.Deref(); !inner.Valid() || inner.Type.Size > 0 && !isConvex(inner) {
		c.fault(ruleStructure, geom.EmptyBox(), "its child is missing, or is not convex")
	}
}

func (convexWrapper) refit(_ *Editor, v object.Value) {
	v.Get("radius").SetFloat(v.Get(hkpChild).Deref().Get("radius").Float())
}

type convexTranslate struct{ convexWrapper }

func (convexTranslate) children(v object.Value) []child {
	return only(v.Get(hkpChild), geom.Translation(vec(v.Get("translation"))))
}

func (convexTranslate) place(v object.Value, _ int, local geom.Affine) bool {
	if unturned(local) {
		setVecAt(v.Get("translation"), 0, local.T)
	}
	return unturned(local)
}

type convexTransform struct{ convexWrapper }

func (convexTransform) children(v object.Value) []child {
	return only(v.Get(hkpChild), transform(v.Get("transform")))
}

func (convexTransform) place(v object.Value, _ int, local geom.Affine) bool {
	// With a scale, the class holds further values that follow from the child by a rule that no sample shows.
	if _, _, scale := local.Decompose(); !near(scale, geom.Splat(1)) || !setTransform(v.Get("transform"), local) {
		return false
	}
	if extra := v.Find("extraScale"); extra.Valid() {
		setVecAt(extra, 0, geom.Vec{})
	}
	return true
}

type transformShape struct{}

func (transformShape) check(*checker, object.Value) {}
func (transformShape) refit(*Editor, object.Value)  {}

func (transformShape) children(v object.Value) []child {
	return only(v.Get(hkpChild), transform(v.Get("transform")))
}

func (transformShape) place(v object.Value, _ int, local geom.Affine) bool {
	if !setTransform(v.Get("transform"), local) {
		return false
	}
	_, turn, _ := local.Decompose()
	setQuatAt(v.Get("rotation"), 0, turn)
	return true
}

// scaledConvex is hknpScaledConvexShape.
type scaledConvex struct{}

func (scaledConvex) check(c *checker, v object.Value) { checkConvexChild(c, scaledConvex{}.core(v)) }

func (scaledConvex) core(v object.Value) object.Value {
	if later := v.Find("childShape"); later.Valid() {
		return later
	}
	return v.Get("coreShape")
}

func (f scaledConvex) children(v object.Value) []child {
	return only(f.core(v), geom.Translation(vec(v.Get("translation"))).Mul(geom.Scaling(vec(v.Get("scale")))))
}

func (f scaledConvex) refit(_ *Editor, v object.Value) {
	if size := v.Find("coreShapeSize"); size.Valid() && size.Int() != 0 {
		size.SetInt(sizeInMemory(f.core(v).Deref()))
	}
}

// mopp is a search program over its child. We read through it, and can't rebuild it.
type mopp struct{}

func (mopp) check(c *checker, _ object.Value) {
	c.unchecked("hkxkit can't read a MOPP's search program")
}

func (mopp) children(v object.Value) []child { return only(v.Get("child.childShape"), geom.Identity()) }
