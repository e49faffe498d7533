package lz4lw_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/lz4lw"
	"github.com/hkxkit/hkxkit/internal/testkit/compress"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func TestStreamsWrittenFromTheFormat(t *testing.T) {
	const far = 0xE000 + 8192 + 1
	for name, c := range map[string]struct{ packed, want string }{
		"only a tail":                     {"\x03abc", "abc"},
		"a match that overlaps":           {"\x01\x22ab\x02\x00!", "abababab!"},
		"an end after literals":           {"\x00\x10a\x01\x00\x20bc", "aaaaabc"},
		"a tail's bound that is generous": {"\x7F\x1Fa\x01\x00\x01xy", strings.Repeat("a", 21) + "xy"},
		"a tail after a gap":              {"\x02\x10a\x01\x00??xy", "aaaaaxy"},
		"a tail's bound of three bytes":   {"\x80\x80\x01" + strings.Repeat("t", 1<<14), strings.Repeat("t", 1<<14)},
		"a long offset, then a long length": {
			"\x00\x2Fba\x01\x00" + strings.Repeat("\xFF", 256) + "\xEC" + "\x0F\x01\xE0\x01\x02",
			"b" + strings.Repeat("a", far-1) + "b" + strings.Repeat("a", 20),
		},
	} {
		if got, err := lz4lw.Decode([]byte(c.packed), len(c.want)); err != nil || string(got) != c.want {
			t.Errorf("%s: got %.40q, %v", name, got, err)
		}
	}
}

func TestGeneratedStreamsAndTheirStarts(t *testing.T) {
	for _, size := range []int{0, 1, 17, 5000, 1 << 20} {
		data := compress.Varied(uint64(size), size)
		packed := compress.LZ4LW(data)
		if got, err := lz4lw.Decode(packed, size); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%d bytes came back as others: %v", size, err)
		}
		for n := range min(size, 600) {
			got, err := lz4lw.DecodeStart(packed[:min(len(packed), 1024)], len(packed), size, n)
			if err != nil || !bytes.Equal(got, data[:n]) {
				t.Fatalf("the first %d of %d bytes differ: %v", n, size, err)
			}
		}
	}
}

func TestBadStreamsAreRefused(t *testing.T) {
	for _, c := range []struct {
		packed string
		size   int
		want   string
	}{
		{"\x00\x10a\x01\x00", 1 << 30, "can't hold"},
		{"\x00\x10a\x01\x00", 6, "ends too soon"},
		{"\x00\x1Fa\x01\x00\xFF", 300, "ends too soon"},
		{"\x00\x10a\x01\x00", 4, "holds more"},
		{"\x00\x10a\x02\x00", 5, "outside"},
		{"\x00\x10a\x00\x00", 5, "outside"},
		{"\xFF\xFF\xFF\xFF\x01", 5, "doesn't begin"},
	} {
		if _, err := lz4lw.Decode([]byte(c.packed), c.size); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q as %d bytes: %v", c.packed, c.size, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(compress.LZ4LW(compress.Varied(1, 700)), uint32(700))
	f.Fuzz(func(t *testing.T, packed []byte, size uint32) {
		start, startErr := lz4lw.DecodeStart(packed, len(packed), int(size), 50)
		whole, err := lz4lw.Decode(packed, int(size))
		if err == nil && (len(whole) != int(size) || startErr != nil || !bytes.HasPrefix(whole, start)) {
			t.Errorf("got %d of %d bytes, and a start that may differ: %v", len(whole), size, startErr)
		}
		if again, err := lz4lw.Decode(compress.LZ4LW(packed), len(packed)); err != nil || !slices.Equal(again, packed) {
			t.Errorf("as data, it came back changed: %v", err)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for name, data := range map[string][]byte{"collision": fixture.Bench(fixture.WatchDogs2), "varied": compress.Varied(1, 1<<20)} {
		packed := compress.LZ4LW(data)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				if _, err := lz4lw.Decode(packed, len(data)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
