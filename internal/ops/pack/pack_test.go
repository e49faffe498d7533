package pack_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/mod"
	"github.com/hkxkit/hkxkit/internal/ops/pack"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func folderOf(files map[string][]byte) input.File {
	folder := fstest.MapFS{}
	for name, data := range files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	return input.In(folder, ".")
}

func TestOnlyWhatAGameReadsIsListed(t *testing.T) {
	listing, err := pack.List(folderOf(map[string][]byte{
		"graphics/car.hkx": nil, "graphics/car.ci": nil, "graphics/car.GLB": nil, "graphics/Thumbs.db": nil, "README.txt": nil, ".git/config": nil,
	}))
	if err != nil || !slices.Equal(listing.Names, []string{"graphics/car.ci", "graphics/car.hkx"}) ||
		!slices.Equal(listing.LeftOut, []string{"README.txt", "graphics/car.GLB"}) {
		t.Errorf("got %+v, %v", listing, err)
	}
}

// gameOf takes a folder through every step before its mod is written.
func gameOf(t *testing.T, files map[string][]byte) (*fat.Game, error) {
	folder := folderOf(files)
	listing, err := pack.List(folder)
	if err != nil {
		return nil, err
	}
	read, err := pack.Read(t.Context(), folder, listing.Names, compendium.NewFinder())
	if err != nil {
		return nil, err
	}
	return pack.GameOf(folder, read, nil)
}

func TestTheFilesTellTheGame(t *testing.T) {
	for version, want := range map[string]*fat.Game{fixture.WatchDogs: fat.WatchDogs, fixture.WatchDogs2: fat.WatchDogs2, fixture.Legion: fat.Legion} {
		got, err := gameOf(t, map[string][]byte{"graphics/bench.hkx": fixture.Bench(version), "graphics/bench.ci": []byte("cover")})
		if got != want {
			t.Errorf("%s: got %v, %v", version, got, err)
		}
	}
}

func TestAFolderThatWouldMakeABadModIsRefused(t *testing.T) {
	for cause, files := range map[string]map[string][]byte{
		"no file to pack":       {"car.blend": nil},
		"begin below":           {"data_win64/graphics/car.hkx": fixture.Car()},
		"says which game":       {"graphics/car.ci": []byte("cover")},
		"is from another game":  {"graphics/a.hkx": fixture.Car(), "graphics/b.hkx": fixture.Bench(fixture.Legion)},
		"has 1 fault, such as ": {"graphics/car.hkx": documenttest.CarWithLostFixup(t)},
	} {
		if _, err := gameOf(t, files); !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestEachGameGetsItsUsualForm(t *testing.T) {
	for _, c := range []struct {
		target pack.Target
		game   *fat.Game
		want   mod.Form // "" for a refusal
	}{
		{pack.Target{Path: "mod.zip"}, fat.WatchDogs, mod.NexusTools},
		{pack.Target{Path: "mod.ZIP"}, fat.Legion, mod.DisruptManager},
		{pack.Target{Path: "mod.fat"}, fat.WatchDogs2, mod.Archive},
		{pack.Target{Path: "mod.zip", Manager: mod.DisruptManager}, fat.WatchDogs, mod.DisruptManager},
		{pack.Target{Path: "mod.zip", Manager: mod.NexusTools}, fat.WatchDogs2, ""},
	} {
		got, err := c.target.Form(c.game)
		if got != c.want || (err != nil) != (c.want == "") || c.target.Check() != nil {
			t.Errorf("%+v for %s: got %q, %v", c.target, c.game.Name, got, err)
		}
	}
}
