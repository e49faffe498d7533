package object

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Graph is the contents of one container.
type Graph struct {
	Root      *Item
	Items     []*Item // as read, by ascending offset; Arrange gives them as they are after edits
	BigEndian bool
	// Class returns a class that new objects in this file may have, or nil.
	Class func(name string) *Type
	// Borrow looks for another file that describes a class, and makes what needs asks of that file available through Class.
	// It returns that file's first object of the class, if it has one. It is nil where nothing can be borrowed.
	Borrow func(class string, needs Needs) (example Value)
	// Problems are faults in the container's own tables that didn't stop it from being read.
	Problems []Problem

	orphans []*Item
}

// Needs names the classes that an edit wants of another file, given that file's example of one, which may be the zero Value.
// It returns nil if the file won't do.
type Needs func(example Value) (classes []string)

// ErrNoClass is wrapped by the error of an edit that needs a class which the file doesn't describe.
var ErrNoClass = errors.New("the file lacks a class")

// Problem is a fault in a container.
type Problem struct{ Rule, Message string }

// Report records a problem, unless there already is one with the same rule.
func (g *Graph) Report(rule, format string, args ...any) {
	if !slices.ContainsFunc(g.Problems, func(p Problem) bool { return p.Rule == rule }) {
		g.Problems = append(g.Problems, Problem{Rule: rule, Message: fmt.Sprintf(format, args...)})
	}
}

// Seal must be called once the links are read. It notes the items that the root doesn't lead to, so that they are kept,
// while items that edits cut off are dropped. Origin.Number must be unique and at most len(Items).
func (g *Graph) Seal() error {
	reached := make([]bool, len(g.Items)+1)
	var stack []*Item
	mark := func(from *Item) {
		for stack = append(stack, from); len(stack) > 0; {
			it := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !reached[it.Origin.Number] {
				reached[it.Origin.Number] = true
				for _, l := range it.Links {
					stack = append(stack, l.To)
				}
			}
		}
	}
	mark(g.Root)
	for _, it := range g.Items {
		if !reached[it.Origin.Number] {
			g.orphans = append(g.orphans, it)
			mark(it)
		}
	}
	return g.checkSharing()
}

// New returns a zeroed object that nothing links to yet.
func (g *Graph) New(class *Type) Value {
	return (&Item{BigEndian: g.BigEndian, Edited: true, Type: class, Count: 1, Data: make([]byte, class.Size)}).Value()
}

// Objects returns the objects depth first from the root, in field order, and then those that the file held without a link.
// The order depends on the links alone, so it is the same in every container.
func (g *Graph) Objects() []*Item {
	objects := []*Item{}
	seen := map[*Item]bool{}
	stack := append([]*Item{g.Root}, g.orphans...)
	slices.Reverse(stack)
	for len(stack) > 0 {
		it := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[it] || it.Origin.Section != 0 {
			continue
		}
		seen[it] = true
		if it.Role == Object {
			objects = append(objects, it)
		}
		first := len(stack)
		it.Pointers(seen, func(_ *Item, l *Link) { stack = append(stack, l.To) })
		slices.Reverse(stack[first:])
	}
	return objects
}

// Arrange returns every item that is to be written, in order. Items that were read keep their order, and a new array
// follows its owner. A new object stands where a walk from the root meets it, or at the end.
func (g *Graph) Arrange(newObjectsLast bool) []*Item {
	type place struct {
		item        *Item
		after, rank int
	}
	var places []place
	seen := map[*Item]bool{}
	after := -1
	for _, owner := range append(g.Objects(), g.orphans...) {
		if owner.Origin.Number != 0 {
			after = owner.Origin.Offset
		} else if newObjectsLast || owner.Last {
			after = math.MaxInt
		}
		owner.Walk(seen, func(it *Item) {
			if it.Origin.Number == 0 {
				places = append(places, place{item: it, after: after, rank: len(g.Items) + len(places) + 1})
				return
			}
			rank := it.Origin.Number
			if len(it.Data) == 0 {
				rank -= len(g.Items) // it stands before the item that has the same offset
			}
			places = append(places, place{item: it, after: it.Origin.Offset, rank: rank})
			// A shared string can lie anywhere, and must not draw its new siblings away from their owner.
			if it.Role != Text {
				after = max(after, it.Origin.Offset)
			}
		})
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(a.after, b.after), cmp.Compare(a.rank, b.rank)) })
	items := make([]*Item, len(places))
	for i, p := range places {
		items[i] = p.item
	}
	return items
}

// NotePadding records how the file aligned each item and what stood between them. Items must ascend by offset.
// Standard gives the alignment that a new item would get; an item that the file aligned less keeps that.
func (g *Graph) NotePadding(data []byte, standard func(*Item) int) {
	for i, it := range g.Items {
		it.Origin.Align = alignmentOf(it.Origin.Offset, standard(it))
		end := it.Origin.Offset + len(it.Data)
		next := len(data)
		align := alignmentOf(len(data), VectorAlign)
		if i+1 < len(g.Items) {
			next = g.Items[i+1].Origin.Offset
			align = alignmentOf(next, standard(g.Items[i+1]))
		}
		if end < next && (AlignUp(end, align) != next || slices.Max(data[end:next]) != 0) {
			it.Origin.Tail = data[end:next:next]
		}
	}
}

// alignmentOf returns the largest power of two, up to most, that divides offset.
func alignmentOf(offset, most int) int {
	if offset == 0 {
		return most
	}
	return min(offset&-offset, most)
}

// Lay joins the items' bytes, and returns them with the offset of each item.
func Lay(items []*Item, align func(*Item) int) (data []byte, offsets map[*Item]int) {
	offsets = make(map[*Item]int, len(items))
	size := 0
	for _, it := range items {
		offsets[it] = AlignUp(size, align(it))
		size = offsets[it] + len(it.Data) + len(it.Origin.Tail)
	}
	data = make([]byte, size, size+VectorAlign)
	for _, it := range items {
		n := copy(data[offsets[it]:], it.Data)
		copy(data[offsets[it]+n:], it.Origin.Tail)
	}
	return data, offsets
}
