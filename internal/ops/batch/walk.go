package batch

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
)

// hasCollisionName reports whether a file is named as one that must hold Havok data. A batch may hold none.
func hasCollisionName(name string) bool {
	return slices.Contains([]string{".hkx", ".phys", ".hkr"}, strings.ToLower(path.Ext(name)))
}

// walk lists one folder at a time, so memory doesn't grow with the tree. It reports whether to go on.
func (p *pass) walk(ctx context.Context, folder string, yield func(File) bool) bool {
	dir := p.set.Dir.Join(folder)
	files, folders, known := p.list(dir)
	for i, stem := range stems(files, folders) {
		if !yield(File{Source: dir.Join(files[i]), Name: path.Join(folder, files[i]), Stem: path.Join(folder, stem), known: known[files[i]]}) {
			return false
		}
	}
	p.noteLoneCompanions(folder, files)
	for _, name := range folders {
		if p.skips(dir.Join(name)) {
			continue
		}
		if ctx.Err() != nil || !p.walk(ctx, path.Join(folder, name), yield) {
			return false
		}
	}
	return true
}

// list returns a folder's files and folders, and which files are known to hold Havok objects.
func (p *pass) list(dir input.File) (files, folders []string, known map[string]bool) {
	entries, err := fs.ReadDir(dir.FS, dir.Name)
	if err != nil {
		p.fail(dir.Unreadable(err))
	}
	kept, known := sift(dir, entries)
	p.note(func(o *Outcome) { o.PassedOver += len(entries) - len(kept) })
	for _, entry := range kept {
		kind := p.kindOf(dir, entry)
		switch {
		case kind.IsRegular():
			files = append(files, entry.Name())
		case kind.IsDir():
			folders = append(folders, entry.Name())
		}
	}
	return files, folders, known
}

// kindOf follows a link to a file. A link to a folder could lead in a circle, so it is only noted.
func (p *pass) kindOf(dir input.File, entry fs.DirEntry) fs.FileMode {
	if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		return entry.Type()
	}
	link := dir.Join(entry.Name())
	target, err := link.Stat()
	switch {
	case err != nil && hasCollisionName(link.Name):
		p.fail(link.Unreadable(err))
	case err == nil && target.IsDir():
		p.note(func(o *Outcome) { o.LinkedFolders = append(o.LinkedFolders, link.Path) })
	case err == nil:
		return target.Mode()
	}
	return fs.ModeIrregular
}

func (p *pass) skips(dir input.File) bool {
	if p.set.Skip == "" {
		return false
	}
	// It may not exist until the first output is written, so it is looked for each time.
	skipped, err := os.Stat(p.set.Skip)
	return err == nil && dir.HeldIn(skipped)
}

func (p *pass) noteLoneCompanions(folder string, files []string) {
	present := map[string]bool{}
	for _, name := range files {
		present[strings.ToLower(name)] = true
	}
	for _, name := range files {
		if strings.EqualFold(path.Ext(name), ".ci") && !present[strings.ToLower(stem(name))+".hkx"] {
			p.note(func(o *Outcome) { o.LoneCompanions = append(o.LoneCompanions, path.Join(folder, name)) })
		}
	}
}
