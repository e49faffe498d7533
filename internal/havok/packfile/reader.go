package packfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Read reads the packfile at the start of data. The result shares data's memory.
//
// The fixups alone cut the data into items and link them, so objects of unknown classes are kept whole.
// Layouts then give types and lengths to the arrays of the classes that we know.
func Read(data []byte) (*File, error) {
	f := &File{}
	if err := f.readHeader(data); err != nil {
		return nil, err
	}
	f.classes = &classTable{version: f.Version, builtIn: layout.Shared(f.Version, f.Rules)}
	f.readClassNames()
	var err error
	f.classes.own, err = f.readOwnTypes()
	if err != nil {
		return nil, err
	}
	f.OwnTypes = f.classes.own != nil
	f.Graph = &object.Graph{BigEndian: data[littleEndianAt] == 0, Class: f.classes.usable}

	r := reader{file: f, bytes: f.sections[f.data].parts[contents], locals: f.fixups(f.data, localFixups), char: f.classes.builtIn.Basic("char")}
	f.localsByFrom = !slices.IsSortedFunc(r.locals, func(a, b fixup) int { return a.to - b.to })
	if err := r.cut(); err != nil {
		return nil, err
	}
	if err := r.link(); err != nil {
		return nil, err
	}
	if err := r.describe(); err != nil {
		return nil, err
	}
	tight := tightStrings(f.Graph.Items)
	f.Graph.NotePadding(r.bytes, tight.alignment)
	r.checkAlignment()
	f.Graph.Items = append(f.Graph.Items, r.outside...)
	if err := f.Graph.Seal(); err != nil {
		return nil, err
	}
	f.Graph.Items = f.Graph.Items[:len(f.Graph.Items)-len(r.outside)]
	return f, nil
}

type reader struct {
	file    *File
	bytes   []byte
	locals  []fixup
	char    *object.Type
	starts  []int          // of Graph.Items
	outside []*object.Item // targets in other sections
}

// cut divides the data at every object and at every array or string.
func (r *reader) cut() error {
	objects := r.file.fixups(r.file.data, virtualFixups)
	classes := make([]*object.Type, len(objects))
	r.starts = make([]int, 1, len(objects)+len(r.locals)+1)
	for i, row := range objects {
		if row.section != r.file.names || row.from < 0 || row.from > len(r.bytes) {
			return fmt.Errorf("an object at offset %#x, or its class name, lies outside its section", row.from)
		}
		class, err := r.file.classes.at(row.to)
		if err != nil {
			return err
		}
		classes[i] = class
		r.starts = append(r.starts, row.from)
		if err := r.cutRelativeArrays(row.from, class); err != nil {
			return err
		}
	}
	for _, row := range r.locals {
		if row.to < 0 || row.to > len(r.bytes) {
			return fmt.Errorf("a fixup points to offset %#x, outside the %d bytes of data", row.to, len(r.bytes))
		}
		r.starts = append(r.starts, row.to)
	}
	if len(r.starts) > limit.Items {
		return fmt.Errorf("it has more than %d objects and arrays, which is the limit", limit.Items)
	}
	slices.Sort(r.starts)
	r.starts = slices.Compact(r.starts)
	r.makeItems()
	for i, row := range slices.Backward(objects) { // of two at one place, the first wins
		it := r.itemAt(row.from)
		it.Role = object.Object
		it.Type = classes[i]
	}
	root := r.itemAt(r.file.int(r.file.head, rootOffsetAt))
	r.file.Graph.Root = root
	if root.Role != object.Object || root.Origin.Offset != r.file.int(r.file.head, rootOffsetAt) {
		return errors.New("no object starts where the header puts the root")
	}
	return nil
}

// cutRelativeArrays adds the starts of an object's hkRelArrays, which have no fixups.
func (r *reader) cutRelativeArrays(at int, class *object.Type) error {
	slots, err := class.Slots()
	for _, slot := range slots {
		field := at + int(slot.Offset)
		if slot.Type.Relative && !slot.Unsaved && field+4 <= len(r.bytes) && r.file.order.Uint16(r.bytes[field:]) != 0 {
			to := field + int(r.file.order.Uint16(r.bytes[field+2:]))
			if to < at+class.Size || to > len(r.bytes) || len(r.starts) > limit.Items {
				return fmt.Errorf("an array of the %s at offset %#x lies inside it, or outside the data", class.Name, at)
			}
			r.starts = append(r.starts, to)
		}
	}
	return err
}

func (r *reader) makeItems() {
	items := make([]object.Item, len(r.starts))
	r.file.Graph.Items = make([]*object.Item, len(r.starts))
	for i, at := range r.starts {
		it := &items[i]
		end := len(r.bytes)
		if i+1 < len(r.starts) {
			end = r.starts[i+1]
		}
		it.Role = object.Elements
		it.BigEndian = r.file.Graph.BigEndian
		it.Type = object.Unknown
		it.Count = 1
		it.Data = r.bytes[at:end:end]
		it.Origin.Number = i + 1
		it.Origin.Offset = at
		r.file.Graph.Items[i] = it
	}
}

// itemAt returns the item that holds an offset.
func (r *reader) itemAt(offset int) *object.Item {
	i, exact := slices.BinarySearch(r.starts, offset)
	if !exact {
		i = max(i-1, 0)
	}
	return r.file.Graph.Items[i]
}

// link turns the local and global fixups into links.
func (r *reader) link() error {
	rows := append(r.file.fixups(r.file.data, globalFixups), r.locals...)
	slices.SortFunc(rows, func(a, b fixup) int { return a.from - b.from })
	links := make([]object.Link, 0, len(rows))
	end := 0
	source := 0
	for _, row := range rows {
		for source+1 < len(r.starts) && r.starts[source+1] <= row.from {
			source++
		}
		from := r.file.Graph.Items[source]
		link := object.Link{At: row.from - from.Origin.Offset}
		if row.from < end || row.from%4 != 0 || link.At+r.file.Rules.PointerSize > len(from.Data) {
			return fmt.Errorf("the fixup at offset %#x overlaps another, or lies where no pointer can", row.from)
		}
		end = row.from + r.file.Rules.PointerSize
		if row.section < 0 || row.section >= len(r.file.sections) || row.to < 0 || row.to > len(r.file.sections[row.section].parts[contents]) {
			return fmt.Errorf("the fixup at offset %#x points outside the file", row.from)
		}
		if row.section == r.file.data {
			link.To = r.itemAt(row.to)
			link.Within = row.to - link.To.Origin.Offset
		} else {
			origin := object.Origin{Number: len(r.starts) + len(r.outside) + 1, Offset: row.to, Section: row.section + 1}
			link.To = &object.Item{Type: object.Unknown, Origin: origin}
			r.outside = append(r.outside, link.To)
		}
		links = append(links, link)
		from.Links = links[len(links)-len(from.Links)-1 : len(links) : len(links)]
	}
	return nil
}

func (r *reader) checkAlignment() {
	for _, it := range r.file.Graph.Items {
		need := min(it.Type.Align, object.VectorAlign)
		if it.Role == object.Elements && r.file.OwnTypes && it.Type.Kind == object.Record {
			continue // a file's own descriptions don't state alignment
		}
		if it.Origin.Align < need {
			r.file.Graph.Report("alignment", "the %s at offset %#x is not aligned to %d", it.Type.Name, it.Origin.Offset, need)
			it.Origin.Align = 0
		}
	}
}
