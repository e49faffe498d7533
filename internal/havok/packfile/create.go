package packfile

import (
	"bytes"
	"encoding/binary"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Class is a class's name and its signature.
type Class struct {
	Name      string
	Signature uint32
}

// Create returns a packfile of Havok 2011 to 2013's kind around a graph of new objects, with the given class names.
func Create(version string, rules layout.Rules, classes []Class, graph *object.Graph) *File {
	const fileVersion = 9
	sectionNames := []string{"__classnames__", "__types__", "__data__"}
	f := &File{
		FileVersion: fileVersion,
		Version:     version,
		Rules:       rules,
		Graph:       graph,
		order:       binary.LittleEndian,
		data:        len(sectionNames) - 1,
		classes:     &classTable{version: version, builtIn: layout.Shared(version, rules)},
	}
	if graph.BigEndian {
		f.order = binary.BigEndian
	}
	f.head = f.newHeader(len(sectionNames))
	for _, name := range sectionNames {
		f.sections = append(f.sections, section{name: name, headerAt: len(f.head)})
		header := [sectionHeaderSize]byte{sectionNameSize - 1: filler}
		copy(header[:], name)
		f.head = append(f.head, header[:]...)
	}
	var names []byte
	for _, c := range classes {
		names = f.appendClassName(names, c.Name, c.Signature)
	}
	f.sections[f.names].parts[contents] = pad(names, filler)
	f.readClassNames()
	return f
}

func (f *File) newHeader(sections int) []byte {
	const magic = "\x57\xE0\xE0\x57\x10\xC0\xC0\x10"
	head := make([]byte, headerSize)
	copy(head, magic)
	f.put(head[fileVersionAt:], f.FileVersion)
	head[pointerSizeAt] = byte(f.Rules.PointerSize)
	if !f.Graph.BigEndian {
		head[littleEndianAt] = 1
	}
	if f.Rules.ReusePadding {
		head[reusePaddingAt] = 1
	}
	head[emptyBaseAt] = 1
	f.put(head[sectionCountAt:], sections)
	f.put(head[rootSectionAt:], f.data)
	copy(head[versionAt:], bytes.Repeat([]byte{filler}, versionSize))
	copy(head[versionAt:], f.Version+"\x00")
	f.put(head[headerSize-4:], -1) // padding
	return head
}
