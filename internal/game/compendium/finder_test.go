package compendium_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

const id = 33758

var right, wrong = tagfile.Signature{1, 2, 3}, tagfile.Signature{9}

func compendiumOf(signatures ...tagfile.Signature) []byte {
	c := tagfile.Compendium{Signatures: signatures, Types: tagfile.Types{nil, {Name: "int", Kind: object.Int, Size: 4, Align: 4, Number: 1}}}
	return append([]byte("SP"), c.Bytes()...)
}

// tree is a temporary folder, whose contents are named with slashes.
type tree struct {
	testing.TB
	root string
}

func newTree(tb testing.TB) tree {
	tb.Setenv("HKX_TYPES", "")
	return tree{tb, tb.TempDir()}
}

func (t tree) path(name string) string { return filepath.Join(t.root, filepath.FromSlash(name)) }

func (t tree) must(err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func (t tree) write(name string, data []byte) string {
	t.must(os.MkdirAll(filepath.Dir(t.path(name)), 0o755))
	t.must(os.WriteFile(t.path(name), data, 0o644))
	return t.path(name)
}

// expect requires that a file's compendium is found under a name, or not at all when that is "".
func (t tree) expect(f *compendium.Finder, file, name string) *compendium.Found {
	t.Helper()
	found, err := f.Find(t.path(file), id, right)
	t.must(err)
	if name == "" && found != nil || name != "" && (found == nil || found.Path != t.path(name) || found.Types.Class("int") == nil) {
		t.Fatalf("for %s found %+v, want %q", file, found, name)
	}
	return found
}

func TestOrderOfPlaces(t *testing.T) {
	places := []struct {
		name string
		slow bool
	}{
		{"flag/33758.hkc", false}, {"flag/Generated/Physics/33758.hkc", false}, {"flag/deep/er/hash", true},
		{"variable/33758.HKC", false},
		{"game/world/GENERATED/Physics/33758.Hkc", false}, {"game/generated/physics/33758.hkc", false},
		{"game/world/props/hash", true}, {"game/world/other/hash", true}, {"game/__unknown/misc/hash", true},
	}
	dir := newTree(t)
	for _, place := range places {
		dir.write(place.name, compendiumOf(wrong, right))
	}
	dir.write("game/elsewhere/hash", compendiumOf(right))
	t.Setenv("HKX_TYPES", dir.path("gone")+string(filepath.ListSeparator)+dir.path("variable"))
	finder := func() *compendium.Finder {
		return compendium.NewFinder([]string{dir.path("flag")}, dir.path("game/world"))
	}
	for _, place := range places {
		found := dir.expect(finder(), "game/world/props/car.hkx", place.name)
		if strings.Contains(found.Hint, found.Path) != place.slow {
			t.Errorf("%s has the hint %q", place.name, found.Hint)
		}
		dir.write(place.name, compendiumOf(wrong))
	}
	dir.expect(finder(), "game/world/props/car.hkx", "")
}

func TestRelativePathsAndBytesInMemory(t *testing.T) {
	dir := newTree(t)
	dir.write("generated/physics/33758.hkc", compendiumOf(right))
	dir.write("graphics/car.hkx", nil)
	t.Chdir(dir.path("graphics"))
	for _, c := range []struct {
		types []string
		file  string
		found bool
	}{{nil, "car.hkx", true}, {nil, "", false}, {[]string{".."}, "", true}, {[]string{"../generated/physics/33758.hkc"}, "", true}} {
		if found, err := compendium.NewFinder(c.types, "").Find(c.file, id, right); err != nil || (found != nil) != c.found {
			t.Errorf("%+v: found %v, %v", c, found, err)
		}
	}
}

func TestRejectedFilesAreMentioned(t *testing.T) {
	dir := newTree(t)
	other := dir.write("game/generated/physics/33758.hkc", compendiumOf(wrong))
	damaged := dir.write("generated/physics/33758.hkc", compendiumOf(right)[:30])
	dir.write("game/unrelated", compendiumOf(wrong))
	f := compendium.NewFinder([]string{other}, "")
	dir.expect(f, "game/car.hkx", "")
	notes := f.Rejected(dir.path("game/car.hkx"), id, right)
	if len(notes) != 2 || !strings.HasPrefix(notes[0], other) || !strings.Contains(notes[0], "another game") ||
		!strings.HasPrefix(notes[1], damaged) || !strings.Contains(notes[1], "damaged") {
		t.Errorf("notes: %q", notes)
	}
	if notes := f.Rejected(dir.path("game/car.hkx"), id, wrong); len(notes) > 0 {
		t.Errorf("notes for a compendium that is found: %q", notes)
	}
}

func TestCheck(t *testing.T) {
	dir := newTree(t)
	for path, ok := range map[string]bool{
		dir.root: true, dir.write("good", compendiumOf(wrong)): true, dir.path("gone"): false, dir.write("empty", nil): false,
		dir.write("text", []byte("about TCM0")): false, dir.write("short", compendiumOf(right)[:30]): false,
	} {
		f := compendium.NewFinder([]string{path}, "")
		_, findErr := f.Find("", id, right)
		if err := f.Check(); (err == nil) != ok || (findErr == nil) != ok || !ok && strings.Count(err.Error(), path) != 1 {
			t.Errorf("%s: Check gives %v, and Find %v", path, err, findErr)
		}
	}
}

// What changes on disk during a run can only go unseen if the disk isn't asked again.
func TestNothingIsReadTwice(t *testing.T) {
	dir := newTree(t)
	dir.write("a/car.hkx", nil)
	dir.write("b/car.hkx", nil)
	f := compendium.NewFinder(nil, dir.root)
	dir.expect(f, "a/car.hkx", "")
	dir.write("b/hash", compendiumOf(right))
	dir.write("generated/physics/33758.hkc", compendiumOf(right))
	dir.expect(f, "b/car.hkx", "")

	f = compendium.NewFinder(nil, dir.root)
	first := dir.expect(f, "a/car.hkx", "generated/physics/33758.hkc")
	dir.must(os.RemoveAll(dir.path("generated")))
	if second := dir.expect(f, "b/car.hkx", "generated/physics/33758.hkc"); second.Types[1] != first.Types[1] {
		t.Error("the compendium was parsed twice")
	}
}

func TestWorkersShareOneSearch(t *testing.T) {
	dir := newTree(t)
	dir.write("__UNKNOWN/misc/hash", compendiumOf(right))
	f, found := compendium.NewFinder(nil, dir.root), make([]*compendium.Found, 16)
	var workers sync.WaitGroup
	for i := range found {
		workers.Go(func() { found[i], _ = f.Find(dir.path(fmt.Sprintf("%d/car.hkx", i)), wrapper.OwnTypes, right) })
	}
	workers.Wait()
	for _, each := range found {
		if each == nil || each != found[0] {
			t.Fatalf("found %v and %v", found[0], each)
		}
	}
}

func TestMissingNamesTheFileOnlyWhenItHasAName(t *testing.T) {
	for number, want := range map[int]string{id: `generated\physics\33758.hkc`, 0: "__UNKNOWN", wrapper.OwnTypes: "__UNKNOWN"} {
		if got := compendium.Missing(number).Error(); !strings.Contains(got, want) || !strings.Contains(got, "--types") {
			t.Errorf("id %d: %s", number, got)
		}
	}
}

func TestStandInsFindTheirCompendiums(t *testing.T) {
	t.Setenv("HKX_TYPES", "")
	for name, want := range map[string]string{
		"standins/wd2/graphics/prop.hkx": "A1B2C3D4E5F60718", "standins/wdl/graphics/prop.hkx": "33758.hkc", "real/eldenring/h.hkx": "test.compendium.hkx",
	} {
		data := samples.Read(t, name)
		_, start := wrapper.Locate(data)
		file, err := tagfile.Parse(data[start:])
		if err != nil {
			t.Fatal(err)
		}
		found, err := compendium.NewFinder(nil, "").Find(samples.Path(t, name), wrapper.Around(data, start, file.Size).CompendiumID(), file.Signature)
		if err != nil || found == nil || filepath.Base(found.Path) != want {
			t.Fatalf("%s: found %v, %v", name, found, err)
		}
		if err := file.Link(found.Types); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func BenchmarkFindAgain(b *testing.B) {
	dir := newTree(b)
	dir.write("generated/physics/33758.hkc", compendiumOf(right))
	f, file := compendium.NewFinder(nil, dir.root), dir.path("graphics/vehicles/car.hkx")
	b.ReportAllocs()
	for b.Loop() {
		if found, _ := f.Find(file, id, right); found == nil {
			b.Fatal("not found")
		}
	}
}
