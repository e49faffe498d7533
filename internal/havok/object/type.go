// Package object is the graph that both containers are read into: class descriptions, and items made of bytes and links.
// Fields are reached by name, so one piece of code serves every version, pointer size and byte order.
package object

import (
	"fmt"
	"math"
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
	depth := 0
	fields := 0
	for ancestor := t; ancestor != nil; ancestor = ancestor.Parent {
		depth++
		if depth > limit.Depth {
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
func (t *Type) String() string { return t.spell(spelledDepth) }

// A damaged file can give a template any number of arguments, nested without end.
const (
	spelledDepth  = 3
	spelledParams = 4
)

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
	for _, p := range t.Params[:min(len(t.Params), spelledParams)] {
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

// VectorAlign is the alignment of an hkVector4. Nothing in a file needs more, and Havok's writers start arrays on it.
const VectorAlign = 16

// MaxRelative is the largest offset, and the largest count, that an hkRelArray can hold.
const MaxRelative = math.MaxUint16

// AlignUp returns the first multiple of align that is not below offset.
func AlignUp(offset, align int) int {
	if align <= 1 {
		return offset
	}
	return (offset + align - 1) / align * align
}
