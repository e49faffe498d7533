package object

import (
	"bytes"
	"math"
	"strings"
)

// Value is a typed place within an item. The zero Value stands for a null pointer or a missing field.
//
// A file describes its own classes, so any field can be missing or of another kind. Rather than have each of hundreds of
// accesses checked, the methods call Fail, and each exported function of the Havok packages
// runs its work under Try, and returns an error.
type Value struct {
	Item   *Item
	Offset int
	Type   *Type
}

// Valid reports whether v is a place at all.
func (v Value) Valid() bool { return v.Item != nil }

// Is reports whether v is of the named class or a subclass.
func (v Value) Is(class string) bool { return v.Type.Is(class) }

// Find returns the field at a dotted path, or the zero Value.
func (v Value) Find(path string) Value {
	for name := range strings.SplitSeq(path, ".") {
		f := v.Type.Field(name)
		if f == nil {
			return Value{}
		}
		v = v.Member(f)
	}
	return v
}

// MustField looks up a field once, for a loop that reads it with Member.
func (v Value) MustField(name string) *Field {
	v.Get(name)
	return v.Type.Field(name)
}

// Member returns a field that was looked up beforehand.
func (v Value) Member(f *Field) Value {
	return Value{Item: v.Item, Offset: v.Offset + f.Offset, Type: f.Type}
}

// Has reports whether there is a field at a dotted path.
func (v Value) Has(path string) bool { return v.Find(path).Valid() }

// Present returns those of some fields that v's version of its class has.
func (v Value) Present(paths ...string) (fields []Value) {
	for _, path := range paths {
		if field := v.Find(path); field.Valid() {
			fields = append(fields, field)
		}
	}
	return fields
}

// Get returns the field at a dotted path, which must exist.
func (v Value) Get(path string) Value {
	found := v.Find(path)
	if !v.Valid() {
		Fail("the object that should hold %s is missing", path)
	}
	if !found.Valid() {
		Fail("class %s has no field %s", v.Type.Name, path)
	}
	return found
}

// Raw returns v's own bytes, not a copy.
func (v Value) Raw() []byte {
	if !v.Valid() {
		Fail("a field is missing")
	}
	if v.Offset+v.Type.Size > len(v.Item.Data) {
		Fail("an object of class %s is shorter than its description", v.Item.Type.Name)
	}
	return v.Item.Data[v.Offset : v.Offset+v.Type.Size]
}

// number looks through records that merely wrap one number, such as handles and ids.
func (v Value) number() Value {
	const maxNesting = 4
	for range maxNesting {
		if v.Type == nil || v.Type.Kind != Record {
			break
		}
		owner := v.Type
		for len(owner.Fields) == 0 && owner.Parent != nil {
			owner = owner.Parent
		}
		if len(owner.Fields) != 1 {
			break
		}
		v = v.Member(&owner.Fields[0])
	}
	return v
}

func (v Value) wrongKind(want string) {
	Fail("class %s has a %s where %s should be", v.Item.Type.Name, v.Type.Name, want)
}

// Uint returns the bits of a number of any size.
func (v Value) Uint() uint64 {
	v = v.number()
	b := v.Raw()
	switch len(b) {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(v.Item.Order().Uint16(b))
	case 4:
		return uint64(v.Item.Order().Uint32(b))
	case 8:
		return v.Item.Order().Uint64(b)
	}
	v.wrongKind("a number")
	return 0
}

// Int returns an integer, with its sign if its type has one.
func (v Value) Int() int {
	v = v.number()
	bits := v.Uint()
	if !v.Type.Signed {
		return int(bits)
	}
	// Shifting up and down again extends the sign.
	unused := 64 - 8*v.Type.Size
	return int(int64(bits<<unused) >> unused)
}

// An hkHalf16 is the top half of a float32.
const halfShift = 16

// Float returns a floating-point number of any size.
func (v Value) Float() float64 {
	v = v.number()
	bits := v.Uint()
	switch v.Type.Size {
	case 2:
		return float64(math.Float32frombits(uint32(bits) << halfShift))
	case 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// Word returns the i-th 32 bits of a vector, matrix or transform.
func (v Value) Word(i int) uint32 {
	b := v.word(i)
	return v.Item.Order().Uint32(b)
}

func (v Value) word(i int) []byte {
	b := v.Raw()
	if 4*i+4 > len(b) {
		v.wrongKind("a vector or a transform")
	}
	return b[4*i:]
}

// Lane returns the i-th float of a vector, matrix or transform.
func (v Value) Lane(i int) float32 { return math.Float32frombits(v.Word(i)) }

// Lanes returns three floats of a vector, matrix or transform, from the i-th on.
func (v Value) Lanes(i int) (x, y, z float32) {
	v.word(i + 2) // fails unless the last is there
	b := v.Item.Data[v.Offset+4*i:]
	order := v.Item.Order()
	return math.Float32frombits(order.Uint32(b)), math.Float32frombits(order.Uint32(b[4:])), math.Float32frombits(order.Uint32(b[8:]))
}

// Target returns the item that a pointer, array or string links to, or nil.
func (v Value) Target() *Item {
	v.Raw()
	if !v.Type.IsLink() {
		v.wrongKind("a link")
	}
	link := v.Item.LinkAt(v.Offset)
	if link == nil {
		return nil
	}
	if link.Within != 0 {
		Fail("an object of class %s links into the middle of another", v.Item.Type.Name)
	}
	return link.To
}

// Deref returns the object that a pointer links to, or the zero Value when the pointer is null or missing.
func (v Value) Deref() Value {
	if !v.Valid() {
		return Value{}
	}
	target := v.Target()
	if target == nil {
		return Value{}
	}
	if target.Role != Object {
		Fail("a pointer in class %s doesn't lead to an object", v.Item.Type.Name)
	}
	return target.Value()
}

// Text returns a string, or "" when it is null or the field is missing.
func (v Value) Text() string {
	if !v.Valid() {
		return ""
	}
	target := v.Target()
	if target == nil {
		return ""
	}
	text, _, _ := bytes.Cut(target.Data, []byte{0})
	return string(text)
}
