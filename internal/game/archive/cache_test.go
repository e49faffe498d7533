package archive_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

func TestContentsAreRememberedUntilAnArchiveChanges(t *testing.T) {
	folder := standin.Game{"common": {"car": standin.Stored(fixture.Car()), "b": text("b")}, "patch": {"c": text("c")}}.Install(t, fat.WatchDogs)
	options := archive.Options{Cache: t.TempDir()}
	want := listing(t, open(t, folder, archive.Options{}))
	expectRead := func(when string, entries int) {
		t.Helper()
		read := 0
		game := open(t, folder, options)
		if err := game.Survey(progress.With(t.Context(), func(_ string, done, _ int) { read = max(read, done) })); err != nil {
			t.Fatal(err)
		}
		if got := listing(t, game); read != entries || !slices.Equal(got, want) {
			t.Errorf("%s, %d entries were read, and gave %v", when, read, got)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := open(t, folder, options).Survey(stopped); !errors.Is(err, context.Canceled) {
		t.Errorf("a survey that was stopped: %v", err)
	}
	expectRead("at first", 3)
	expectRead("the second time", 0)

	if err := os.Chtimes(filepath.Join(folder, "data_win64", "patch.dat"), time.Time{}, time.Unix(1e9, 0)); err != nil {
		t.Fatal(err)
	}
	expectRead("after a change to the patch", 1)

	for name, damage := range map[string]func([]byte) []byte{
		"cut short": func(data []byte) []byte { return data[:len(data)/2] },
		"altered": func(data []byte) []byte {
			data[len(data)-5] ^= 2
			return data
		},
	} {
		paths, _ := filepath.Glob(filepath.Join(options.Cache, "*"))
		for _, path := range paths {
			data, _ := os.ReadFile(path)
			standin.Write(t, options.Cache, map[string][]byte{filepath.Base(path): damage(data)})
		}
		expectRead("with a cache that is "+name, 3)
		expectRead("after it was rebuilt", 0)
	}

	options.Cache = filepath.Join(folder, "data_win64", "patch.dat", "no folder")
	expectRead("with a cache that can't be written", 3)
}
