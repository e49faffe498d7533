package packfile

import (
	"bytes"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// describe follows the layouts from each known object, and gives its links, arrays and strings their types.
func (r *reader) describe() error {
	queue := make([]*object.Item, 0, len(r.file.Graph.Items))
	for _, it := range r.file.Graph.Items {
		if it.Role != object.Object || it.Type.Size == 0 {
			continue
		}
		if it.Type.Size > len(it.Data) {
			// Our layout can't be this object's. As an unknown class it still passes through whole.
			r.file.Graph.Report("fixups", "the %s at offset %#x has %d bytes, not the %d of its class", it.Type.Name, it.Origin.Offset, len(it.Data), it.Type.Size)
			it.Type = &object.Type{Name: it.Type.Name}
			continue
		}
		queue = append(queue, it)
	}
	for i := 0; i < len(queue); i++ {
		it := queue[i]
		slots, err := it.Slots()
		if err != nil {
			return err
		}
		for base := 0; len(slots) > 0 && base < it.Count*it.Type.Size; base += it.Type.Size {
			for _, slot := range slots {
				if slot.Unsaved {
					continue
				}
				array, err := r.describeSlot(it, base+int(slot.Offset), slot.Type)
				if err != nil {
					return err
				}
				if array != nil {
					queue = append(queue, array)
				}
			}
		}
	}
	return nil
}

// describeSlot returns the slot's array if this is the first time that it got a type.
func (r *reader) describeSlot(it *object.Item, at int, slot *object.Type) (*object.Item, error) {
	count := r.file.storedCount(it.Data[at:], slot)
	if slot.Relative && count > 0 && it.Role == object.Object {
		target := r.itemAt(it.Origin.Offset + at + int(r.file.order.Uint16(it.Data[at+2:])))
		it.SetLink(object.Link{At: at, To: target})
	}
	link := it.LinkAt(at)
	if link == nil {
		if count != 0 && !slot.Relative {
			r.file.Graph.Report("fixups", "an array of %d elements in the %s at offset %#x has no fixup", count, it.Type.Name, it.Origin.Offset)
		}
		return nil, nil
	}
	link.Slot = slot
	target := link.To
	if slot.Kind == object.Pointer && (target.Role != object.Object || link.Within != 0) && slot.Elem != nil && slot.Elem.Is("hkBaseObject") {
		r.file.Graph.Report("fixups", "a pointer in the %s at offset %#x leads to no object", it.Type.Name, it.Origin.Offset)
	}
	if target.Role != object.Elements || target.Type != object.Unknown || link.Within != 0 {
		return nil, nil
	}
	if end := bytes.IndexByte(target.Data, 0); slot.Kind == object.String && end >= 0 && len(target.Links) == 0 {
		target.Role = object.Text
		target.Type = r.char
		target.Count = end + 1
		target.Data = target.Data[: end+1 : end+1]
	}
	if slot.Kind != object.Array || slot.Elem == nil || slot.Elem.Size == 0 {
		return nil, nil
	}
	size := count * slot.Elem.Size
	if count < 0 || size > len(target.Data) {
		err := fmt.Errorf("an array in the %s at offset %#x claims %d elements of %d bytes, but has room for %d bytes",
			it.Type.Name, it.Origin.Offset, count, slot.Elem.Size, len(target.Data))
		if !r.file.classes.builtIn.Optional(it.Type.Name) {
			return nil, err
		}
		// The array stays plain bytes, so only what reads it fails.
		r.file.Graph.Report("fixups", "%v", err)
		return nil, nil
	}
	target.Type = slot.Elem
	target.Count = count
	if n := len(target.Links); n == 0 || target.Links[n-1].At+r.file.Rules.PointerSize <= size {
		target.Data = target.Data[:size:size]
	}
	return target, nil
}

// storedCount returns the length that an array's slot states, or 0 for another kind of slot.
func (f *File) storedCount(stored []byte, slot *object.Type) int {
	switch {
	case slot.Kind != object.Array:
		return 0
	case slot.Relative:
		return int(f.order.Uint16(stored))
	}
	return f.int(stored, f.Rules.PointerSize)
}

// packing holds the strings that Havok doesn't align to 16, with their alignment.
type packing map[*object.Item]int

const tightStringAlign = 2

// tightStrings finds the first string of an array's elements, which follows them with no gap,
// and those in an array of strings, which are aligned to 2.
func tightStrings(items []*object.Item) packing {
	tight := packing{}
	for _, it := range items {
		if it.Role != object.Elements {
			continue
		}
		for i, l := range it.Links {
			if l.To.Role == object.Text && (i == 0 || it.Type.Kind == object.String) {
				tight[l.To] = tightStringAlign
			}
		}
	}
	return tight
}

func (p packing) alignment(it *object.Item) int {
	if it.Role == object.Text && p[it] != 0 {
		return p[it]
	}
	return object.VectorAlign
}
