package lzx

import (
	"encoding/binary"
	"math/bits"
)

// bitReader reads little-endian words of 16 bits, highest bit first. Past the end it gives zeros, so that only the
// end of a run of symbols needs a check.
type bitReader struct {
	data   []byte
	next   int    // the first byte that is not in buffer
	buffer uint64 // from its top
	count  int    // of the bits in buffer
}

// fill makes at least 32 bits ready.
func (r *bitReader) fill() {
	if r.count < 32 {
		r.load()
	}
}

func (r *bitReader) load() {
	var words [4]byte
	if r.next+len(words) <= len(r.data) {
		words = [4]byte(r.data[r.next:])
	} else if r.next < len(r.data) {
		copy(words[:], r.data[r.next:])
	}
	inOrder := bits.RotateLeft32(binary.LittleEndian.Uint32(words[:]), 16)
	r.buffer |= uint64(inOrder) << (32 - r.count)
	r.count += 32
	r.next += len(words)
}

// take returns n of the bits that are ready.
func (r *bitReader) take(n uint) int {
	value := r.buffer >> (64 - n)
	r.buffer <<= n
	r.count -= int(n)
	return int(value)
}

// read returns up to 32 bits.
func (r *bitReader) read(n uint) int {
	r.fill()
	return r.take(n)
}

// overrun reports whether more was taken than the data holds.
func (r *bitReader) overrun() bool { return 8*r.next-r.count > 8*len(r.data) }

// align skips 1 to 16 bits to the next word, and empties the buffer, so that bytes can be read.
func (r *bitReader) align() {
	r.fill()
	wholeWords := (r.count - 1) / 16
	*r = bitReader{data: r.data, next: r.next - 2*wholeWords}
}

// bytes returns the next n bytes, if there are so many. The buffer must be empty.
func (r *bitReader) bytes(n int) ([]byte, bool) {
	if r.next+n > len(r.data) {
		return nil, false
	}
	r.next += n
	return r.data[r.next-n : r.next], true
}
