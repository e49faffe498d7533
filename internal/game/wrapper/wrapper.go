// Package wrapper finds the Havok container inside a game's file, and keeps what stands around it.
package wrapper

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// Container is a kind of Havok container.
type Container string

// The kinds of container.
const (
	Tagfile    Container = "tagfile"
	Packfile   Container = "packfile"
	Compendium Container = "compendium"
)

// Reach is how far into a file its container's magic can lie.
const Reach = 512

// OwnTypes is the compendium id of a file that needs none.
const OwnTypes = 0xFFFF

// The games, as reports name them.
const (
	WatchDogs  = "Watch Dogs"
	WatchDogs2 = "Watch Dogs 2"
	Legion     = "Watch Dogs: Legion"
)

const headerSize = 16

var (
	games = map[uint32]string{0x67: WatchDogs, 0x89: WatchDogs2, 0x9C: Legion}
	kinds = map[uint16]string{0: "vehicle", 1: "rigid", 2: "static", 3: "breakable", 4: "ragdoll", 5: "kinematic", 6: "facade", 9: "extra shapes"}

	chunkMagics   = map[string]Container{"TAG0": Tagfile, "TCM0": Compendium}
	packfileMagic = []byte{0x57, 0xE0, 0xE0, 0x57, 0x10, 0xC0, 0xC0, 0x10}
)

// Locate returns the kind and offset of the container in a file's first bytes, or "" when there is none.
func Locate(head []byte) (Container, int) {
	head = head[:min(len(head), Reach)]
	found, start := Container(""), len(head)
	if at := bytes.Index(head, packfileMagic); at >= 0 {
		found, start = Packfile, at
	}
	for magic, kind := range chunkMagics {

		for from := 4; from < len(head); {
			at := bytes.Index(head[from:], []byte(magic))
			if at < 0 {
				break
			}
			if chunk := from + at - 4; isChunk(head[chunk:]) && chunk < start {
				found, start = kind, chunk
			}
			from += at + 1
		}
	}
	return found, start
}

// isChunk tells a chunk from text that mentions its name: a size comes first, and then a child with a small size.
func isChunk(b []byte) bool {
	return b[0] < 0x20 && (len(b) < 10 || b[8]&^0x40 < 0x20 && bytes.IndexByte(b[:min(len(b), 12)], 0) >= 0)
}

// ErrNoContainer is what every error of Explain wraps.
var ErrNoContainer = errors.New("no Havok data")

// Explain says why a file in which Locate found nothing can't be opened.
func Explain(data []byte) error {
	head := data[:min(len(data), 4096)]
	var cause string
	switch {
	case len(data) == 0:
		cause = "the file is empty; unpack it again"
	case bytes.Contains(head, []byte("<hkpackfile")) || bytes.Contains(head, []byte("<hktagfile")):
		cause = "this is Havok XML; use the binary file that the game ships"
	case bytes.Contains(head, []byte{0x1E, 0x0D, 0xB0, 0xCA}):
		cause = "this is a tagfile from before Havok 2015, which none of the three games uses; use a file from one of them"
	case len(data) >= 4 && games[binary.LittleEndian.Uint32(data)] != "":
		cause = "the game's header is there, but what follows is cut short or compressed; unpack it again with an unpacker made for this game"
	case looksCompressed(head):
		cause = "the file looks compressed; unpack it again with an unpacker made for this game"
	default:
		cause = "it is another kind of file, or a batch without collision; give an .hkx, .phys or _phys.cbatch file that holds some"
	}
	return fmt.Errorf("%w: %s", ErrNoContainer, cause)
}

// looksCompressed reports whether the bytes are nearly as varied as random ones.
func looksCompressed(head []byte) bool {
	var seen [256]bool
	distinct := 0
	for _, b := range head {
		if !seen[b] {
			seen[b] = true
			distinct++
		}
	}
	return distinct > min(200, len(head)/2) && len(head) >= 64 && bytes.Count(head, []byte{0}) < len(head)/8
}

// Wrapper is what stands around a container.
type Wrapper struct {
	Before, After []byte
	size          int // of the container
}

// Around returns the wrapper of the container data[start:start+size].
func Around(data []byte, start, size int) Wrapper {
	return Wrapper{data[:start:start], data[start+size:], size}
}

// header returns the offset of the game's 16-byte header, which stray bytes may precede, or -1.
func (w Wrapper) header() int {
	at := len(w.Before) - headerSize
	if at < 0 || at >= headerSize || games[binary.LittleEndian.Uint32(w.Before[at:])] == "" {
		return -1
	}
	return at
}

// Name says which wrapper this is: hkx, phys, none, or unknown, as for a batch.
func (w Wrapper) Name() string {
	switch {
	case w.header() >= 0:
		return "hkx"
	case bytes.Contains(w.Before[:min(len(w.Before), 8)], []byte("SYHP")):
		return "phys"
	case len(w.Before) == 0:
		return "none"
	}
	return "unknown"
}

// Game returns the game that the header names, or "".
func (w Wrapper) Game() string {
	if at := w.header(); at >= 0 {
		return games[binary.LittleEndian.Uint32(w.Before[at:])]
	}
	return ""
}

// Kind returns the kind of resource that the header names, such as vehicle, or "".
func (w Wrapper) Kind() string {
	at := w.header()
	if at < 0 {
		return ""
	}
	number := binary.LittleEndian.Uint16(w.Before[at+12:])
	if name, ok := kinds[number]; ok {
		return name
	}
	return fmt.Sprintf("kind %d", number)
}

// CompendiumID returns the id of the compendium that the header names, or OwnTypes.
func (w Wrapper) CompendiumID() int {
	if at := w.header(); at >= 0 {
		return int(binary.LittleEndian.Uint16(w.Before[at+14:]))
	}
	return OwnTypes
}

// isSize reports whether a number is the size of the container, or of the file with or without what an unpacker added.
func (w Wrapper) isSize(n uint32) bool {
	before := []int{0, len(w.Before), len(w.Before) &^ 3}
	return slices.Contains(before, int(n)-w.size) || slices.Contains(before, int(n)-w.size-len(w.After))
}

// SizeFault describes a header whose size matches neither the container nor the file. It is "" when all is well.
func (w Wrapper) SizeFault() string {
	if at := w.header(); at >= 0 {
		if stated := binary.LittleEndian.Uint32(w.Before[at+8:]); !w.isSize(stated) {
			return fmt.Sprintf("the header gives a size of %d bytes, but the container has %d", stated, w.size)
		}
	}
	return ""
}

// Wrap returns a whole file around a new container, with the sizes in the header updated.
func (w Wrapper) Wrap(container []byte) []byte {
	file := slices.Concat(w.Before, container, w.After)
	update := func(at int) bool {
		stated := binary.LittleEndian.Uint32(file[at:])
		if w.isSize(stated) {
			binary.LittleEndian.PutUint32(file[at:], uint32(int(stated)+len(container)-w.size))
		}
		return w.isSize(stated)
	}
	if at := w.header(); at >= 0 {
		if !update(at + 8) {
			binary.LittleEndian.PutUint32(file[at+8:], uint32(len(container)))
		}
		return file
	}
	// Counting back from the container keeps to the header's own words when stray bytes precede it.
	for at := len(w.Before) - 4; at >= 0; at -= 4 {
		update(at)
	}
	return file
}
