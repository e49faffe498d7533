package shape

import (
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// fullBox returns a box that surely holds everything at or below v, and whether all of that could be decoded.
func (e *Editor) fullBox(v object.Value, t geom.Affine) (box geom.Box, whole bool) {
	box = geom.EmptyBox()
	whole = e.eachLeaf(v, t, func(l *leaf, t geom.Affine) {
		box = box.Union(t.Bounds(l.core).Grow((l.radius + l.sag) * max(1, t.Stretch())))
	})
	return box, whole
}

// fullBoxes returns a box for each of a parent's children. One that can't be decoded gets the parent's old box.
func (e *Editor) fullBoxes(v object.Value, old geom.Box) []keyedBox {
	children, _ := e.childrenOf(v)
	boxes := make([]keyedBox, len(children))
	for i, c := range children {
		box, whole := e.fullBox(c.slot.Deref(), c.local)
		if !whole || box.Empty() {
			box = box.Union(old)
		}
		boxes[i] = (keyedBox{key: c.index, box: box})
		if !geom.Finite(box.Min) || !geom.Finite(box.Max) {
			object.Fail("child %d has no box that numbers can hold", c.index)
		}
	}
	return boxes
}

// Reshaping is how the solid of a body changed. Before is known for a dynamic body only.
type Reshaping struct {
	Root          *Node
	Before, After mass.Properties
	Box           geom.Box // around the new shape, in the body's space
}

// Finish redoes every shape above the edits, and returns how each body that they touched has changed.
func (e *Editor) Finish() (reshapings []Reshaping, err error) {
	err = Attempt(func() { reshapings = e.finishAll() })
	return reshapings, err
}

func (e *Editor) finishAll() (reshapings []Reshaping) {
	done := map[*object.Item]bool{}
	for _, root := range e.Roots {
		e.finish(root, done)
		before, touched := e.oldBodies[root.Body]
		if !touched {
			continue
		}
		e.about(root, func() {
			box, _ := e.fullBox(root.value, geom.Identity())
			reshapings = append(reshapings, Reshaping{Root: root, Before: before, After: e.solid(root.value), Box: box})
		})
	}
	e.forgetRemoved()
	e.warnOfGameData()
	return reshapings
}

func (e *Editor) finish(n *Node, done map[*object.Item]bool) {
	it := n.value.Item
	for _, c := range n.Children {
		e.finish(c, done)
		e.changed[it] = e.changed[it] || e.changed[c.value.Item]
	}
	if !e.changed[it] {
		return
	}
	e.about(n, func() {
		e.checkWritable(n)
		if done[it] {
			return
		}
		done[it] = true
		if e.renumbered[it] {
			e.closeGaps(n.value)
		}
		if f, ok := e.partOf(n.value).class.(refitter); ok {
			f.refit(e, n.value)
		}
		if before, ok := e.oldSolids[it]; ok {
			e.redoShapeMass(n.value, before)
		}
	})
}

func (e *Editor) warnOfGameData() {
	all, withNumbers := e.graph.GameClasses()
	if e.shifted && len(all) > 0 {
		e.Warn("removing shapes renumbered the children after them, and the game's own %s may refer to them by number", words.List(all))
	}
	if e.reshaped && len(withNumbers) > 0 {
		e.Warn("data in the game's own %s may refer to the old geometry; it is kept as it was", words.List(withNumbers))
	}
}
