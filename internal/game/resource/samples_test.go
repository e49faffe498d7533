package resource_test

import (
	"bytes"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

func TestSamplesSerialiseByteForByte(t *testing.T) {
	for _, name := range containertest.Names(t) {
		f := containertest.Open(t, name)
		if len(f.Graph.Problems) > 0 {
			t.Errorf("%s: %v", name, f.Graph.Problems)
		}
		// Spoiling the links' own bytes and the offsets shows that the writer works from the graph.
		for _, it := range f.Graph.Items {
			it.Origin.Offset *= 2
			for _, l := range it.Links {
				if f.Tagfile != nil {
					it.Data[l.At] ^= 0xFF
				}
			}
			if len(it.Origin.Tail) > 0 {
				t.Logf("%s: %d unexplained bytes after item %d (%s)", name, len(it.Origin.Tail), it.Origin.Number, it.Type)
			}
		}
		got, err := f.Bytes()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if want := samples.Read(t, name); !bytes.Equal(got, want) {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			t.Errorf("%s: wrote %d bytes for %d, differing from offset %#x", name, len(got), len(want), at)
		}
	}
}
