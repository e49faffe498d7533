package viewer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// place is one file that the page may ask for.
type place struct {
	root *root
	name string // within a folder, with slashes; "" for a root that is a file
}

func (p place) path() string { return filepath.Join(p.root.path, filepath.FromSlash(p.name)) }

// leadsOutside reports whether a link takes the file out of its folder. One that is not on disk, because it has gone
// or lies in an archive, leads nowhere.
func (p place) leadsOutside() bool {
	if !p.root.isFolder {
		return false
	}
	absolute, err := filepath.Abs(p.path())
	if err != nil {
		return true
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		_, err := os.Stat(absolute)
		return err == nil
	}
	relative, err := filepath.Rel(p.root.resolved, resolved)
	return err != nil || !filepath.IsLocal(relative)
}

// explain puts the cause in plain words when a file or its folder has gone since it was listed.
func (p place) explain(err error, folderGone bool) error {
	switch {
	case folderGone:
		return p.root.gone()
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s has been renamed, moved or deleted; it opens here again if it comes back", p.path())
	}
	return err
}

func (r *root) gone() error {
	return fmt.Errorf("the folder %s has been renamed, moved or deleted; put it back, or start hkx again on its new path", r.path)
}
