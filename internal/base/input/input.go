// Package input names what is read: a file in any fs.FS, be that the disk, a game's archives or memory.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
)

// File is a file or a folder, which need not exist.
type File struct {
	FS   fs.FS
	Name string // in FS, with slashes
	Path string // what the user calls it, for messages
}

// In returns the file of that name in a file system.
func In(fsys fs.FS, name string) File { return File{FS: fsys, Name: name, Path: name} }

// Alone returns a file that has a name and no place, so that nothing lies beside it.
func Alone(name string) File { return File{FS: nothing{}, Name: "file", Path: name} }

type nothing struct{}

func (nothing) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// Dir returns the folder that holds the file. The root of a file system is its own.
func (f File) Dir() File {
	return File{FS: f.FS, Name: path.Dir(f.Name), Path: filepath.Join(f.Path, "..")}
}

// Join returns what lies in a folder under a name with slashes.
func (f File) Join(name string) File {
	return File{FS: f.FS, Name: path.Join(f.Name, name), Path: filepath.Join(f.Path, filepath.FromSlash(name))}
}

// WithExtension returns the file beside this one that has another extension.
func (f File) WithExtension(extension string) File {
	return File{
		FS:   f.FS,
		Name: strings.TrimSuffix(f.Name, path.Ext(f.Name)) + extension,
		Path: strings.TrimSuffix(f.Path, filepath.Ext(f.Path)) + extension,
	}
}

// Stat describes the file, following links.
func (f File) Stat() (fs.FileInfo, error) { return fs.Stat(f.FS, f.Name) }

// IsFolder reports whether a folder of that name exists.
func (f File) IsFolder() bool {
	info, err := f.Stat()
	return err == nil && info.IsDir()
}

// IsFile reports whether a plain file of that name exists.
func (f File) IsFile() bool {
	info, err := f.Stat()
	return err == nil && info.Mode().IsRegular()
}

// ErrNotAFile is wrapped by the error for a folder or a device where a file is needed.
var ErrNotAFile = errors.New("this is a folder or a device")

// Open opens a plain file, and returns its size. Its errors name the file.
func (f File) Open() (fs.File, int64, error) {
	// Looking first keeps a pipe or a device from blocking the open.
	info, err := f.Stat()
	if err != nil {
		return nil, 0, f.Unreadable(err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s: %w; give the name of a file", f.Path, ErrNotAFile)
	}
	file, err := f.FS.Open(f.Name)
	if err != nil {
		return nil, 0, f.Unreadable(err)
	}
	return file, info.Size(), nil
}

// Read returns the bytes of a file of at most limit bytes. Its errors name the file.
func (f File) Read(limit int64) ([]byte, error) {
	file, size, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > limit {
		return nil, f.TooLarge(size, limit)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, f.Unreadable(err)
	}
	return data, nil
}

// TooLarge returns the error for a file past a limit.
func (f File) TooLarge(size, limit int64) error {
	return fault.Errorf(fault.ErrTooLarge, "%s: it has %d MB, and the limit is %d MB; if it is an archive, unpack it first", f.Path, size>>20, limit>>20)
}

// Unreadable adds the file's name to an error of the file system, and a remedy unless it has a kind and so its own.
func (f File) Unreadable(err error) error {
	if errors.Is(err, fault.ErrDamaged) || errors.Is(err, fault.ErrRefused) || errors.Is(err, fault.ErrTooLarge) {
		return fmt.Errorf("%s: %w", f.Path, fault.Cause(err))
	}
	remedy := "check that you may read it, and that no other program holds it"
	if errors.Is(err, fs.ErrNotExist) {
		remedy = "check the path"
	}
	return fmt.Errorf("%s: can't be read: %w; %s", f.Path, fault.Cause(err), remedy)
}

// Stored is a file system that knows which files of the computer hold its own, as a game's archives do.
type Stored interface {
	DiskFiles(name string) []string
}

// HeldIn reports whether a file of the computer is this one, or an archive that holds it.
func (f File) HeldIn(diskFile fs.FileInfo) bool {
	holders := []File{f}
	if stored, known := f.FS.(Stored); known {
		for _, path := range stored.DiskFiles(f.Name) {
			holders = append(holders, OnDisk(path))
		}
	}
	return slices.ContainsFunc(holders, func(holder File) bool {
		info, err := holder.Stat()
		return err == nil && os.SameFile(info, diskFile)
	})
}

// HiddenBy reports whether a file written at a path of the computer would be read in place of this one, which lies in an archive.
func (f File) HiddenBy(diskPath string) bool {
	_, stored := f.FS.(Stored)
	return stored && strings.EqualFold(OnDisk(f.Path).DiskPath(), OnDisk(diskPath).DiskPath())
}

// Head returns a file's first bytes, or all of a shorter one. Its errors name the file.
func (f File) Head(length int) ([]byte, error) {
	file, size, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	head := make([]byte, min(size, int64(length)))
	if _, err := io.ReadFull(file, head); err != nil {
		return nil, f.Unreadable(err)
	}
	return head, nil
}
