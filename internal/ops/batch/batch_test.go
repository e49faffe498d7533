package batch_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

var havok = fixture.Bench(fixture.Legion)

func folderOf(t *testing.T, files map[string][]byte) string {
	dir := t.TempDir()
	for name, data := range files {
		full := filepath.Join(dir, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(full), 0o777), os.WriteFile(full, data, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func setOf(dir string) batch.Set { return batch.Set{Dir: input.OnDisk(dir)} }

// visit is what a pass handed to its work, by name, and what came of it.
type visit struct {
	stems    map[string]string
	contents map[string][]byte
	outcome  batch.Outcome
}

func visited(ctx context.Context, t *testing.T, set batch.Set) visit {
	var adding sync.Mutex
	v := visit{stems: map[string]string{}, contents: map[string][]byte{}}
	var err error
	v.outcome, err = set.Each(ctx, func(f batch.File) error {
		data, err := f.Read()
		if err != nil {
			return err
		}
		adding.Lock()
		defer adding.Unlock()
		v.stems[f.Name] = f.Stem
		v.contents[f.Name] = data
		if len(data) == 0 {
			return errors.New(f.Name + " is empty")
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestFilesAreKnownByContentOrName(t *testing.T) {
	b := fixture.New(fixture.Legion)
	_, compendium := b.HkxWithCompendium(b.BenchShape())
	large := append(slices.Clone(havok), bytes.Repeat([]byte("tail"), 100_000)...)
	wanted := map[string][]byte{"a/car.hkx": havok, "a/b/0123ABCD": havok, "large.hkx": large, "large.bin": large, "junk.HKX": []byte("junk"), "empty.phys": {}}
	files := map[string][]byte{"a/car.ci": {1}, "a/lone.CI": {1}, "types.hkx": compendium, "empty_phys.cbatch": make([]byte, 48), "out/done.hkx": havok}
	maps.Copy(files, wanted)
	dir := folderOf(t, files)
	var lastStep string
	ctx := progress.With(t.Context(), func(_ string, done, total int) { lastStep = fmt.Sprint(done, " of ", total) })
	v := visited(ctx, t, batch.Set{Dir: input.OnDisk(dir), Skip: filepath.Join(dir, "out")})
	if !maps.EqualFunc(v.contents, wanted, bytes.Equal) {
		t.Errorf("got %v, or the wrong bytes", slices.Sorted(maps.Keys(v.contents)))
	}
	if got := fmt.Sprint(v.outcome, " ", lastStep); got != "{5 4 [empty.phys is empty] [a/lone.CI] []} 10 of 10" {
		t.Errorf("got %s", got)
	}
	if got, err := setOf(filepath.Join(dir, "a")).Names(t.Context()); err != nil || !slices.Equal(got, []string{"b/0123ABCD", "car.hkx"}) {
		t.Errorf("found %v, %v", got, err)
	}
	for name, want := range map[string]bool{"types.hkx": true, "large.bin": true, "junk.HKX": false, "a": false, "absent": false} {
		if batch.IsHavok(input.OnDisk(filepath.Join(dir, name))) != want {
			t.Errorf("IsHavok(%s) is not %t", name, want)
		}
	}
}

func TestAnHkxHasFirstClaimToItsName(t *testing.T) {
	want := map[string]string{"car.hkx": "car", "car.phys": "car.phys", "car": "car-2", "road.phys": "road", "x.glb/.hkx": "x.glb/.hkx", "x.hkx": "x.hkx"}
	files := map[string][]byte{}
	for name := range want {
		files[name] = havok
	}
	if got := visited(t.Context(), t, setOf(folderOf(t, files))).stems; !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestOutputsNeverCollide(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files := map[string][]byte{}
	endings := []string{"", "", ".hkx", ".HKX", ".phys", ".cbatch", "-2", "-3"}
	for folder := range 20 {
		files[fmt.Sprint(folder, "/a.hkx.glb/inner.hkx")] = havok
		for range 25 {
			files[fmt.Sprint(folder, "/", []string{"a", "A"}[random.IntN(2)], endings[random.IntN(8)], endings[random.IntN(8)])] = havok
		}
	}
	stems := visited(t.Context(), t, setOf(folderOf(t, files))).stems
	taken := map[string]string{}
	for name := range stems {
		taken[path.Dir(name)] = "a folder"
	}
	for name, stem := range stems {
		out := strings.ToLower(stem) + ".glb"
		if other := taken[out]; other != "" || path.Dir(stem) != path.Dir(name) {
			t.Errorf("%s gives %s, as does %q", name, out, other)
		}
		taken[out] = name
	}
	if len(stems) < 200 {
		t.Errorf("only %d files were visited", len(stems))
	}
}

func TestLinksAreFollowedToFilesOnly(t *testing.T) {
	dir := folderOf(t, map[string][]byte{"car.hkx": havok})
	for name, target := range map[string]string{"alias.hkx": "car.hkx", "circle": ".", "broken.hkx": "absent", "broken.txt": "absent"} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Skipf("this user or disk can't make links: %v", err)
		}
	}
	run := visited(t.Context(), t, setOf(dir)).outcome
	if run.Done != 2 || len(run.LinkedFolders) != 1 || len(run.Failures) != 1 || !strings.Contains(run.Failures[0].Error(), "broken.hkx: can't be read") {
		t.Errorf("got %d done, %v and %v", run.Done, run.LinkedFolders, run.Failures)
	}
}

func TestAFilePastTheLimitIsNotRead(t *testing.T) {
	dir := folderOf(t, map[string][]byte{"huge.hkx": havok})
	if err := os.Truncate(filepath.Join(dir, "huge.hkx"), limit.FileBytes+1); err != nil {
		t.Fatal(err)
	}
	run := visited(t.Context(), t, setOf(dir)).outcome
	if run.Done > 0 || len(run.Failures) != 1 || !strings.Contains(run.Failures[0].Error(), "the limit is 256 MB") {
		t.Errorf("got %v", run.Failures)
	}
}

func TestCancellingEndsTheRun(t *testing.T) {
	files := map[string][]byte{}
	for i := range 600 {
		files[fmt.Sprint(i, ".hkx")] = nil
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	run, err := setOf(folderOf(t, files)).Each(ctx, func(batch.File) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || run.Done > len(files)/2 {
		t.Errorf("got %v after %d files", err, run.Done)
	}
}

func TestAPanicCostsOnlyItsFile(t *testing.T) {
	dir := folderOf(t, map[string][]byte{"a.hkx": havok, "b.hkx": havok, "c.hkx": havok})
	run, err := setOf(dir).Each(t.Context(), func(f batch.File) error {
		if f.Name == "b.hkx" {
			panic("boom")
		}
		return nil
	})
	if err != nil || run.Done != 2 || len(run.Failures) != 1 || !strings.Contains(run.Failures[0].Error(), "b.hkx") {
		t.Errorf("got %+v, %v", run, err)
	}
}

func TestNamedFilesKeepTheirFoldersBelowTheSharedOne(t *testing.T) {
	dir := folderOf(t, map[string][]byte{"mod/cars/a.hkx": havok, "mod/carts/a.hkx": havok})
	car := input.OnDisk(filepath.Join(dir, "mod/cars/a.hkx"))
	set, err := batch.Of([]input.File{car, input.OnDisk(filepath.Join(dir, "mod/carts/a.hkx")), car})
	if err != nil {
		t.Fatal(err)
	}
	v := visited(t.Context(), t, set)
	if v.outcome.Done != 2 || !maps.Equal(v.stems, map[string]string{"cars/a.hkx": "cars/a", "carts/a.hkx": "carts/a"}) {
		t.Errorf("got %v", v.stems)
	}
}
