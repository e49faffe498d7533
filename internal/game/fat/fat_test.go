package fat_test

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

func TestHashesThatOthersReadFromTheGames(t *testing.T) {
	for _, c := range []struct {
		game       *fat.Game
		path, want string
	}{
		{fat.WatchDogs, `graphics\characters\char\char01\char01.xbg`, "E886A8DB"},
		{fat.WatchDogs, `Engine/Settings/DefaultRenderConfig.xml`, "C529DF2A"},
		{fat.WatchDogs, `graphics\buildings\facade\facade_parkersquare_base_door_8x4_04a.xbg`, "FFFF000B"},
		{fat.WatchDogs, `soundbinary\0008415c.sbao`, "FFFE8C0B"},
		{fat.WatchDogs2, `engine\shaders\obj\h3f\compute_129647cf5159643f.cso`, "BDA417D90674CED7"},
		{fat.Legion, `generated\physics\33758.hkc`, "B17872F5910F2A61"},
	} {
		if got := c.game.Format(c.game.Hash(c.path)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.path, got, c.want)
		}
	}
}

func TestASiblingNeedsNoPath(t *testing.T) {
	for _, game := range fat.Games {
		for _, ending := range []string{".ci", ".xbg", ".high.xbgmip"} {
			if game.Sibling(game.Hash("graphics/car.hkx"), ".hkx", ending) != game.Hash("graphics/car"+ending) {
				t.Errorf("%s: the hash of the %s differs", game.Name, ending)
			}
		}
	}
}

func TestUnnamedPaths(t *testing.T) {
	for name, want := range map[string]fat.Unnamed{
		"__UNKNOWN/DF45B411.hkx":                     {Hash: 0xDF45B411, Digits: 8, Ending: ".hkx"},
		"__unknown/gfx/b17872f5910f2a61.High.xbgmip": {Hash: 0xB17872F5910F2A61, Digits: 16, Ending: ".high.xbgmip"},
		"__UNKNOWN/0000000A":                         {Hash: 10, Digits: 8},
	} {
		if got, ok := fat.ParseUnnamed(name); !ok || got != want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	for _, name := range []string{"__UNKNOWN", "__UNKNOWN/car.hkx", "graphics/DF45B411.hkx"} {
		if _, ok := fat.ParseUnnamed(name); ok {
			t.Errorf("%s was taken for a hash", name)
		}
	}
}

func example(game *fat.Game) *fat.Index {
	index := &fat.Index{Game: game, Entries: []fat.Entry{
		{Hash: 1, Offset: 16, StoredSize: 5, Size: 5},
		{Hash: 0xFFFFFFFF, Offset: 1<<34 - 3, StoredSize: 1<<29 - 1, Size: 1<<29 - 2, Scheme: fat.LZ4LW},
	}}
	switch game {
	case fat.WatchDogs:
		index.Entries[1].Scheme = fat.XMem
	case fat.Legion:
		index.Entries = append(index.Entries, fat.Entry{Hash: 1 << 63, Offset: 18 << 30, StoredSize: 7, Size: 9, Scheme: fat.Oodle})
	}
	return index
}

func written(tb testing.TB, index *fat.Index) []byte {
	tb.Helper()
	data, err := index.Bytes()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestAnIndexReadsBackAndNoPartOfItDoes(t *testing.T) {
	for _, game := range fat.Games {
		data := written(t, example(game))
		if got, err := fat.Parse(data); err != nil || got.Game != game || !slices.Equal(got.Entries, example(game).Entries) {
			t.Errorf("%s: got %+v, %v", game.Name, got, err)
		}
		const languageCount = 4
		for length := range len(data) - languageCount {
			if _, err := fat.Parse(data[:length]); err == nil {
				t.Errorf("%s: %d of %d bytes were taken for an index", game.Name, length, len(data))
			}
		}
	}
}

func TestOtherPeoplesIndexesAreWrittenBackAsTheyAre(t *testing.T) {
	for _, name := range []string{"wd2-empty.fat", "wd1/data_win64/common.fat", "wd2/data_win64/worlds/san_francisco/san_francisco_preload.fat", "wdl/data_win64/common.fat"} {
		data := samples.Read(t, "../data/games/"+name)
		index, err := fat.Parse(data)
		if err != nil || !bytes.Equal(written(t, index), data) {
			t.Errorf("%s came back changed: %v", name, err)
		}
	}
}

func TestWhatAnIndexMaySay(t *testing.T) {
	const (
		wd2    = "35544146 0B000000 01064600 FFFFFFFFFFFFFFFF "
		legion = "35544146 0D000000 01084600 FFFFFFFFFFFFFFFF "
		long   = "01000000 0700000000000000 FFFFFFFFFFFFFFFF 00000000 "
	)
	for text, want := range map[string]string{
		legion + "01000000" + strings.Repeat("AB", 16) + "00000000 00000000 00000000": "",
		"35544146 0B000000 00000000 FFFFFFFFFFFFFFFF 00000000 00000000 00000000":      "",
		wd2 + "01000000" + strings.Repeat("AB", 16) + "00000000 00000000":             "dependencies",
		wd2 + "00000000 FFFFFFFF 00000000":                                            "counts 4294967295 entries",
		legion + "00000000" + long + "00000000 00000000":                              "long entry 0, but has 0",
		legion + "00000000" + long + "01000000" + strings.Repeat("00", 32):            "another file's",
		"46415433 00000008 00000000":                                                  "console",
		"35544146 0C000000 00000000":                                                  "version 12",
	} {
		data, _ := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
		_, err := fat.Parse(data)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, game := range fat.Games {
		f.Add(written(f, example(game)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		index, err := fat.Parse(data)
		if err != nil {
			return
		}
		for i, entry := range index.Entries {
			if at, found := index.Find(entry.Hash); !found || at != i {
				t.Errorf("entry %d is not found by its hash", i)
			}
		}
	})
}
