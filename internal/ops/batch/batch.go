// Package batch works through many files, on all cores. It knows Havok files by their content.
package batch

import (
	"context"
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/game/loose"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/game/xbg"
)

// Set is the files to work on: all below a folder, or those that the user named.
type Set struct {
	Dir   input.File
	Named []File // in place of Dir
	Skip  string // a folder on disk to leave out, such as the outputs'
}

// Outcome is what one pass found.
type Outcome struct {
	Done           int      // Havok files that were worked on without an error
	PassedOver     int      // other files
	Failures       []error  // sorted by their text
	LoneCompanions []string // .ci files without an .hkx
	LinkedFolders  []string // which were not entered
}

// pass is one run over a set.
type pass struct {
	set     Set
	mutex   sync.Mutex
	outcome Outcome
}

func (p *pass) note(change func(*Outcome)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change(&p.outcome)
}

func (p *pass) fail(err error) {
	p.note(func(o *Outcome) { o.Failures = append(o.Failures, err) })
}

func (p *pass) files(ctx context.Context) iter.Seq[File] {
	if p.set.Named != nil {
		return slices.Values(p.set.Named)
	}
	return func(yield func(File) bool) { p.walk(ctx, "", yield) }
}

// Each calls work, from several goroutines, for every file that holds Havok objects or is named as if it did.
// An error or a panic of work is noted and the pass goes on; only the context can end it early.
func (s Set) Each(ctx context.Context, work func(File) error) (Outcome, error) {
	leftOut, err := s.enterGame(ctx)
	if err != nil {
		return Outcome{}, err
	}
	p := &pass{set: s, outcome: Outcome{Failures: leftOut}}
	total := 0
	if progress.Wanted(ctx) {
		total = s.count(ctx)
	}
	visited := 0
	// Spare workers keep the cores busy while others wait for the disk.
	workers := 2 * runtime.GOMAXPROCS(0)
	err = parallel.Each(ctx, workers, p.files(ctx), func(f File) error {
		wanted, err := s.visit(f, work)
		if ctx.Err() != nil && err != nil {
			return ctx.Err()
		}
		p.note(func(o *Outcome) {
			o.count(wanted, err)
			visited++
			progress.Report(ctx, "files", visited, total)
		})
		return nil
	})
	slices.SortFunc(p.outcome.Failures, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	if err == nil {
		err = ctx.Err()
	}
	return p.outcome, err
}

func (o *Outcome) count(wanted bool, err error) {
	switch {
	case err != nil:
		o.Failures = append(o.Failures, err)
	case wanted:
		o.Done++
	default:
		o.PassedOver++
	}
}

// count returns the number of files of any kind, for a progress bar.
func (s Set) count(ctx context.Context) (total int) {
	scout := &pass{set: s}
	for range scout.files(ctx) {
		total++
	}
	return total
}

func (s Set) visit(f File, work func(File) error) (wanted bool, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("%s: hkxkit itself failed on this file (%v); please report that, with the file if you may", f.Source.Path, value)
		}
	}()
	if s.Named != nil || f.known {
		return true, work(f)
	}
	file, size, err := f.Source.Open()
	if err != nil {
		return false, err
	}
	defer file.Close()
	f.head = make([]byte, min(size, loose.Reach))
	if _, err := io.ReadFull(file, f.head); err != nil {
		return false, f.Source.Unreadable(err)
	}
	if !MustBeCollision(f.Name, f.head) {
		return false, nil
	}
	f.rest = file
	f.size = size
	return true, work(f)
}

// File is one file of a set.
type File struct {
	Source input.File
	Name   string // within the folder, with slashes
	Stem   string // within the folder, for its outputs: no other file has the same, in any letter case

	known bool // to hold Havok objects, without a look

	// While it is worked on, a folder's file is open and its first bytes have been read.
	head []byte
	rest io.Reader
	size int64
}

// Read returns the file's bytes. Work may call it once.
func (f File) Read() ([]byte, error) {
	if f.rest == nil {
		return f.Source.Read(limit.FileBytes)
	}
	if f.size > limit.FileBytes {
		return nil, f.Source.TooLarge(f.size, limit.FileBytes)
	}
	data := make([]byte, f.size)
	start := copy(data, f.head)
	if _, err := io.ReadFull(f.rest, data[start:]); err != nil {
		return nil, f.Source.Unreadable(err)
	}
	return data, nil
}

// Names returns the name of every file that Each would visit, sorted.
func (s Set) Names(ctx context.Context) ([]string, error) {
	var names []string
	var adding sync.Mutex
	_, err := s.Each(ctx, func(f File) error {
		adding.Lock()
		defer adding.Unlock()
		names = append(names, f.Name)
		return nil
	})
	slices.Sort(names)
	return names, err
}

// IsHavok reports whether a file holds Havok data of any kind.
func IsHavok(file input.File) bool {
	head, _ := file.Head(loose.Reach) // what can't be read holds none
	return containerOf(head) != ""
}

// MustBeCollision reports whether a file begins with Havok's objects, or is named as if it did.
func MustBeCollision(name string, head []byte) bool {
	kind := containerOf(head)
	return kind != wrapper.Compendium && (kind != "" || hasCollisionName(name))
}

// containerOf returns the kind of container that a file begins with, also when its unpacker left it compressed.
func containerOf(head []byte) wrapper.Container {
	// A render model may hold Havok's data, and is no collision file for that.
	if xbg.Is(head) {
		return ""
	}
	start, _ := loose.Start(head)
	kind, _ := wrapper.Locate(start)
	return kind
}
