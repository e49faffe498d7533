package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// convexTranslate is hkpConvexTranslateShape.
type convexTranslate struct{ convexDecorator }

var (
	_ refitter = convexTranslate{}
	_ placer   = convexTranslate{}
)

func (convexTranslate) children(v object.Value) []child {
	return only(v.Get(hkpChild), geom.Translation(hkmath.Vec(v.Get("translation"))))
}

func (convexTranslate) place(v object.Value, _ int, local geom.Affine) bool {
	if hkmath.Unturned(local) {
		hkmath.SetVecAt(v.Get("translation"), 0, local.T)
	}
	return hkmath.Unturned(local)
}

func (convexTranslate) transform(_ *Editor, n *Node, by geom.Similarity) {
	hkmath.MovePoint(n.value.Get("translation"), 0, by)
}

func (convexTranslate) passOn(by geom.Similarity) geom.Similarity { return withoutMove(by) }
