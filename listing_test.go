package hkxkit_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// readLog notes which files are opened.
type readLog struct {
	fstest.MapFS
	mutex sync.Mutex
	names []string
}

func (l *readLog) Open(name string) (fs.File, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.names = append(l.names, name)
	return l.MapFS.Open(name)
}

func listedNames(listing hkxkit.Listing) (names []string) {
	for _, file := range listing.Files {
		names = append(names, file.Name)
	}
	return names
}

func TestASecondListingReadsOnlyWhatChanged(t *testing.T) {
	files := &readLog{MapFS: fstest.MapFS{
		"cars/car.hkx": {Data: fixture.Car()},
		"cars/car.bin": {Data: []byte("later")},
		"broken.hkx":   {Data: []byte("rubbish")},
		"notes.txt":    {Data: []byte("notes")},
	}}
	folder := must(hkxkit.OpenFolderFS(files, ".", hkxkit.OpenOptions{}))
	first := must(folder.List(t.Context(), hkxkit.Listing{}))
	if want := must(folder.Names(t.Context())); !slices.Equal(listedNames(first), want) || len(want) != 2 {
		t.Fatalf("listed %q, and the names are %q", listedNames(first), want)
	}

	files.MapFS["cars/car.bin"] = &fstest.MapFile{Data: fixture.Car()}
	delete(files.MapFS, "broken.hkx")
	files.names = nil
	second := must(folder.List(t.Context(), first))
	if !slices.Equal(listedNames(second), []string{"cars/car.bin", "cars/car.hkx"}) || !slices.Equal(files.names, []string{"cars/car.bin"}) {
		t.Errorf("listed %q after reading %q", listedNames(second), files.names)
	}
	if second.Files[1] != first.Files[1] {
		t.Errorf("an unchanged file went from %v to %v", first.Files[1], second.Files[1])
	}
}

func TestAStampFollowsItsFile(t *testing.T) {
	opener := must(hkxkit.NewOpener(hkxkit.OpenOptions{}))
	path := filepath.Join(t.TempDir(), "a.hkx")
	absent := opener.Stamp(path)
	check(os.WriteFile(path, []byte("one"), 0o666))
	first := opener.Stamp(path)
	check(os.WriteFile(path, []byte("another"), 0o666))
	if absent != "" || first == "" || opener.Stamp(path) == first {
		t.Errorf("the stamps are %q, %q and %q", absent, first, opener.Stamp(path))
	}
}
