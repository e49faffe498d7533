package archive_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/testkit/compress"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

func text(s string) standin.Packed { return standin.Stored([]byte(s)) }

func open(tb testing.TB, path string, options archive.Options) *archive.FS {
	tb.Helper()
	game, err := archive.Open(path, options)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

// named returns options with a list of that text.
func named(tb testing.TB, list string) archive.Options {
	folder := tb.TempDir()
	standin.Write(tb, folder, map[string][]byte{"files/common.filelist": []byte(list), "status.txt": []byte("a/b.txt")})
	return archive.Options{Names: []string{folder}}
}

func listing(tb testing.TB, game fs.FS) []string {
	tb.Helper()
	var names []string
	err := fs.WalkDir(game, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return names
}

func unnamed(game *fat.Game, name, extension string) string {
	return "__UNKNOWN/" + game.Format(game.Hash(name)) + extension
}

func expect(t *testing.T, game fs.FS, name, want string) {
	t.Helper()
	if got, err := fs.ReadFile(game, name); err != nil || string(got) != want {
		t.Errorf("%s: got %.40q, %v; want %.40q", name, got, err, want)
	}
}

func TestEveryRowOfTheSharedGames(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(string(samples.Read(t, "../data/games/expected.tsv"))), "\n")[1:]
	counts := map[string]int{}
	for _, row := range rows {
		counts[strings.Fields(row)[0]]++
	}
	for _, row := range rows {
		var id, name, hash, sum string
		var size, listed int
		if _, err := fmt.Sscan(row, &id, &name, &hash, &size, &sum, &listed); err != nil {
			t.Fatal(err)
		}
		folder := samples.Path(t, "../data/games/"+id)
		game := open(t, folder, archive.Options{Names: []string{folder + ".filelist"}})
		for _, spelling := range []string{name, "__UNKNOWN/" + hash} {
			data, err := fs.ReadFile(game, spelling)
			if err != nil || len(data) != size || fmt.Sprintf("%x", sha256.Sum256(data)) != sum {
				t.Errorf("%s %s: got %d other bytes, %v", id, spelling, len(data), err)
			}
		}
		all := listing(t, game)
		byHash := slices.ContainsFunc(all, func(s string) bool { return strings.HasPrefix(s, "__UNKNOWN/"+hash+".") })
		if len(all) != counts[id] || slices.Contains(all, name) != (listed == 1) || byHash == (listed == 1) {
			t.Errorf("%s %s: the listing is %v", id, name, all)
		}
	}
	if len(counts) != 3 {
		t.Errorf("read %d games", len(counts))
	}
}

func TestAGameIsAFileSystem(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	needy, compendium := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
	byExtension := map[string][]byte{
		".hkx": needy, ".hkc": compendium, ".phys": b.Phys(b.BenchShape()), ".cbatch": b.Batch(b.BenchShape()),
		".xbg": []byte("MOEG"), ".xbgmip": []byte("PIMG"), ".bin": compress.Varied(1, 40_000),
	}
	for _, id := range fat.Games {
		files := standin.Archive{"graphics/cars/named.hkx": text("named"), "empty.txt": text(""), "graphics/loose.txt": text("packed")}
		want := []string{"empty.txt", "graphics/cars/named.hkx", "graphics/loose.txt"}
		for extension, data := range byExtension {
			files["file"+extension] = standin.Compressed(id, data)
			want = append(want, unnamed(id, "file"+extension, extension))
		}
		folder := standin.Game{"common": files}.Install(t, id)
		standin.Write(t, folder, map[string][]byte{"graphics/loose.txt": []byte("loose")})
		game := open(t, folder, named(t, "Graphics\\Cars\\Named.hkx\nempty.txt\ngraphics\\loose.txt\nnot\\there.hkx"))
		slices.Sort(want)
		if got := listing(t, game); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", id.Name, got, want)
		}
		if err := fstest.TestFS(game, want...); err != nil {
			t.Errorf("%s: %v", id.Name, err)
		}
		for extension, data := range byExtension {
			expect(t, game, "FILE"+extension, string(data))
		}
		expect(t, game, "graphics/loose.txt", "loose")
		if guarded := game.DiskFiles("empty.txt"); len(guarded) != 3 {
			t.Errorf("the pair and the list should be guarded, and got %v", guarded)
		}
	}
}

