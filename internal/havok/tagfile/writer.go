package tagfile

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// MissingTypeError says that the graph uses a type for which the file has no number.
type MissingTypeError struct{ Type string }

func (e *MissingTypeError) Error() string {
	return "the edit needs the class " + e.Type + ", which the file doesn't describe"
}

func (e *MissingTypeError) Unwrap() error { return object.ErrNoClass }

// packing says how closely a file lays its items. Havok's own tools align arrays to 16 and strings to 2.
type packing struct{ tightArrays, tightStrings bool }

const stringAlign = 2

// A false alignment must not blow a file up. This one is two cache lines.
const maxAlign = 128

func packingOf(items []*object.Item) (p packing) {
	for _, it := range items {
		if it.Role == object.Elements && it.Type.Size > 0 && it.Origin.Offset%object.VectorAlign != 0 {
			p.tightArrays = true
		}
		if it.Role == object.Text && it.Origin.Offset%stringAlign != 0 {
			p.tightStrings = true
		}
	}
	return p
}

func (p packing) alignment(it *object.Item) int {
	switch {
	case it.Role == object.Text && p.tightStrings:
		return 1
	case it.Role == object.Text:
		return stringAlign
	case it.Type.Align > 0 && (it.Role == object.Object || p.tightArrays):
		return min(it.Type.Align, maxAlign)
	}
	return object.VectorAlign
}

// Bytes serialises the graph. Every chunk but the data and its two tables is written as it was read.
func (f *File) Bytes() ([]byte, error) {
	items := f.Graph.Arrange(true)
	data, offsets := object.Lay(items, func(it *object.Item) int { return cmp.Or(it.Origin.Align, f.packing.alignment(it)) })
	end := object.VectorAlign
	if len(f.Data)%end != 0 {
		end = 4
	}
	data = append(data, make([]byte, object.AlignUp(len(data), end)-len(data))...)

	numbered := slices.Clone(items)
	slices.SortStableFunc(numbered, func(a, b *object.Item) int {
		// Less one, the 0 of a new item is the largest unsigned number.
		return cmp.Compare(uint(a.Origin.Number-1), uint(b.Origin.Number-1))
	})
	table, err := f.itemTable(numbered, offsets)
	if err != nil {
		return nil, err
	}
	patches, err := fillSlots(data, numbered, offsets)
	if err != nil {
		return nil, err
	}

	root := f.Chunks
	root.Children = slices.Clone(root.Children)
	if f.borrowed.usedBy(items) {
		*root.Child("TYPE") = f.borrowed.chunk
	}
	index := root.Child("INDX")
	index.Children = slices.Clone(index.Children)
	root.Child("DATA").Data = data
	index.Child("ITEM").Data = table
	if f.inPlace() {
		index.Child("PTCH").Data = f.patchTable(patches)
	}
	return root.Append(make([]byte, 0, f.Size+len(data))), nil
}

func (f *File) itemTable(numbered []*object.Item, offsets map[*object.Item]int) ([]byte, error) {
	table := make([]byte, entrySize, entrySize*(len(numbered)+1))
	for _, it := range numbered {
		t := it.Type
		flags := it.Origin.Flags
		if it.Role == object.Text && t.Number == 0 && it.Edited {
			t = cmp.Or(f.Types.Class("char"), t)
		}
		if t.Number == 0 && it.Edited {
			return nil, &MissingTypeError{Type: t.String()}
		}
		if it.Origin.Number == 0 {
			flags = flagArray
			if it.Role == object.Object {
				flags = flagObject
			}
		}
		table = appendWords(table, int(flags)<<flagsShift|t.Number, offsets[it], it.Count)
	}
	return table, nil
}

// fillSlots writes each link's item number, and returns the slots' offsets by slot type.
func fillSlots(data []byte, numbered []*object.Item, offsets map[*object.Item]int) (map[int][]int, error) {
	numbers := make(map[*object.Item]int, len(numbered))
	for i, it := range numbered {
		numbers[it] = i + 1
	}
	patches := map[int][]int{}
	for _, it := range numbered {
		for _, l := range it.Links {
			at := offsets[it] + l.At
			if l.Slot.Number == 0 {
				return nil, &MissingTypeError{Type: l.Slot.String()}
			}
			if it.Edited && !reachable(l, offsets[l.To]-at) {
				return nil, fmt.Errorf("the arrays of a %s are too long for their 16-bit offsets; use fewer vertices", it.Type.Name)
			}
			binary.LittleEndian.PutUint32(data[at:], uint32(numbers[l.To]))
			patches[l.Slot.Number] = append(patches[l.Slot.Number], at)
		}
	}
	return patches, nil
}

// patchTable lists the slot types in ascending order, unless the file had its own.
func (f *File) patchTable(patches map[int][]int) []byte {
	order := slices.Sorted(maps.Keys(patches))
	if !slices.IsSortedFunc(f.Patches, func(a, b Patch) int { return a.Type - b.Type }) {
		rank := map[int]int{}
		for i, p := range f.Patches {
			rank[p.Type] = i - len(f.Patches)
		}
		slices.SortStableFunc(order, func(a, b int) int { return rank[a] - rank[b] })
	}
	var table []byte
	for _, slot := range order {
		slices.Sort(patches[slot])
		table = appendWords(appendWords(table, slot, len(patches[slot])), patches[slot]...)
	}
	return table
}

func appendWords(out []byte, words ...int) []byte {
	for _, w := range words {
		out = binary.LittleEndian.AppendUint32(out, uint32(w))
	}
	return out
}
