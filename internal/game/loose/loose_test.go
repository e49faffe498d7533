package loose_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/loose"
	"github.com/hkxkit/hkxkit/internal/testkit/compress"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

var encoders = map[fat.Scheme]func([]byte) []byte{fat.Stored: slices.Clone[[]byte], fat.XMem: compress.XMem, fat.LZ4LW: compress.LZ4LW}

func TestEveryKindOfFileComesBack(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	needy, compendium := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
	for name, plain := range map[string][]byte{"car": fixture.Car(), "bench": needy, "compendium": compendium, "phys": b.Phys(b.BenchShape())} {
		for want, encode := range encoders {
			got, scheme, err := loose.Decode(encode(plain))
			if err != nil || scheme != want || !bytes.Equal(got, plain) {
				t.Errorf("%s as %s: got %d bytes as %s, %v", name, want, len(got), scheme, err)
			}
		}
	}
}

func TestWhatIsNotConfirmedIsNamedAsCompressed(t *testing.T) {
	for _, scheme := range []fat.Scheme{fat.XMem, fat.LZ4LW} {
		packed := encoders[scheme](fixture.Bench(fixture.Legion))
		_, _, err := loose.Decode(packed[:len(packed)/2])
		if err == nil || !strings.Contains(err.Error(), "compressed with "+scheme.String()) || errors.Is(err, fault.ErrDamaged) {
			t.Errorf("half of a stream of %s: %v", scheme, err)
		}
	}
}

func TestStrayBytesAreNoCompression(t *testing.T) {
	stray := append([]byte{1, 2, 3}, fixture.Bench(fixture.Legion)...)
	if _, scheme, err := loose.Decode(stray); scheme != fat.Stored || err != nil {
		t.Errorf("taken for %s: %v", scheme, err)
	}
}

func TestNoSampleIsTakenForCompressed(t *testing.T) {
	for _, name := range samples.Names(t) {
		if _, scheme := loose.Start(samples.Read(t, name)); scheme != fat.Stored {
			t.Errorf("%s was taken for %s", name, scheme)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, encode := range encoders {
		f.Add(encode(fixture.Bench(fixture.Legion))[:600])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, scheme, err := loose.Decode(data)
		if scheme == fat.Stored && (err != nil || !bytes.Equal(got, data)) {
			t.Errorf("a plain file was changed: %v", err)
		}
	})
}
