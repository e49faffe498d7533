package xmem_test

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/xmem"
	"github.com/hkxkit/hkxkit/internal/testkit/compress"
)

var mixed = compress.LZX{WindowBits: 17, BlockTypes: []int{compress.Aligned, compress.Raw, compress.Verbatim}, BlockSize: 301, TranslationSize: 50_000}

func TestChunksOfOneFrameAndOfMany(t *testing.T) {
	for _, size := range []int{0, 1, 32_768, 32_769, 140_000} {
		data := compress.Varied(1, size)
		long := mixed
		long.BlockSize = 30_001
		for _, packed := range [][]byte{compress.XMem(data), long.XMem(data, 1<<17)} {
			if got, err := xmem.Decode(packed, size); err != nil || !bytes.Equal(got, data) {
				t.Errorf("%d bytes came back as %d others: %v", size, len(got), err)
			}
		}
	}
}

func TestTheStartNeedsOnlyTheStart(t *testing.T) {
	data := compress.Varied(2, 100_000)
	start := compress.XMem(data)[:2048]
	for n := range 1000 {
		if got, err := xmem.DecodeStart(start, len(data), n); err != nil || !bytes.Equal(got, data[:n]) {
			t.Fatalf("the first %d bytes differ: %v", n, err)
		}
	}
	if _, err := xmem.DecodeStart(start, len(data), 30_000); err == nil {
		t.Error("bytes were made up past the end of the stream")
	}
}

func TestFalseSizesAreRefused(t *testing.T) {
	for stated, want := range map[int]string{2 << 29: "ends too soon", 1001: "ends too soon", 999: "holds more"} {
		packed := compress.XMem(compress.Varied(3, 1000))
		if _, err := xmem.Decode(packed, stated); err == nil || !strings.Contains(err.Error(), "and the index") {
			t.Errorf("an index that says %d: %v", stated, err)
		}
		binary.BigEndian.PutUint64(packed[24:], uint64(stated))
		if _, err := xmem.Decode(packed, stated); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a header that says %d: %v", stated, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(compress.XMem(compress.Varied(4, 600)))
	f.Add(mixed.XMem(compress.Varied(5, 1500), 1000))
	f.Fuzz(func(t *testing.T, packed []byte) {
		size, _ := xmem.Size(packed)
		start, startErr := xmem.DecodeStart(packed, size, 100)
		whole, err := xmem.Decode(packed, size)
		if err == nil && (len(whole) != size || startErr != nil || !bytes.HasPrefix(whole, start)) {
			t.Errorf("got %d of %d bytes, and a start that may differ: %v", len(whole), size, startErr)
		}
	})
}
