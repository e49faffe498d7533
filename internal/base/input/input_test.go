package input_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
)

func TestAFileFindsItsNeighboursInAnyFileSystem(t *testing.T) {
	memory := fstest.MapFS{"cars/a.hkx": {Data: []byte("collision")}, "cars/a.ci": {Data: []byte("cover")}}
	dir := t.TempDir()
	if err := os.CopyFS(dir, memory); err != nil {
		t.Fatal(err)
	}
	for _, file := range []input.File{input.In(memory, "cars/a.hkx"), input.OnDisk(filepath.Join(dir, "cars", "a.hkx"))} {
		cover, err := file.Dir().Dir().Join("cars/a.hkx").WithExtension(".ci").Read(5)
		if err != nil || string(cover) != "cover" {
			t.Errorf("%s: got %q, %v", file.Path, cover, err)
		}
		if _, err := file.Read(5); !errors.Is(err, fault.ErrTooLarge) {
			t.Errorf("%s past the limit: %v", file.Path, err)
		}
		if _, err := file.Dir().Head(5); !errors.Is(err, input.ErrNotAFile) {
			t.Errorf("the folder of %s: %v", file.Path, err)
		}
		if _, err := file.WithExtension(".xbg").Head(5); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a missing neighbour of %s: %v", file.Path, err)
		}
	}
}

func TestAFileOfADirFSIsKnownOnDisk(t *testing.T) {
	here, err := os.Stat("input.go")
	if err != nil {
		t.Fatal(err)
	}
	if !input.In(os.DirFS("."), "input.go").HeldIn(here) || input.OnDisk("disk.go").HeldIn(here) || input.Alone("input.go").HeldIn(here) {
		t.Error("a file was taken for another")
	}
}
