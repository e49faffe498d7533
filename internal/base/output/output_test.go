package output_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/output"
)

// inFolder moves the test into a folder of its own that holds some files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// holds requires that the folder has these files and no others.
func holds(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	got := map[string]string{}
	for _, entry := range entries {
		if data, err := os.ReadFile(entry.Name()); err == nil {
			got[entry.Name()] = string(data)
		}
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder holds %.40q, want %q (%v)", got, want, err)
	}
}

func file(path string) output.File { return output.File{Path: path, Data: []byte("new")} }

func TestWriteMakesFolders(t *testing.T) {
	inFolder(t, nil)
	if err := (output.Policy{}).Write(file("a/b/model.obj"), file("a/b/model.mtl")); err != nil {
		t.Fatal(err)
	}
	t.Chdir("a/b")
	holds(t, map[string]string{"model.obj": "new", "model.mtl": "new"})
}

func TestAnExistingOutputNeedsForce(t *testing.T) {
	inFolder(t, map[string]string{"model.mtl": "old"})
	if err := (output.Policy{}).Write(file("model.obj"), file("model.mtl")); !errors.Is(err, fault.ErrExists) || !strings.Contains(err.Error(), "Overwrite") {
		t.Errorf("got %v", err)
	}
	holds(t, map[string]string{"model.mtl": "old"})
	if err := (output.Policy{Force: true}).Write(file("model.obj"), file("model.mtl")); err != nil {
		t.Error(err)
	}
	holds(t, map[string]string{"model.obj": "new", "model.mtl": "new"})
}

func TestAnInputIsNeverWritten(t *testing.T) {
	for name, link := range map[string]func(from, to string) error{"hard link": os.Link, "symbolic link": os.Symlink} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"in.hkx": "old"})
			if err := link("in.hkx", "link.hkx"); err != nil {
				t.Skipf("this user or disk can't make one: %v", err)
			}
			for _, pair := range [][2]string{{"in.hkx", "./in.hkx"}, {"in.hkx", "link.hkx"}, {"link.hkx", "in.hkx"}} {
				if err := (output.Policy{Force: true, Inputs: []input.File{input.OnDisk(pair[0])}}).Write(file(pair[1])); err == nil || !strings.Contains(err.Error(), "this is an input") {
					t.Errorf("%s as %s: got %v", pair[0], pair[1], err)
				}
			}
			holds(t, map[string]string{"in.hkx": "old", "link.hkx": "old"})
		})
	}
}

func TestPlacesThatCantHoldAFile(t *testing.T) {
	inFolder(t, map[string]string{"plain": "old"})
	for path, want := range map[string]string{".": "a folder or a device", "fresh/": "give the name of a file", "plain/model.glb": "plain/model.glb: can't be written"} {
		if err := (output.Policy{Force: true}).Write(file("first"), file(path)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	holds(t, map[string]string{"plain": "old"})
}

func TestOfTwoWritersAtOnceOneFails(t *testing.T) {
	inFolder(t, nil)
	for round := range 200 {
		var results [2]error
		var writers sync.WaitGroup
		for i := range results {
			writers.Go(func() { results[i] = output.Policy{NoSync: true}.Write(file(fmt.Sprint(round))) })
		}
		writers.Wait()
		if (results[0] == nil) == (results[1] == nil) || !errors.Is(errors.Join(results[:]...), fault.ErrExists) {
			t.Fatalf("got %v", results)
		}
	}
}
