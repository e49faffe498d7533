package object

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// Slot is a place within a type that can hold a link.
type Slot struct {
	Offset  int32
	Unsaved bool
	Type    *Type
}

// Overlapping fields could otherwise describe more slots than there are bytes.
const maxSlots = 1024

// Keeping the slots of every member too would multiply them by the depth of nesting.
const maxKeptInnerSlots = 32

// Slots returns every place in t that can hold a link, by ascending offset.
func (t *Type) Slots() ([]Slot, error) { return t.slotsWithin(limit.Depth) }

// plain reports whether t is a number or an inline array of numbers, as most members are.
func (t *Type) plain() bool {
	if t.Kind == Inline && t.Elem != nil {
		t = t.Elem
	}
	return t.Kind != Record && t.Kind != Inline && !t.IsLink()
}

func (t *Type) slotsWithin(depth int) ([]Slot, error) {
	if t.plain() {
		return nil, nil
	}
	if known := t.slots.Load(); known != nil {
		return *known, nil
	}
	if depth == 0 {
		return nil, fmt.Errorf("class %s contains itself", t.Name)
	}
	slots, err := t.findSlots(depth)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(slots, func(a, b Slot) int { return cmp.Compare(a.Offset, b.Offset) })
	end := 0
	for _, s := range slots {
		if int(s.Offset) < end || s.Type.Size < anyPointer.Size {
			return nil, fmt.Errorf("class %s has links that overlap at offset %#x", t.Name, s.Offset)
		}
		end = int(s.Offset) + s.Type.Size
	}
	if end > t.Size {
		return nil, fmt.Errorf("class %s has a link beyond its %d bytes", t.Name, t.Size)
	}
	if depth == limit.Depth || len(slots) <= maxKeptInnerSlots {
		t.slots.Store(&slots)
	}
	return slots, nil
}

func (t *Type) findSlots(depth int) (slots []Slot, err error) {
	switch {
	case t.IsLink():
		return []Slot{{Type: t}}, nil
	case t.Kind == Inline:
		return t.findElementSlots(depth)
	}
	for owner := t; owner != nil; owner = owner.Parent {
		for _, f := range owner.Fields {
			slots, err = t.appendSlots(slots, f, depth)
			if err != nil {
				return nil, err
			}
		}
	}
	return slots, nil
}

func (t *Type) findElementSlots(depth int) (slots []Slot, err error) {
	for i := 0; i < t.Len && t.Elem != nil; i++ {
		slots, err = t.appendSlots(slots, Field{Type: t.Elem, Offset: i * t.Elem.Size}, depth)
		// If the first element has no slots, none has.
		if err != nil || len(slots) == 0 {
			return nil, err
		}
	}
	return slots, nil
}

// appendSlots adds the slots of one of t's members.
func (t *Type) appendSlots(slots []Slot, member Field, depth int) ([]Slot, error) {
	if member.Type.plain() {
		return slots, nil
	}
	inner := []Slot{{Type: member.Type}}
	if !member.Type.IsLink() {
		var err error
		inner, err = member.Type.slotsWithin(depth - 1)
		if err != nil {
			return nil, err
		}
	}
	if len(inner) > 0 && (len(slots)+len(inner) > maxSlots || member.Offset > t.Size) {
		return nil, fmt.Errorf("class %s describes more links than it has room for", t.Name)
	}
	for _, s := range inner {
		slots = append(slots, Slot{Offset: s.Offset + int32(member.Offset), Unsaved: s.Unsaved || member.Unsaved, Type: s.Type})
	}
	return slots, nil
}
