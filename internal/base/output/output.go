// Package output writes files whole or not at all, and never over an input.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
)

// File is one output and its contents.
type File struct {
	Path string
	Data []byte
}

// Policy says what may be overwritten.
type Policy struct {
	Force  bool         // existing files may be replaced
	Inputs []input.File // files that may never be
	NoSync bool         // don't wait for the disk: for many outputs that can be made again
}

// Check returns the error that writing to the paths would meet, so that work can be refused before it is done.
func (p Policy) Check(paths ...string) error {
	for _, path := range paths {
		if err := p.check(path); err != nil {
			return err
		}
	}
	return nil
}

func (p Policy) check(path string) error {
	if path == "" || os.IsPathSeparator(path[len(path)-1]) {
		return fault.Errorf(fault.ErrRefused, "%s: this names a folder; give the name of a file", path)
	}
	if slices.ContainsFunc(p.Inputs, func(in input.File) bool { return in.HiddenBy(path) }) {
		return fault.Errorf(fault.ErrIsInput, "%s: this is an input in the game's archives, and inputs are never changed; save it at the same path in a folder of your own, and pack that", path)
	}
	found, err := os.Lstat(path)
	if err != nil {
		return nil //nolint:nilerr // writing reports anything worse than absence
	}
	if target, err := os.Stat(path); err == nil {
		found = target
	}
	if slices.ContainsFunc(p.Inputs, func(in input.File) bool { return in.HeldIn(found) }) {
		return fault.Errorf(fault.ErrIsInput, "%s: this is an input, and inputs are never changed; give the output another name", path)
	}
	if IsGameArchive(path) {
		return fault.Errorf(fault.ErrRefused, "%s: this has the name of one of the game's own archives, and those are never replaced; give the output another name", path)
	}
	if !found.Mode().IsRegular() && found.Mode()&fs.ModeSymlink == 0 {
		return fault.Errorf(fault.ErrRefused, "%s: this is a folder or a device; give the name of a file", path)
	}
	if !p.Force {
		return alreadyThere(path)
	}
	return nil
}

func alreadyThere(path string) error {
	return fmt.Errorf("%s: %w; pass the option Overwrite to replace it, or give another name", path, fault.ErrExists)
}

// Write checks and writes files, making their folders. None appears until all have been written.
func (p Policy) Write(files ...File) error {
	var drafts []string
	defer func() { discard(drafts...) }()
	for _, f := range files {
		if err := p.check(f.Path); err != nil {
			return err
		}
	}
	for _, f := range files {
		draft, err := writeDraft(f, !p.NoSync)
		if err != nil {
			return unwritable(f.Path, err)
		}
		drafts = append(drafts, draft)
	}
	// The first file is the main one, and goes last: it is what tells a later run that the work is done.
	for i, f := range slices.Backward(files) {
		if err := p.publish(drafts[i], f.Path); err != nil {
			p.withdraw(files[i+1:])
			return err
		}
	}
	return nil
}

// publish gives a draft its name. Without Force, a file that has appeared since the check is left alone.
func (p Policy) publish(draft, path string) error {
	rename := renameIfAbsent
	if p.Force {
		rename = os.Rename
	}
	err := rename(draft, path)
	switch {
	case err == nil:
		forget(draft)
		return nil
	case !p.Force && errors.Is(err, fs.ErrExist):
		return alreadyThere(path)
	}
	return unwritable(path, err)
}

// withdraw removes the files that went ahead of one that failed, where they are known to have replaced nothing.
func (p Policy) withdraw(published []File) {
	if p.Force {
		return
	}
	for _, f := range published {
		os.Remove(f.Path)
	}
}
