package object

import (
	"bytes"
	"slices"
	"unicode"
)

// GameClasses names the game's own classes that have objects in the graph, and those of them that hold numbers.
// We don't know what such numbers mean, so they may index bodies, children, triangles or vertices.
func (g *Graph) GameClasses() (all, withNumbers []string) {
	seen := map[*Item]bool{}
	for _, it := range g.Objects() {
		if it.Type.IsStock() {
			continue
		}
		if !slices.Contains(all, it.Type.Name) {
			all = append(all, it.Type.Name)
		}
		it.Walk(seen, func(part *Item) {
			if !slices.Contains(withNumbers, it.Type.Name) && holdsNumbers(part, it) {
				withNumbers = append(withNumbers, it.Type.Name)
			}
		})
	}
	return all, withNumbers
}

// holdsNumbers reports whether an object of a game's class, or one of its arrays, has bytes that are not links, text or blanks.
func holdsNumbers(part, owner *Item) bool {
	stock := owner.Type
	for stock != nil && !stock.IsStock() {
		stock = stock.Parent
	}
	inherited := 0
	if stock != nil {
		inherited = min(stock.Size, len(owner.Data))
	}
	if part != owner && (isText(part) || ownedWithin(owner, inherited, part)) {
		return false
	}
	data := slices.Clone(part.Data)
	if part == owner {
		clear(data[:inherited])
	}
	for _, l := range part.Links {
		// Without a layout, take a link to be as wide as it can be: a pointer, and for an array its two sizes.
		const widestPointer, widestArray = 8, 16
		width := widestPointer
		if l.Slot != nil && l.Slot.Size > 0 {
			width = l.Slot.Size
		} else if l.To.Role != Object {
			width = widestArray
		}
		clear(data[l.At:min(l.At+width, len(data))])
	}
	const (
		none          = 0xFF // all ones
		emptyCapacity = 0x80 // the top byte of an empty array's capacity
	)
	return slices.ContainsFunc(data, func(b byte) bool { return b != 0 && b != none && b != emptyCapacity })
}

// ownedWithin reports whether an array belongs to the first bytes of an object, which its stock parent class describes.
func ownedWithin(owner *Item, size int, array *Item) (owned bool) {
	seen := map[*Item]bool{}
	for _, l := range owner.Links {
		if l.At < size && l.To.Role != Object {
			l.To.Walk(seen, func(it *Item) { owned = owned || it == array })
		}
	}
	return owned
}

func isText(it *Item) bool {
	text := bytes.TrimRight(it.Data, "\x00")
	unprintable := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsPrint(r) }
	return it.Role == Text || it.Type.Size == 0 && len(text) > 2 && !bytes.ContainsFunc(text, unprintable)
}
