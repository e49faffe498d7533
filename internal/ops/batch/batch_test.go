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

	"github.com/hkxkit/hkxkit/internal/base/limit"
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

// visited returns what a run hands to its work, by name.
func visited(t *testing.T, run *batch.Run) (stems map[string]string, contents map[string][]byte) {
	var mu sync.Mutex
	stems, contents = map[string]string{}, map[string][]byte{}
	err := run.Each(t.Context(), func(f batch.File, data []byte) error {
		mu.Lock()
		defer mu.Unlock()
		if stems[f.Name], contents[f.Name] = f.Stem, slices.Clone(data); len(data) == 0 {
			return errors.New(f.Name + " is empty")
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return stems, contents
}

func TestFilesAreKnownByContentOrName(t *testing.T) {
	b := fixture.New(fixture.Legion)
	_, compendium := b.HkxWithCompendium(b.BenchShape())
	large := append(slices.Clone(havok), bytes.Repeat([]byte("tail"), 100_000)...)
	wanted := map[string][]byte{"a/car.hkx": havok, "a/b/0123ABCD": havok, "large.hkx": large, "large.bin": large, "junk.HKX": []byte("junk"), "empty.phys": {}}
	files := map[string][]byte{"a/car.ci": {1}, "a/lone.CI": {1}, "types.hkx": compendium, "empty_phys.cbatch": make([]byte, 48), "out/done.hkx": havok}
	maps.Copy(files, wanted)
	dir, steps := folderOf(t, files), 0
	run := &batch.Run{Dir: dir, Skip: filepath.Join(dir, "out"), Progress: func() { steps++ }}
	if _, got := visited(t, run); !maps.EqualFunc(got, wanted, bytes.Equal) {
		t.Errorf("got %v, or the wrong bytes", slices.Sorted(maps.Keys(got)))
	}
	if got := fmt.Sprint(run.Done, run.PassedOver, run.Failures, run.LoneCompanions, steps, run.Total(t.Context())); got != "5 4 [empty.phys is empty] [a/lone.CI] 10 10" {
		t.Errorf("got %s", got)
	}
	if got, err := batch.Find(t.Context(), filepath.Join(dir, "a")); err != nil || !slices.Equal(got, []string{"b/0123ABCD", "car.hkx"}) {
		t.Errorf("found %v, %v", got, err)
	}
	for name, want := range map[string]bool{"types.hkx": true, "large.bin": true, "junk.HKX": false, "a": false, "absent": false} {
		if batch.IsHavok(filepath.Join(dir, name)) != want {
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
	if got, _ := visited(t, &batch.Run{Dir: folderOf(t, files)}); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestOutputsNeverCollide(t *testing.T) {
	random, files := rand.New(rand.NewPCG(1, 2)), map[string][]byte{}
	endings := []string{"", "", ".hkx", ".HKX", ".phys", ".cbatch", "-2", "-3"}
	for folder := range 20 {
		files[fmt.Sprint(folder, "/a.hkx.glb/inner.hkx")] = havok
		for range 25 {
			files[fmt.Sprint(folder, "/", []string{"a", "A"}[random.IntN(2)], endings[random.IntN(8)], endings[random.IntN(8)])] = havok
		}
	}
	stems, _ := visited(t, &batch.Run{Dir: folderOf(t, files)})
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
	run := &batch.Run{Dir: dir}
	if visited(t, run); run.Done != 2 || len(run.LinkedFolders) != 1 || len(run.Failures) != 1 || !strings.Contains(run.Failures[0], "broken.hkx: can't be read") {
		t.Errorf("got %d done, %v and %v", run.Done, run.LinkedFolders, run.Failures)
	}
}

func TestAFilePastTheLimitIsNotRead(t *testing.T) {
	run := &batch.Run{Dir: folderOf(t, map[string][]byte{"huge.hkx": havok})}
	if err := os.Truncate(filepath.Join(run.Dir, "huge.hkx"), limit.FileBytes+1); err != nil {
		t.Fatal(err)
	}
	if got, _ := visited(t, run); len(got) > 0 || len(run.Failures) != 1 || !strings.Contains(run.Failures[0], "the limit is 256 MB") {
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
	run := &batch.Run{Dir: folderOf(t, files)}
	err := run.Each(ctx, func(batch.File, []byte) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) || run.Done > len(files)/2 {
		t.Errorf("got %v after %d files", err, run.Done)
	}
}
