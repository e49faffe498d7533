package wrapper_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func words(numbers ...int) (data []byte) {
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	return data
}

func TestLocateAndDescribe(t *testing.T) {
	old := fixture.New(fixture.WatchDogs)
	recent := fixture.New(fixture.WatchDogs2)
	needy, compendium := recent.HkxWithCompendium(recent.Holder("nomadRagdollPhysResourceData", recent.BenchShape()))
	type facts struct {
		container        wrapper.Container
		start            int
		name, game, kind string
		id               int
	}
	for want, data := range map[facts][]byte{
		{wrapper.Packfile, 16, "hkx", wrapper.WatchDogs, "vehicle", 0}:                    fixture.Car(),
		{wrapper.Tagfile, 16, "hkx", wrapper.WatchDogs2, "ragdoll", fixture.CompendiumID}: needy,
		{wrapper.Tagfile, 19, "hkx", wrapper.Legion, "static", wrapper.OwnTypes}:          append([]byte{1, 2, 3}, fixture.Bench(fixture.Legion)...),
		{wrapper.Tagfile, 16, "hkx", wrapper.Legion, "kind 7", 5}:                         append(words(0x9C, 0, 0, 5<<16|7), needy[16:]...),
		{wrapper.Tagfile, 64, "phys", "", "", wrapper.OwnTypes}:                           recent.Phys(recent.BenchShape()),
		{wrapper.Packfile, 48, "unknown", "", "", wrapper.OwnTypes}:                       old.Batch(old.BenchShape()),
		{wrapper.Packfile, 0, "none", "", "", wrapper.OwnTypes}:                           fixture.Car()[16:],
		{wrapper.Compendium, 2, "unknown", "", "", wrapper.OwnTypes}:                      compendium,
	} {
		container, start := wrapper.Locate(data)
		w := wrapper.Around(data, start, len(data)-start)
		got := facts{container: container, start: start, name: w.Name(), game: w.Game(), kind: w.Kind(), id: w.CompendiumID()}
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if container, _ := wrapper.Locate(append(make([]byte, wrapper.Reach), needy...)); container != "" {
		t.Error("a container deep inside another file was taken")
	}
}

func TestSizesKeepTheirMeaning(t *testing.T) {
	const before, after = 1000, 1600
	hkx := func(size int) []byte { return words(0x89, before, size, 2) } // its hash happens to equal the size
	stray := []byte{1, 2, 3}
	for name, c := range map[string]struct {
		header  func(containerSize int) []byte
		trailer string
	}{
		"of the container":             {hkx, "end"},
		"of the file":                  {func(n int) []byte { return hkx(n + 16) }, ""},
		"of the file with its trailer": {func(n int) []byte { return hkx(n + 19) }, "end"},
		"after stray bytes":            {func(n int) []byte { return slices.Concat(stray, hkx(n)) }, ""},
		"of the file less stray bytes": {func(n int) []byte { return slices.Concat(stray, hkx(n+16)) }, ""},
		"in a batch":                   {func(n int) []byte { return words(1, n+48, 3, 4, 5, 6, 7, 8, n, 0, 0, 0) }, "end"},
		"in a batch after stray bytes": {func(n int) []byte { return slices.Concat(stray, words(1, 2, 3, 4, 5, 6, 7, 8, n, 0, 0, 0)) }, ""},
		"in a phys":                    {func(n int) []byte { return slices.Concat([]byte("SYHP"), words(n+64, n, 999), make([]byte, 48)) }, ""},
	} {
		file := func(n int) []byte { return slices.Concat(c.header(n), make([]byte, n), []byte(c.trailer)) }
		w := wrapper.Around(file(before), len(c.header(0)), before)
		got := w.Wrap(make([]byte, after))
		if w.SizeFault() != "" || !bytes.Equal(got, file(after)) {
			t.Errorf("a size %s: got % x %s", name, got[:len(w.Before)], w.SizeFault())
		}
	}
}

func TestAFalseSizeIsReportedAndMended(t *testing.T) {
	container := make([]byte, 100)
	w := wrapper.Around(append(words(0x67, 0, 77, 2), container...), 16, len(container))
	if got, want := w.SizeFault(), "the header gives a size of 77 bytes, but the container has 100"; got != want {
		t.Errorf("got %q", got)
	}
	if got := w.Wrap(container); !bytes.Equal(got[:16], words(0x67, 0, 100, 2)) {
		t.Errorf("got % x", got[:16])
	}
}
