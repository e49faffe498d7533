package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// decorator is embedded by the parents of one child. They store nothing that a repair could rebuild.
type decorator struct{ treeless }

func (decorator) repair(*Editor, *Node) bool { return false }

const hkpChild = "childShape.childShape"

func only(slot object.Value, local geom.Affine) []child { return []child{{slot: slot, local: local}} }

// convexDecorator is embedded by the hkp parents that are convex shapes themselves, and repeat their child's radius.
type convexDecorator struct{ decorator }

func (convexDecorator) check(c *checker, v object.Value) { checkConvexChild(c, v.Get(hkpChild)) }

func checkConvexChild(c *checker, slot object.Value) {
	if inner := slot.Deref(); !inner.Valid() || inner.Type.Size > 0 && !isConvex(inner) {
		c.fault(ruleStructure, geom.EmptyBox(), "its child is missing, or is not convex")
	}
}

func (convexDecorator) refit(_ *Editor, v object.Value) {
	v.Get("radius").SetFloat(v.Get(hkpChild).Deref().Get("radius").Float())
}

// withoutMove returns what is left of a transform below a parent that can move its child, and can't turn it.
func withoutMove(by geom.Similarity) geom.Similarity {
	by.Rigid.T = geom.Vec{}
	return by
}
