// Package fields shows an object graph as a tree of named places, which can be dumped, found by a path, and set.
package fields

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Form says what a node is.
type Form uint8

// The forms of a node.
const (
	Null   Form = iota // where a null pointer or string leads
	Number             // or a flag
	Text               // a string's characters
	Bytes              // one row of what no field covers
	Link               // a pointer, array or string slot; see Follow
	List               // the elements of an array of either kind
	Record             // fields, and rows of bytes and links between them
)

const (
	rowBytes = 16
	// Values nest at most this deep within one item. Below that they are bytes.
	maxNesting = 16
)

// Node is a range of an item's bytes. The children of a node never overlap, whatever the file's classes claim,
// so a walk costs no more than the file's size.
type Node struct {
	object.Value // Type is nil for a row of bytes, and for the whole of an array or string
	Form         Form
	Name         string // of the field that it is, or is an element of
	Size         int

	element *object.Type
	nesting int
	lane    lane
}

// top returns the node of a whole item.
func top(it *object.Item, name string) Node {
	n := Node{Value: object.Value{Item: it}, Form: Record, Name: name, Size: len(it.Data)}
	switch {
	case it.Role == object.Object:
		n.Type = it.Type
	case it.Role == object.Text:
		n.Form = Text
	case it.Type.Size > 0 && it.Count*it.Type.Size == len(it.Data), len(it.Data) == 0:
		n.Form = List
		n.element = it.Type
	}
	return n
}

func (n Node) child(offset int, t *object.Type, name string) Node {
	c := Node{
		Value:   object.Value{Item: n.Item, Offset: n.Offset + offset, Type: t},
		Form:    Record,
		Name:    name,
		Size:    t.Size,
		nesting: n.nesting + 1,
	}
	switch {
	case t.IsLink() && t.Size >= 4:
		c.Form = Link
	case t.Kind == object.Int || t.Kind == object.Bool || t.Kind == object.Float && t.Size > 1:
		isPowerOfTwo := t.Size&(t.Size-1) == 0
		if t.Size <= 8 && isPowerOfTwo {
			c.Form = Number
		}
	case t.Kind == object.Inline && t.Elem != nil && t.Len*t.Elem.Size == t.Size && c.nesting < maxNesting:
		c.Form = List
		c.element = t.Elem
	}
	return c
}

// Data returns the node's bytes, not a copy.
func (n Node) Data() []byte {
	if n.Item == nil {
		return nil
	}
	return n.Item.Data[n.Offset : n.Offset+n.Size]
}

// Len returns the length of a list.
func (n Node) Len() int {
	if n.Form != List || n.Size == 0 {
		return 0
	}
	return n.Size / n.element.Size
}

// Element returns element i of a list.
func (n Node) Element(i int) Node {
	e := n.child(i*n.element.Size, n.element, n.Name)
	if i%4 == 3 && n.isVector() {
		e.lane = n.laneAt(i)
	}
	return e
}

// Flat reports whether n is a list of numbers.
func (n Node) Flat() bool { return n.Len() > 0 && n.Element(0).Form == Number }

// isVector reports whether n is a vector, or rows of them such as a transform.
func (n Node) isVector() bool {
	return n.Form == List && n.Type != nil && n.element.Kind == object.Float && n.element.Size == 4 && n.Size%16 == 0
}

// isPoint reports whether n is a single vector.
func (n Node) isPoint() bool { return n.isVector() && n.Len() == 4 }

// Class returns the name of a record's class, or "" for bytes that have none.
func (n Node) Class() string {
	const longest = 300
	if n.Type == nil {
		return ""
	}
	return n.Type.Name[:min(len(n.Type.Name), longest)]
}

// described reports whether a record's class accounts for all of it, so that the rest is padding.
func (n Node) described() bool { return n.hasFields() && !n.Type.Partial }

func (n Node) hasFields() bool {
	return n.Type != nil && n.Type.Kind == object.Record && n.Type.Size > 0 && n.Type.Size <= n.Size && n.nesting < maxNesting
}

