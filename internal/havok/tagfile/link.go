package tagfile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Link builds f.Graph with the file's own types, or those of its compendium.
// An item whose type has no size reaches to the next item, and its links are those that the patch table lists.
func (f *File) Link(types Types) error {
	f.Types = types
	f.Graph = &object.Graph{Class: types.Class}
	items, err := f.cutItems()
	if err != nil {
		return err
	}
	f.Graph.Root = &items[rootItem]
	if f.Graph.Root.Role != object.Object {
		return errors.New("its first item is not an object")
	}
	links := make([]object.Link, 0, max(len(f.Patches), len(items)))
	for _, it := range f.Graph.Items {
		first := len(links)
		links, err = f.appendLinks(links, it, items)
		if err != nil {
			return err
		}
		it.Links = links[first:len(links):len(links)]
	}
	f.checkPatches(items, len(links))
	f.packing = packingOf(f.Graph.Items)
	f.Graph.NotePadding(f.Data, f.packing.alignment)
	f.checkAlignment()
	return f.Graph.Seal()
}

// cutItems returns the items by number.
func (f *File) cutItems() ([]object.Item, error) {
	items := make([]object.Item, len(f.Entries))
	sorted := make([]*object.Item, 0, len(items)-1)
	for n, e := range f.Entries[1:] {
		it := &items[n+1]
		*it = object.Item{Type: object.Unknown, Count: e.Count, Origin: object.Origin{Number: n + 1, Offset: e.Offset, Flags: e.Flags}}
		if e.Type >= len(f.Types) {
			return nil, fmt.Errorf("item %d has type %d, but only %d are described", n+1, e.Type, len(f.Types))
		}
		if f.Types[e.Type] != nil {
			it.Type = f.Types[e.Type]
		}
		if !e.IsObject() {
			it.Role = object.Elements
		}
		sorted = append(sorted, it)
	}
	slices.SortFunc(sorted, func(a, b *object.Item) int {
		if a.Origin.Offset != b.Origin.Offset {
			return a.Origin.Offset - b.Origin.Offset
		}
		return cmp.Or(a.Count-b.Count, a.Origin.Number-b.Origin.Number)
	})
	for i, it := range sorted {
		start := it.Origin.Offset
		next := len(f.Data)
		if i+1 < len(sorted) {
			next = sorted[i+1].Origin.Offset
		}
		end := start + it.Count*it.Type.Size
		if end > next {
			return nil, fmt.Errorf("item %d (%d of %s) needs %d bytes, but has room for %d", it.Origin.Number, it.Count, it.Type.Name, end-start, next-start)
		}
		if it.Count > 0 && (it.Type.Size == 0 || it.Type.Partial) {
			end = next
		}
		it.Data = f.Data[start:end:end]
	}
	f.Graph.Items = sorted
	return items, nil
}

func (f *File) appendLinks(links []object.Link, it *object.Item, items []object.Item) ([]object.Link, error) {
	slots, err := it.Slots()
	if err != nil || len(slots) == 0 {
		return links, err
	}
	for base := 0; base < it.Count*it.Type.Size; base += it.Type.Size {
		for _, slot := range slots {
			at := base + int(slot.Offset)
			number := int(binary.LittleEndian.Uint32(it.Data[at:]))
			if number == 0 || slot.Unsaved {
				continue
			}
			if number >= len(items) {
				return nil, fmt.Errorf("item %d (%s) links to item %d, but there are only %d", it.Origin.Number, it.Type.Name, number, len(items)-1)
			}
			if len(links) == limit.Links {
				return nil, fmt.Errorf("it has more than %d links, which is the limit", limit.Links)
			}
			links = append(links, newLink(at, &items[number], slot.Type))
		}
	}
	return links, nil
}

func newLink(at int, to *object.Item, slot *object.Type) object.Link {
	if slot.Kind == object.String && to.Role == object.Elements {
		to.Role = object.Text
	}
	return object.Link{At: at, To: to, Slot: slot}
}

