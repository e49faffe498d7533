package input

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// disk is one volume of the computer, named by its root. Unlike os.DirFS, it takes names that are not UTF-8.
type disk string

// OnDisk returns the file or folder at a path of the computer. Its FS is the whole volume, so that folders above it can be reached.
func OnDisk(path string) File {
	absolute, err := filepath.Abs(path)
	if err != nil {
		// The working folder is gone, and reading will say so.
		return File{FS: disk("."), Name: filepath.ToSlash(path), Path: path}
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	name := filepath.ToSlash(strings.TrimPrefix(absolute, root))
	if len(absolute) <= len(root) {
		name = "."
	}
	return File{FS: disk(root), Name: name, Path: path}
}

func (d disk) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

func (d disk) Open(name string) (fs.File, error) {
	file, err := os.Open(d.path(name))
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (d disk) Stat(name string) (fs.FileInfo, error)      { return os.Stat(d.path(name)) }
func (d disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.path(name)) }

// DiskPath returns the absolute path of a file that [OnDisk] gave, or "" for one in another file system.
func (f File) DiskPath() string {
	if volume, onDisk := f.FS.(disk); onDisk {
		return volume.path(f.Name)
	}
	return ""
}
