package wrapper

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/fault"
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

var (
	packfileMagic   = []byte{0x57, 0xE0, 0xE0, 0x57, 0x10, 0xC0, 0xC0, 0x10}
	oldTagfileMagic = []byte{0x1E, 0x0D, 0xB0, 0xCA}
)

// Locate returns the kind and offset of the container in a file's first bytes, or "" when there is none.
func Locate(head []byte) (Container, int) {
	head = head[:min(len(head), Reach)]
	found := Container("")
	start := len(head)
	keepFirst := func(kind Container, at int) {
		if at >= 0 && at < start {
			found = kind
			start = at
		}
	}
	keepFirst(Packfile, bytes.Index(head, packfileMagic))
	keepFirst(Tagfile, firstChunk(head, "TAG0"))
	keepFirst(Compendium, firstChunk(head, "TCM0"))
	return found, start
}

// firstChunk returns the offset of the first chunk of that name, or -1.
func firstChunk(head []byte, name string) int {
	const nameAt = 4 // after the chunk's size
	for start := 0; start+nameAt < len(head); start++ {
		skipped := bytes.Index(head[start+nameAt:], []byte(name))
		if skipped < 0 {
			break
		}
		start += skipped
		if isChunk(head[start:]) {
			return start
		}
	}
	return -1
}

// isChunk tells a chunk from text that mentions its name: a size comes first, and then a child with a small size.
func isChunk(chunk []byte) bool {
	const (
		firstPrintable = 0x20
		leafFlag       = 0x40
		childAt        = 8
	)
	if chunk[0] >= firstPrintable {
		return false
	}
	if len(chunk) < childAt+2 {
		return true
	}
	hasZero := bytes.IndexByte(chunk[:min(len(chunk), childAt+4)], 0) >= 0
	return hasZero && chunk[childAt]&^leafFlag < firstPrintable
}

// ErrNoContainer is what every error of Explain wraps.
var ErrNoContainer = fault.Errorf(fault.ErrNotHavok, "no Havok data")

// Explain says why a file in which Locate found nothing can't be opened.
func Explain(data []byte) error {
	head := data[:min(len(data), 4096)]
	var cause string
	switch {
	case len(data) == 0:
		cause = "the file is empty; unpack it again"
	case bytes.Contains(head, []byte("<hkpackfile")) || bytes.Contains(head, []byte("<hktagfile")):
		cause = "this is Havok XML; use the binary file that the game ships"
	case bytes.Contains(head, oldTagfileMagic):
		cause = "this is a tagfile from before Havok 2015, which none of the three games uses; use a file from one of them"
	case GameOf(data) != "":
		cause = "the game's header is there, but what follows is cut short or compressed; unpack it again with an unpacker made for this game"
	case looksCompressed(head):
		cause = "the file looks compressed; unpack it again with an unpacker made for this game"
	default:
		cause = "it is another kind of file, or a batch without collision; give an .hkx, .phys or _phys.cbatch file that holds some"
	}
	return fmt.Errorf("%w: %s", ErrNoContainer, cause)
}

// GameOf returns the game whose header a file begins with, or "".
func GameOf(head []byte) string {
	if len(head) < 4 {
		return ""
	}
	return games[binary.LittleEndian.Uint32(head)]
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
	varied := distinct > min(200, len(head)/2)
	fewZeros := bytes.Count(head, []byte{0}) < len(head)/8
	return len(head) >= 64 && varied && fewZeros
}