// linksFrom returns the item's links from an offset on.
func linksFrom(it *object.Item, at int) []object.Link {
	i, _ := slices.BinarySearchFunc(it.Links, at, func(l object.Link, at int) int { return cmp.Compare(l.At, at) })
	return it.Links[i:]
}

// HasLinks reports whether any link leaves from the node's bytes.
func (n Node) HasLinks() bool {
	if n.Item == nil {
		return false
	}
	links := linksFrom(n.Item, n.Offset)
	return len(links) > 0 && links[0].At < n.Offset+n.Size
}

// Follow returns what a link leads to, and any other node as it is.
func (n Node) Follow() Node {
	if n.Form != Link {
		return n
	}
	if link := n.Item.LinkAt(n.Offset); link != nil {
		return top(link.To, n.Name)
	}
	if n.Type.Kind == object.Array {
		return Node{Form: List}
	}
	return Node{}
}

// Members yields a record's fields in the order of their offsets. Between them come the links and the rows of bytes that
// no field covers, named by their offsets.
func (t *Tree) Members(n Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		at := 0
		if n.hasFields() {
			for _, f := range t.fieldsOf(n.Type) {
				if !t.gap(n, at, f.Offset, yield) || !yield(n.child(f.Offset, f.Type, f.Name)) {
					return
				}
				at = f.Offset + f.Type.Size
			}
		}
		t.gap(n, at, n.Size, yield)
	}
}

var anyLink = &object.Type{Name: "link", Kind: object.Pointer, Size: 4}

func (t *Tree) gap(n Node, from, to int, yield func(Node) bool) bool {
	for from < to {
		piece := t.pieceAt(n, from, to)
		if piece.Form == Link || !n.described() || !piece.Blank() {
			piece.Name = OffsetName(from)
			if !yield(piece) {
				return false
			}
		}
		from += piece.Size
	}
	return true
}

// pieceAt returns the link at an offset of a record, or else the bytes from there to the end of the row.
func (t *Tree) pieceAt(n Node, from, to int) Node {
	piece := Node{Value: object.Value{Item: n.Item, Offset: n.Offset + from}, Form: Bytes, Size: rowBytes - from%rowBytes}
	links := linksFrom(n.Item, piece.Offset)
	if len(links) > 0 && links[0].At == piece.Offset {
		piece.Form = Link
		piece.Type = anyLink
		piece.Size = t.width(links[0])
		slot := links[0].Slot
		if slot != nil && slot.IsLink() {
			piece.Type = slot
		}
		links = links[1:]
	}
	piece.Size = min(piece.Size, to-from)
	if len(links) > 0 {
		piece.Size = min(piece.Size, links[0].At-piece.Offset)
	}
	return piece
}

// width returns how many bytes a link takes.
func (t *Tree) width(l object.Link) int {
	if l.Slot != nil && l.Slot.IsLink() && l.Slot.Size >= 4 {
		return l.Slot.Size
	}
	return t.pointerSize
}

// Blank reports whether all of the node's bytes are zero.
func (n Node) Blank() bool { return n.Size == 0 || slices.Max(n.Data()) == 0 }

// OffsetName returns the name of the member at an offset that no field covers.
func OffsetName(offset int) string { return fmt.Sprintf("@%#x", offset) }

var plainName = regexp.MustCompile(`^\w{1,100}$`)

// fieldsOf returns the saved fields of a class that fit it side by side, each with a name that a path can hold.
func (t *Tree) fieldsOf(class *object.Type) []object.Field {
	fields, known := t.fields[class]
	if known {
		return fields
	}
	all := class.AllFields()
	slices.SortStableFunc(all, func(a, b object.Field) int { return cmp.Compare(a.Offset, b.Offset) })
	end := 0
	taken := map[string]bool{}
	for _, f := range all {
		if f.Unsaved || f.Type == nil || f.Type.Size <= 0 || f.Offset < end || f.Offset+f.Type.Size > class.Size {
			continue
		}
		if taken[f.Name] || !plainName.MatchString(f.Name) {
			f.Name = fmt.Sprintf("field@%#x", f.Offset)
		}
		fields = append(fields, f)
		end = f.Offset + f.Type.Size
		taken[f.Name] = true
	}
	t.fields[class] = fields
	return fields
}
