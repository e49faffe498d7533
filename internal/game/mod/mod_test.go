package mod_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/mod"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

func example(game *fat.Game) mod.Mod {
	unnamed := "__UNKNOWN/" + game.Format(game.Hash("b.hkx"))
	return mod.Mod{Game: game, Name: `Tom's <"Car">`, Author: "A & B", Files: []mod.File{
		{Name: "Graphics/a.hkx", Data: []byte("graphics/a.hkx")},
		{Name: unnamed + ".hkx", Data: []byte("b.hkx")},
		{Name: unnamed + ".ci", Data: []byte("b.ci")},
	}}
}

// expectOver checks that each of the example's files is what the game then has at its real path.
func expectOver(t *testing.T, folder string, m mod.Mod) {
	t.Helper()
	game, err := archive.Open(folder, archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range m.Files {
		if got, err := fs.ReadFile(game, string(file.Data)); err != nil || !bytes.Equal(got, file.Data) {
			t.Errorf("%s: %s is %q, %v", m.Game.Name, file.Data, got, err)
		}
	}
}

var original = standin.Game{"patch": {"b.hkx": standin.Stored([]byte("old"))}}

func unzip(t *testing.T, pack func() ([]byte, error)) *zip.Reader {
	t.Helper()
	data, err := pack()
	if err != nil {
		t.Fatal(err)
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return reader
}

func TestAnArchiveLaidOverItsGame(t *testing.T) {
	for _, game := range fat.Games {
		index, data, err := example(game).Archive()
		if err != nil || len(data) != 3*fat.Alignment {
			t.Fatalf("got %d bytes, %v", len(data), err)
		}
		folder := original.Install(t, game)
		standin.Write(t, folder, map[string][]byte{"data_win64/patch3.fat": index, "data_win64/patch3.dat": data})
		expectOver(t, folder, example(game))
	}
}

func TestNexusTools(t *testing.T) {
	m := example(fat.WatchDogs)
	zipped := unzip(t, m.NexusTools)
	text, _ := fs.ReadFile(zipped, "modconfig.json")
	var config map[string]any
	if err := json.Unmarshal(text, &config); err != nil || len(config) != 8 || config["name"] != m.Name || config["friendlyId"] != "tom_s_car" {
		t.Errorf("got %s, %v", text, err)
	}
	folder := original.Install(t, m.Game)
	if err := os.CopyFS(filepath.Join(folder, "data_win64", "mods", m.ID()), zipped); err != nil {
		t.Fatal(err)
	}
	expectOver(t, folder, m)
	for name, want := range map[string]string{"Patch": "patch_mod", "nul": "nul_mod", "../x": "x", "車": "mod_"} {
		if got := (mod.Mod{Name: name}).ID(); !strings.HasPrefix(got, want) {
			t.Errorf("%s has the id %s", name, got)
		}
	}
}

func TestDisruptManager(t *testing.T) {
	m := example(fat.Legion)
	zipped := unzip(t, m.DisruptManager)
	text, _ := fs.ReadFile(zipped, "info.xml")
	var info struct {
		XMLName xml.Name `xml:"ModPackageInfo"`
		Name    string
		Author  struct{ Name string }
	}
	if err := xml.Unmarshal(text, &info); err != nil || info.Name != m.Name || info.Author.Name != m.Author || len(zipped.File) != 4 {
		t.Errorf("got %d members and %s, %v", len(zipped.File), text, err)
	}
	if cover, _ := fs.ReadFile(zipped, "__UNKNOWN/"+m.Game.Format(m.Game.Hash("b.ci"))+".bin"); string(cover) != "b.ci" {
		t.Error("the companion is not there under its own hash")
	}
}

func TestTheOrderOfTheFilesDoesNotMatter(t *testing.T) {
	reversed := example(fat.WatchDogs)
	slices.Reverse(reversed.Files)
	for _, pack := range []func(mod.Mod) ([]byte, error){mod.Mod.NexusTools, mod.Mod.DisruptManager} {
		first, _ := pack(example(fat.WatchDogs))
		if second, err := pack(reversed); err != nil || !bytes.Equal(first, second) {
			t.Errorf("the bytes differ: %v", err)
		}
	}
}

func TestNamesThatAreRefused(t *testing.T) {
	for name, want := range map[string]string{
		"graphics/A.HKX":                 "one hash",
		"b.hkx":                          "one hash",
		"__UNKNOWN/car.hkx":              "8 digits",
		"__UNKNOWN/B17872F5910F2A61.hkx": "8 digits",
		"__UNKNOWN/00000001.ci":          "00000001.hkx, which is missing",
	} {
		m := example(fat.WatchDogs)
		m.Files = append(m.Files, mod.File{Name: name})
		if _, err := m.DisruptManager(); !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
