package fields

import (
	"errors"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// setText replaces a string in such a way that setting the old one again gives the file as it was.
func (t *Tree) setText(slot Node, value string) error {
	text, err := parseText(value)
	old := slot.Follow()
	switch {
	case err != nil:
		return err
	case value == "null" && old.Form == Null, value != "null" && old.Form == Text && old.text() == text:
		return nil
	case strings.Contains(text, "\x00"):
		return errors.New("a string can't hold a zero byte; leave it out")
	}
	return object.Try(func() {
		if value == "null" {
			slot.Link(nil)
		} else if twin := t.splitFrom(old.Item, text); twin != nil {
			slot.Link(twin)
		} else {
			slot.SetText(text)
			t.keepParity(old.Item, slot.Target())
		}
	})
}

// firstSharingVersion is the first whose tagfiles are known to share strings.
const firstSharingVersion = "2018"

// splitFrom returns the string with some text that another was split from, if the file shares strings. A changed copy of a
// shared string is written beside it, so joining the two again gives the file as it was.
func (t *Tree) splitFrom(copied *object.Item, text string) *object.Item {
	items := t.file.Graph.Items
	at := slices.Index(items, copied)
	if at < 0 {
		return nil
	}
	for _, beside := range items[max(at-1, 0):min(at+2, len(items))] {
		if beside.Role == object.Text && top(beside, "").text() == text && t.sharesStrings() {
			return beside
		}
	}
	return nil
}

func (t *Tree) sharesStrings() bool {
	held := map[*object.Item]bool{}
	for _, it := range t.file.Graph.Items {
		for _, l := range it.Links {
			if held[l.To] {
				return true
			}
			held[l.To] = l.To.Role == object.Text
		}
	}
	return t.file.Tagfile != nil && t.file.Version >= firstSharingVersion
}

// keepParity pads a string in a file that doesn't align them, so that an odd offset of the next one stays odd.
// That offset may be the only sign of how the file packs its strings.
func (t *Tree) keepParity(old, fresh *object.Item) {
	items := t.file.Graph.Items
	if at := slices.Index(items, old); at >= 0 && at+1 < len(items) {
		next := items[at+1]
		if next.Role == object.Text && next.Origin.Offset%2 == 1 && (old.Origin.Offset+len(fresh.Data))%2 == 0 {
			fresh.Origin.Tail = []byte{0}
		}
	}
}
