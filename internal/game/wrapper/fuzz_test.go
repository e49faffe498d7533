package wrapper_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func FuzzWrapper(f *testing.F) {
	old := fixture.New(fixture.WatchDogs)
	recent := fixture.New(fixture.WatchDogs2)
	for _, data := range [][]byte{old.Batch(old.BenchShape()), recent.Phys(recent.BenchShape()), fixture.Bench(fixture.Legion), []byte("<hkpackfile")} {
		f.Add(data[:min(len(data), 128)], uint8(3))
	}
	f.Fuzz(func(t *testing.T, data []byte, after uint8) {
		kind, start := wrapper.Locate(data)
		if kind == "" {
			if err := wrapper.Explain(data); !errors.Is(err, wrapper.ErrNoContainer) {
				t.Errorf("got %v", err)
			}
			return
		}
		size := max(len(data)-start-int(after), 0)
		w := wrapper.Around(data, start, size)
		isHkx := w.Name() == "hkx"
		described := w.Game() != "" && w.Kind() != ""
		if isHkx != described || !isHkx && w.CompendiumID() != wrapper.OwnTypes {
			t.Errorf("a wrapper named %s has game %q and kind %q", w.Name(), w.Game(), w.Kind())
		}
		if w.SizeFault() == "" && !bytes.Equal(w.Wrap(data[start:start+size]), data) {
			t.Error("the same container gave another file")
		}
		if fault := wrapper.Around(w.Wrap(make([]byte, size+48)), start, size+48).SizeFault(); fault != "" {
			t.Errorf("around a larger container, %s", fault)
		}
	})
}
