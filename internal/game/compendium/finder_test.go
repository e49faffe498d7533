package compendium_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit/internal/base/input"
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
	return tree{tb, tb.TempDir()}
}

func (t tree) path(name string) string { return filepath.Join(t.root, filepath.FromSlash(name)) }

func (t tree) file(name string) input.File { return input.OnDisk(t.path(name)) }

func (t tree) must(err error) {
	t.Helper()
	if err != nil {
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
	found, _ := f.Find(t.file(file), id, right)
	if name == "" && found != nil || name != "" && (found == nil || found.File.Path != t.path(name) || found.Types.Class("int") == nil) {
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
	finder := func() *compendium.Finder {
		return compendium.NewFinder(dir.file("flag"), dir.file("gone"), dir.file("variable")).Within(dir.file("game/world"))
	}
	for _, place := range places {
		found := dir.expect(finder(), "game/world/props/car.hkx", place.name)
		if found.Searched != place.slow {
			t.Errorf("%s was searched for: %t", place.name, found.Searched)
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
	inMemory := input.Alone("car.hkx")
	for _, c := range []struct {
		given []input.File
		file  input.File
		found bool
	}{
		{nil, input.OnDisk("car.hkx"), true},
		{nil, inMemory, false},
		{[]input.File{input.OnDisk("..")}, inMemory, true},
		{[]input.File{input.OnDisk("../generated/physics/33758.hkc")}, inMemory, true},
		{nil, input.In(fstest.MapFS{"generated/physics/33758.hkc": {Data: compendiumOf(right)}}, "graphics/car.hkx"), true},
	} {
		if found, _ := compendium.NewFinder(c.given...).Find(c.file, id, right); (found != nil) != c.found {
			t.Errorf("%+v: found %v", c, found)
		}
	}
}

func TestRejectedFilesAreMentioned(t *testing.T) {
	dir := newTree(t)
	other := dir.write("game/generated/physics/33758.hkc", compendiumOf(wrong))
	damaged := dir.write("generated/physics/33758.hkc", compendiumOf(right)[:30])
	dir.write("game/unrelated", compendiumOf(wrong))
	f := compendium.NewFinder(input.OnDisk(other))
	dir.expect(f, "game/car.hkx", "")
	_, notes := f.Find(dir.file("game/car.hkx"), id, right)
	if len(notes) != 2 || !strings.HasPrefix(notes[0], other) || !strings.Contains(notes[0], "another game") ||
		!strings.Contains(notes[1], damaged) || !strings.Contains(notes[1], "damaged") {
		t.Errorf("notes: %q", notes)
	}
	if _, notes := f.Find(dir.file("game/car.hkx"), id, wrong); len(notes) > 0 {
		t.Errorf("notes for a compendium that is found: %q", notes)
	}
}

func TestCheck(t *testing.T) {
	dir := newTree(t)
	for path, ok := range map[string]bool{
		dir.root: true, dir.write("good", compendiumOf(wrong)): true, dir.path("gone"): false, dir.write("empty", nil): false,
		dir.write("text", []byte("about TCM0")): false, dir.write("short", compendiumOf(right)[:30]): false,
	} {
		err := compendium.Check(input.OnDisk(path))
		if (err == nil) != ok || !ok && strings.Count(err.Error(), path) != 1 {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// What changes on disk during a run can only go unseen if the disk isn't asked again.
func TestNothingIsReadTwice(t *testing.T) {
	dir := newTree(t)
	dir.write("a/car.hkx", nil)
	dir.write("b/car.hkx", nil)
	f := compendium.NewFinder().Within(dir.file(""))
	dir.expect(f, "a/car.hkx", "")
	dir.write("b/hash", compendiumOf(right))
	dir.write("generated/physics/33758.hkc", compendiumOf(right))
	dir.expect(f, "b/car.hkx", "")

	f = compendium.NewFinder().Within(dir.file(""))
	first := dir.expect(f, "a/car.hkx", "generated/physics/33758.hkc")
	dir.must(os.RemoveAll(dir.path("generated")))
	if second := dir.expect(f, "b/car.hkx", "generated/physics/33758.hkc"); second.Types[1] != first.Types[1] {
		t.Error("the compendium was parsed twice")
	}
}

func TestWorkersShareOneSearch(t *testing.T) {
	dir := newTree(t)
	dir.write("__UNKNOWN/misc/hash", compendiumOf(right))
	f := compendium.NewFinder().Within(dir.file(""))
	found := make([]*compendium.Found, 16)
	var workers sync.WaitGroup
	for i := range found {
		workers.Go(func() { found[i], _ = f.Find(dir.file(fmt.Sprintf("%d/car.hkx", i)), wrapper.OwnTypes, right) })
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
		if got := compendium.Missing(number).Error(); !strings.Contains(got, want) || !strings.Contains(got, "the option Types") {
			t.Errorf("id %d: %s", number, got)
		}
	}
}

func TestStandInsFindTheirCompendiums(t *testing.T) {
	for name, want := range map[string]string{
		"standins/wd2/graphics/prop.hkx": "A1B2C3D4E5F60718", "standins/wdl/graphics/prop.hkx": "33758.hkc", "real/eldenring/h.hkx": "test.compendium.hkx",
	} {
		data := samples.Read(t, name)
		_, start := wrapper.Locate(data)
		file, err := tagfile.Parse(data[start:])
		if err != nil {
			t.Fatal(err)
		}
		found, rejected := compendium.NewFinder().Find(input.OnDisk(samples.Path(t, name)), wrapper.Around(data, start, file.Size).CompendiumID(), file.Signature)
		if found == nil || filepath.Base(found.File.Path) != want {
			t.Fatalf("%s: found %v, %v", name, found, rejected)
		}
		if err := file.Link(found.Types); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func BenchmarkFindAgain(b *testing.B) {
	dir := newTree(b)
	dir.write("generated/physics/33758.hkc", compendiumOf(right))
	f := compendium.NewFinder().Within(dir.file(""))
	file := dir.file("graphics/vehicles/car.hkx")
	b.ReportAllocs()
	for b.Loop() {
		if found, _ := f.Find(file, id, right); found == nil {
			b.Fatal("not found")
		}
	}
}
