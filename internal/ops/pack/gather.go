// Package pack gathers the files of a mod from a folder, checks them, and chooses the mod's form.
package pack

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/mod"
)

// Listing is what a mod's folder holds, by names with slashes.
type Listing struct {
	Names   []string // sorted
	LeftOut []string // the user's files that no game reads
}

// List returns the files below a folder.
func List(dir input.File) (Listing, error) {
	var listing Listing
	if err := listing.add(dir, ""); err != nil {
		return Listing{}, err
	}
	if len(listing.Names) == 0 {
		return Listing{}, fault.Errorf(fault.ErrRefused, `%s: it holds no file to pack; put each file at its path in the game, such as graphics\car.hkx`, dir.Path)
	}
	slices.Sort(listing.Names)
	return listing, nil
}

func (l *Listing) add(dir input.File, folder string) error {
	here := dir.Join(folder)
	if strings.Count(folder, "/") > limit.Depth {
		return fault.Errorf(fault.ErrRefused, "%s: its folders have no end, as when a link leads in a circle; remove that link", dir.Path)
	}
	entries, err := fs.ReadDir(here.FS, here.Name)
	if err != nil {
		return here.Unreadable(err)
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		file := dir.Join(name)
		switch {
		case isLitter(entry.Name()):
		case strings.EqualFold(name, archive.DataFolder):
			return fault.Errorf(fault.ErrRefused, "%s: paths in a game begin below %s; pack this folder itself", file.Path, archive.DataFolder)
		case file.IsFolder():
			if err := l.add(dir, name); err != nil {
				return err
			}
		case isWorkingFile(file) || mod.IsManagersOwn(name) || forPeople.MatchString(name):
			l.LeftOut = append(l.LeftOut, name)
		case !fat.IsPortable(name):
			return fault.Errorf(fault.ErrRefused, "%s: no file of a game can have this name; rename it", file.Path)
		default:
			l.Names = append(l.Names, name)
		}
	}
	return nil
}

// isLitter knows what systems and tools leave in folders unasked.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx"}, strings.ToLower(name))
}

// forPeople matches the notes at the top of a mod's folder. A manager would pack them into the game.
var forPeople = regexp.MustCompile(`(?i)^(readme|licen[cs]e|changelog)[^/]*$`)

var workingExtensions = []string{".glb", ".gltf", ".obj", ".mtl", ".fbx", ".blend", ".blend1", ".bak", ".filelist", ".zip", ".7z", ".rar", ".fat"}

// isWorkingFile knows the models that collision is made from, and mods that were packed before.
func isWorkingFile(file input.File) bool {
	return slices.Contains(workingExtensions, strings.ToLower(path.Ext(file.Name))) || archive.IsData(file.Dir(), path.Base(file.Name))
}
