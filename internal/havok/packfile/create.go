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

// Create returns a version 9 packfile around a graph of new objects, with the given class names.
func Create(version string, rules layout.Rules, classes []Class, graph *object.Graph) *File {
	f := &File{FileVersion: 9, Version: version, Rules: rules, Graph: graph, order: binary.LittleEndian, data: 2,
		classes: &classTable{version: version, builtIn: layout.Shared(version, rules)}}
	platform := []byte{byte(rules.PointerSize), 1, 0, 1}
	if graph.BigEndian {
		f.order, platform[1] = binary.BigEndian, 0
	}
	if rules.ReusePadding {
		platform[2] = 1
	}
	f.head = make([]byte, headerSize)
	copy(f.head, "\x57\xE0\xE0\x57\x10\xC0\xC0\x10")
	copy(f.head[rulesAt:], platform)
	copy(f.head[versionAt:], append([]byte(version+"\x00"), bytes.Repeat([]byte{0xFF}, 15-len(version))...))
	for at, n := range map[int]int{fileVersionAt: f.FileVersion, sectionCountAt: 3, rootAt: f.data, headerSize - 4: -1} {
		f.put(f.head[at:], n)
	}
	for _, name := range []string{"__classnames__", "__types__", "__data__"} {
		f.sections = append(f.sections, section{name: name, headerAt: len(f.head)})
		header := [48]byte{sectionNameSize - 1: 0xFF}
		copy(header[:], name)
		f.head = append(f.head, header[:]...)
	}
	var names []byte
	for _, c := range classes {
		names = f.appendClassName(names, c.Name, c.Signature)
	}
	f.sections[f.names].parts[contents] = pad(names, 0xFF)
	f.readClassNames()
	return f
}
