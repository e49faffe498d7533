package infer

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// No item is aligned to more, so less padding than this follows each.
const maxAlignment = 16

// matcher tests readings against a structure, and takes back those that fail.
type matcher struct {
	*structure
	set      *layout.Set
	fields   map[*object.Field]fieldTypes
	pointers []pointer // those of recognised items, until they are followed
	undo     []func()
	budget   int // of elements to look at: items that share their arrays could otherwise make the work quadratic
}

// fieldTypes is what the file showed of one link field.
type fieldTypes struct {
	slot     *group
	elements *group // nil for a pointer
}

type pointer struct {
	owner  object.Value
	field  *object.Field
	target *group
}

// slot is a place for a link. It has no field when it is itself an array's element.
type slot struct {
	offset int
	field  *object.Field
	kind   *object.Type
}

func newMatcher(s *structure, set *layout.Set) *matcher {
	m := &matcher{structure: s, set: set, fields: map[*object.Field]fieldTypes{}}
	for i := range s.items {
		const workPerByte = 64
		m.budget += workPerByte * (1 + len(s.items[i].Data))
	}
	return m
}

func (m *matcher) readAsAny(g *group, readings []reading) bool {
	return g.holdsObjects() && slices.ContainsFunc(readings, func(r reading) bool {
		class := m.set.Class(r.class)
		if r.measure != nil && g.class == nil {
			class = r.measure(m.set, g)
		}
		return class != nil && m.try(g, class, r.holds)
	})
}

// leadsTo reports whether a pointer leads to an object that has, or can be given, a reading.
func (m *matcher) leadsTo(pointer object.Value, r reading) bool {
	target := pointer.Target()
	return target != nil && m.readAsAny(m.itemOf(target).group, []reading{r})
}

// try gives a group a class if its items have that structure and pass the test. Otherwise it leaves everything as it was.
func (m *matcher) try(g *group, class *object.Type, holds test) bool {
	if g.class != nil {
		return g.class == class
	}
	undo := len(m.undo)
	pointers := len(m.pointers)
	ok := m.bind(g, class)
	if ok {
		ok = m.allHold(g, holds)
	}
	if !ok {
		for _, takeBack := range slices.Backward(m.undo[undo:]) {
			takeBack()
		}
		m.undo = m.undo[:undo]
		m.pointers = m.pointers[:pointers]
	}
	return ok
}

// allHold runs a test on every item of a group. One that can't be read in this way fails it.
func (m *matcher) allHold(g *group, holds test) bool {
	for _, it := range g.items {
		passed, err := object.TryFor(func() bool { return holds(m, it.Value()) })
		if err != nil || !passed {
			return false
		}
	}
	return true
}

// bind gives a group a type, and through its links gives types to their slots and to the elements of its arrays.
func (m *matcher) bind(g *group, t *object.Type) bool {
	if g.class != nil {
		// Our layouts can name a pointer's target more closely than Havok does.
		return g.class == t || g.class.Kind == object.Pointer && t.Kind == object.Pointer
	}
	if !m.spend(len(g.items)) || slices.ContainsFunc(g.items, func(it *item) bool { return !it.hasRoomFor(t) }) {
		return false
	}
	g.setClass(t)
	m.undo = append(m.undo, func() { g.setClass(nil) })
	slots := appendSlots(nil, t, 0, nil)
	return !slices.ContainsFunc(g.items, func(it *item) bool { return !m.bindLinks(it, slots) })
}

func (m *matcher) spend(work int) bool {
	m.budget -= work
	return m.budget >= 0
}

func (it *item) hasRoomFor(t *object.Type) bool {
	spare := len(it.Data) - it.Count*t.Size
	return spare >= 0 && (spare < maxAlignment || t.Partial) && (it.Count == 0 || it.Origin.Offset%t.Align == 0)
}

// appendSlots adds the saved slots of a type that stands at an offset, in ascending order.
func appendSlots(slots []slot, t *object.Type, offset int, field *object.Field) []slot {
	switch {
	case t.IsLink():
		return append(slots, slot{offset: offset, field: field, kind: t})
	case t.Kind == object.Inline && t.Elem.IsLink():
		for i := range t.Len {
			slots = append(slots, slot{offset: offset + i*t.Elem.Size, field: field, kind: t.Elem})
		}
	case t.Kind == object.Record:
		if t.Parent != nil {
			slots = appendSlots(slots, t.Parent, offset, nil)
		}
		for i := range t.Fields {
			if f := &t.Fields[i]; !f.Unsaved {
				slots = appendSlots(slots, f.Type, offset+f.Offset, f)
			}
		}
	}
	return slots
}

// bindLinks requires that each slot is null or a link, and that each link is in a slot.
func (m *matcher) bindLinks(it *item, slots []slot) bool {
	if !m.spend(it.Count*len(slots) + len(it.Links)) {
		return false
	}
	next := 0
	matched := 0
	for i := 0; i < it.Count && len(slots) > 0; i++ {
		for _, s := range slots {
			at := i*it.Type.Size + s.offset
			for next < len(it.Links) && it.Links[next].At < at {
				next++
			}
			if next < len(it.Links) && it.Links[next].At == at {
				matched++
				if !m.bindLink(it.Element(i), s, it.slots[next], m.itemOf(it.Links[next].To)) {
					return false
				}
			} else if wordAt(it.Data, at) != 0 {
				return false
			}
		}
	}
	return matched == len(it.Links) || it.Type.Partial
}

func (m *matcher) bindLink(owner object.Value, s slot, slotType *group, target *item) bool {
	if (s.kind.Kind == object.Pointer) != (target.Role == object.Object) || !m.bind(slotType, s.kind) {
		return false
	}
	seen := fieldTypes{slot: slotType, elements: target.group}
	switch s.kind.Kind {
	case object.Pointer:
		seen.elements = nil
		if s.field != nil {
			m.pointers = append(m.pointers, pointer{owner: owner, field: s.field, target: target.group})
		}
	case object.String:
		if !m.bind(target.group, m.set.Basic("char")) || target.Count == 0 || target.Data[target.Count-1] != 0 {
			return false
		}
	default:
		// The cost is that of the tests, which may look at every element.
		if !m.spend(target.Count) || !m.bind(target.group, s.kind.Elem) {
			return false
		}
	}
	if s.field == nil {
		return slotType == m.itemOf(owner.Item).group
	}
	return m.learn(s.field, seen)
}

// learn notes a field's types, which must be the same wherever the field is filled.
func (m *matcher) learn(field *object.Field, seen fieldTypes) bool {
	if known, ok := m.fields[field]; ok {
		return known == seen
	}
	m.fields[field] = seen
	m.undo = append(m.undo, func() { delete(m.fields, field) })
	return true
}
