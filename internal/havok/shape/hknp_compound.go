package shape

import (
	"math/bits"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// hknpCompound is every hknp compound. Its trees are in a second object, or from 2018 in a field.
type hknpCompound struct{}

var _ compoundClass = hknpCompound{}

// The rows of an instance's transform whose w lanes carry a number.
const (
	flagsRow     = 0
	shapeSizeRow = 2 // in 2014
	leafRow      = 3 // its node in the tree
)

// An instance's flags.
const (
	hasTranslation = 0x02
	hasRotation    = 0x04
	isEnabled      = 0x40
)

// Instance ids are signed 16-bit numbers.
const maxInstances = 0x7FFF

func (hknpCompound) entries(v object.Value) object.Value { return v.Get("instances.elements") }

func (f hknpCompound) children(v object.Value) []child { return childrenAt(f, v) }

func (f hknpCompound) child(v object.Value, index int) child {
	entry := f.entries(v).Index(index)
	// A free slot holds the next free one's number where the transform would be.
	if empty := entry.Find("isEmpty"); empty.Valid() && empty.Uint() != 0 || !entry.Get("shape").Deref().Valid() {
		return child{index: index}
	}
	local := hkmath.Transform(entry.Get("transform")).Mul(geom.Scaling(hkmath.Vec(entry.Get("scale"))))
	return child{index: index, slot: entry.Get("shape"), local: local, tag: entry.Get("shapeTag")}
}

// compoundTrees holds those of a compound's trees that it has and uses.
type compoundTrees struct{ dynamic, static, simd object.Value }

func treesOf(data object.Value) (t compoundTrees) {
	if data.Valid() && data.Type.Kind == object.Pointer {
		data = data.Deref()
	}
	if tree := data.Find("aabbTree"); tree.Has("domain") {
		t.static = tree
	} else if tree.Has("root") {
		t.dynamic = tree
	}
	t.simd = data.Find("simdTree")
	if !t.simd.Valid() && data.Find("nodes").Valid() && data.Find("nodes").Type.Elem.Field("lx") != nil {
		t.simd = data
	}
	// Where a class has room for both, one is left empty.
	if t.simd.Valid() && t.dynamic.Valid() {
		if !simdIsFilled(t.simd) {
			t.simd = object.Value{}
		} else if t.dynamic.Get("root").Int() == 0 {
			t.dynamic = object.Value{}
		}
	}
	return t
}

func (hknpCompound) flags(entry object.Value, slack float64) (flags int) {
	t := hkmath.Transform(entry.Get("transform"))
	if geom.Largest(t.T) > slack {
		flags |= hasTranslation
	}
	if turnedBy(t) > slack {
		flags |= hasRotation
	}
	return flags
}

func (f hknpCompound) check(c *checker, v object.Value) {
	boxes := c.shapes.leastBoxes(v)
	entries := f.entries(v)
	c.checkBox(aabb(v.Get("aabb")), unionOf(boxes), "children")
	stated := v.Get("numShapeKeyBits").Int()
	needed := bits.Len(uint(entries.Len()))
	if stated != needed {
		c.fault(ruleKeys, geom.EmptyBox(), "numShapeKeyBits is %d, but %d children need %d", stated, entries.Len(), needed)
	}
	for _, b := range boxes {
		if entry := entries.Index(b.key); f.flags(entry, flagSlack)&^carried(entry.Get("transform"), flagsRow) != 0 {
			c.fault(ruleTables, b.box, "the flags of child %d don't match its transform", b.key)
			break
		}
	}
	trees := treesOf(v.Find("boundingVolumeData"))
	if trees.dynamic.Valid() {
		checkDynamicTree(c, trees.dynamic, entries, boxes)
	}
	if trees.static.Valid() {
		found, err := walkStaticTree(trees.static)
		c.checkLeaves("tree", "child", found, err, boxes, 0)
	}
	if trees.simd.Valid() {
		checkSimd(c, trees.simd, "child", boxes, 0)
	}
	if trees == (compoundTrees{}) {
		c.unchecked("its tree is missing, or of a class that hkxkit doesn't know")
	}
}

func (f hknpCompound) add(v object.Value, shape *object.Item) int {
	entries := f.entries(v)
	if entries.Len() == maxInstances {
		object.Fail("a compound holds at most %d shapes; join some objects", maxInstances)
	}
	entry := entries.Append()
	entry.Get("shape").Link(shape)
	hkmath.SetTransform(entry.Get("transform"), geom.Identity())
	setCarried(entry.Get("transform"), flagsRow, isEnabled)
	hkmath.SetVec(entry.Get("scale"), geom.Splat(1), 1)
	entry.Get("shapeTag").SetInt(-1)
	entry.SetIfPresent("destructionTag", -1)
	return entries.Len() - 1
}

func (f hknpCompound) refit(e *Editor, v object.Value) {
	entries := f.entries(v)
	boxes := e.fullBoxes(v, aabb(v.Get("aabb")))
	all := unionOf(boxes)
	setAabb(v.Get("aabb"), all)
	if radius := v.Find("boundingRadius"); radius.Valid() {
		radius.SetFloat(r3.Norm(geom.Max(geom.Abs(all.Min), geom.Abs(all.Max))))
	}
	v.Get("numShapeKeyBits").SetInt(bits.Len(uint(entries.Len())))
	if e.renumbered[v.Item] {
		v.Get("instances.firstFree").SetInt(noFreeInstance)
	}
	if velocities := v.Find("instanceVelocities"); velocities.Len() > 0 && (velocities.Len() != entries.Len() || e.renumbered[v.Item]) {
		e.emptied("table of child velocities")
		velocities.Reset(entries.Len())
	}
	emptyWeldingMap(e, v)
	keys := 0
	e.eachLeaf(v, geom.Identity(), func(l *leaf, _ geom.Affine) {
		if l.mesh == nil {
			keys++
		} else {
			keys += l.mesh.tree.NumPrimitiveKeys
		}
	})
	v.SetIfPresent("estimatedNumShapeKeys", keys)
	for _, b := range boxes {
		f.refitEntry(e, v, b.key)
	}
	f.refitTrees(e, v, boxes)
}

func (f hknpCompound) refitEntry(e *Editor, v object.Value, index int) {
	entry := f.entries(v).Index(index)
	lanes := entry.Get("transform")
	setCarried(lanes, flagsRow, carried(lanes, flagsRow)|f.flags(entry, flagSlack/2))
	if e.year < firstTagfileYear {
		setCarried(lanes, shapeSizeRow, sizeInMemory(entry.Get("shape").Deref()))
	}
	entry.SetIfPresent("instanceId", index)
	if parent := entry.Find("parentShape"); parent.Valid() && f.entries(v).Index(0).Get("parentShape").Deref().Valid() {
		parent.Link(v.Item)
	}
}

// sizeInMemory returns what Havok 2014 notes of a child: the bytes of a convex shape with its arrays, or a fixed size.
func sizeInMemory(v object.Value) int {
	if !isConvex(v) {
		const compositeSize = 0x90
		return compositeSize
	}
	size := object.AlignUp(v.Type.Size, object.VectorAlign)
	for _, l := range v.Item.Links {
		if l.Slot != nil && l.Slot.Relative {
			size += object.AlignUp(l.To.Count*l.To.Type.Size, object.VectorAlign)
		}
	}
	return size
}

func (f hknpCompound) refitTrees(e *Editor, v object.Value, boxes []keyedBox) {
	data := v.Get("boundingVolumeData")
	if data.Type.Kind == object.Pointer {
		e.Holders.Own(data, "hknpDynamicCompoundShapeData")
	}
	trees := treesOf(data)
	if trees == (compoundTrees{}) || trees.simd.Valid() && !hasLeafFlag(trees.simd) && !marksHold(trees.simd) {
		object.Fail("its tree is of a kind that hkxkit can't rebuild; only edits outside this compound are possible")
	}
	noteLeaf := func(instance, node int) { setCarried(f.entries(v).Index(instance).Get("transform"), leafRow, node) }
	if trees.simd.Valid() {
		writeSimd(trees.simd, boxes)
		if points := trees.simd.Find("points"); points.Len() > 0 {
			e.emptied("simd tree's points")
			points.Resize(0)
		}
	}
	if trees.dynamic.Valid() {
		writeDynamicTree(trees.dynamic, boxes, noteLeaf)
	}
	if trees.static.Valid() {
		writeStaticTree(trees.static, boxes)
		nodes, _ := staticNodes(trees.static) // just written, and verified before it is saved
		for _, n := range nodes {
			if n.Leaf >= 0 {
				noteLeaf(n.Leaf, n.Index)
			}
		}
	}
}

// marksHold reports whether the inferred marks lead through a compound's simd tree to children 0 to n-1.
func marksHold(tree object.Value) bool {
	found, _ := walkSimd(tree) // confirmsMarks walks it again, and minds the error
	want := make([]keyedBox, len(found))
	for i := range want {
		want[i].key = i
	}
	return confirmsMarks(tree, want)
}

func (hknpCompound) keyBits(h *Hierarchy, v object.Value) int { return h.statedKeyBits(v) }

// searchTree goes as far as the tree can be walked; check reports one that is broken.
func (hknpCompound) searchTree(_ *Hierarchy, v object.Value) []meshtree.BoxNode {
	trees := treesOf(v.Find("boundingVolumeData"))
	if trees.static.Valid() {
		nodes, _ := staticNodes(trees.static)
		return nodes
	}
	nodes := []meshtree.BoxNode{{Box: aabb(v.Get("aabb"))}}
	if trees.dynamic.Valid() {
		walked, _ := walkDynamicTree(trees.dynamic)
		for _, w := range walked[min(1, len(walked)):] {
			nodes = append(nodes, meshtree.BoxNode{Box: w.box, Depth: w.depth})
		}
	}
	return nodes
}

func (hknpCompound) hknpDataClass() string          { return "hknpDynamicCompoundShapeData" }
func (hknpCompound) repair(e *Editor, n *Node) bool { return e.repairCompound(n) }

func (f hknpCompound) transform(_ *Editor, n *Node, by geom.Similarity) {
	entries := f.entries(n.value).Unshare()
	for _, c := range filled(f.children(n.value)) {
		hkmath.MoveFrame(entries.Index(c.index).Get("transform"), by)
	}
}

func (hknpCompound) passOn(by geom.Similarity) geom.Similarity { return by.Local() }
