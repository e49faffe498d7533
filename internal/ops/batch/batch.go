// Package batch works through a whole unpacked game, on all cores. It knows Havok files by their content.
package batch

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"syscall"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// Run is one pass over a folder.
type Run struct {
	Dir      string
	Skip     string // a folder within it to leave out, such as the outputs'
	Progress func() // called after each file of any kind, if set

	// What the pass found, complete once it has ended.
	Done           int      // Havok files that were worked on without an error
	PassedOver     int      // other files
	Failures       []string // sorted
	LoneCompanions []string // .ci files without an .hkx
	LinkedFolders  []string // which were not entered

	mu sync.Mutex
}

func (r *Run) locked(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

func (r *Run) unreadable(path string, err error) {
	r.locked(func() { r.Failures = append(r.Failures, document.Unreadable(path, err).Error()) })
}

// Total counts the files of any kind, for a progress bar.
func (r *Run) Total(ctx context.Context) (total int) {
	w := walker{Run: &Run{Dir: r.Dir, Skip: r.Skip}, ctx: ctx, found: func(File) { total++ }}
	w.walk("")
	return total
}

// Each calls work, from several goroutines, for every file that holds Havok objects or is named as if it did. The bytes
// are only valid during the call. An error of work is noted and the pass goes on; only the context can end it early.
func (r *Run) Each(ctx context.Context, work func(f File, data []byte) error) error {
	return r.each(ctx, true, work)
}

func (r *Run) each(ctx context.Context, whole bool, work func(f File, data []byte) error) error {
	// Neighbours go to one worker, since workers that write to one folder wait for each other.
	shares := make(chan []File, 8)
	var workers sync.WaitGroup
	// Spare workers keep the cores busy while others wait for the disk.
	for range 2 * runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			in := reader{buffer: make([]byte, 128<<10), whole: whole}
			for share := range shares {
				for i := 0; i < len(share) && ctx.Err() == nil; i++ {
					r.visit(share[i], &in, work)
				}
			}
		})
	}
	var share []File
	found := 0
	w := walker{Run: r, ctx: ctx, found: func(f File) {
		// Shares start small, so that a few large files still use every core.
		const largest = 32
		found++
		if share = append(share, f); len(share) >= min(found/64, largest) {
			shares <- share
			share = nil
		}
	}}
	w.walk("")
	shares <- share
	close(shares)
	workers.Wait()
	slices.Sort(r.Failures)
	return ctx.Err()
}

func (r *Run) visit(f File, in *reader, work func(File, []byte) error) {
	data, wanted, err := in.read(f.Path)
	if wanted && err == nil {
		err = work(f, data)
	}
	r.locked(func() {
		switch {
		case err != nil:
			r.Failures = append(r.Failures, err.Error())
		case wanted:
			r.Done++
		default:
			r.PassedOver++
		}
		if r.Progress != nil {
			r.Progress()
		}
	})
}

// reader keeps one buffer for the many small files.
type reader struct {
	buffer []byte
	whole  bool
}

// read returns a file's bytes, unless its first ones show that it is not wanted.
func (in *reader) read(path string) (data []byte, wanted bool, err error) {
	// A file never blocks, but unless told so, package os spends four system calls on finding that out.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, false, document.Unreadable(path, err)
	}
	defer file.Close()
	named := hasCollisionName(path)
	if data = in.buffer; !named || !in.whole {
		data = data[:wrapper.Reach]
	}
	n, err := io.ReadFull(file, data)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, false, document.Unreadable(path, err)
	}
	if kind, _ := wrapper.Locate(data[:n]); kind == wrapper.Compendium || kind == "" && !named {
		return nil, false, nil
	}
	if n < len(data) || !in.whole {
		return data[:n:n], true, nil
	}
	data, err = readRest(file, data)
	return data, true, err
}

func readRest(file *os.File, head []byte) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, document.Unreadable(file.Name(), err)
	} else if info.Size() > limit.FileBytes {
		return nil, document.TooLarge(file.Name(), info.Size())
	}
	size := max(int(info.Size()), len(head))
	data := slices.Grow(head, size-len(head))[:size:size]
	if _, err := io.ReadFull(file, data[len(head):]); err != nil {
		return nil, document.Unreadable(file.Name(), err)
	}
	return data, nil
}

// Find returns the name, within a folder and with slashes, of every file that Each would visit, sorted.
func Find(ctx context.Context, dir string) (names []string, err error) {
	r := &Run{Dir: dir}
	err = r.each(ctx, false, func(f File, _ []byte) error {
		r.locked(func() { names = append(names, f.Name) })
		return nil
	})
	slices.Sort(names)
	return names, err
}

// IsHavok reports whether the file at a path holds Havok data of any kind.
func IsHavok(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, wrapper.Reach)
	n, _ := io.ReadFull(file, head) // a short file is judged by what it has
	kind, _ := wrapper.Locate(head[:n])
	return kind != ""
}
