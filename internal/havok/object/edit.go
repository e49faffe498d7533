package object

import (
	"encoding/binary"
	"math"
	"slices"
)

// SetUint stores an integer, which must fit the field.
func (v Value) SetUint(n uint64) {
	v = v.number()
	b := v.Raw()
	if len(b) < 8 && n>>(8*len(b)) != 0 {
		Fail("%d doesn't fit a field of %d bits in class %s", n, 8*len(b), v.Item.Type.Name)
	}
	switch len(b) {
	case 1:
		b[0] = byte(n)
	case 2:
		v.Item.Order().PutUint16(b, uint16(n))
	case 4:
		v.Item.Order().PutUint32(b, uint32(n))
	case 8:
		v.Item.Order().PutUint64(b, n)
	default:
		v.wrongKind("a number")
	}
}

// SetInt stores an integer. A negative one is stored in two's complement, so -1 sets every bit of any field.
func (v Value) SetInt(n int) {
	bits := uint64(n)
	if size := len(v.number().Raw()); n < 0 && size < 8 {
		bits &= 1<<(8*size) - 1
	}
	v.SetUint(bits)
}

// SetIfPresent stores an integer in a field that only some versions have.
func (v Value) SetIfPresent(path string, n int) {
	if field := v.Find(path); field.Valid() {
		field.SetInt(n)
	}
}

// SetFloat stores a number, rounded to the field's precision.
func (v Value) SetFloat(x float64) {
	bits := uint64(math.Float32bits(float32(x)))
	switch len(v.number().Raw()) {
	case 2:
		const halfStep = 1 << (halfShift - 1)
		v.SetUint(min((bits+halfStep)>>halfShift, math.MaxUint16))
	case 4:
		v.SetUint(bits)
	default:
		v.SetUint(math.Float64bits(x))
	}
}

// SetWord stores the i-th 32 bits of a vector, matrix or transform.
func (v Value) SetWord(i int, bits uint32) { v.Item.Order().PutUint32(v.word(i), bits) }

// SetLane stores the i-th float of a vector, matrix or transform.
func (v Value) SetLane(i int, x float32) { v.SetWord(i, math.Float32bits(x)) }

// Link makes a pointer, array or string lead to an item, or to nothing.
func (v Value) Link(target *Item) {
	v.Target()
	if target != nil {
		v.Item.SetLink(Link{At: v.Offset, To: target, Slot: v.Type})
	} else {
		v.Clear()
	}
	v.Item.Edited = v.Item.Edited || v.Type.Kind == Array
}

// Clear zeroes v's bytes and drops the links that leave from them.
func (v Value) Clear() {
	clear(v.Raw())
	first, end := v.Item.linksIn(v.Offset, v.Offset+v.Type.Size)
	v.Item.Links = slices.Delete(v.Item.Links, first, end)
	v.Item.Edited = true
}

// CopyFrom overwrites v with a value of the same size. Arrays and strings are copied, and objects shared.
func (v Value) CopyFrom(source Value) {
	if len(v.Raw()) != len(source.Raw()) {
		v.wrongKind("a " + source.Type.Name)
	}
	data := slices.Clone(source.Raw())
	first, end := source.Item.linksIn(source.Offset, source.Offset+len(data))
	links := slices.Clone(source.Item.Links[first:end])
	v.Clear()
	copy(v.Raw(), data)
	for _, l := range links {
		l.At += v.Offset - source.Offset
		if l.To.Role != Object {
			l.To = l.To.Clone()
		}
		v.Item.SetLink(l)
	}
}

// refill points an array or string at a new item, which takes the old one's place in the file.
// The old item is left as it is, because other slots may share it.
func (v Value) refill(fresh *Item) {
	fresh.BigEndian = v.Item.BigEndian
	fresh.Edited = true
	if old := v.Target(); old != nil {
		fresh.Origin = Origin{Number: old.Origin.Number, Offset: old.Origin.Offset, Flags: old.Origin.Flags}
		if len(old.Data) == len(fresh.Data) || fresh.Role == Text {
			fresh.Origin.Align = old.Origin.Align
		}
	}
	v.Link(fresh)
}

// Resize gives an array n elements. It keeps those that fit, and new ones are zero.
func (v Value) Resize(n int) {
	old := v.elements()
	if n == 0 {
		if old != nil {
			v.Link(nil)
		}
		return
	}
	if old != nil && old.Edited && n > old.Count {
		// An array that an edit made is never shared, so it can grow in place and appending stays cheap.
		old.Data = append(old.Data[:old.Count*old.Type.Size], make([]byte, (n-old.Count)*old.Type.Size)...)
		old.Count = n
		old.resized()
		return
	}
	element := v.Type.Elem
	if old != nil {
		element = old.Type
	}
	if element == nil || element.Size == 0 {
		Fail("the file doesn't describe the elements of an array in class %s", v.Item.Type.Name)
	}
	fresh := &Item{Role: Elements, Type: element, Count: n, Data: make([]byte, n*element.Size)}
	if old != nil {
		copy(fresh.Data, old.Data[:old.Count*element.Size])
		_, end := old.linksIn(0, len(fresh.Data))
		fresh.Links = slices.Clone(old.Links[:end])
	}
	v.refill(fresh)
}

// Unshare gives an array elements of its own, so that they can be changed in place, and returns it. The field may be missing.
func (v Value) Unshare() Value {
	if n := v.Len(); n > 0 && v.Type.Kind != Inline {
		v.Resize(n)
	}
	return v
}

// Reset gives an array n elements, all zero.
func (v Value) Reset(n int) {
	v.Resize(n)
	if n > 0 {
		target := v.Target()
		clear(target.Data)
		target.Links = nil
	}
}

// Append adds a zero element to an array and returns it.
func (v Value) Append() Value {
	n := v.Len()
	v.Resize(n + 1)
	return v.Index(n)
}

// Remove takes element i out of an array.
func (v Value) Remove(i int) {
	n := v.Len()
	v.Resize(n)
	gone := v.Index(i)
	gone.Clear()
	items := gone.Item
	size := gone.Type.Size
	copy(items.Data[gone.Offset:], items.Data[gone.Offset+size:])
	first, end := items.linksIn(gone.Offset, len(items.Data))
	for k := first; k < end; k++ {
		items.Links[k].At -= size
	}
	v.Resize(n - 1)
}

// SetBytes replaces an array's elements, each of the given size, with bytes as they are to be stored.
func (v Value) SetBytes(elementSize int, data []byte) {
	v.Reset(len(data) / elementSize)
	copy(v.Bytes(elementSize), data)
}

// SetWords replaces an array of integers.
func SetWords[W Word](v Value, words []W) {
	v.Reset(len(words))
	if _, err := binary.Encode(v.Bytes(binary.Size(W(0))), v.Item.Order(), words); err != nil {
		Fail("%w", err)
	}
}

// SetText replaces a string. The writers give it the container's character type.
func (v Value) SetText(text string) {
	character := Unknown
	if old := v.Target(); old != nil {
		character = old.Type
	}
	v.refill(&Item{Role: Text, Type: character, Count: len(text) + 1, Data: append([]byte(text), 0)})
}
