package fields

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Set stores a value, spelled as the dump spells it, at a path. Its errors don't repeat the path.
func (t *Tree) Set(path, value string) (Change, error) {
	n, shown, err := t.Find(path)
	if err != nil {
		return Change{}, err
	}
	target := n.Follow()
	if n.Form == Link && n.Type.Kind == object.String && (target.Form == Text || target.Form == Null) {
		old := target.JSON()
		err := t.setText(n, value)
		return Change{Path: shown, Old: old, New: n.Follow().JSON()}, err
	}
	data, err := encode(target, value)
	if err != nil {
		return Change{}, fmt.Errorf("%w%s", err, t.hint(target, shown))
	}
	target.Size = len(data)
	if target.Size > 0 && target.Offset+target.Size > len(target.Item.Data) {
		return Change{}, fmt.Errorf("%d bytes reach past the end of the object; give fewer", len(data))
	}
	if target.Size > 0 && t.coversLink(target) {
		return Change{}, errors.New("those bytes hold a link, which can't be set; choose bytes that hkx dump shows as hex")
	}
	old := target.JSON()
	copy(target.Data(), data)
	return Change{Path: shown, Old: old, New: target.JSON()}, nil
}

// firstSharingVersion is the first whose tagfiles are known to share strings.
const firstSharingVersion = "2018"

func (t *Tree) setText(slot Node, value string) error {
	text, err := parseText(value)
	old := slot.Follow()
	switch {
	case err != nil:
		return err
	case value == "null" && old.Form == Null:
		return nil
	case value == "null":
		return slot.ClearText()
	case old.Form == Text && old.text() == text:
		return nil
	case strings.Contains(text, "\x00"):
		return errors.New("a string can't hold a zero byte; leave it out")
	}
	versionShares := t.file.Tagfile != nil && t.file.Version >= firstSharingVersion
	return t.file.Graph.ReplaceText(slot.Value, text, versionShares)
}

// hint names a path below a node that can't be set itself.
func (t *Tree) hint(n Node, path string) string {
	switch {
	case n.Len() > 0 && !n.Flat():
		return ", such as " + Indexed(path, 0)
	case n.Form == Record:
		for m := range t.Members(n) {
			return ", such as " + path + "." + m.Name
		}
	}
	return ""
}

// encode returns the bytes that a node holds once it has a value.
func encode(n Node, value string) ([]byte, error) {
	switch {
	case n.Form == Number:
		return encodeNumber(n, value)
	case n.Form == Bytes && strings.HasPrefix(unquote(value), hexPrefix):
		data, err := parseText(value)
		return []byte(data), err
	case n.Form == Bytes:
		return nil, errors.New("these bytes have no type; add one to the path, such as :u32 or :f32, or give them as hex:00ff")
	case n.Flat(), n.Form == List && n.Len() == 0:
		return encodeList(n, splitList(value))
	case n.Form == Null:
		return nil, errors.New("this is a null link, and links can't be set; give the path of a number, flag, vector or string")
	}
	return nil, errors.New("this is no number, flag, vector or string; give the path of something inside it")
}

func encodeNumber(n Node, value string) ([]byte, error) {
	bits, err := parseNumber(value, n.Type)
	if err != nil {
		return nil, err
	}
	data := make([]byte, n.Size)
	for i := range data {
		data[i] = byte(bits >> (8 * i))
	}
	if n.Item.BigEndian {
		slices.Reverse(data)
	}
	return data, nil
}

func encodeList(n Node, values []string) ([]byte, error) {
	if n.isPoint() && len(values) != 3 && len(values) != 4 {
		return nil, fmt.Errorf("this is a vector; give 3 or 4 numbers with commas between them, not %d", len(values))
	}
	if !n.isPoint() && len(values) != n.Len() {
		return nil, fmt.Errorf("this list has a length of %d, which can't be changed; give that many numbers, not %d, or one by its [index]", n.Len(), len(values))
	}
	data := bytes.Clone(n.Data())
	for i, value := range values {
		element, err := encode(n.Element(i), value)
		if err != nil {
			return nil, err
		}
		copy(data[i*len(element):], element)
	}
	return data, nil
}

// coversLink reports whether a node's bytes hold a link, or are a place for one.
func (t *Tree) coversLink(n Node) bool {
	overlaps := func(at, size int) bool { return at < n.Offset+n.Size && n.Offset < at+size }
	if slices.ContainsFunc(n.Item.Links, func(l object.Link) bool { return overlaps(l.At, t.width(l)) }) {
		return true
	}
	class := n.Item.Type
	slots, _ := class.Slots() // a file with a class that has no sound slots doesn't open
	if len(slots) == 0 {
		return false
	}
	firstElement := n.Offset - n.Offset%class.Size
	end := min(n.Offset+n.Size, n.Item.Count*class.Size)
	for base := firstElement; base < end; base += class.Size {
		for _, slot := range slots {
			if !slot.Unsaved && overlaps(base+int(slot.Offset), slot.Type.Size) {
				return true
			}
		}
	}
	return false
}
