// Package infer works out the classes of a tagfile whose compendium is missing, from the file's structure.
//
// Type numbers are private to a compendium, so they mean nothing here but that items with one number have one type.
// A reading gives a number a built-in class, and stands only if every item with that number bears it out.
package infer

import (
	"errors"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// Result is a table of types for File.Link.
//
// A number that was not recognised has an opaque type named like unknown_37, or, if its objects are evidently shapes, a
// partial subclass of hknpShape named like unknownShape_37. A class of which the structure shows only some fields has its
// usual name, and is partial. The table lacks the classes of which the file has no object.
type Result struct {
	Types        tagfile.Types
	Unrecognised int // objects whose class was not recognised, the game's root object among them
	Unplaced     int // shapes held by something unrecognised that may place them, as a body does
}

// Types infers the types of a parsed file, which it doesn't change.
func Types(f *tagfile.File) (*Result, error) {
	readings := anchors[f.Version]
	if readings == nil {
		return nil, fmt.Errorf("no class layouts are built in for Havok version %q", f.Version)
	}
	s, err := newStructure(f)
	if err != nil {
		return nil, err
	}
	m := newMatcher(s, layout.Shared(f.Version, layout.Rules{PointerSize: 8}))
	m.readObjects(readings)
	recognised := len(m.undo) > 0
	m.markShapes()
	m.followPointers()
	m.markShapeSlots()
	switch {
	case m.budget < 0:
		return nil, errors.New("its structure is too tangled to work out its classes")
	case !recognised:
		return nil, errors.New("none of its objects has the structure of a known class")
	}
	return &Result{Types: m.table(), Unrecognised: m.unrecognised(), Unplaced: m.unplaced()}, nil
}

// readObjects gives each type of object the first reading that holds.
func (m *matcher) readObjects(readings []reading) {
	for _, g := range m.groups {
		m.readAsAny(g, readings)
	}
}

// followPointers reads the objects that are too plain to be told by their own structure, by the field that points to them.
func (m *matcher) followPointers() {
	type attempt struct {
		target *group
		field  string
	}
	tried := map[attempt]bool{}
	for len(m.pointers) > 0 { // each reading that holds adds its own pointers
		p := m.pointers[0]
		m.pointers = m.pointers[1:]
		a := attempt{target: p.target, field: p.field.Name}
		if p.target.class != nil || tried[a] || a.field == "object" && p.owner.Get("key").Int() != massPropertiesKey {
			continue
		}
		tried[a] = true
		m.readAsAny(p.target, pointees[a.field])
	}
}

// markShapes marks the unrecognised objects that begin as shapes do.
func (m *matcher) markShapes() {
	for _, g := range m.groups {
		if g.class == nil && g.holdsObjects() {
			g.foreignShape = m.try(g, unknownShape(g, m.set.Class("hknpShape")), hasShapeHeader)
		}
	}
}

// markShapeSlots marks the unrecognised objects that stand where only a shape can.
func (m *matcher) markShapeSlots() {
	shape := m.set.Class("hknpShape")
	for _, g := range m.groups {
		for _, it := range g.items {
			for i, link := range it.Links {
				slot := it.slots[i].class
				target := m.itemOf(link.To).group
				if slot != nil && slot.Elem == shape && target.class == nil && link.To.Role == object.Object {
					target.foreignShape = true
				}
			}
		}
	}
}

func (m *matcher) unrecognised() (count int) {
	for _, it := range m.items[1:] {
		if it.Role == object.Object && (it.group.class == nil || it.group.foreignShape) {
			count++
		}
	}
	return count
}

// unplaced counts the shapes in unrecognised items with room for a position and a rotation beside the pointer. It leaves out
// the root, whose shape stands at the origin, and the arrays of unrecognised shapes, which are reported as such.
func (m *matcher) unplaced() int {
	const bodySize = 48
	excused := map[*object.Item]bool{&m.items[1].Item: true}
	for _, it := range m.items[1:] {
		for _, link := range it.Links {
			if it.group.foreignShape && link.To.Role != object.Object {
				excused[link.To] = true
			}
		}
	}
	shapes := map[*object.Item]bool{}
	for i := 1; i < len(m.items); i++ {
		it := &m.items[i]
		if it.group.class != nil || it.group.foreignShape || excused[&it.Item] || len(it.Data) < bodySize*it.Count {
			continue
		}
		for _, link := range it.Links {
			if link.To.Type.Is("hknpShape") {
				shapes[link.To] = true
			}
		}
	}
	return len(shapes)
}
