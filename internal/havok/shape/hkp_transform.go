package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// hkpTransform is hkpTransformShape, which moves a child of any class.
type hkpTransform struct{ decorator }

var (
	_ refitter = hkpTransform{}
	_ placer   = hkpTransform{}
)

func (hkpTransform) check(*checker, object.Value) {}

func (hkpTransform) refit(*Editor, object.Value) {}

func (hkpTransform) children(v object.Value) []child {
	return only(v.Get(hkpChild), hkmath.Transform(v.Get("transform")))
}

func (hkpTransform) place(v object.Value, _ int, local geom.Affine) bool {
	if !hkmath.SetTransform(v.Get("transform"), local) {
		return false
	}
	_, turn, _ := local.Decompose()
	hkmath.SetQuatAt(v.Get("rotation"), 0, turn)
	return true
}

func (hkpTransform) transform(_ *Editor, n *Node, by geom.Similarity) {
	hkmath.MoveFrame(n.value.Get("transform"), by)
	hkmath.MoveRotation(n.value.Get("rotation"), 0, by)
}

func (hkpTransform) passOn(by geom.Similarity) geom.Similarity { return by.Local() }
