package shape

import (
	"math/bits"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// list is hkpListShape: unmoved children in one box.
type list struct{}

var _ compoundClass = list{}

func (list) entries(v object.Value) object.Value { return v.Get("childInfo") }

func (f list) children(v object.Value) []child { return childrenAt(f, v) }

func (f list) child(v object.Value, index int) child {
	entry := f.entries(v).Index(index)
	return child{index: index, slot: entry.Get("shape"), local: geom.Identity(), filter: entry.Get("collisionFilterInfo")}
}

func (f list) check(c *checker, v object.Value) {
	boxes := c.shapes.leastBoxes(v)
	c.checkBox(centredBox(v), unionOf(boxes), "children")
	enabled := v.Get("enabledChildren")
	off := 0
	for _, b := range boxes {
		const wordBits = 32
		word := b.key / wordBits
		bit := b.key % wordBits
		if word < enabled.Len() && enabled.Word(word)&(1<<bit) == 0 {
			off++
		}
	}
	if stated := v.Get("numDisabledChildren").Int(); off > stated {
		c.fault(ruleReachability, geom.EmptyBox(), "%d of its children are switched off, but it counts %d", off, stated)
	}
	if len(boxes) != f.entries(v).Len() {
		c.fault(ruleStructure, geom.EmptyBox(), "one of its children has no shape")
	}
}

func (f list) add(v object.Value, shape *object.Item) int {
	entries := f.entries(v)
	entries.Append().Get("shape").Link(shape)
	return entries.Len() - 1
}

func (list) refit(e *Editor, v object.Value) {
	setCentredBox(v, unionOf(e.fullBoxes(v, centredBox(v))))
	disabled := v.Get("numDisabledChildren")
	if disabled.Int() != 0 && e.renumbered[v.Item] {
		e.emptied("list of disabled children")
		disabled.SetInt(0)
	}
	if disabled.Int() == 0 {
		for _, word := range v.Get("enabledChildren").Each {
			word.SetInt(-1)
		}
	}
}

// Each child of a list has a whole key of its own, so the bits don't add up.
func (f list) keyBits(h *Hierarchy, v object.Value) int {
	return max(bits.Len(uint(f.entries(v).Len())), h.childKeyBits(v))
}

func (list) searchTree(_ *Hierarchy, v object.Value) []meshtree.BoxNode {
	return []meshtree.BoxNode{{Box: centredBox(v)}}
}

func (list) hknpDataClass() string          { return "" }
func (list) repair(e *Editor, n *Node) bool { return e.repairCompound(n) }

// A list can't move its children, so they take the whole transform.
func (list) transform(*Editor, *Node, geom.Similarity) {}

func (list) passOn(by geom.Similarity) geom.Similarity { return by }
