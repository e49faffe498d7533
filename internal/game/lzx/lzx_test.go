package lzx_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/lzx"
	"github.com/hkxkit/hkxkit/internal/testkit/compress"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

var allTypes = []int{compress.Verbatim, compress.Raw, compress.Aligned}

// streams has each type of block alone and mixed, blocks that span frames, odd raw blocks, and the extreme windows.
var streams = map[string]struct {
	options compress.LZX
	size    int
}{
	"verbatim":     {compress.LZX{WindowBits: 15, BlockTypes: []int{compress.Verbatim}, BlockSize: 50_000}, 120_000},
	"aligned":      {compress.LZX{WindowBits: 16, BlockTypes: []int{compress.Aligned}, BlockSize: 32_768}, 120_000},
	"raw":          {compress.LZX{WindowBits: 15, BlockTypes: []int{compress.Raw}, BlockSize: 20_001}, 70_000},
	"mixed":        {compress.LZX{WindowBits: 17, BlockTypes: allTypes, BlockSize: 7001, TranslationSize: 60_000}, 150_000},
	"small blocks": {compress.LZX{WindowBits: 15, BlockTypes: allTypes, BlockSize: 37}, 4000},
	"large window": {compress.LZX{WindowBits: 21, BlockTypes: allTypes, BlockSize: 400_000, TranslationSize: 12_000_000}, 1_500_000},
	"one byte":     {compress.LZX{WindowBits: 15, BlockTypes: allTypes, BlockSize: 1}, 1},
}

func decode(tb testing.TB, frames []lzx.Frame, size, windowBits int) []byte {
	tb.Helper()
	out := make([]byte, size)
	if err := lzx.Decode(out, frames, windowBits); err != nil {
		tb.Fatal(err)
	}
	return out
}

func TestGeneratedStreams(t *testing.T) {
	for name, stream := range streams {
		t.Run(name, func(t *testing.T) {
			data := compress.Varied(1, stream.size)
			frames := stream.options.Frames(data)
			ours := decode(t, frames, len(data), stream.options.WindowBits)
			if !bytes.Equal(ours, data) {
				t.Fatal("the bytes differ from those that were packed")
			}
			t.Run("cabextract", func(t *testing.T) {
				if !bytes.Equal(cabextract(t, cabinet(t, frames, stream.options.WindowBits)), ours) {
					t.Error("cabextract gives other bytes")
				}
			})
		})
	}
}

func TestMicrosoftsEncoder(t *testing.T) {
	const (
		frameAt    = 14
		windowBits = 16
		want       = "cbc0d0139b27fb29d8eadfaf26b7c6c0400d8f13254e9588916af9ee08ab69d0"
	)
	frame := samples.Read(t, "../data/games/Explosion.xnb")[frameAt:]
	size := int(binary.BigEndian.Uint16(frame[1:]))
	frames := []lzx.Frame{{Bits: frame[5:][:binary.BigEndian.Uint16(frame[3:])], Size: size}}
	ours := decode(t, frames, size, windowBits)
	if got := fmt.Sprintf("%x", sha256.Sum256(ours)); got != want {
		t.Errorf("got %d bytes with the hash %s", size, got)
	}
	if !bytes.Equal(cabextract(t, cabinet(t, frames, windowBits)), ours) {
		t.Error("cabextract gives other bytes")
	}
}

func TestAPadByteMayEndAFrameOrBeginTheNext(t *testing.T) {
	// The last block of the first frame is raw, and of odd length.
	const blockSize = 1057
	data := compress.Varied(2, lzx.FrameSize+blockSize)[1:]
	options := compress.LZX{WindowBits: 15, BlockTypes: []int{compress.Raw}, BlockSize: blockSize}
	first := options.Frames(data[:31*blockSize])[0]
	pad := len(first.Bits) - 1
	rawHeader := []byte{0, 0x60, 0x40, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0} // type 3, two bytes
	second := slices.Concat(rawHeader, data[first.Size:][:2])
	for _, cut := range []int{pad, pad + 1} {
		frames := []lzx.Frame{{Bits: first.Bits[:cut], Size: first.Size}, {Bits: slices.Concat(first.Bits[cut:], second), Size: 2}}
		if got := decode(t, frames, first.Size+2, 15); !bytes.Equal(got, data[:len(got)]) {
			t.Errorf("with %d bytes in the first frame, the bytes differ", cut)
		}
	}
}

func TestAStreamThatIsCutShortIsRefused(t *testing.T) {
	data := compress.Varied(3, 3000)
	whole := compress.LZX{WindowBits: 15, BlockTypes: allTypes, BlockSize: 1000}.Frames(data)[0]
	for length := range len(whole.Bits) {
		frames := []lzx.Frame{{Bits: whole.Bits[:length], Size: whole.Size}}
		if err := lzx.Decode(make([]byte, len(data)), frames, 15); err == nil && length < len(whole.Bits)-1 {
			t.Fatalf("%d of %d bytes were taken for the whole", length, len(whole.Bits))
		}
	}
}

// BenchmarkDecode gives cabextract the same frames, and discards what it writes.
func BenchmarkDecode(b *testing.B) {
	data := compress.Varied(1, 1<<20)
	options := compress.LZX{WindowBits: 15, BlockTypes: []int{compress.Aligned}, BlockSize: lzx.FrameSize, TranslationSize: 12_000_000}
	data = bytes.Repeat(data, 32)
	frames := options.Frames(data)
	b.Run("ours", func(b *testing.B) {
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			decode(b, frames, len(data), options.WindowBits)
		}
	})
	b.Run("cabextract", func(b *testing.B) {
		path := cabinet(b, frames, options.WindowBits)
		b.SetBytes(int64(len(data)))
		for b.Loop() {
			if err := cabextractCommand(b, path).Run(); err != nil {
				b.Fatal(err)
			}
		}
	})
}
