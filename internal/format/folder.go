package format

import (
	"errors"
	"io/fs"
	"os"
	"path"

	"github.com/hkxkit/hkxkit/internal/base/input"
)

// modelFolder is the folder of a model, as a file system that no name or link leads out of. It notes what is opened.
type modelFolder struct {
	dir    input.File
	opened []input.File
}

func (f *modelFolder) Open(name string) (fs.File, error) {
	file, err := within(f.dir, name, fs.FS.Open)
	if err != nil {
		return nil, err
	}
	f.opened = append(f.opened, f.dir.Join(name))
	return file, nil
}

func (f *modelFolder) Stat(name string) (fs.FileInfo, error) { return within(f.dir, name, fs.Stat) }

// within calls do for a file of a folder, unless a link would lead outside it.
func within[T any](dir input.File, name string, do func(fs.FS, string) (T, error)) (T, error) {
	var none T
	if !fs.ValidPath(name) {
		return none, fs.ErrInvalid
	}
	if onDisk := dir.DiskPath(); onDisk != "" {
		root, err := os.OpenRoot(onDisk)
		if err != nil {
			return none, err
		}
		defer root.Close()
		return do(root.FS(), name)
	}
	if passesALink(dir, name) {
		return none, errors.New("it is behind a link")
	}
	return do(dir.FS, dir.Join(name).Name)
}

// passesALink stands in for os.Root in other file systems, which can't be asked to keep a link inside a folder.
func passesALink(dir input.File, name string) bool {
	links, hasLinks := dir.FS.(fs.ReadLinkFS)
	if !hasLinks {
		return false
	}
	for step := name; step != "."; step = path.Dir(step) {
		info, err := links.Lstat(dir.Join(step).Name)
		if err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}
