// Package output writes files whole or not at all, and never over an input.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
)

// ErrExists is wrapped by the error for an output that is already there.
var ErrExists = errors.New("already exists")

// File is one output and its contents.
type File struct {
	Path string
	Data []byte
}

// Policy says what may be overwritten.
type Policy struct {
	Force   bool     // existing files may be replaced
	Inputs  []string // files that may never be
	Checked bool     // the caller has just called Check, so Write doesn't
	Hasty   bool     // don't wait for the disk: for many outputs that can be made again
}

// Check returns the error that writing to the paths would meet, so that work can be refused before it is done.
func (p Policy) Check(paths ...string) error {
	for _, path := range paths {
		link, err := os.Lstat(path)
		if err != nil {
			continue // writing reports anything worse than absence
		}
		if target, err := os.Stat(path); err == nil {
			for _, input := range p.Inputs {
				if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
					return fmt.Errorf("%s: this is an input, and inputs are never changed; give the output another name", path)
				}
			}
			link = target
		}
		if !link.Mode().IsRegular() && link.Mode()&fs.ModeSymlink == 0 {
			return fmt.Errorf("%s: this is a folder or a device; give the name of a file", path)
		}
		if !p.Force {
			return fmt.Errorf("%s: %w; pass --force to replace it, or give another name", path, ErrExists)
		}
	}
	return nil
}

// Write checks and writes files, making their folders. None appears until all have been written.
func (p Policy) Write(files ...File) error {
	drafts := make([]string, 0, len(files))
	defer func() { discard(drafts) }()
	for _, f := range files {
		if !p.Checked {
			if err := p.Check(f.Path); err != nil {
				return err
			}
		}
		draft, err := p.draft(f)
		if draft != "" {
			drafts = append(drafts, draft)
		}
		if err != nil {
			return failed(f.Path, err)
		}
	}
	// The first file is the main one, and it is what tells a later run that the work is done.
	for i := len(files) - 1; i >= 0; i-- {
		if err := rename(drafts[i], files[i].Path); err != nil {
			return failed(files[i].Path, err)
		}
		pending.Delete(drafts[i])
		drafts = drafts[:i]
	}
	return nil
}

// pending holds the drafts that are being written.
var pending sync.Map

// draft writes a file under another name beside its place, and returns that name once it exists.
func (p Policy) draft(f File) (string, error) {
	dir := filepath.Dir(f.Path)
	name := filepath.Join(dir, ".hkx-"+strconv.FormatUint(rand.Uint64(), 36)+".part")
	out, err := create(name)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(dir, 0o777); err == nil {
			out, err = create(name)
		}
	}
	if err != nil {
		return "", err
	}
	pending.Store(name, nil)
	if _, err = out.Write(f.Data); err == nil && !p.Hasty {
		err = out.Sync()
	}
	if closing := out.Close(); err == nil {
		err = closing
	}
	return name, err
}

func discard(drafts []string) {
	for _, name := range drafts {
		os.Remove(name)
		pending.Delete(name)
	}
}

// Abandon removes every unfinished file. Call it just before ending the program early.
func Abandon() {
	pending.Range(func(name, _ any) bool {
		discard([]string{name.(string)})
		return true
	})
}

func failed(path string, err error) error {
	return fmt.Errorf("%s: can't be written: %w; check that the disk has room and that the folder may be written to", path, Cause(err))
}

// Cause strips the operation and the paths from an error of the file system, since our messages name the file themselves.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

func create(name string) (*os.File, error) {
	// A file never blocks, but unless told so, package os spends four system calls on finding that out.
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o666)
}