func TestTheLatestPatchWins(t *testing.T) {
	order := []string{"mods/mine/mine", "patch10", "patch2", "patch1", "patch", "worlds/w/w_cache_patch", "common", "worlds/w/w_cache", "backup/patch11"}
	game := standin.Game{}
	for i, name := range order {
		game[name] = standin.Archive{}
		for _, file := range order[:i+1] {
			game[name][file] = text(name)
		}
	}
	merged := open(t, game.Install(t, fat.WatchDogs), archive.Options{})
	for _, name := range order {
		expect(t, merged, name, name)
		if entry, _ := merged.Source(name); entry.Archive() != name+".fat" {
			t.Errorf("%s is said to come from %s", name, entry.Archive())
		}
	}
	if got := listing(t, merged); len(got) != len(order) {
		t.Errorf("the listing is %v", got)
	}
}

func TestAFileWithoutANameHasItsCompanions(t *testing.T) {
	for _, id := range fat.Games {
		files := standin.Archive{"car.hkx": standin.Stored(fixture.Car()), "car.ci": text("cover"), "car.xbg": text("MOEG"), "car.high.xbgmip": text("PIMG")}
		game := open(t, standin.Game{"common": files}.Install(t, id), archive.Options{})
		expect(t, game, unnamed(id, "car.hkx", ".ci"), "cover")
		expect(t, game, unnamed(id, "car.hkx", ".xbg"), "MOEG")
		expect(t, game, unnamed(id, "car.xbg", ".high.xbgmip"), "PIMG")
		if _, err := game.Stat(unnamed(id, "car.hkx", ".glb")); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: a file that isn't there: %v", id.Name, err)
		}
	}
}

func TestListsAsPeopleHaveThem(t *testing.T) {
	folder := standin.Game{"common": {"a/b.txt": text("b"), "a/c d.txt": text("c")}}.Install(t, fat.Legion)
	const clean = "; 2/2 (100%)\na\\b.txt\na\\c d.txt\n"
	wide := "\xFF\xFE" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"
	for _, list := range []string{clean, wide, "\uFEFFa/b.txt\r\n\r\n  \\A\\C D.TXT\t\r\na\\b.txt", "a\\b.txt\ra\\c d.txt"} {
		game := open(t, folder, named(t, list))
		if got := listing(t, game); !slices.Equal(got, []string{"a/b.txt", "a/c d.txt"}) || game.Warnings != nil {
			t.Errorf("%q: got %q, %v", list, got, game.Warnings)
		}
	}
	if game := open(t, folder, named(t, "another\\game.hkx")); len(game.Warnings) != 1 {
		t.Errorf("a list that names nothing: %v", game.Warnings)
	}
	if _, err := archive.Open(folder, archive.Options{Names: []string{t.TempDir()}}); !errors.Is(err, fault.ErrBadOption) {
		t.Errorf("a folder without lists: %v", err)
	}
}

func TestAListedNameStaysInsideAFolder(t *testing.T) {
	files := standin.Archive{}
	for _, name := range []string{`..\up.hkx`, `a\..\..\up.hkx`, `c:\root.hkx`, `a\nul.hkx`, `a\b. \c`, "a\x1b[2j", `a\\b`, `.\here`, `__unknown\0.hkx`, `file`, `file\below`} {
		files[name] = text(name)
	}
	names := slices.Sorted(maps.Keys(files))
	game := open(t, standin.Game{"common": files}.Install(t, fat.WatchDogs2), named(t, strings.Join(names, "\n")))
	got := slices.DeleteFunc(listing(t, game), func(name string) bool { return fat.InUnnamedFolder(name) && strings.HasSuffix(name, ".bin") })
	if !slices.Equal(got, []string{"file"}) || len(game.Warnings) != 1 || strings.Contains(game.Warnings[0], "\x1b") {
		t.Errorf("got %q, %q", got, game.Warnings)
	}
}

