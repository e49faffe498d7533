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
	if n := v.Len(); i < 0 || i >= n {
		Fail("index %d is outside an array of %d", i, n)
	}
	if v.Type.Kind == Inline {
		return Value{Item: v.Item, Offset: v.Offset + i*v.Type.Elem.Size, Type: v.Type.Elem}
	}
	return v.Target().Element(i)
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
