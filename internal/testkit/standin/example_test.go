package standin_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

// Names are compared, and not bytes, because processors round differently.
func TestTheBundledGameIsWhatTheGeneratorMakes(t *testing.T) {
	contents := func(folder string) []string {
		game, err := archive.Open(filepath.Join(folder, "game"), archive.Options{Names: []string{filepath.Join(folder, "game.filelist")}})
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for entry := range game.Entries() {
			names = append(names, entry.Archive()+" "+game.Name(entry)+" "+game.Content(entry).Extension())
		}
		return names
	}
	generated := t.TempDir()
	standin.Write(t, generated, standin.Example())
	if got, want := contents(filepath.Join(samples.Checkout(t), "examples")), contents(generated); !slices.Equal(got, want) {
		t.Errorf("examples/game has %v, and should have %v; run go generate ./internal/testkit/standin", got, want)
	}
}
