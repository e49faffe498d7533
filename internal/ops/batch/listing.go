package batch

import (
	"context"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
)

// Listed is a file of any kind, as it was when it was listed.
type Listed struct {
	Name  string
	Stamp string
	Link  bool
	Havok bool // Each would visit it

	source input.File
	known  bool // to hold Havok objects, without a look
}

// List returns every file of the set that may be of interest, sorted by name, and the errors of the folders that could not be read.
// It reads only the files that an earlier list doesn't have with the same stamp, so that a folder can be watched cheaply.
func (s Set) List(ctx context.Context, earlier []Listed) (files []Listed, failures []error, err error) {
	l := &lister{}
	l.failures, err = s.enterGame(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, named := range s.Named {
		l.files = append(l.files, Listed{Name: named.Name, Stamp: Stamp(named.Source), source: named.Source})
	}
	if s.Named == nil {
		l.walk(ctx, s.Dir, "")
	}
	slices.SortFunc(l.files, byName)

	var unknown []*Listed
	for i := range l.files {
		file := &l.files[i]
		at, listed := slices.BinarySearchFunc(earlier, *file, byName)
		if listed && earlier[at].Stamp == file.Stamp {
			file.Havok = earlier[at].Havok
			continue
		}
		unknown = append(unknown, file)
	}
	var done atomic.Int64
	err = parallel.Each(ctx, 2*runtime.GOMAXPROCS(0), slices.Values(unknown), func(file *Listed) error {
		wanted, err := s.visit(File{Source: file.source, Name: file.Name, known: file.known}, func(File) error { return nil })
		// Opening one that can't be read will say why.
		file.Havok = wanted || err != nil && hasCollisionName(file.Name)
		progress.Report(ctx, "files", int(done.Add(1)), len(unknown))
		return nil
	})
	return l.files, l.failures, err
}

func byName(a, b Listed) int { return strings.Compare(a.Name, b.Name) }

type lister struct {
	files    []Listed
	failures []error
}

// walk takes sizes and times from a folder's entries, which on Windows costs nothing more.
func (l *lister) walk(ctx context.Context, dir input.File, prefix string) {
	entries, err := fs.ReadDir(dir.FS, dir.Name)
	if err != nil {
		l.failures = append(l.failures, dir.Unreadable(err))
	}
	entries, known := sift(dir, entries)
	for _, entry := range entries {
		if ctx.Err() != nil {
			return
		}
		file := dir.Join(entry.Name())
		if entry.IsDir() {
			l.walk(ctx, file, prefix+entry.Name()+"/")
			continue
		}
		link := !entry.Type().IsRegular()
		describe := entry.Info
		if link {
			describe = file.Stat
		}
		info, err := describe()
		if err == nil && info.Mode().IsRegular() {
			l.files = append(l.files, Listed{Name: prefix + entry.Name(), Stamp: sizeAndTime(info), Link: link, source: file, known: known[entry.Name()]})
		}
	}
}

// Stamp returns text that changes when a file does, or "" when there is no such file.
func Stamp(file input.File) string {
	info, err := file.Stat()
	if err != nil {
		return ""
	}
	return sizeAndTime(info)
}

// sizeAndTime also serves for an entry of a game, which has the time of its archive.
func sizeAndTime(info fs.FileInfo) string {
	return fmt.Sprintf("%d-%d", info.Size(), info.ModTime().UnixNano())
}
