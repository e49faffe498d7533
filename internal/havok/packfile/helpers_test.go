package packfile_test

import (
	"encoding/binary"
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// Offsets in a generated file, whose sections are the class names, the types and the data.
const (
	typesHeader = 64 + 48 + 20
	dataHeader  = typesHeader + 48
)

// The tables of a section.
const (
	locals = 1 + iota
	globals
	virtuals
)

func word(data []byte, at int) int { return int(int32(binary.LittleEndian.Uint32(data[at:]))) }

func setWord(data []byte, at, n int) { binary.LittleEndian.PutUint32(data[at:], uint32(n)) }

func words(numbers ...int) []byte {
	data := make([]byte, 4*len(numbers))
	for i, n := range numbers {
		setWord(data, 4*i, n)
	}
	return data
}

// table returns where one of the data section's tables starts.
func table(data []byte, which int) int {
	return word(data, dataHeader) + word(data, dataHeader+4*which)
}

// facade returns a small packfile: a root with an array of three numbers, which points to one other object.
func facade(pointerSize int) []byte {
	b := fixture.NewFor(fixture.WatchDogs, layout.Rules{PointerSize: pointerSize}, false)
	root := b.Object("nomadFacadePhysResourceData", map[string]int{"navmeshIndex": 7})
	for i := range 3 {
		root.Get("cornerVertices").Append().SetInt(10 + i)
	}
	root.Get("shape").Link(b.Object("hkpSphereShape", nil).Item)
	return b.Container(root)
}

// member is an hkClassMember.
type member struct {
	name                  string
	kind, subtype, offset int
}

// class is an hkClass. Its parent is an index into the list of classes, or -1.
type class struct {
	name         string
	parent, size int
	members      []member
}

// facadeClasses describes the root of facade.
func facadeClasses(p int) []class {
	const pointer, uint16Type, array, record = 20, 6, 22, 25
	return []class{
		{name: "base", parent: -1, size: 3 * p, members: []member{{name: "shape", kind: pointer, subtype: record, offset: 2 * p}}},
		{name: "nomadFacadePhysResourceData", parent: 0, size: 5*p + 8, members: []member{{name: "navmeshIndex", kind: uint16Type, subtype: 0, offset: 3 * p}, {name: "cornerVertices", kind: array, subtype: uint16Type, offset: 4 * p}}},
	}
}

// withTypes fills the __types__ section of a generated file.
func withTypes(file []byte, classes []class) []byte {
	const classSize, metaName = 80, "\x00\x00\x00\x00\x09hkClass\x00\xFF\xFF\xFF"
	p := int(file[16])
	contents := make([]byte, classSize*len(classes))
	var local, virtual []byte
	link := func(from int, data []byte) int {
		to := len(contents)
		contents = append(append(contents, data...), make([]byte, 16-len(data)%16)...)
		local = append(local, words(from, to)...)
		return to
	}
	namesStart := word(file, typesHeader-48)
	namesEnd := word(file, typesHeader)
	for file[namesEnd-1] == 0xFF {
		namesEnd--
	}
	for i, c := range classes {
		at := i * classSize
		virtual = append(virtual, words(at, 0, namesEnd-namesStart+5)...)
		link(at, []byte(c.name))
		if c.parent >= 0 {
			local = append(local, words(at+p, c.parent*classSize)...)
		}
		setWord(contents, at+2*p, c.size)
		setWord(contents, at+5*p+8, len(c.members))
		list := link(at+4*p+8, make([]byte, len(c.members)*(4*p+8)))
		for k, m := range c.members {
			link(list+k*(4*p+8), []byte(m.name))
			copy(contents[list+k*(4*p+8)+3*p:], words(m.kind|m.subtype<<8, m.offset<<16))
		}
	}
	names := slices.Concat(file[namesStart:namesEnd], []byte(metaName))
	out := slices.Concat(file[:namesStart], names, contents, local, virtual, file[word(file, dataHeader):])
	n := len(names)
	tables := len(contents) + len(local)
	end := tables + len(virtual)
	copy(out[typesHeader-48:], words(namesStart, n, n, n, n, n, n))
	copy(out[typesHeader:], words(namesStart+n, len(contents), tables, tables, end, end, end))
	setWord(out, dataHeader, namesStart+n+end)
	return out
}
