package viewer

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// folder decides which files of a folder may be read: those that were listed, while they lead to a place inside it.
type folder struct {
	root string // absolute, and through no link
	list func(ctx context.Context, dir string) ([]string, error)

	mutex sync.Mutex
	paths map[string]string // by the name that the page knows
}

func newFolder(dir string, list func(context.Context, string) ([]string, error)) (*folder, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	return &folder{root: root, list: list}, err
}

// refresh lists the folder again and returns the names of its files.
func (f *folder) refresh(ctx context.Context) ([]string, error) {
	listed, err := f.list(ctx, f.root)
	if err != nil {
		return nil, err
	}
	names, paths := make([]string, 0, len(listed)), make(map[string]string, len(listed))
	insideDirs := map[string]bool{}
	for _, name := range listed {
		if path := filepath.Join(f.root, filepath.FromSlash(name)); f.holds(path, insideDirs) {
			name = strings.ToValidUTF8(name, "\uFFFD") // as it will come back from JSON
			names, paths[name] = append(names, name), path
		}
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.paths = paths
	return names, nil
}

// holds reports whether path leads into the folder. Resolving is slow on Windows, so it is done once a directory, and for links.
func (f *folder) holds(path string, dirs map[string]bool) bool {
	dir := filepath.Dir(path)
	if _, seen := dirs[dir]; !seen {
		_, dirs[dir] = f.resolve(dir)
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		return dirs[dir]
	}
	_, inside := f.resolve(path)
	return inside
}

// locate returns the path of a listed file. It resolves it each time, because a link can have taken the file's place.
func (f *folder) locate(name string) (string, bool) {
	f.mutex.Lock()
	path, listed := f.paths[name]
	f.mutex.Unlock()
	if !listed {
		return "", false
	}
	resolved, inside := f.resolve(path)
	if !inside {
		// A file that is gone may be about to be saved again, so the page goes on watching it.
		_, err := os.Stat(path)
		return path, errors.Is(err, os.ErrNotExist)
	}
	return resolved, true
}

func (f *folder) resolve(path string) (resolved string, inside bool) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", false
	}
	relative, err := filepath.Rel(f.root, resolved)
	return resolved, err == nil && filepath.IsLocal(relative)
}
