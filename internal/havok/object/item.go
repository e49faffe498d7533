package object

import (
	"encoding/binary"
	"slices"
	"sort"
)

// Role says what an item is to the items that link to it.
type Role uint8

// The roles of an item.
const (
	Object   Role = iota // one instance of a class, which any number of pointers can share
	Elements             // the contents of an array, or bytes whose purpose is unknown
	Text                 // a string, with its NUL
)

// Item is a run of bytes and the links that leave it.
type Item struct {
	Role      Role
	BigEndian bool
	Edited    bool  // created, or one of its arrays resized, since the file was read
	Last      bool  // a new object that is written after all that the file had, since its place gives it its number
	Type      *Type // the class, or each element's type; never nil
	Count     int
	Data      []byte
	Links     []Link // by ascending At; one that is cut from a larger slice must have no spare capacity
	Origin    Origin
}

// Origin is where the file had an item, so that an untouched file is written as it was. It is zero for a new item.
type Origin struct {
	Number  int // from 1
	Offset  int
	Align   int
	Flags   uint8  // a tagfile's item flags
	Section int    // in a packfile, for a target outside the data section: one more than its section's index
	Tail    []byte // bytes after the item that alignment doesn't explain
}

// Link is a pointer, array or string slot that isn't null.
type Link struct {
	At     int
	To     *Item
	Within int   // the offset within To, which is 0 but in unusual packfiles
	Slot   *Type // nil when the layout around the link is unknown
}

// Unknown is the type of bytes that nothing describes.
var Unknown = &Type{Name: "bytes"}

// Order returns the byte order of the item's numbers.
func (it *Item) Order() binary.ByteOrder {
	if it.BigEndian {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// Value returns the object, or an array's first element.
func (it *Item) Value() Value { return Value{Item: it, Type: it.Type} }

// Element returns element i.
func (it *Item) Element(i int) Value { return Value{Item: it, Offset: i * it.Type.Size, Type: it.Type} }

// Slots returns the slots of each element. An empty item has none, so a false class costs nothing without bytes to match.
func (it *Item) Slots() ([]Slot, error) {
	if it.Count == 0 {
		return nil, nil
	}
	return it.Type.Slots()
}

// search returns the index of the first link at or after an offset, and whether it is at it.
func (it *Item) search(at int) (int, bool) {
	i := sort.Search(len(it.Links), func(i int) bool { return it.Links[i].At >= at })
	return i, i < len(it.Links) && it.Links[i].At == at
}

// LinkAt returns the link that leaves from an offset, or nil.
func (it *Item) LinkAt(at int) *Link {
	if i, ok := it.search(at); ok {
		return &it.Links[i]
	}
	return nil
}

// anyPointer stands for a pointer in an unknown layout. No platform's is smaller.
var anyPointer = &Type{Name: "pointer", Kind: Pointer, Size: 4}

// PointerAt returns the place of a link to an object, whether or not the layout around it is known.
func (it *Item) PointerAt(at int) Value { return Value{Item: it, Offset: at, Type: anyPointer} }

// SetLink adds a link or replaces the one at the same offset.
func (it *Item) SetLink(link Link) {
	if i, ok := it.search(link.At); ok {
		it.Links[i] = link
	} else {
		it.Links = slices.Insert(it.Links, i, link)
	}
}

// linksIn returns the range of Links that leave from the bytes [from, to).
func (it *Item) linksIn(from, to int) (first, end int) {
	first, _ = it.search(from)
	end, _ = it.search(to)
	return first, end
}

// Clone returns a new item with the same bytes and its own copy of every array and string. Objects that it points to are shared.
func (it *Item) Clone() *Item { return it.clone(map[*Item]*Item{}) }

func (it *Item) clone(copies map[*Item]*Item) *Item {
	if known := copies[it]; known != nil {
		return known
	}
	twin := &Item{Role: it.Role, BigEndian: it.BigEndian, Edited: true, Type: it.Type, Count: it.Count,
		Data: slices.Clone(it.Data), Links: slices.Clone(it.Links)}
	copies[it] = twin
	for i, l := range twin.Links {
		if l.To.Role != Object {
			twin.Links[i].To = l.To.clone(copies)
		}
	}
	return twin
}

// Become gives the item the class and contents of other, so that every link to it leads to the new object.
// Other must not be used afterwards.
func (it *Item) Become(other *Item) {
	it.Type = other.Type
	it.Data = other.Data
	it.Links = other.Links
	it.Edited = true
	it.resized()
}

// resized forgets the padding that fitted the old contents.
func (it *Item) resized() {
	it.Origin.Align = 0
	it.Origin.Tail = nil
}

// Walk visits the item and then, depth first in field order, the arrays and strings that it owns.
// It passes over items in seen, and adds those that it visits.
func (it *Item) Walk(seen map[*Item]bool, visit func(*Item)) {
	for stack := []*Item{it}; len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[next] {
			continue
		}
		seen[next] = true
		visit(next)
		for _, l := range slices.Backward(next.Links) {
			if l.To.Role != Object {
				stack = append(stack, l.To)
			}
		}
	}
}

// Pointers calls visit for each link to an object, from the item or its arrays, in the order of a walk over its fields.
// It passes over arrays in seen, and adds those that it enters.
func (it *Item) Pointers(seen map[*Item]bool, visit func(from *Item, link *Link)) {
	type frame struct {
		item *Item
		next int
	}
	for stack := []frame{{item: it, next: 0}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == len(top.item.Links) {
			stack = stack[:len(stack)-1]
			continue
		}
		link := &top.item.Links[top.next]
		top.next++
		if link.To.Role == Object {
			visit(top.item, link)
		} else if len(link.To.Links) > 0 && !seen[link.To] {
			seen[link.To] = true
			stack = append(stack, frame{item: link.To, next: 0})
		}
	}
}
