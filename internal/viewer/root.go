package viewer

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit"
)

// Root is a collision file, a folder or a game to show.
type Root struct {
	Path string
	Name string // what the page calls it; "" takes it from the path
}

// root is a Root that has been looked at.
type root struct {
	path     string
	name     string // unique among the roots
	isFolder bool
	resolved string // absolute, and for a folder through no link
}

// newRoots leaves out a path that is given twice.
func newRoots(given []Root, opener *hkxkit.Opener) ([]*root, error) {
	var roots []*root
	for _, each := range given {
		content, err := identify(each.Path, opener)
		if err != nil {
			return nil, err
		}
		r := &root{path: each.Path, name: each.Name, isFolder: content == hkxkit.ContentFolder}
		r.resolved, err = filepath.Abs(each.Path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", each.Path, err)
		}
		if resolved, err := filepath.EvalSymlinks(r.resolved); err == nil && r.isFolder {
			r.resolved = resolved
		}
		if !slices.ContainsFunc(roots, func(other *root) bool { return other.resolved == r.resolved }) {
			roots = append(roots, r)
		}
	}
	nameRoots(roots)
	return roots, nil
}

// identify returns an error when nothing lies at the path.
func identify(path string, opener *hkxkit.Opener) (hkxkit.Content, error) {
	content := opener.Identify(path)
	if content != hkxkit.ContentNone {
		return content, nil
	}
	_, err := opener.Open(path) // which says why
	return content, err
}

// nameRoots calls each root by the last part of its path, and by as many more as it takes to tell it from the others.
func nameRoots(roots []*root) {
	byName := map[string][]*root{}
	for _, r := range roots {
		if r.name == "" {
			r.name = r.lastParts(1)
		}
		byName[r.name] = append(byName[r.name], r)
	}
	for alike := range maps.Values(byName) {
		// The paths differ, so this ends by the time that they are whole.
		for parts := 2; !distinctNames(alike); parts++ {
			for _, r := range alike {
				r.name = r.lastParts(parts)
			}
		}
	}
}

func distinctNames(roots []*root) bool {
	names := map[string]bool{}
	for _, r := range roots {
		names[r.name] = true
	}
	return len(names) == len(roots)
}

func (r *root) lastParts(count int) string {
	parts := strings.Split(filepath.ToSlash(r.resolved), "/")
	return strings.Trim(path.Join(parts[max(len(parts)-count, 0):]...), "/")
}
