package unpack_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/ops/unpack"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

// namelessGame has a car with its cover file, and a text. No list names them.
func namelessGame(t *testing.T) *archive.FS {
	folder := standin.Game{"common": {
		"graphics/car.hkx": standin.Compressed(fat.WatchDogs, fixture.Car()),
		"graphics/car.ci":  standin.Stored([]byte("cover")),
		"engine/notes.txt": standin.Stored([]byte("text")),
	}}.Install(t, fat.WatchDogs)
	game, err := archive.Open(folder, archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func chosen(t *testing.T, patterns ...string) (names []string, err error) {
	files, err := unpack.Choose(t.Context(), namelessGame(t), ".", patterns)
	for _, f := range files {
		names = append(names, f.Name)
	}
	return names, err
}

func TestCollisionComesWithItsCoverFile(t *testing.T) {
	names, err := chosen(t)
	if err != nil || len(names) != 2 {
		t.Fatalf("got %q, %v", names, err)
	}
	stem := strings.TrimSuffix(names[0], ".ci")
	if !fat.InUnnamedFolder(stem) || names[1] != stem+".hkx" {
		t.Errorf("got %q", names)
	}
}

func TestAPathNamesItsFileEvenBesideAPattern(t *testing.T) {
	names, err := chosen(t, "**", `.\Engine\Notes.txt`)
	if err != nil || len(names) != 3 || !slices.Contains(names, "engine/notes.txt") {
		t.Errorf("got %q, %v", names, err)
	}
}

func TestAPatternThatMatchesNothingIsAnError(t *testing.T) {
	if names, err := chosen(t, "graphics/car.hkx", "graphics/*.ci"); !errors.Is(err, fault.ErrNoMatch) {
		t.Errorf("got %q, %v", names, err)
	}
}
