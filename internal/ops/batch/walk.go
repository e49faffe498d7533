package batch

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// File is one file of a folder.
type File struct {
	Path string // to open it by
	Name string // within the folder, with slashes
	Stem string // within the folder, for its outputs: no other file has the same, in any letter case
}

// hasCollisionName reports whether a file is named as one that must hold Havok data. A batch may hold none.
func hasCollisionName(name string) bool {
	return slices.Contains([]string{".hkx", ".phys", ".hkr"}, strings.ToLower(path.Ext(name)))
}

func stem(name string) string {
	if trimmed := strings.TrimSuffix(name, path.Ext(name)); trimmed != "" {
		return trimmed
	}
	return name
}

// walker lists one folder at a time, so memory doesn't grow with the tree.
type walker struct {
	*Run
	ctx   context.Context
	skip  fs.FileInfo
	found func(File)
}

func (w *walker) walk(folder string) {
	dir := filepath.Join(w.Dir, filepath.FromSlash(folder))
	entries, err := os.ReadDir(dir)
	if err != nil {
		w.unreadable(dir, err)
	}
	var files, folders []string
	for _, entry := range entries {
		switch kind := w.kindOf(dir, entry); {
		case kind.IsRegular():
			files = append(files, entry.Name())
		case kind.IsDir():
			folders = append(folders, entry.Name())
		}
	}
	for i, stem := range stems(files, folders) {
		if w.ctx.Err() != nil {
			return
		}
		w.found(File{dir + string(filepath.Separator) + files[i], path.Join(folder, files[i]), path.Join(folder, stem)})
	}
	w.noteLoneCompanions(folder, files)
	for _, name := range folders {
		if w.ctx.Err() == nil && !w.skips(filepath.Join(dir, name)) {
			w.walk(path.Join(folder, name))
		}
	}
}

// kindOf follows a link to a file. A link to a folder could lead in a circle, so it is only noted.
func (w *walker) kindOf(dir string, entry fs.DirEntry) fs.FileMode {
	if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		return entry.Type()
	}
	full := filepath.Join(dir, entry.Name())
	target, err := os.Stat(full)
	switch {
	case err != nil && hasCollisionName(full):
		w.unreadable(full, err)
	case err == nil && target.IsDir():
		w.locked(func() { w.LinkedFolders = append(w.LinkedFolders, full) })
	case err == nil:
		return target.Mode()
	}
	return fs.ModeIrregular
}

func (w *walker) skips(dir string) bool {
	if w.Skip == "" {
		return false
	}
	if w.skip == nil {
		w.skip, _ = os.Stat(w.Skip) // it may not exist until the first output is written
	}
	info, err := os.Stat(dir)
	return err == nil && w.skip != nil && os.SameFile(info, w.skip)
}

// stems names the outputs of a folder's files. An .hkx has first claim to its name without the extension, so car.hkx gives
// car.glb and car.phys beside it gives car.phys.glb. Only names count, so a file's outputs don't depend on another's content.
func stems(files, folders []string) []string {
	chosen, taken := make([]string, len(files)), make(map[string]bool, len(files))
	for _, name := range folders {
		if stem(name) != name {
			taken[strings.ToLower(stem(name))] = true
		}
	}
	claim := func(i int, name string) {
		if key := strings.ToLower(name); chosen[i] == "" && !taken[key] {
			chosen[i], taken[key] = name, true
		}
	}
	for _, claims := range []func(string) bool{
		func(name string) bool { return strings.EqualFold(path.Ext(name), ".hkx") },
		hasCollisionName,
		func(name string) bool { return strings.EqualFold(path.Ext(name), ".cbatch") },
		func(string) bool { return true },
	} {
		for i, name := range files {
			if chosen[i] == "" && claims(name) {
				claim(i, stem(name))
			}
		}
	}
	for i, name := range files {
		claim(i, name)
		for n := 2; chosen[i] == ""; n++ {
			claim(i, name+"-"+strconv.Itoa(n))
		}
	}
	return chosen
}

func (w *walker) noteLoneCompanions(folder string, files []string) {
	var lower map[string]bool
	for _, name := range files {
		if !strings.EqualFold(path.Ext(name), ".ci") {
			continue
		}
		if lower == nil {
			lower = make(map[string]bool, len(files))
			for _, other := range files {
				lower[strings.ToLower(other)] = true
			}
		}
		if !lower[strings.ToLower(stem(name))+".hkx"] {
			w.locked(func() { w.LoneCompanions = append(w.LoneCompanions, path.Join(folder, name)) })
		}
	}
}
