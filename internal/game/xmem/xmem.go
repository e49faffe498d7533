// Package xmem reads the Xbox's framing of LZX, in which Watch Dogs keeps its files. Its numbers are big-endian.
package xmem

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/hkxkit/hkxkit/internal/game/lzx"
)

// Magic begins a stream.
const Magic = "\x0F\xF5\x12\xEE"

const (
	headerSize = 48
	windowAt   = 16
	sizeAt     = 24
	sizedFrame = 0xFF // begins a frame that states its unpacked size
)

var errCutShort = errors.New("the XMem stream ends too soon")

// Size returns the unpacked size that a stream's header states, and false when there is no such header.
func Size(packed []byte) (int, bool) {
	if len(packed) < headerSize || !bytes.HasPrefix(packed, []byte(Magic)) {
		return 0, false
	}
	size := binary.BigEndian.Uint64(packed[sizeAt:])
	return int(size), size <= math.MaxInt32
}

// Decode returns the size bytes that a stream holds.
func Decode(packed []byte, size int) ([]byte, error) { return decode(packed, size, size) }

// DecodeStart returns the first n of a stream's size bytes. It needs only as much of the stream as holds them.
func DecodeStart(start []byte, size, n int) ([]byte, error) {
	const callTarget = 4 // see lzx.Decode
	out, err := decode(start, size, min(n+callTarget, size))
	return out[:min(n, len(out))], err
}

// chunk is one LZX stream.
type chunk struct {
	frames []lzx.Frame
	size   int
}

func decode(packed []byte, size, wanted int) ([]byte, error) {
	stated, found := Size(packed)
	if !found {
		return nil, errors.New("it doesn't begin with XMem's header")
	}
	if stated != size {
		return nil, fmt.Errorf("its XMem header gives a size of %d bytes, and the index %d", stated, size)
	}
	window := binary.BigEndian.Uint32(packed[windowAt:])
	if bits.OnesCount32(window) != 1 {
		return nil, fmt.Errorf("LZX has no window of %d bytes", window)
	}
	// The framing comes first, so that a false size is refused before it is allocated.
	chunks, err := split(packed[headerSize:], size, wanted)
	if err != nil {
		return nil, err
	}
	out := make([]byte, wanted)
	rest := out
	for _, chunk := range chunks {
		share := rest[:min(chunk.size, len(rest))]
		if err := lzx.Decode(share, chunk.frames, bits.TrailingZeros32(window)); err != nil {
			return nil, err
		}
		rest = rest[len(share):]
	}
	return out, nil
}

// split returns the chunks that hold the wanted bytes.
func split(data []byte, size, wanted int) ([]chunk, error) {
	var chunks []chunk
	total := 0
	for total < wanted {
		if len(data) < 4 {
			return nil, errCutShort
		}
		length := int(min(binary.BigEndian.Uint32(data), math.MaxInt32))
		data = data[4:]
		if length > len(data) && wanted == size {
			return nil, errCutShort
		}
		length = min(length, len(data))
		next := framesOf(data[:length], wanted-total)
		if next.size == 0 {
			return nil, errCutShort
		}
		chunks = append(chunks, next)
		total += next.size
		data = data[length:]
	}
	if total > size {
		return nil, errors.New("the XMem stream holds more than its header says")
	}
	return chunks, nil
}

// framesOf returns a chunk's frames, up to the one that holds the last wanted byte, or to one with too few bits.
func framesOf(data []byte, wanted int) chunk {
	var found chunk
	for found.size < wanted && len(data) >= 5 {
		size := lzx.FrameSize
		if data[0] == sizedFrame {
			size = int(binary.BigEndian.Uint16(data[1:]))
			data = data[3:]
		}
		length := min(int(binary.BigEndian.Uint16(data)), len(data)-2)
		if size == 0 || size > 8*length*lzx.MaxMatch {
			break
		}
		found.frames = append(found.frames, lzx.Frame{Bits: data[2 : 2+length], Size: size})
		found.size += size
		data = data[2+length:]
	}
	return found
}
