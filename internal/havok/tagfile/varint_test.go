package tagfile

import (
	"encoding/hex"
	"math"
	"testing"
)

func TestEveryVarintForm(t *testing.T) {
	for text, want := range map[string]uint64{
		"00": 0, "7f": 0x7F,
		"8080": 0x80, "bfff": 1<<14 - 1,
		"c12345": 0x12345, "dfffff": 1<<21 - 1,
		"e1234567": 0x1234567, "e7ffffff": 1<<27 - 1,
		"e923456789": 0x123456789, "efffffffff": 1<<35 - 1,
		"f123456789abcdef": 0x123456789ABCDEF, "f7ffffffffffffff": 1<<59 - 1,
		"f8123456789a": 0x123456789A, "f8ffffffffff": 1<<40 - 1,
		"f9123456789abcdef0": 0x123456789ABCDEF0, "f9ffffffffffffffff": math.MaxUint64,
	} {
		data, _ := hex.DecodeString(text + "2a")
		in := varints{data: data}
		got := in.uint()
		next := in.uint()
		if got != want || next != 0x2A || in.err != nil {
			t.Errorf("%s: got %#x, then %#x, %v", text, got, next, in.err)
		}
		for n := range len(data) - 1 {
			if cut := (varints{data: data[:n]}); cut.uint() != 0 || cut.err == nil {
				t.Errorf("%s: %d bytes of it were read as a number", text, n)
			}
		}
	}
}

func TestUnknownVarintFormsAreErrors(t *testing.T) {
	for first := 0xFA; first <= 0xFF; first++ {
		if in := (varints{data: append([]byte{byte(first)}, make([]byte, 16)...)}); in.uint() != 0 || in.err == nil {
			t.Errorf("%#x was read", first)
		}
	}
}

func TestWrittenVarintsReadBack(t *testing.T) {
	for bits := range 27 {
		in := varints{data: appendVarints(nil, 1<<bits, 2<<bits-1)}
		low := in.uint()
		high := in.uint()
		if low != 1<<bits || high != 2<<bits-1 || in.left() > 0 {
			t.Errorf("%d bits: got %#x and %#x", bits+1, low, high)
		}
	}
}
