package object

import (
	"bytes"
	"slices"
)

// ClearText makes a string null.
func (v Value) ClearText() error { return Try(func() { v.Link(nil) }) }

// ReplaceText changes a string in such a way that setting the old text again gives the file as it was.
// VersionShares says that files of this version share equal strings, also when this one happens to have none.
func (g *Graph) ReplaceText(slot Value, text string, versionShares bool) error {
	return Try(func() {
		old := slot.Target()
		twin := g.textBeside(old, text)
		if twin != nil && (versionShares || g.sharesStrings()) {
			slot.Link(twin)
			return
		}
		slot.SetText(text)
		g.keepParity(old, slot.Target())
	})
}

// textBeside returns the neighbour of a string that has some text, or nil.
// A changed copy of a shared string is written beside it, so joining the two again gives the file as it was.
func (g *Graph) textBeside(copied *Item, text string) *Item {
	at := slices.Index(g.Items, copied)
	if at < 0 {
		return nil
	}
	for _, beside := range g.Items[max(at-1, 0):min(at+2, len(g.Items))] {
		if beside.Role == Text && string(bytes.TrimSuffix(beside.Data, []byte{0})) == text {
			return beside
		}
	}
	return nil
}

func (g *Graph) sharesStrings() bool {
	held := map[*Item]bool{}
	for _, it := range g.Items {
		for _, link := range it.Links {
			if held[link.To] {
				return true
			}
			held[link.To] = link.To.Role == Text
		}
	}
	return false
}

// keepParity pads a string in a file that doesn't align them, so that an odd offset of the next one stays odd.
// That offset may be the only sign of how the file packs its strings.
func (g *Graph) keepParity(old, fresh *Item) {
	at := slices.Index(g.Items, old)
	if at < 0 || at+1 == len(g.Items) {
		return
	}
	next := g.Items[at+1]
	if next.Role == Text && next.Origin.Offset%2 == 1 && (old.Origin.Offset+len(fresh.Data))%2 == 0 {
		fresh.Origin.Tail = []byte{0}
	}
}
