// Package packfile reads and writes Havok's container of 2014 and earlier. It knows nothing of shapes.
package packfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Offsets in the file's header.
const (
	fileVersionAt     = 12
	pointerSizeAt     = 16
	littleEndianAt    = 17
	reusePaddingAt    = 18
	emptyBaseAt       = 19
	sectionCountAt    = 20
	rootSectionAt     = 24
	rootOffsetAt      = 28
	rootNameSectionAt = 32
	rootNameOffsetAt  = 36
	versionAt         = 40
	extraAt           = 62
	headerSize        = 64

	versionSize       = 16
	sectionNameSize   = 20
	sectionHeaderSize = 48
	maxSections       = 16
)

// From this file version on, each section's header is larger, and extra bytes can stand before the first.
const (
	paddedFileVersion       = 11
	paddedSectionHeaderSize = 64
)

// filler pads the tables and the names, as zeros pad the data.
const filler = 0xFF

// The parts of a section, in the order in which they are stored.
const (
	contents = iota
	localFixups
	globalFixups
	virtualFixups
	exports
	imports
	partCount
)

// fixupWidth is the number of integers in a row of each table.
var fixupWidth = [...]int{localFixups: 2, globalFixups: 3, virtualFixups: 3}

type section struct {
	name     string
	headerAt int
	parts    [partCount][]byte
}

// File is a packfile.
type File struct {
	Size        int
	FileVersion int
	Version     string
	Rules       layout.Rules
	OwnTypes    bool // the file describes its classes
	Graph       *object.Graph

	order        binary.ByteOrder
	head         []byte // the header and the section table
	sections     []section
	data, names  int // the indices of those two sections
	classes      *classTable
	localsByFrom bool // local fixups are ordered by source, not by target
}

func (f *File) int(b []byte, at int) int { return int(int32(f.order.Uint32(b[at:]))) }

func cString(b []byte) string {
	text, _, _ := bytes.Cut(b, []byte{0})
	return string(text)
}

func (f *File) readHeader(data []byte) error {
	if len(data) < headerSize {
		return errors.New("the packfile's header is cut short")
	}
	f.order = binary.BigEndian
	if data[littleEndianAt] != 0 {
		f.order = binary.LittleEndian
	}
	f.FileVersion = f.int(data, fileVersionAt)
	f.Version = cString(data[versionAt : versionAt+versionSize])
	f.Rules = layout.Rules{PointerSize: int(data[pointerSizeAt]), ReusePadding: data[reusePaddingAt] != 0}
	if f.Rules.PointerSize != 4 && f.Rules.PointerSize != 8 {
		return fmt.Errorf("the header gives pointers %d bytes", f.Rules.PointerSize)
	}
	count := f.int(data, sectionCountAt)
	at := headerSize
	stride := sectionHeaderSize
	if f.FileVersion >= paddedFileVersion {
		at += int(f.order.Uint16(data[extraAt:]))
		stride = paddedSectionHeaderSize
	}
	if count < 1 || count > maxSections || at+count*stride > len(data) {
		return fmt.Errorf("the table of %d sections is cut short or false", count)
	}
	f.Size = at + count*stride
	f.head = data[:f.Size]
	f.sections = make([]section, count)
	claimed := len(f.head)
	for i := range f.sections {
		if err := f.readSection(&f.sections[i], data, at+i*stride); err != nil {
			return err
		}
		for _, part := range f.sections[i].parts {
			claimed += len(part)
		}
	}
	if claimed > f.Size {
		return errors.New("its sections overlap")
	}
	f.data = f.int(data, rootSectionAt)
	f.names = f.int(data, rootNameSectionAt)
	if f.data < 0 || f.data >= count || f.names < 0 || f.names >= count || f.data == f.names {
		return fmt.Errorf("the header puts the root in section %d and its class name in section %d, of %d", f.data, f.names, count)
	}
	return nil
}

func (f *File) readSection(s *section, data []byte, headerAt int) error {
	s.name = cString(data[headerAt : headerAt+sectionNameSize])
	s.headerAt = headerAt
	start := f.int(data, headerAt+sectionNameSize)
	from := start
	for part := range partCount {
		to := start + f.int(data, headerAt+sectionNameSize+4+4*part)
		if from < 0 || to < from || to > len(data) {
			return fmt.Errorf("section %q should reach offset %d, but the packfile has %d bytes", s.name, max(from, to), len(data))
		}
		s.parts[part] = data[from:to:to]
		from = to
		if part < len(fixupWidth) && part != contents && len(s.parts[part])/(4*fixupWidth[part]) > limit.Links/2 {
			return fmt.Errorf("section %q has more than %d fixups in one table, which is the limit", s.name, limit.Links/2)
		}
	}
	if from > start && start < len(f.head) {
		return fmt.Errorf("section %q starts inside the header", s.name)
	}
	f.Size = max(f.Size, from)
	return nil
}

// fixup is a row of any of the three tables. In a virtual fixup, section and to locate the object's class name.
type fixup struct{ from, section, to int }

// fixups returns one table of a section, without its padding.
func (f *File) fixups(index, part int) []fixup {
	table := f.sections[index].parts[part]
	size := 4 * fixupWidth[part]
	rows := make([]fixup, 0, len(table)/size)
	for ; len(table) >= size; table = table[size:] {
		row := fixup{from: f.int(table, 0), section: index, to: f.int(table, size-4)}
		if part != localFixups {
			row.section = f.int(table, 4)
		}
		if row.from != -1 {
			rows = append(rows, row)
		}
	}
	return rows
}
