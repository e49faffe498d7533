package animtest

import (
	"encoding/binary"
	"math"
)

// buffer collects little-endian numbers and packed bits.
type buffer struct {
	data      []byte
	spareBits int // in the last byte
}

func (b *buffer) number(n uint64, size int) {
	b.data = append(b.data, binary.LittleEndian.AppendUint64(nil, n)[:size]...)
	b.spareBits = 0
}

func (b *buffer) floats(numbers ...float32) {
	for _, x := range numbers {
		b.number(uint64(math.Float32bits(x)), 4)
	}
}

func (b *buffer) bits(code uint64, width int) {
	for i := range width {
		if b.spareBits == 0 {
			b.data = append(b.data, 0)
			b.spareBits = 8
		}
		b.data[len(b.data)-1] |= byte(code>>i&1) << (8 - b.spareBits)
		b.spareBits--
	}
}

func (b *buffer) align(n int) {
	b.data = append(b.data, make([]byte, -len(b.data)&(n-1))...)
	b.spareBits = 0
}
