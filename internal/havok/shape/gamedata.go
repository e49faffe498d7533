package shape

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// warnOfGameData names the game's own classes that hold numbers, since those may index children, triangles or vertices.
func (e *Editor) warnOfGameData() {
	var own, withData []string
	seen := map[*object.Item]bool{}
	for _, it := range e.graph.Objects() {
		if it.Type.IsStock() {
			continue
		}
		if !slices.Contains(own, it.Type.Name) {
			own = append(own, it.Type.Name)
		}
		it.Walk(seen, func(part *object.Item) {
			if !slices.Contains(withData, it.Type.Name) && holdsNumbers(part, it) {
				withData = append(withData, it.Type.Name)
			}
		})
	}
	if e.shifted && len(own) > 0 {
		e.Warn("removing shapes renumbered the children after them, and the game's own %s may refer to them by number", words.List(own))
	}
	if e.reshaped && len(withData) > 0 {
		e.Warn("data in the game's own %s may refer to the old geometry; it is kept as it was", words.List(withData))
	}
}

// holdsNumbers reports whether an object of a game's class, or one of its arrays, has bytes that are not links, text or blanks.
func holdsNumbers(part, owner *object.Item) bool {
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
		width := 8
		if l.Slot != nil && l.Slot.Size > 0 {
			width = l.Slot.Size
		} else if l.To.Role != object.Object {
			width = 16
		}
		clear(data[l.At:min(l.At+width, len(data))])
	}
	// All ones means "none", and 0x80 ends the capacity of an empty array.
	return slices.ContainsFunc(data, func(b byte) bool { return b != 0 && b != 0xFF && b != 0x80 })
}

// ownedWithin reports whether an array belongs to the first bytes of an object, which its stock parent class describes.
func ownedWithin(owner *object.Item, size int, array *object.Item) (owned bool) {
	seen := map[*object.Item]bool{}
	for _, l := range owner.Links {
		if l.At < size && l.To.Role != object.Object {
			l.To.Walk(seen, func(it *object.Item) { owned = owned || it == array })
		}
	}
	return owned
}

func isText(it *object.Item) bool {
	text := bytes.TrimRight(it.Data, "\x00")
	return it.Role == object.Text || it.Type.Size == 0 && len(text) > 2 && !bytes.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsPrint(r) })
}
