package shape

import (
	"context"
	"strconv"
	"strings"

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
	Source    Source  // of the geometry that is being written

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

// Edit starts editing. Version is the container's.
func (h *Hierarchy) Edit(version string, tolerance float64) *Editor {
	e := &Editor{
		Hierarchy:  h,
		Context:    context.Background(),
		Holders:    h.graph.Holders(),
		Tolerance:  tolerance,
		year:       yearOf(version),
		placed:     map[*object.Item]int{},
		templates:  map[string]object.Value{},
		askedFor:   map[string]bool{},
		changed:    map[*object.Item]bool{},
		renumbered: map[*object.Item]bool{},
		oldSolids:  map[*object.Item]mass.Properties{},
		oldBodies:  map[*scene.Body]mass.Properties{},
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
		first := e.templates[it.Type.Name]
		better := !first.Valid() || hasMass(it.Value()) && !hasMass(first)
		if better && p.class != nil && p.err == nil {
			e.templates[it.Type.Name] = it.Clone().Value()
		}
	}
	for _, root := range h.Roots {
		e.placed[root.value.Item]++
	}
	return e
}

// slotOf returns the pointer through which a node is placed, or none for a shape that nothing holds.
func (e *Editor) slotOf(n *Node) child {
	if n.Parent == nil && n.Body != nil {
		return child{slot: e.owners[n.Body].Shape, local: geom.Identity()}
	}
	if n.Parent == nil {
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
	if e.isReadOnly(n) {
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
		e.oldBodies[n.Body] = (mass.Properties{})
		if n.Body.Motion == scene.Dynamic {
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
	e.changed[n.value.Item] = true
	e.reshaped = true
}

// yearOf returns the year in a version such as hk_2012.2.0-r1 or 20150100. Older versions have none, and no shapes that we read.
func yearOf(version string) int {
	const digits = 4
	version = strings.TrimPrefix(version, "hk_")
	year, _ := strconv.Atoi(version[:min(digits, len(version))])
	return year
}