func TestBadEntriesAndArchivesLeaveTheRestReadable(t *testing.T) {
	bench := standin.Compressed(fat.Legion, fixture.Bench(fixture.Legion))
	folder := standin.Game{
		"common": {
			"good":  bench,
			"oodle": {Stored: []byte("oodle"), Size: 100, Scheme: fat.Oodle},
			"huge":  {Stored: bench.Stored, Size: 1<<30 - 1, Scheme: fat.LZ4LW},
			"short": {Stored: bench.Stored[:40], Size: 2000, Scheme: fat.LZ4LW},
			"zlast": text(strings.Repeat("z", 64)),
		},
		"patch":  {"a": text("a")},
		"patch1": {"a": text("a")},
	}.Install(t, fat.Legion)
	standin.Write(t, folder, standin.Game{"patch2": {"a": text("a")}}.Files(fat.WatchDogs))
	data := filepath.Join(folder, "data_win64")
	common, _ := os.ReadFile(filepath.Join(data, "common.dat"))
	standin.Write(t, data, map[string][]byte{"common.dat": common[:len(common)-1], "patch.fat": []byte("5TAF")})
	if err := os.Remove(filepath.Join(data, "patch1.dat")); err != nil {
		t.Fatal(err)
	}

	game := open(t, folder, archive.Options{})
	expect(t, game, "good", string(fixture.Bench(fixture.Legion)))
	for name, want := range map[string]string{"oodle": "Oodle", "huge": "can't hold", "short": "ends too soon", "zlast": "past the end"} {
		entry, _ := game.Lookup(name)
		if _, err := game.Open(name); err == nil || !strings.Contains(err.Error(), want) || game.Content(entry) != archive.Unreadable {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if got := fmt.Sprint(game.Failures); len(game.Failures) != 3 || len(listing(t, game)) != 5 {
		t.Errorf("the failures are %s", got)
	}
}

func TestAStartThatNeedsMuchOfTheEntry(t *testing.T) {
	car := fixture.Car()
	options := compress.LZX{WindowBits: 15, BlockTypes: []int{compress.Verbatim}, BlockSize: 3}
	files := standin.Archive{"car": {Stored: options.XMem(car, 1024), Size: len(car), Scheme: fat.XMem}}
	game := open(t, standin.Game{"common": files}.Install(t, fat.WatchDogs), archive.Options{})
	if got := listing(t, game); !slices.Equal(got, []string{unnamed(fat.WatchDogs, "car", ".hkx")}) {
		t.Errorf("got %v", got)
	}
}

func TestLocate(t *testing.T) {
	folder := standin.Game{"common": {"worlds/w/a.txt": text("old")}, "patch": {"worlds/w/a.txt": text("new")}, "worlds/w/w": {}}.Install(t, fat.WatchDogs2)
	standin.Write(t, folder, map[string][]byte{"loose.txt": []byte("loose")})
	t.Chdir(filepath.Join(folder, "data_win64"))
	for path, want := range map[string]string{
		folder + "/worlds/w/a.txt":            "new",
		folder + `\Worlds\W\A.txt`:            "new",
		folder + "/data_win64/worlds/w/a.txt": "new",
		"worlds/w/a.txt":                      "new",
		"../worlds/w/a.txt":                   "new",
		"common.fat/worlds/w/a.txt":           "old",
		"common.dat/worlds/w/a.txt":           "old",
		"../loose.txt":                        "loose",
	} {
		file, err := archive.Locate(path, archive.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := file.Read(100); err != nil || !bytes.Equal(got, []byte(want)) || file.Path != path {
			t.Errorf("%s: got %q, %v", path, got, err)
		}
	}
	for path, inGame := range map[string]bool{folder: true, ".": true, "patch.fat": true, "worlds": false, t.TempDir(): false, t.TempDir() + "/no/such": false} {
		if file, err := archive.Locate(path, archive.Options{}); err != nil || (archive.Of(file) != nil) != inGame {
			t.Errorf("%s: got %+v, %v", path, file, err)
		}
	}
	if file, err := archive.Locate("worlds", named(t, "worlds/w/a.txt")); err != nil || archive.Of(file) == nil {
		t.Errorf("a folder that a list fills: got %+v, %v", file, err)
	}

	stale, _ := archive.Locate("worlds/w/a.txt", archive.Options{})
	standin.Write(t, folder, standin.Game{"patch": {"worlds/w/a.txt": text("a good deal newer")}}.Files(fat.WatchDogs2))
	if _, err := stale.Read(100); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("through the old index: %v", err)
	}
	fresh, _ := archive.Locate("worlds/w/a.txt", archive.Options{})
	expect(t, fresh.FS, fresh.Name, "a good deal newer")
}
