package tagfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Signature names a set of class descriptions. A file that has none of its own holds the signature of its compendium.
type Signature [8]byte

// File is a tagfile. Parse reads its tables, and Link turns them into a graph.
type File struct {
	Chunks    Chunk
	Size      int
	Version   string
	Types     Types // nil until Link in a file that needs a compendium
	Signature Signature
	Data      []byte
	Entries   []Entry // by item number
	Patches   []Patch
	Graph     *object.Graph

	packing  packing
	borrowed *borrowed // nil until Borrow adds to its own class descriptions
}

// Entry is one row of the item table.
type Entry struct {
	Type, Offset, Count int
	Flags               uint8
}

// IsObject reports whether the item is one object, and not an array or a string.
func (e Entry) IsObject() bool { return e.Flags&flagObject != 0 }

// Patch says that the slot at an offset in Data, of a numbered type, holds an item number.
type Patch struct{ Type, Offset int }

const (
	flagObject = 0x10
	flagArray  = 0x20
	entrySize  = 12
	flagsShift = 24 // an entry's first word has its flags above its type
	rootItem   = 1  // item 0 is null
)

// Parse reads the tagfile at the start of data. The result shares data's memory.
func Parse(data []byte) (*File, error) {
	root, size, err := readChunk(data, 0, 0)
	if err != nil {
		return nil, err
	}
	f := &File{Chunks: root, Size: size, Version: string(root.Child("SDKV").payload()), Data: root.Child("DATA").payload()}
	if types := root.Child("TYPE"); types != nil {
		f.Types, err = readTypes(types)
		if err != nil {
			return nil, err
		}
	} else if copy(f.Signature[:], root.Child("TCRF").payload()) < len(f.Signature) {
		return nil, errors.New("it neither describes its classes nor names a compendium")
	}
	if err := f.readEntries(root.Child("INDX").Child("ITEM").payload()); err != nil {
		return nil, err
	}
	return f, f.readPatches(root.Child("INDX").Child("PTCH").payload())
}

// NeedsCompendium reports whether the file leaves its class descriptions to another.
func (f *File) NeedsCompendium() bool { return f.Chunks.Child("TYPE") == nil }

// inPlace reports whether the engine uses the file's bytes where they lie, which makes alignment and patches matter.
func (f *File) inPlace() bool { return f.Chunks.Child("INDX").Child("PTCH") != nil }

func (f *File) readEntries(table []byte) error {
	count := len(table) / entrySize
	if count <= rootItem {
		return errors.New("it has no objects")
	}
	if count > limit.Items {
		return fmt.Errorf("it has %d objects and arrays, and the limit is %d", count, limit.Items)
	}
	f.Entries = make([]Entry, count)
	for i := 1; i < len(f.Entries); i++ {
		row := table[i*entrySize:]
		word := binary.LittleEndian.Uint32(row)
		e := Entry{
			Type:   int(word & (1<<flagsShift - 1)),
			Flags:  uint8(word >> flagsShift),
			Offset: int(binary.LittleEndian.Uint32(row[4:])),
			Count:  int(binary.LittleEndian.Uint32(row[8:])),
		}
		if e.Offset > len(f.Data) || e.Count > len(f.Data)-e.Offset {
			return fmt.Errorf("item %d, with %d elements at offset %d, lies outside the %d bytes of data", i, e.Count, e.Offset, len(f.Data))
		}
		f.Entries[i] = e
	}
	return nil
}

func (f *File) readPatches(table []byte) error {
	if len(table)/4 > limit.Links {
		return fmt.Errorf("it has more than %d links, which is the limit", limit.Links)
	}
	f.Patches = make([]Patch, 0, len(table)/4)
	for len(table) >= 8 {
		slot := int(binary.LittleEndian.Uint32(table))
		count := int(binary.LittleEndian.Uint32(table[4:]))
		table = table[8:]
		if count > len(table)/4 {
			return fmt.Errorf("the patch table lists %d slots of type %d, but ends before them", count, slot)
		}
		for i := range count {
			f.Patches = append(f.Patches, Patch{Type: slot, Offset: int(binary.LittleEndian.Uint32(table[4*i:]))})
		}
		table = table[4*count:]
	}
	return nil
}

// Compendium is a file of class descriptions that other files share.
type Compendium struct {
	Signatures  []Signature
	Types       Types
	Description *Chunk // as it was read
}

// ParseCompendium reads the compendium at the start of data.
func ParseCompendium(data []byte) (*Compendium, error) {
	root, _, err := readChunk(data, 0, 0)
	if err != nil {
		return nil, err
	}
	c := &Compendium{Description: root.Child("TYPE")}
	for ids := bytes.NewBuffer(root.Child("TCID").payload()); ids.Len() >= len(Signature{}); {
		c.Signatures = append(c.Signatures, Signature(ids.Next(len(Signature{}))))
	}
	c.Types, err = readTypes(c.Description)
	return c, err
}