// checkPatches compares the patch table with the links that the types gave, and adds those that only the table knows.
func (f *File) checkPatches(items []object.Item, typedLinks int) {
	if !f.inPlace() {
		return
	}
	g := f.Graph
	patches := slices.Clone(f.Patches)
	slices.SortFunc(patches, func(a, b Patch) int { return a.Offset - b.Offset })
	var extra []object.Link
	matched := 0
	previous := -4
	for i, it := range g.Items {
		extra = extra[:0]
		for ; len(patches) > 0 && (i+1 == len(g.Items) || patches[0].Offset < g.Items[i+1].Origin.Offset); patches = patches[1:] {
			p := patches[0]
			at := p.Offset - it.Origin.Offset
			if p.Offset < previous+4 || at < 0 || at+4 > len(it.Data) {
				g.Report("fixups", "the patch table lists offset %#x twice, or outside every item", p.Offset)
				continue
			}
			previous = p.Offset
			number := int(binary.LittleEndian.Uint32(it.Data[at:]))
			link := it.LinkAt(at)
			switch {
			case link != nil:
				matched++
				if link.Slot.Number != p.Type {
					g.Report("fixups", "the patch table gives type %d to the %s at offset %#x", p.Type, link.Slot, p.Offset)
				}
			case number > 0 && number < len(items) && p.Type < len(f.Types) && f.Types[p.Type] != nil && undescribed(it, at):
				extra = append(extra, newLink(at, &items[number], f.Types[p.Type]))
			default:
				g.Report("fixups", "the patch table lists offset %#x, where %s has no link", p.Offset, it.Type.Name)
			}
		}
		if len(extra) > 0 {
			it.Links = append(it.Links, extra...)
			slices.SortFunc(it.Links, func(a, b object.Link) int { return a.At - b.At })
		}
	}
	if matched < typedLinks {
		g.Report("fixups", "the patch table lacks %d of the file's %d links", typedLinks-matched, typedLinks)
	}
}

// undescribed reports whether the item's type leaves open what stands at an offset.
func undescribed(it *object.Item, at int) bool {
	t := it.Type
	if t.Size == 0 || t.Partial {
		return true
	}
	for range limit.Depth {
		if t == nil || t.Size == 0 {
			return true
		}
		at %= t.Size
		switch t.Kind {
		case object.Inline:
			t = t.Elem
		case object.Record:
			field := t.FieldAt(at)
			if field == nil {
				return true
			}
			t = field.Type
			at -= field.Offset
		default:
			// A link can be wider than one item number, as a variant is.
			return t.Kind == object.Opaque || t.Kind == object.Pointer && at > 0
		}
	}
	return false
}

func (f *File) checkAlignment() {
	if !f.inPlace() {
		return
	}
	for _, it := range f.Graph.Items {
		if need := min(it.Type.Align, object.VectorAlign); it.Count > 0 && it.Origin.Align < need {
			f.Graph.Report("alignment", "item %d (%s) at offset %#x is not aligned to %d", it.Origin.Number, it.Type.Name, it.Origin.Offset, need)
			it.Origin.Align = 0
		}
		for _, l := range it.Links {
			if gap := l.To.Origin.Offset - it.Origin.Offset - l.At; !reachable(l, gap) {
				f.Graph.Report("relative-arrays", "an array of item %d (%s) lies %d bytes from its owner, which 16 bits can't reach", it.Origin.Number, it.Type.Name, gap)
				l.To.Origin.Offset = it.Origin.Offset
				l.To.Origin.Tail = nil
			}
		}
	}
}

// reachable reports whether the engine can turn a link over that many bytes into the offset that its slot holds.
func reachable(l object.Link, gap int) bool {
	const shortSlot = 4 // later versions have wider ones
	return !l.Slot.Relative || l.Slot.Size > shortSlot || l.To.Count == 0 || gap > 0 && gap <= object.MaxRelative
}
