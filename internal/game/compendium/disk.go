package compendium

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// unnamedFolder is where unpackers put the files whose names they don't know.
const unnamedFolder = "__UNKNOWN"

// memo remembers the result of a computation for each key.
type memo[K comparable, V any] map[K]V

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	value, ok := (*m)[key]
	if !ok {
		if value = compute(key); *m == nil {
			*m = memo[K, V]{}
		}
		(*m)[key] = value
	}
	return value
}

// disk asks the file system each question once. It keeps the names of folders and of compendiums, never those of other files.
type disk struct {
	listings memo[string, listing]
	searches memo[string, []string]
	files    memo[string, parsed]
}

type listing struct {
	folders []string // without links, so that a walk ends
	others  []string // links, and files that end in .hkc
}

type parsed struct {
	*tagfile.Compendium
	err error
}

// entries returns what can be read of a folder. One that can't be read holds no compendium that could be.
func entries(folder string) []fs.DirEntry {
	found, _ := os.ReadDir(folder)
	return found
}

func (d *disk) list(folder string) listing {
	return d.listings.get(folder, func(string) (l listing) {
		for _, entry := range entries(folder) {
			switch name := entry.Name(); {
			case entry.IsDir() && strings.EqualFold(name, unnamedFolder):
				// It is the likeliest place, and a walk stops at the first match.
				l.folders = slices.Insert(l.folders, 0, name)
			case entry.IsDir():
				l.folders = append(l.folders, name)
			case strings.EqualFold(filepath.Ext(name), ".hkc"), !entry.Type().IsRegular() && filepath.Ext(name) == "":
				l.others = append(l.others, name)
			}
		}
		return l
	})
}

// below returns the paths that the names lead to from a folder, in any letter case.
func (d *disk) below(folder string, names ...string) (paths []string) {
	if len(names) == 0 {
		return []string{folder}
	}
	l := d.list(folder)
	for _, name := range slices.Concat(l.folders, l.others) {
		if strings.EqualFold(name, names[0]) {
			paths = append(paths, d.below(filepath.Join(folder, name), names[1:]...)...)
		}
	}
	return paths
}

// search returns the files of one folder that begin as a compendium does.
func (d *disk) search(folder string) []string {
	return d.searches.get(folder, func(string) (paths []string) {
		for _, entry := range entries(folder) {
			path := filepath.Join(folder, entry.Name())
			if entry.IsDir() || !entry.Type().IsRegular() && !leadsToFile(path) {
				continue
			}
			if _, err := locate(path); err == nil {
				paths = append(paths, path)
			}
		}
		return paths
	})
}

func leadsToFile(link string) bool {
	info, err := os.Stat(link)
	return err == nil && info.Mode().IsRegular()
}

func (d *disk) read(path string) parsed {
	return d.files.get(path, func(string) parsed {
		c, err := Read(path)
		return parsed{c, err}
	})
}
