package hkxkit_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/testkit/compress"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

func TestEveryFileOfTheSharedGamesIsEditedPackedAndReadBack(t *testing.T) {
	standin.UseOwnCache(t)
	for id, want := range map[string]int{"wd1": 3, "wd2": 3, "wdl": 2} {
		t.Run(id, func(t *testing.T) {
			game := t.TempDir()
			if err := os.CopyFS(game, os.DirFS(samples.Path(t, "../data/games/"+id))); err != nil {
				t.Fatal(err)
			}
			options := hkxkit.OpenOptions{Types: []string{game}}
			mod := t.TempDir()
			moved, err := must(hkxkit.OpenFolder(game, options)).Edit(t.Context(), mod, hkxkit.FolderEditOptions{}, func(f *hkxkit.File) (*hkxkit.File, hkxkit.Report, error) {
				return f.Transform(hkxkit.TransformOptions{Move: [3]float64{0, 0, 1}})
			})
			if err != nil || len(moved.Edited) != want {
				t.Fatalf("got %+v, %v", moved, err)
			}
			report, err := must(hkxkit.OpenFolder(mod, options)).Pack(t.Context(), filepath.Join(game, "data_win64", "patch3.fat"), hkxkit.PackOptions{})
			if err != nil || report.Verified != want {
				t.Fatalf("got %+v, %v", report, err)
			}
			for _, name := range report.Files {
				f := must(hkxkit.Open(filepath.Join(game, name), hkxkit.OpenOptions{}))
				if !bytes.Equal(f.Bytes(), must(os.ReadFile(filepath.Join(mod, name)))) || f.Info().Archive != "patch3.fat" || f.Info().Types.Source == "inferred" {
					t.Errorf("%s is not the mod's, or lacks its compendium", name)
				}
			}
		})
	}
}

func TestOpeningAFileReportsTheSearchForItsCompendium(t *testing.T) {
	standin.UseOwnCache(t)
	b := fixture.New(fixture.WatchDogs2)
	needy, compendium := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
	game := standin.Game{"common": {"a.hkx": standin.Stored(needy), "nameless": standin.Stored(compendium)}}.Install(t, fat.WatchDogs2)
	var heard []hkxkit.Progress
	f := must(hkxkit.Open(filepath.Join(game, "a.hkx"), hkxkit.OpenOptions{Progress: func(p hkxkit.Progress) { heard = append(heard, p) }}))
	if !slices.Equal(heard, []hkxkit.Progress{{Stage: "entries", Done: 2, Total: 2}}) || len(f.Warnings()) > 0 {
		t.Errorf("heard %v, with the warnings %v", heard, f.Warnings())
	}
}

func TestFilesThatWereLeftCompressed(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	needy, compendium := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
	packed := compress.LZ4LW(needy)
	dir := t.TempDir()
	standin.Write(t, dir, map[string][]byte{
		"bench.hkx": packed, "cut.hkx": packed[:len(packed)-9], "__UNKNOWN/types": compress.LZ4LW(compendium), "__UNKNOWN/car": compress.XMem(fixture.Car()),
	})
	f := must(hkxkit.Open(filepath.Join(dir, "bench.hkx"), hkxkit.OpenOptions{}))
	if !bytes.Equal(f.Bytes(), needy) || len(f.Warnings()) != 1 || !strings.Contains(f.Warnings()[0], "LZ4LW") {
		t.Errorf("got other bytes, or the warnings %v", f.Warnings())
	}
	summary := must(must(hkxkit.OpenFolder(dir, hkxkit.OpenOptions{})).Walk(t.Context(), func(string, *hkxkit.File) error { return nil }))
	if summary.Done != 2 || len(summary.Failures) != 1 || !strings.Contains(summary.Failures[0].Error(), "left it compressed") {
		t.Errorf("got %+v", summary)
	}
}

func TestAFileFindsItsRenderModel(t *testing.T) {
	standin.UseOwnCache(t)
	conditions := must(hkxkit.ParseConditions("kind=vehicle"))
	matches, _, err := must(hkxkit.OpenFolder("examples/game", hkxkit.OpenOptions{})).Find(t.Context(), conditions, hkxkit.FindOptions{})
	if err != nil || len(matches) != 1 {
		t.Fatal(matches, err)
	}
	car := must(hkxkit.Open(matches[0].Path, hkxkit.OpenOptions{}))
	model := must(car.RenderModel())
	if len(model.Objects) != 3 || !model.RawAxes || len(model.Warnings()) > 0 || !conditions.Match(matches[0].Name, car) {
		t.Errorf("got %d objects, and the warnings %v", len(model.Objects), model.Warnings())
	}
	if _, err := model.Export("examples/game/graphics/vehicles/car.xbg", hkxkit.ExportOptions{}); !errors.Is(err, hkxkit.ErrBadOption) {
		t.Errorf("an export as .xbg: %v", err)
	}
	if _, err := must(hkxkit.Open("examples/wd1-car.hkx", hkxkit.OpenOptions{})).RenderModel(); !errors.Is(err, hkxkit.ErrNoMatch) {
		t.Errorf("without a model: %v", err)
	}
}

func TestTwoStarsAreAnyFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	standin.Write(t, ".", map[string][]byte{"a.hkx": nil, "x/B.HKX": nil, "x/y/{c}[1].hkx": nil, "x/y/d.ci": nil, "z/y/e.hkx": nil})
	opener := must(hkxkit.NewOpener(hkxkit.OpenOptions{}))
	for pattern, want := range map[string]string{
		"**/*.hkx":      "a.hkx x/B.HKX x/y/{c}[1].hkx z/y/e.hkx",
		"x/**":          "x/B.HKX x/y/d.ci x/y/{c}[1].hkx",
		"**/{c}[1].*":   "x/y/{c}[1].hkx",
		"?/**/y/**/e.*": "z/y/e.hkx",
	} {
		got, err := opener.Expand(filepath.FromSlash(pattern))
		if filepath.ToSlash(strings.Join(got, " ")) != want {
			t.Errorf("%s: got %v, %v", pattern, got, err)
		}
	}
}
