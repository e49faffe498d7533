package shape

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Havok versions, by year, at which writing changes.
const (
	firstTagfileYear = 2015
	legionYear       = 2017
	readOnlyYear     = 2019
)

// Editor changes a hierarchy's shapes in its graph. An edit that is impossible gives an error of the kind fault.ErrRefused.
// After Finish the hierarchy is stale: serialise the graph, and read that.
type Editor struct {
	*Hierarchy
	Context   context.Context // ends the building of a mesh, and hears of its progress
	Holders   *object.Holders
	Tolerance float64 // how far a mesh's vertex may move
	Anew      bool    // bodies become other things: their mass follows the new volume, and old tuning is dropped

	year    int
	subject *Node // what is being written, for messages
	notes   []note

	placed     map[*object.Item]int    // how many bodies and parents hold each shape
	templates  map[string]object.Value // a shape of each class, as the file had it
	askedFor   map[string]bool         // classes that other files were searched for
	changed    map[*object.Item]bool
	renumbered map[*object.Item]bool // parents that lost children
	removed    []*Node
	shifted    bool                             // a removal renumbered other children
	reshaped   bool                             // vertices or triangles are not in their old order
	oldSolids  map[*object.Item]mass.Properties // of shapes with mass properties of their own
	oldBodies  map[*scene.Body]mass.Properties
}

// note is one warning, and the shapes that it concerns.
type note struct {
	text  string
	names []string
}

// Edit starts editing. Version is the container's.
func (h *Hierarchy) Edit(version string, tolerance float64) *Editor {
	e := &Editor{Hierarchy: h, Context: context.Background(), Tolerance: tolerance, placed: map[*object.Item]int{}, Holders: h.graph.Holders(),
		templates: map[string]object.Value{}, askedFor: map[string]bool{}, changed: map[*object.Item]bool{}, renumbered: map[*object.Item]bool{},
		oldSolids: map[*object.Item]mass.Properties{}, oldBodies: map[*scene.Body]mass.Properties{}}
	if version = strings.TrimPrefix(version, "hk_"); len(version) >= 4 {
		e.year, _ = strconv.Atoi(version[:4]) // older versions have no year, and no shapes that we read
	}
	for _, it := range h.graph.Objects() {
		p := h.parts[it]
		if p == nil {
			continue
		}
		for _, c := range p.children {
			e.placed[c.slot.Deref().Item]++
		}
		// The first of each class serves, unless a later one has mass properties and it has none.
		if first := e.templates[it.Type.Name]; p.class != nil && p.err == nil && (!first.Valid() || massSlot(it.Value()).Valid() && !massSlot(first).Valid()) {
			e.templates[it.Type.Name] = it.Clone().Value()
		}
	}
	for _, root := range h.Roots {
		e.placed[root.value.Item]++
	}
	return e
}

// Warn records a warning about the shape that is being written. Equal warnings about several shapes become one.
func (e *Editor) Warn(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	i := slices.IndexFunc(e.notes, func(n note) bool { return n.text == text })
	if i < 0 {
		i, e.notes = len(e.notes), append(e.notes, note{text: text})
	}
	if names := &e.notes[i].names; e.subject != nil && (len(*names) == 0 || (*names)[len(*names)-1] != e.subject.Name()) {
		*names = append(*names, e.subject.Name())
	}
}

func (e *Editor) emptied(table string) {
	if !e.Anew {
		e.Warn("its %s can't be rebuilt and had to be emptied", table)
	}
}

// About runs work with n as the subject of its warnings and of its failure.
func (e *Editor) About(n *Node, work func() error) error {
	outer := e.subject
	e.subject = n
	err := work()
	e.subject = outer
	if err != nil && outer == nil {
		return fmt.Errorf("%s: %w", n.Name(), err)
	}
	return err
}

// Attempt runs work that may call object.Fail, and returns the failure as a refusal.
func Attempt(work func()) error { return fault.Mark(fault.ErrRefused, object.Try(work)) }

// about is About for work that fails by object.Fail.
func (e *Editor) about(n *Node, work func()) {
	if err := e.About(n, func() error { return object.Try(work) }); err != nil {
		object.Fail("%w", err)
	}
}

// slotOf returns the pointer through which a node is placed, or none for a shape that nothing holds.
func (e *Editor) slotOf(n *Node) child {
	if n.Parent == nil && n.Body != nil {
		return child{slot: e.owners[n.Body].Shape, local: geom.Identity()}
	} else if n.Parent == nil {
		return child{local: geom.Identity()}
	}
	if g, ok := e.partOf(n.Parent.value).class.(compoundClass); ok {
		return g.child(n.Parent.value, n.index)
	}
	children, _ := e.childrenOf(n.Parent.value)
	return children[0]
}

// checkWritable fails unless everything above a node can be brought up to date.
func (e *Editor) checkWritable(n *Node) {
	if e.year >= readOnlyYear && n.value.Is("hknpShape") {
		object.Fail("the shapes of Havok %d are read-only, since none of the three games uses them", e.year)
	}
	if is[readOnlyClass](e.partOf(n.value).class) {
		refuseReadOnly(n)
	}
	for above := n; above != nil; above = above.Parent {
		// Of a stock class that inference could only measure, we know too few fields to keep it consistent.
		if class := above.value.Type; class.Partial && (class.IsStock() || classOf(class) == nil) {
			object.Fail("%w description for its %s", object.ErrNoClass, class.Name)
		}
		if p := e.partOf(above.value); above != n && (p.err != nil || !is[refitter](p.class)) {
			object.Fail("it lies inside a %s, which hkxkit can't rebuild; leave this shape as it is", above.value.Type.Name)
		}
	}
}

// own prepares a node for a change: it and the parents above it are copied where other placements share them.
func (e *Editor) own(n *Node) {
	e.checkWritable(n)
	if n.Parent != nil {
		e.own(n.Parent)
	} else if _, known := e.oldBodies[n.Body]; n.Body != nil && !known {
		if e.oldBodies[n.Body] = (mass.Properties{}); n.Body.Motion == scene.Dynamic {
			e.oldBodies[n.Body] = e.solid(n.value)
		}
	}
	if shared := n.value.Item; e.placed[shared] > 1 {
		e.placed[shared]--
		n.value = e.Holders.Clone(shared).Value()
		e.slotOf(n).slot.Link(n.value.Item)
		e.placed[n.value.Item] = 1
		children, _ := e.childrenOf(n.value)
		for _, c := range children {
			e.placed[c.slot.Deref().Item]++
		}
		if owner := e.owners[n.Body]; owner != nil && n.Parent == nil && owner.References.Len() > 0 {
			owner.References.Append().Link(n.value.Item)
		}
	}
	if _, known := e.oldSolids[n.value.Item]; !known && massSlot(n.value).Valid() {
		e.oldSolids[n.value.Item] = e.solid(n.value)
	}
	e.changed[n.value.Item], e.reshaped = true, true
}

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
		if boxes[i] = (keyedBox{c.index, box}); !geom.Finite(box.Min) || !geom.Finite(box.Max) {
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

// Notes returns the warnings of the edits so far.
func (e *Editor) Notes() (warnings []string) {
	for _, n := range e.notes {
		if len(n.names) > 0 {
			n.text = words.List(n.names) + ": " + n.text
		}
		warnings = append(warnings, n.text)
	}
	return warnings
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
