package object

import "encoding/binary"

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
	_, n := v.firstElement()
	return n
}

// firstElement returns where the elements of an array of either kind begin, and their number.
func (v Value) firstElement() (first Value, n int) {
	if !v.Valid() {
		return Value{}, 0
	}
	if v.Type.Kind == Inline {
		if v.Type.Elem == nil || v.Type.Len*max(v.Type.Elem.Size, 1) > len(v.Raw()) {
			v.wrongKind("an array")
		}
		return Value{Item: v.Item, Offset: v.Offset, Type: v.Type.Elem}, v.Type.Len
	}
	if target := v.elements(); target != nil {
		return target.Value(), target.Count
	}
	return Value{}, 0
}

// Index returns element i of an array of either kind.
func (v Value) Index(i int) Value {
	first, n := v.firstElement()
	if i < 0 || i >= n {
		Fail("index %d is outside an array of %d", i, n)
	}
	first.Offset += i * first.Type.Size
	return first
}

// Each yields the index and value of every element of an array of either kind.
func (v Value) Each(yield func(int, Value) bool) {
	element, n := v.firstElement()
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
