package object

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
)

// Value is a typed place within an item. The zero Value stands for a null pointer or a missing field.
//
// A file describes its own classes, so any field can be missing or of another kind. Rather than have each of hundreds of
// accesses checked, the methods call Fail, and the function that began the work defers Catch.
type Value struct {
	Item   *Item
	Offset int
	Type   *Type
}

type failure struct{ error }

// Fail abandons the work in hand, up to the nearest Catch.
func Fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// Catch turns a Fail into an error, when it is deferred. Other panics go on.
func Catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = caught.error
	default:
		panic(caught)
	}
}

// Try runs work and returns the error of its Fail, if any.
func Try(work func()) (err error) {
	defer Catch(&err)
	work()
	return nil
}

// Valid reports whether v is a place at all.
func (v Value) Valid() bool { return v.Item != nil }

// Is reports whether v is of the named class or a subclass.
func (v Value) Is(class string) bool { return v.Type.Is(class) }

// Find returns the field at a dotted path, or the zero Value.
func (v Value) Find(path string) Value {
	start := 0
	for end := 0; end <= len(path); end++ {
		if end < len(path) && path[end] != '.' {
			continue
		}
		f := v.Type.Field(path[start:end])
		if f == nil {
			return Value{}
		}
		v, start = v.Member(f), end+1
	}
	return v
}

// MustField looks up a field once, for a loop that reads it with Member.
func (v Value) MustField(name string) *Field {
	v.Get(name)
	return v.Type.Field(name)
}

// Member returns a field that was looked up beforehand.
func (v Value) Member(f *Field) Value { return Value{v.Item, v.Offset + f.Offset, f.Type} }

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
	} else if !found.Valid() {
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
	for range 4 {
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
		return uint64(v.Item.uint32(b))
	case 8:
		return v.Item.Order().Uint64(b)
	}
	v.wrongKind("a number")
	return 0
}

func (it *Item) uint32(b []byte) uint32 {
	if it.BigEndian {
		return binary.BigEndian.Uint32(b)
	}
	return binary.LittleEndian.Uint32(b)
}

// Int returns an integer, with its sign if its type has one.
func (v Value) Int() int {
	v = v.number()
	bits := v.Uint()
	if unused := 64 - 8*v.Type.Size; v.Type.Signed {
		return int(int64(bits<<unused) >> unused)
	}
	return int(bits)
}

// Float returns a floating-point number of any size.
func (v Value) Float() float64 {
	v = v.number()
	bits := v.Uint()
	switch v.Type.Size {
	case 2:
		return float64(math.Float32frombits(uint32(bits) << 16))
	case 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// Word returns the i-th 32 bits of a vector, matrix or transform.
func (v Value) Word(i int) uint32 {
	if at := v.Offset + 4*i; v.Item != nil && 4*i+4 <= v.Type.Size && v.Offset+v.Type.Size <= len(v.Item.Data) {
		return v.Item.uint32(v.Item.Data[at:])
	}
	return v.Item.uint32(v.word(i)) // which says what is wrong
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

// Triple returns three lanes, from the i-th on.
func (v Value) Triple(i int) (x, y, z float32) {
	b, it := v.Raw(), v.Item
	if 4*i+12 > len(b) {
		v.wrongKind("a vector or a transform")
	}
	b = b[4*i : 4*i+12]
	return math.Float32frombits(it.uint32(b)), math.Float32frombits(it.uint32(b[4:])), math.Float32frombits(it.uint32(b[8:]))
}

// Target returns the item that a pointer, array or string links to, or nil.
func (v Value) Target() *Item {
	if v.Raw(); !v.Type.IsLink() {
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

// elements returns the item that holds an array's elements, or nil when it is empty.
func (v Value) elements() *Item {
	target := v.Target()
	if target != nil && (target.Role == Object || target.Type.Size == 0 || target.Count*target.Type.Size > len(target.Data)) {
		Fail("an array in class %s doesn't match its description", v.Item.Type.Name)
	}
	return target
}

// Len returns the length of an array of either kind, or 0 when the field is missing.
func (v Value) Len() int {
	if !v.Valid() {
		return 0
	}
	if v.Type.Kind == Inline {
		if v.Type.Elem == nil || v.Type.Len*max(v.Type.Elem.Size, 1) > len(v.Raw()) {
			v.wrongKind("an array")
		}
		return v.Type.Len
	}
	if target := v.elements(); target != nil {
		return target.Count
	}
	return 0
}

// Index returns element i of an array of either kind.
func (v Value) Index(i int) Value {
	if v.Valid() && v.Type.Kind != Inline {
		if target := v.elements(); target != nil && i >= 0 && i < target.Count {
			return target.Element(i)
		}
	}
	if n := v.Len(); i < 0 || i >= n {
		Fail("index %d is outside an array of %d", i, n)
	}
	return Value{v.Item, v.Offset + i*v.Type.Elem.Size, v.Type.Elem}
}

// Each yields the index and value of every element of an array of either kind.
func (v Value) Each(yield func(int, Value) bool) {
	n := v.Len()
	if n == 0 {
		return
	}
	element := v.Index(0)
	for i := 0; i < n && yield(i, element); i++ {
		element.Offset += element.Type.Size
	}
}

// Bytes returns an array's elements as they are stored, not a copy. Each must have the given size.
func (v Value) Bytes(elementSize int) []byte {
	target := v.elements()
	if target == nil {
		return nil
	}
	if target.Type.Size != elementSize {
		Fail("an array in class %s has elements of %d bytes, not %d", v.Item.Type.Name, target.Type.Size, elementSize)
	}
	return target.Data[:target.Count*elementSize]
}

// Word is an unsigned integer that arrays hold in bulk.
type Word interface{ uint16 | uint32 | uint64 }

// Words returns a copy of an array of integers.
func Words[W Word](v Value) []W {
	size := binary.Size(W(0))
	data := v.Bytes(size)
	words := make([]W, len(data)/size)
	if _, err := binary.Decode(data, v.Item.Order(), words); err != nil {
		Fail("%w", err)
	}
	return words
}
