// Package loose decodes files that an unpacker wrote out as the archive stores them, still compressed.
package loose

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/lz4lw"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/game/xmem"
)

// Reach is how many of a file's first bytes Start needs.
const Reach = 4 * wrapper.Reach

// Start returns the first bytes of what a file holds, and the scheme in which it was left: Stored for a plain file.
// An LZ4LW stream has no magic, and is known by the Havok container that it begins to give.
func Start(head []byte) ([]byte, fat.Scheme) {
	head = head[:min(len(head), Reach)]
	if size, found := xmem.Size(head); found {
		start, _ := xmem.DecodeStart(head, size, wrapper.Reach) // Decode says what is wrong
		return start, fat.XMem
	}
	if container, at := wrapper.Locate(head); container != "" && at%16 == 0 && isPlain(head, at) {
		return head, fat.Stored
	}
	start := lz4lw.Peek(head, wrapper.Reach)
	container, at := wrapper.Locate(start)
	if wrapper.GameOf(start) != "" && len(start) >= 16 || container != "" && isPlain(start, at) {
		return start, fat.LZ4LW
	}
	return head, fat.Stored
}

// isPlain reports whether a container stands where a game puts one, with no stray bytes before its wrapper.
func isPlain(head []byte, at int) bool {
	const compendiumPrefix = 2 // as some are said to have
	switch wrapper.Around(head, at, 0).Name() {
	case "hkx":
		return at == 16
	case "phys":
		return head[0] == 'S'
	}
	return at%16 == 0 || at == compendiumPrefix && string(head[:at]) == "SP"
}

// Decode returns what a file holds, and the scheme in which it was left. A plain file comes back as it is.
// The error is for a compressed file whose own header doesn't confirm what decoding gives.
func Decode(data []byte) ([]byte, fat.Scheme, error) {
	start, scheme := Start(data)
	switch scheme {
	case fat.XMem:
		size, _ := xmem.Size(data)
		if size > limit.FileBytes {
			return nil, scheme, stillCompressed(scheme, fmt.Errorf("its header claims %d MB", size>>20))
		}
		decoded, err := xmem.Decode(data, size)
		return decoded, scheme, stillCompressed(scheme, err)
	case fat.LZ4LW:
		for _, size := range sizesIn(start) {
			if decoded, exact := lz4lw.DecodeExactly(data, size); exact {
				return decoded, scheme, nil
			}
		}
		return nil, scheme, stillCompressed(scheme, errors.New("decoding it doesn't give the size that its header states"))
	}
	return data, scheme, nil
}

// sizesIn returns what the size of a file may be, by its header and its container's.
func sizesIn(start []byte) []int {
	container, at := wrapper.Locate(start)
	if container == "" {
		return nil
	}
	var sizes []int
	if stated, known := wrapper.Around(start, at, 0).StatedSize(); known {
		sizes = append(sizes, at+int(stated), int(stated))
	} else if container != wrapper.Packfile {
		const chunkSizeBits = 30
		sizes = append(sizes, at+int(binary.BigEndian.Uint32(start[at:])%(1<<chunkSizeBits)))
	}
	return slices.DeleteFunc(sizes, func(size int) bool { return size <= at || size > limit.FileBytes })
}

func stillCompressed(scheme fat.Scheme, cause error) error {
	if cause == nil {
		return nil
	}
	return fault.Errorf(fault.ErrRefused, "its unpacker left it compressed with %s, and %w; read it from the game's folder instead, or unpack it again", scheme, cause)
}
