// Package lz4lw decodes the variant of LZ4 in which Watch Dogs 2 and Legion keep their files.
// It differs from an LZ4 block in its long offsets, and in a tail that is stored as it is.
package lz4lw

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	minMatch       = 4
	moreLength     = 15     // in half of a token: bytes of length follow
	longOffset     = 0xE000 // from here on, a byte of offset follows
	longOffsetUnit = 8192
	maxTailBytes   = 4   // of the number that begins a stream
	maxGrowth      = 255 // no byte of a stream stands for more
	stride         = 16  // short runs are copied as this many bytes, where there is room
)

var (
	errCutShort = errors.New("the LZ4LW stream ends too soon")
	errBadMatch = errors.New("an LZ4LW match reaches outside the data")
	errTooLong  = errors.New("the LZ4LW stream holds more than its stated size")
)

// Decode returns the size bytes that a stream holds.
func Decode(packed []byte, size int) ([]byte, error) {
	return DecodeStart(packed, len(packed), size, size)
}

// DecodeStart returns the first n of the size bytes in a stream of packedSize bytes.
// It needs only as much of the stream as holds them.
func DecodeStart(start []byte, packedSize, size, n int) ([]byte, error) {
	s := stream{packed: start, packedSize: packedSize, size: size}
	return s.decode(n)
}

// DecodeExactly is Decode for a size that is a guess. It reports whether that size uses up the stream.
func DecodeExactly(packed []byte, size int) ([]byte, bool) {
	s := stream{packed: packed, packedSize: len(packed), size: size}
	out, err := s.decode(size)
	return out, err == nil && s.unused == 0
}

// Peek returns up to n of the first bytes of what may be a stream of any size. Past its sequences, they are nonsense.
func Peek(start []byte, n int) []byte {
	_, read := readTail(start)
	if read <= 0 {
		return nil
	}
	s := stream{packed: start, packedSize: len(start), size: math.MaxInt}
	out := make([]byte, n)
	done, _ := s.readSequences(out, read) // without the size, the tail looks like a fault
	return out[:done]
}

type stream struct {
	packed     []byte // all of it, or its start
	packedSize int
	size       int
	tail       int // the most that may be stored as it is
	unused     int // bytes between the last sequence and the tail
}

func readTail(packed []byte) (tail, read int) {
	number, read := binary.Uvarint(packed[:min(len(packed), maxTailBytes)])
	return int(number), read
}

func (s *stream) decode(n int) ([]byte, error) {
	if s.size/maxGrowth > s.packedSize {
		return nil, fmt.Errorf("%d bytes of LZ4LW can't hold %d", s.packedSize, s.size)
	}
	tail, read := readTail(s.packed)
	if read <= 0 {
		return nil, errors.New("it doesn't begin as LZ4LW does")
	}
	s.tail = tail
	out := make([]byte, min(n, s.size))
	done, err := s.readSequences(out, read)
	if err != nil {
		return nil, err
	}
	if done == len(out) {
		return out, nil
	}
	tailStart := s.packedSize - (s.size - done)
	if tailStart+len(out)-done > len(s.packed) {
		return nil, errCutShort
	}
	copy(out[done:], s.packed[tailStart:])
	return out, nil
}

// readSequences decodes until out is full, the tail begins or it meets a fault, and returns how many bytes that gave.
func (s *stream) readSequences(out []byte, read int) (done int, err error) {
	in := s.packed
	for done < len(out) {
		lacking := s.size - done
		if lacking <= s.tail && lacking <= s.packedSize-read {
			break
		}
		if read >= len(in) {
			return done, errCutShort
		}
		token := int(in[read])
		read++

		length := token >> 4
		if length == moreLength {
			length, read = longLength(in, read)
		}
		if length > lacking {
			return done, errTooLong
		}
		if length <= stride && read+stride <= len(in) && done+stride <= len(out) {
			*(*[stride]byte)(out[done:]) = [stride]byte(in[read:])
		} else {
			length = min(length, len(out)-done)
			if read+length > len(in) {
				return done + copy(out[done:], in[min(read, len(in)):]), errCutShort
			}
			copy(out[done:done+length], in[read:])
		}
		read += length
		done += length
		if done == len(out) {
			break
		}

		if read+2 > len(in) {
			return done, errCutShort
		}
		offset := int(binary.LittleEndian.Uint16(in[read:]))
		read += 2
		if offset >= longOffset {
			if read == len(in) {
				return done, errCutShort
			}
			offset += longOffsetUnit * int(in[read])
			read++
		}
		length = token & moreLength
		if length == moreLength {
			length, read = longLength(in, read)
		}
		length += minMatch
		switch {
		case read > len(in):
			return done, errCutShort
		case offset == 0 || offset > done:
			return done, errBadMatch
		case length > s.size-done:
			return done, errTooLong
		}
		from := done - offset
		if length <= stride && length <= offset && done+stride <= len(out) {
			*(*[stride]byte)(out[done:]) = [stride]byte(out[from:])
			done += length
			continue
		}
		// A match may overlap itself, and then each copy doubles what the next can take.
		end := min(done+length, len(out))
		for done < end {
			done += copy(out[done:end], out[from:done])
		}
	}
	s.unused = s.packedSize - read - (s.size - done)
	return done, nil
}

// longLength reads a length that goes on after its token. Next is past the end of in when that is cut short.
func longLength(in []byte, read int) (length, next int) {
	length = moreLength
	for i, b := range in[read:] {
		length += int(b)
		if b != 0xFF {
			return length, read + i + 1
		}
	}
	return length, len(in) + 1
}
