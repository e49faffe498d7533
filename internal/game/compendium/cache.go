package compendium

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// memo remembers the result of a computation for each key.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) get(key K, compute func() V) V {
	if value, known := (*m)[key]; known {
		return value
	}
	value := compute()
	if *m == nil {
		*m = memo[K, V]{}
	}
	(*m)[key] = value
	return value
}

// cache asks the file systems each question once. It keeps the names of folders and of compendiums, never those of other files.
// Its keys are paths, since not every file system can be compared.
type cache struct {
	listings memo[string, listing]
	searches memo[string, []input.File]
	files    memo[string, parsed]
}

type listing struct {
	folders []string // without links, so that a walk ends
	others  []string // links, and files that end in .hkc
}

type parsed struct {
	compendium *tagfile.Compendium
	err        error
}

// entries returns what can be read of a folder. One that can't be read holds no compendium that could be.
func entries(folder input.File) []fs.DirEntry {
	found, _ := fs.ReadDir(folder.FS, folder.Name)
	return found
}

func (c *cache) list(folder input.File) listing {
	return c.listings.get(folder.Path, func() (l listing) {
		for _, entry := range entries(folder) {
			name := entry.Name()
			switch {
			case entry.IsDir() && strings.EqualFold(name, fat.UnnamedFolder):
				// It is the likeliest place, and a walk stops at the first match.
				l.folders = slices.Insert(l.folders, 0, name)
			case entry.IsDir():
				l.folders = append(l.folders, name)
			case strings.EqualFold(path.Ext(name), ".hkc"), !entry.Type().IsRegular() && path.Ext(name) == "":
				l.others = append(l.others, name)
			}
		}
		return l
	})
}

// below returns what the names lead to from a folder, in any letter case.
func (c *cache) below(folder input.File, names ...string) (found []input.File) {
	if len(names) == 0 {
		return []input.File{folder}
	}
	l := c.list(folder)
	for _, name := range slices.Concat(l.folders, l.others) {
		if strings.EqualFold(name, names[0]) {
			found = append(found, c.below(folder.Join(name), names[1:]...)...)
		}
	}
	return found
}

// search returns the files of one folder that begin as a compendium does.
func (c *cache) search(folder input.File) []input.File {
	return c.searches.get(folder.Path, func() (found []input.File) {
		for _, entry := range entries(folder) {
			file := folder.Join(entry.Name())
			if recognize(file) == nil {
				found = append(found, file)
			}
		}
		return found
	})
}

func (c *cache) read(file input.File) (*tagfile.Compendium, error) {
	result := c.files.get(file.Path, func() (p parsed) {
		p.compendium, p.err = Read(file)
		return p
	})
	return result.compendium, result.err
}
