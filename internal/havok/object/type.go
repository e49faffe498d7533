// Package object is the graph that both containers are read into: class descriptions, and items made of bytes and links.
// Fields are reached by name, so one piece of code serves every version, pointer size and byte order.
package object

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// Kind says how a type's bytes are read.
type Kind uint8

// The kinds of type.
const (
	Opaque  Kind = iota // nothing is known but perhaps a name
	Bool                // one or more bytes, true unless zero
	String              // a link to text
	Int                 // 1, 2, 4 or 8 bytes
	Float               // 2 bytes are the top half of a float32
	Pointer             // a link to an object
	Record              // named fields
	Array               // a link to elements
	Inline              // Len elements in place
)

// Type describes a class or the type of a field. It never changes once a file has been read, so files can share it.
type Type struct {
	Name        string
	Params      []Param // a template's arguments
	Parent      *Type
	Fields      []Field // its own, without its parent's
	Kind        Kind
	Signed      bool
	Relative    bool // an hkRelArray, whose elements must follow their owner closely
	Partial     bool // objects of this class have more fields than are described
	Size, Align int
	Elem        *Type // what a pointer, array or inline array holds; nil when that is unknown
	Len         int   // of an inline array

	Number int // in a tagfile; 0 when the file has no number for this type

	slots atomic.Pointer[[]Slot]
}

// Param is one argument of a template: a type, or else a number.
type Param struct {
	Name   string
	Type   *Type
	Number uint64
}

// Field is one member of a record.
type Field struct {
	Name    string
	Offset  int
	Type    *Type
	Unsaved bool // takes room, but files hold zeros there
}

// Is reports whether t is the named class or descends from it.
func (t *Type) Is(name string) bool {
	for ; t != nil; t = t.Parent {
		if t.Name == name {
			return true
		}
	}
	return false
}

// IsStock reports whether a class is Havok's, and not a game's own.
func (t *Type) IsStock() bool { return strings.HasPrefix(t.Name, "hk") }

// Field returns the named field of t or of an ancestor, or nil.
func (t *Type) Field(name string) *Field {
	for ; t != nil; t = t.Parent {
		for i := range t.Fields {
			if t.Fields[i].Name == name {
				return &t.Fields[i]
			}
		}
	}
	return nil
}

// AllFields returns the inherited fields followed by t's own.
func (t *Type) AllFields() []Field {
	if t == nil {
		return nil
	}
	return append(t.Parent.AllFields(), t.Fields...)
}

// CheckLineage returns an error for a class that is its own ancestor, or has more ancestors or fields than the limits allow.
// Readers call it on every class, since the other methods trust it.
func (t *Type) CheckLineage() error {
	depth, fields := 0, 0
	for ancestor := t; ancestor != nil; ancestor = ancestor.Parent {
		if depth++; depth > limit.Depth {
			return fmt.Errorf("class %s has more than %d ancestors, or is its own", t.Name, limit.Depth)
		}
		fields += len(ancestor.Fields)
	}
	if fields > limit.Fields {
		return fmt.Errorf("class %s has %d fields, and the limit is %d", t.Name, fields, limit.Fields)
	}
	return nil
}

// FieldAt returns the field of t or of an ancestor that covers an offset, or nil.
func (t *Type) FieldAt(offset int) *Field {
	for ; t != nil; t = t.Parent {
		for i := range t.Fields {
			if f := &t.Fields[i]; f.Offset <= offset && offset < f.Offset+f.Type.Size {
				return f
			}
		}
	}
	return nil
}

// IsLink reports whether a value of this type refers to another item.
func (t *Type) IsLink() bool { return t.Kind == Pointer || t.Kind == Array || t.Kind == String }

// String returns the name as C++ would spell it, such as hkArray<hkUint32>.
func (t *Type) String() string { return t.spell(3) }

func (t *Type) spell(depth int) string {
	switch {
	case t == nil:
		return "void"
	case depth == 0:
		return t.Name
	case t.Name == "T*":
		return t.Elem.spell(depth-1) + "*"
	case t.Name == "T[N]":
		return fmt.Sprintf("%s[%d]", t.Elem.spell(depth-1), t.Len)
	}
	var args []string
	for _, p := range t.Params[:min(len(t.Params), 4)] {
		if p.Name == "tAllocator" {
			continue
		}
		if strings.HasPrefix(p.Name, "t") {
			args = append(args, p.Type.spell(depth-1))
		} else {
			args = append(args, fmt.Sprint(p.Number))
		}
	}
	if args == nil {
		return t.Name
	}
	return t.Name + "<" + strings.Join(args, ", ") + ">"
}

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
		if int(s.Offset) < end || s.Type.Size < 4 {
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
	if t.IsLink() {
		return []Slot{{Type: t}}, nil
	}
	// add reports whether the member had any slots, and the search can go on.
	add := func(member *Type, offset int, unsaved bool) bool {
		var inner []Slot
		if member.IsLink() {
			inner = []Slot{{Type: member}}
		} else if inner, err = member.slotsWithin(depth - 1); err != nil {
			return false
		}
		if len(inner) > 0 && (len(slots)+len(inner) > maxSlots || offset > t.Size) {
			err = fmt.Errorf("class %s describes more links than it has room for", t.Name)
			return false
		}
		for _, s := range inner {
			slots = append(slots, Slot{s.Offset + int32(offset), s.Unsaved || unsaved, s.Type})
		}
		return len(inner) > 0
	}
	if t.Kind == Inline {
		for i := 0; i < t.Len && t.Elem != nil && add(t.Elem, i*t.Elem.Size, false); i++ {
			continue
		}
		return slots, err
	}
	for owner := t; owner != nil; owner = owner.Parent {
		for _, f := range owner.Fields {
			if f.Type.plain() {
				continue
			}
			if add(f.Type, f.Offset, f.Unsaved); err != nil {
				return nil, err
			}
		}
	}
	return slots, nil
}

// AlignUp returns the first multiple of align that is not below offset.
func AlignUp(offset, align int) int {
	if align <= 1 {
		return offset
	}
	return (offset + align - 1) / align * align
}
