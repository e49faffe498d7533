package packfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// This bit of an array's capacity tells the engine not to free it.
const dontDeallocate = 0x80000000

type writer struct {
	file      *File
	bytes     []byte
	offsets   map[*object.Item]int
	tables    [virtualFixups + 1][]fixup
	nameBytes []byte
	nameAt    map[string]int
}

// Bytes serialises the graph. Class names keep their offsets, and sections other than the data are written as they were read.
func (f *File) Bytes() ([]byte, error) {
	items := f.Graph.Arrange(false)
	tight := tightStrings(items)
	w := writer{file: f, nameAt: map[string]int{}, nameBytes: slices.Clone(f.sections[f.names].parts[contents][:f.classes.end])}
	w.bytes, w.offsets = object.Lay(items, func(it *object.Item) int { return cmp.Or(it.Origin.Align, tight.alignment(it)) })
	for _, n := range slices.Backward(f.classes.names) {
		w.nameAt[n.name] = n.at
	}
	if err := cmp.Or(w.checkOutsideReferences(items), w.writeCounts(items), w.listFixups(items)); err != nil {
		return nil, err
	}

	sections := slices.Clone(f.sections)
	data := &sections[f.data].parts
	data[contents] = pad(w.bytes, 0)
	for part := localFixups; part <= virtualFixups; part++ {
		data[part] = w.table(part)
	}
	if len(w.nameBytes) > f.classes.end {
		sections[f.names].parts[contents] = pad(w.nameBytes, filler)
	}
	out := slices.Clone(f.head)
	w.file.put(out[rootOffsetAt:], w.offsets[f.Graph.Root])
	w.file.put(out[rootNameOffsetAt:], w.nameAt[f.Graph.Root.Type.Name])
	for _, s := range sections {
		start := len(out)
		w.file.put(out[s.headerAt+sectionNameSize:], start)
		for part, stored := range s.parts {
			out = append(out, stored...)
			w.file.put(out[s.headerAt+sectionNameSize+4+4*part:], len(out)-start)
		}
	}
	return out, nil
}

func (f *File) put(b []byte, n int) { f.order.PutUint32(b, uint32(n)) }

func pad(data []byte, with byte) []byte {
	return append(data, bytes.Repeat([]byte{with}, object.AlignUp(len(data), object.VectorAlign)-len(data))...)
}

// checkOutsideReferences refuses to move data whose offsets are also held by tables that we pass through unread.
func (w *writer) checkOutsideReferences(items []*object.Item) error {
	if !slices.ContainsFunc(items, func(it *object.Item) bool { return it.Origin.Number != 0 && w.offsets[it] != it.Origin.Offset }) {
		return nil
	}
	held := len(w.file.sections[w.file.data].parts[exports])+len(w.file.sections[w.file.data].parts[imports]) > 0
	for index := range w.file.sections {
		held = held || index != w.file.data && slices.ContainsFunc(w.file.fixups(index, globalFixups), func(row fixup) bool { return row.section == w.file.data })
	}
	if held {
		return errors.New("its exports, imports or other sections refer to objects that the edit would move; only edits that keep every size can be written")
	}
	return nil
}

