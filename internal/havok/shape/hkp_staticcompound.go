package shape

import (
	"math/bits"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// staticCompound is hkpStaticCompoundShape: moved and scaled children under a tree of 6-byte nodes.
type staticCompound struct{}

var (
	_ compoundClass = staticCompound{}
	_ placer        = staticCompound{}
)

// The flags in an instance's translation.
const (
	instanceConvex = 1 << iota
	instanceTransformed
	instanceScaled
	instanceMirrored
	instanceDisabled
)

func (staticCompound) entries(v object.Value) object.Value { return v.Get("instances") }

func (f staticCompound) children(v object.Value) []child { return childrenAt(f, v) }

func (f staticCompound) child(v object.Value, index int) child {
	entry := f.entries(v).Index(index)
	return child{index: index, slot: entry.Get("shape"), local: hkmath.Transform(entry.Get("transform")), filter: entry.Get("filterInfo")}
}

// flags returns the flags that a child needs, taking a transform within slack of none as none.
func (staticCompound) flags(c child, slack float64) (flags int) {
	_, _, scale := c.local.Decompose()
	if isConvex(c.slot.Deref()) {
		flags |= instanceConvex
	}
	if geom.Largest(c.local.T) > slack || turnedBy(c.local) > slack {
		flags |= instanceTransformed
	}
	const rounding = 1e-6
	if geom.Distance(scale, geom.Splat(1)) > max(slack, rounding) {
		flags |= instanceScaled
	}
	if c.local.Det() < 0 {
		flags |= instanceMirrored
	}
	return flags
}

// turnedBy returns how far a transform moves the tips of the three axes, its translation aside.
func turnedBy(t geom.Affine) float64 {
	return max(geom.Distance(t.X, geom.V(1, 0, 0)), geom.Distance(t.Y, geom.V(0, 1, 0)), geom.Distance(t.Z, geom.V(0, 0, 1)))
}

// flagSlack is how far an instance may be moved without saying so in its flags.
const flagSlack = 2e-3

func (f staticCompound) check(c *checker, v object.Value) {
	found, err := walkStaticTree(v.Get("tree"))
	c.checkLeaves("tree", "child", found, err, c.shapes.leastBoxes(v), 0)
	children, _ := c.shapes.childrenOf(v)
	exact := true
	for _, ch := range children {
		inner := ch.slot.Deref()
		exact = exact && c.shapes.leafOf(inner) != nil
		// Only these two flags are checked on real files.
		stored := carried(f.entries(v).Index(ch.index).Get("transform"), 0)
		needed := f.flags(ch, flagSlack)
		if needed&^stored&instanceTransformed != 0 || c.shapes.leafOf(inner) != nil && (needed^stored)&instanceConvex != 0 {
			c.fault(ruleTables, geom.EmptyBox(), "the flags of child %d don't match its shape and transform", ch.index)
			break
		}
	}
	stated := v.Get("numBitsForChildShapeKey").Int()
	needed := c.shapes.childKeyBits(v)
	if stated < needed || exact && stated != needed {
		c.fault(ruleKeys, geom.EmptyBox(), "numBitsForChildShapeKey is %d, but its children's keys have %d bits", stated, needed)
	}
}

func (f staticCompound) add(v object.Value, shape *object.Item) int {
	entries := f.entries(v)
	entry := entries.Append()
	entry.Get("shape").Link(shape)
	entry.Get("childFilterInfoMask").SetInt(-1)
	hkmath.SetTransform(entry.Get("transform"), geom.Identity())
	setCarried(entry.Get("transform"), hkmath.QsScaleRow, 0)
	return entries.Len() - 1
}

func (f staticCompound) place(v object.Value, index int, local geom.Affine) bool {
	return hkmath.SetTransform(f.entries(v).Index(index).Get("transform"), local)
}

func (f staticCompound) refit(e *Editor, v object.Value) {
	writeStaticTree(v.Get("tree"), e.fullBoxes(v, aabb(v.Get("tree.domain"))))
	stated := v.Get("numBitsForChildShapeKey")
	children, _ := e.childrenOf(v)
	if slices.ContainsFunc(children, func(c child) bool { return classOf(c.slot.Deref().Type) == nil }) {
		stated.SetInt(max(stated.Int(), e.childKeyBits(v)))
	} else {
		stated.SetInt(e.childKeyBits(v))
	}
	held := v.Get("instanceExtraInfos").Len() > 0 || v.Get("disabledLargeShapeKeyTable.lists").Deref().Valid()
	for _, c := range children {
		lanes := f.entries(v).Index(c.index).Get("transform")
		stored := carried(lanes, 0)
		needed := f.flags(c, 0)
		if classOf(c.slot.Deref().Type) == nil {
			needed = needed&^instanceConvex | stored&instanceConvex
		}
		// The bits above the flags, and the scale's w, can switch off single keys of the child.
		held = held || stored >= 2*instanceDisabled
		setCarried(lanes, 0, stored&instanceDisabled|needed)
		if v.Get("instanceExtraInfos").Len() > 0 {
			setCarried(lanes, hkmath.QsScaleRow, 0)
		}
	}
	if held {
		e.emptied("table of disabled keys")
		v.Get("instanceExtraInfos").Resize(0)
		v.Get("disabledLargeShapeKeyTable").Clear()
	}
}

func (f staticCompound) keyBits(h *Hierarchy, v object.Value) int {
	return bits.Len(uint(f.entries(v).Len())) + max(h.childKeyBits(v), v.Get("numBitsForChildShapeKey").Int())
}

func (staticCompound) searchTree(_ *Hierarchy, v object.Value) []meshtree.BoxNode {
	nodes, _ := staticNodes(v.Get("tree")) // check reports a tree that can't be walked
	return nodes
}

func (staticCompound) hknpDataClass() string          { return "" }
func (staticCompound) repair(e *Editor, n *Node) bool { return e.repairCompound(n) }

func (f staticCompound) transform(_ *Editor, n *Node, by geom.Similarity) {
	for _, entry := range f.entries(n.value).Unshare().Each {
		hkmath.MoveFrame(entry.Get("transform"), by)
	}
}

func (staticCompound) passOn(by geom.Similarity) geom.Similarity { return by.Local() }
