package archive

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

var (
	errNoFile   = fault.Errorf(fs.ErrNotExist, "the game has no file at this path")
	errNoFolder = fault.Errorf(fs.ErrNotExist, "the game has no file at this path, and its folders are known only from the option Names")
)

func validName(name string) bool { return fs.ValidPath(name) && !strings.Contains(name, `\`) }

// onDisk returns the path and description of what lies on disk under a name, if anything does.
func (f *FS) onDisk(name string) (string, fs.FileInfo) {
	if f.folder == "" || !validName(name) {
		return "", nil
	}
	diskPath := filepath.Join(f.folder, filepath.FromSlash(name))
	info, err := os.Stat(diskPath)
	if err != nil {
		return "", nil
	}
	return diskPath, info
}

// Source returns the entry that opening a name reads, and false when that is a file on disk, or nothing.
func (f *FS) Source(name string) (Entry, bool) {
	if _, info := f.onDisk(name); info != nil {
		return Entry{}, false
	}
	return f.Lookup(name)
}

// hasFolder reports whether the archives' files make a folder of that name.
func (f *FS) hasFolder(name string) bool {
	_, listed := f.folders[LowerASCII(name)]
	return listed || strings.EqualFold(name, fat.UnnamedFolder)
}

// Stat implements [fs.StatFS].
func (f *FS) Stat(name string) (fs.FileInfo, error) {
	if !validName(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	if _, info := f.onDisk(name); info != nil {
		return info, nil
	}
	if f.hasFolder(name) {
		return node{name: path.Base(name)}, nil
	}
	if entry, found := f.Lookup(name); found {
		return node{name: path.Base(name), entry: entry}, nil
	}
	missing := errNoFile
	switch {
	case len(f.Failures) > 0:
		missing = fault.Errorf(fs.ErrNotExist, "%v, unless it is in an archive that was left out (%v)", errNoFile, f.Failures[0])
	case len(f.names) == 0 && path.Ext(name) == "":
		missing = errNoFolder
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: missing}
}

// Open implements [fs.FS]. It unpacks an entry whole, so that a false size is refused before a reader allocates by it.
func (f *FS) Open(name string) (fs.File, error) {
	info, err := f.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		entries, err := f.ReadDir(name)
		return &openFolder{info: info, unread: entries}, err
	}
	if stored, inArchive := info.(node); inArchive {
		data, err := stored.entry.Read()
		if err != nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
		return &openEntry{info: stored, unpacked: bytes.NewReader(data)}, nil
	}
	return os.DirFS(f.folder).Open(name)
}

// ReadDir implements [fs.ReadDirFS]. It leaves out the archives themselves.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	info, err := f.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrInvalid}
	}
	loose, err := f.readDiskFolder(name)
	if err != nil {
		return nil, err
	}
	packed := f.folders[LowerASCII(name)]
	if strings.EqualFold(name, fat.UnnamedFolder) {
		packed, err = f.unnamed()
		if err != nil {
			return nil, err
		}
	}
	// What is on disk wins, in any letter case.
	taken := map[string]bool{}
	for _, entry := range loose {
		taken[LowerASCII(entry.Name())] = true
	}
	entries := loose
	for _, entry := range packed {
		if len(taken) == 0 || !taken[LowerASCII(entry.Name())] {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, byName)
	return entries, nil
}

func byName(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }

func (f *FS) readDiskFolder(name string) ([]fs.DirEntry, error) {
	folder, info := f.onDisk(name)
	if info == nil {
		return nil, nil
	}
	entries, err := os.ReadDir(folder)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return slices.Contains(f.inputs, filepath.Join(folder, entry.Name())) }), err
}

func (f *FS) listUnnamed() ([]fs.DirEntry, error) {
	// A caller who wants progress, or to stop, has run the survey already.
	if err := f.Survey(context.Background()); err != nil {
		return nil, err
	}
	var entries []fs.DirEntry
	for entry := range f.Entries() {
		if _, named := f.names[entry.Hash()]; !named {
			entries = append(entries, node{name: path.Base(f.Name(entry)), entry: entry})
		}
	}
	slices.SortFunc(entries, byName)
	return entries, nil
}

// DiskFiles implements [input.Stored]. Every archive and list was read, whichever holds the file.
func (f *FS) DiskFiles(name string) []string {
	if diskPath, info := f.onDisk(name); info != nil {
		return append([]string{diskPath}, f.inputs...)
	}
	return slices.Clone(f.inputs)
}
