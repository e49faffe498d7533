package packfile

import (
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// ClassForXML returns a class as Havok's XML spells it: the file's own description, or else the built-in one, or nil.
func (f *File) ClassForXML(name string) *object.Type {
	if own := f.classes.own[name]; own != nil {
		return own
	}
	return layout.ForXML(f.Version, f.Rules).Match(name, f.Signature(name))
}

// Enums returns the enums of the file's classes: its own where it describes them, else the built-in ones.
func (f *File) Enums() (layout.Enums, error) { return object.TryFor(f.enums) }

func (f *File) enums() layout.Enums {
	enums := layout.EnumsOf(f.Version)
	r := f.newTypeReader()
	if r == nil {
		return enums
	}
	r.read(f.fixups(r.section, virtualFixups))
	p := f.Rules.PointerSize
	e := enumReader{types: r, known: map[int][]layout.EnumItem{}, itemsLeft: len(r.bytes) / (2 * p)}
	for at, class := range r.classes {
		for i, field := range class.Fields {
			enums[class.Name+"."+field.Name] = e.ofMember(r.memberAt(at, i))
		}
	}
	return enums
}

// enumReader reads the hkClassEnum objects of a __types__ section.
type enumReader struct {
	types     *typeReader
	known     map[int][]layout.EnumItem // by offset
	itemsLeft int                       // how many more fit in the section, which stops enums from sharing one huge list
}

// ofMember returns the enum of the hkClassMember at an offset, or nil.
func (e *enumReader) ofMember(at int) *layout.Enum {
	p := e.types.file.Rules.PointerSize
	kind := e.types.slice(at+3*p, 1)[0]
	enum := e.types.pointer(at + 2*p)
	if enum < 0 || kind != memberEnum && kind != memberFlags {
		return nil
	}
	if e.known[enum] == nil {
		e.known[enum] = e.items(enum)
	}
	return &layout.Enum{Flags: kind == memberFlags, Items: e.known[enum]}
}

// items reads an enum, which is a name, a pointer to its items and their count. An item is a value and a name.
func (e *enumReader) items(at int) []layout.EnumItem {
	r := e.types
	p := r.file.Rules.PointerSize
	items := make([]layout.EnumItem, r.count(at+2*p, e.itemsLeft+1))
	e.itemsLeft -= len(items)
	for i := range items {
		item := r.pointer(at+p) + i*2*p
		items[i] = layout.EnumItem{Name: r.name(item + p), Value: r.file.int(r.slice(item, 4), 0)}
	}
	return items
}
