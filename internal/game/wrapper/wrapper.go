// Package wrapper finds the Havok container inside a game's file, and keeps what stands around it.
package wrapper

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
)

// OwnTypes is the compendium id of a file that needs none.
const OwnTypes = 0xFFFF

// The games, as reports name them.
const (
	WatchDogs  = "Watch Dogs"
	WatchDogs2 = "Watch Dogs 2"
	Legion     = "Watch Dogs: Legion"
)

// The header of an .hkx begins with the game's version and a hash.
const (
	sizeAt       = 8
	kindAt       = 12
	compendiumAt = 14
	headerSize   = 16
)

const physMagic = "SYHP"

var (
	games = map[uint32]string{0x67: WatchDogs, 0x89: WatchDogs2, 0x9C: Legion}
	kinds = map[uint16]string{0: "vehicle", 1: "rigid", 2: "static", 3: "breakable", 4: "ragdoll", 5: "kinematic", 6: "facade", 9: "extra shapes"}
)

// Wrapper is what stands around a container.
type Wrapper struct {
	Before, After []byte
	size          int // of the container
}

// Around returns the wrapper of the container data[start:start+size].
func Around(data []byte, start, size int) Wrapper {
	return Wrapper{Before: data[:start:start], After: data[start+size:], size: size}
}

// header returns the header of an .hkx, which stray bytes may precede, or nil.
func (w Wrapper) header() []byte {
	stray := len(w.Before) - headerSize
	if stray < 0 || stray >= headerSize || GameOf(w.Before[stray:]) == "" {
		return nil
	}
	return w.Before[stray:]
}

// Name says which wrapper this is: hkx, phys, none, or unknown, as for a batch.
func (w Wrapper) Name() string {
	switch {
	case w.header() != nil:
		return "hkx"
	case bytes.Contains(w.Before[:min(len(w.Before), 2*len(physMagic))], []byte(physMagic)):
		return "phys"
	case len(w.Before) == 0:
		return "none"
	}
	return "unknown"
}

// Game returns the game that the header names, or "".
func (w Wrapper) Game() string { return GameOf(w.header()) }

// Kind returns the kind of resource that the header names, such as vehicle, or "".
func (w Wrapper) Kind() string {
	header := w.header()
	if header == nil {
		return ""
	}
	return kindName(binary.LittleEndian.Uint16(header[kindAt:]))
}

// Kinds returns the names of the kinds of resource that the games are known to take.
func Kinds() []string {
	const highest = 9
	var names []string
	for number := range uint16(highest + 1) {
		names = append(names, kindName(number))
	}
	return names
}

func kindName(number uint16) string {
	if name, ok := kinds[number]; ok {
		return name
	}
	return fmt.Sprintf("kind %d", number)
}

// CompendiumID returns the id of the compendium that the header names, or OwnTypes.
func (w Wrapper) CompendiumID() int {
	header := w.header()
	if header == nil {
		return OwnTypes
	}
	return int(binary.LittleEndian.Uint16(header[compendiumAt:]))
}

// StatedSize returns the size that the header of an .hkx gives, and false for any other wrapper.
func (w Wrapper) StatedSize() (uint32, bool) {
	header := w.header()
	if header == nil {
		return 0, false
	}
	return binary.LittleEndian.Uint32(header[sizeAt:]), true
}

// isSize reports whether a number is the size of the container, or of the file with or without what an unpacker added.
func (w Wrapper) isSize(n uint32) bool {
	withoutStray := len(w.Before) - len(w.Before)%4
	before := []int{0, len(w.Before), withoutStray}
	around := int(n) - w.size
	return slices.Contains(before, around) || slices.Contains(before, around-len(w.After))
}

// SizeFault describes a header whose size matches neither the container nor the file. It is "" when all is well.
func (w Wrapper) SizeFault() string {
	stated, known := w.StatedSize()
	if !known || w.isSize(stated) {
		return ""
	}
	return fmt.Sprintf("the header gives a size of %d bytes, but the container has %d", stated, w.size)
}

// Wrap returns a whole file around a new container, with the sizes in the header updated.
func (w Wrapper) Wrap(container []byte) []byte {
	file := slices.Concat(w.Before, container, w.After)
	growth := uint32(len(container) - w.size)
	if stated, known := w.StatedSize(); known {
		size := uint32(len(container))
		if w.isSize(stated) {
			size = stated + growth
		}
		binary.LittleEndian.PutUint32(file[len(w.Before)-headerSize+sizeAt:], size)
		return file
	}
	// Counting back from the container keeps to the header's own words when stray bytes precede it.
	for at := len(w.Before) - 4; at >= 0; at -= 4 {
		word := binary.LittleEndian.Uint32(file[at:])
		if w.isSize(word) {
			binary.LittleEndian.PutUint32(file[at:], word+growth)
		}
	}
	return file
}