// writeCounts stores the length of every array that may have changed, and the offset of every relative one.
func (w *writer) writeCounts(items []*object.Item) error {
	for _, it := range items {
		slots, err := it.Slots()
		if err != nil {
			return err
		}
		for base := 0; len(slots) > 0 && base < it.Count*it.Type.Size; base += it.Type.Size {
			for _, slot := range slots {
				if slot.Type.Kind == object.Array {
					if err := w.writeCount(it, base+int(slot.Offset), slot); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

func (w *writer) writeCount(it *object.Item, at int, slot object.Slot) error {
	stored := w.bytes[w.offsets[it]+at:]
	link := it.LinkAt(at)
	count := 0
	if link != nil {
		count = link.To.Count
		if link.Slot == nil || link.To.Type.Size == 0 || link.To.Role == object.Object {
			return nil
		}
	}
	switch p := w.file.Rules.PointerSize; {
	case slot.Type.Relative && link != nil:
		gap := w.offsets[link.To] - w.offsets[it] - at
		if gap <= 0 || gap > object.MaxRelative || count > object.MaxRelative {
			return fmt.Errorf("the arrays of a %s are too long for their 16-bit offsets; use fewer vertices", it.Type.Name)
		}
		w.file.order.PutUint16(stored, uint16(count))
		w.file.order.PutUint16(stored[2:], uint16(gap))
	case slot.Type.Relative || !it.Edited:
	case link != nil && w.file.int(stored, p) == count && !link.To.Edited:
	case link == nil && slices.Max(stored[:slot.Type.Size]) != 0:
		// Emptying an array clears its slot, so this one is as the file had it.
	default:
		w.file.put(stored[p:], count)
		if slot.Type.Size >= p+8 {
			w.file.put(stored[p+4:], count|dontDeallocate)
		}
	}
	return nil
}

func (w *writer) listFixups(items []*object.Item) error {
	seen := map[*object.Item]bool{}
	for _, it := range items {
		if it.Role == object.Object {
			at, err := w.className(it.Type.Name)
			if err != nil {
				return err
			}
			w.tables[virtualFixups] = append(w.tables[virtualFixups], fixup{from: w.offsets[it], section: w.file.names, to: at})
		}
		for _, l := range it.Links {
			switch {
			case l.To.Role == object.Object || l.Slot != nil && l.Slot.Relative:
			case l.Within != 0:
				// A local fixup would start an item of its own there.
				w.tables[globalFixups] = append(w.tables[globalFixups], w.fixupOf(it, &l))
			default:
				w.tables[localFixups] = append(w.tables[localFixups], w.fixupOf(it, &l))
			}
		}
		if !seen[it] {
			seen[it] = true
			it.Pointers(seen, func(from *object.Item, l *object.Link) {
				w.tables[globalFixups] = append(w.tables[globalFixups], w.fixupOf(from, l))
			})
		}
	}
	if !w.file.localsByFrom {
		slices.SortStableFunc(w.tables[localFixups], func(a, b fixup) int { return a.to - b.to })
	}
	return nil
}

func (w *writer) fixupOf(from *object.Item, l *object.Link) fixup {
	if l.To.Origin.Section != 0 {
		return fixup{from: w.offsets[from] + l.At, section: l.To.Origin.Section - 1, to: l.To.Origin.Offset}
	}
	return fixup{from: w.offsets[from] + l.At, section: w.file.data, to: w.offsets[l.To] + l.Within}
}

// className returns the offset of a class's name, and adds the name if it is new.
func (w *writer) className(name string) (int, error) {
	if at, ok := w.nameAt[name]; ok {
		return at, nil
	}
	signature, known := w.file.classes.signature(name)
	if !known {
		return 0, fmt.Errorf("the signature of class %s in %s is not known; start from a file that has this class", name, w.file.Version)
	}
	w.nameAt[name] = len(w.nameBytes) + nameHeader
	w.nameBytes = w.file.appendClassName(w.nameBytes, name, signature)
	return w.nameAt[name], nil
}

func (f *File) appendClassName(out []byte, name string, signature uint32) []byte {
	header := [nameHeader]byte{4: nameMark}
	f.order.PutUint32(header[:], signature)
	return append(append(append(out, header[:]...), name...), 0)
}

func (w *writer) table(part int) []byte {
	size := 4 * fixupWidth[part]
	table := make([]byte, size*len(w.tables[part]))
	for i, row := range w.tables[part] {
		w.file.put(table[i*size:], row.from)
		w.file.put(table[i*size+4:], row.section)
		w.file.put(table[(i+1)*size-4:], row.to)
	}
	// Havok 5 and 6 leave a row of padding for each null class pointer.
	spare := len(w.file.sections[w.file.data].parts[part]) - object.AlignUp(size*len(w.file.fixups(w.file.data, part)), object.VectorAlign)
	spare = max(spare, 0) / object.VectorAlign * object.VectorAlign
	return append(pad(table, filler), bytes.Repeat([]byte{filler}, spare)...)
}
