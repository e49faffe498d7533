package compendium

import (
	"errors"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// Lender is a collision file from which another can borrow a class.
type Lender struct {
	Source      input.File
	File        *resource.File
	Description *tagfile.Chunk // of a tagfile's classes: its own, or its compendium's
}

// catalog remembers which classes the files of each place have, as far as they have been looked at.
type catalog struct {
	mutex  sync.Mutex
	places memo[string, []*listed]
}

// listed is one file that may lend.
type listed struct {
	source    input.File
	once      sync.Once
	version   string
	used      []string // the classes of its objects
	described []string // the classes of shapes that it describes, with or without an object
}

// Lenders yields the files of a Havok version that describe a class, and with inUse those that also have an object of it.
// They come from the given files and folders, and then from the game that the borrower lies in.
// Files that can't be read are passed over, since any other will do.
func (f *Finder) Lenders(borrower input.File, version, class string, inUse bool) iter.Seq[Lender] {
	return func(yield func(Lender) bool) {
		for _, place := range slices.Concat(f.memory.given, gameAround(borrower)) {
			for _, candidate := range f.filesIn(place) {
				candidate.once.Do(func() { f.lookAt(candidate) })
				has := slices.Contains(candidate.used, class) || !inUse && slices.Contains(candidate.described, class)
				if candidate.version != version || !has {
					continue
				}
				lender, err := f.openLender(candidate.source)
				if err == nil && !yield(lender) {
					return
				}
			}
		}
	}
}

// The games keep their collision below folders of these names.
var gameFolders = []string{"graphics", "worlds"}

// gameAround returns the installed game that a file lies in, or else the part of an unpacked one.
func gameAround(file input.File) []input.File {
	if archive.Of(file) != nil {
		return []input.File{archive.Root(file)}
	}
	if disk := file.Dir().DiskPath(); disk != "" {
		if root, found := archive.Around(disk); found {
			return []input.File{root}
		}
	}
	for folder := range upwards(absolute(file.Dir())) {
		if slices.Contains(gameFolders, strings.ToLower(path.Base(folder.Name))) {
			return []input.File{folder}
		}
	}
	return nil
}

func (f *Finder) filesIn(place input.File) []*listed {
	c := &f.memory.catalog
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.places.get(place.Path, func() (files []*listed) {
		for _, source := range f.memory.collisionFiles(place) {
			files = append(files, &listed{source: source})
		}
		return files
	})
}

var collisionExtensions = []string{".hkx", ".phys", ".cbatch", ".hkr"}

func (m *memory) collisionFiles(place input.File) (files []input.File) {
	if !place.IsFolder() {
		return []input.File{place}
	}
	if archive.Of(place) != nil {
		return m.collisionInGame(archive.Root(place))
	}
	for _, entry := range entries(place) {
		switch {
		case entry.IsDir():
			files = append(files, m.collisionFiles(place.Join(entry.Name()))...)
		case slices.Contains(collisionExtensions, strings.ToLower(path.Ext(entry.Name()))):
			files = append(files, place.Join(entry.Name()))
		}
	}
	return files
}

func (m *memory) collisionInGame(root input.File) (files []input.File) {
	game, err := m.surveyed(root)
	if err != nil {
		return nil
	}
	for _, content := range []archive.Content{archive.Hkx, archive.Phys, archive.Batch} {
		for _, entry := range game.Holding(content) {
			files = append(files, root.Join(game.Name(entry)))
		}
	}
	return files
}

func (f *Finder) lookAt(candidate *listed) {
	lender, err := f.openLender(candidate.source)
	if err != nil {
		return
	}
	// The copies let the file's memory go.
	candidate.version = strings.Clone(lender.File.Version)
	for _, it := range lender.File.Graph.Items {
		if it.Role == object.Object && !slices.Contains(candidate.used, it.Type.Name) {
			candidate.used = append(candidate.used, strings.Clone(it.Type.Name))
		}
	}
	if lender.File.Tagfile == nil {
		return
	}
	for _, t := range lender.File.Tagfile.Types {
		if t != nil && t.Size > 0 && t.Is("hknpShape") {
			candidate.described = append(candidate.described, strings.Clone(t.Name))
		}
	}
}

// errUndescribed keeps a file whose classes could only be inferred from lending them.
var errUndescribed = errors.New("its compendium was not found")

func (f *Finder) openLender(source input.File) (Lender, error) {
	data, err := source.Read(limit.FileBytes)
	if err != nil {
		return Lender{}, err
	}
	lender := Lender{Source: source}
	lender.File, err = resource.Open(data, func(t *tagfile.File, w wrapper.Wrapper) (tagfile.Types, error) {
		found := f.ask(source, w.CompendiumID(), t.Signature).found
		if found == nil {
			return nil, errUndescribed
		}
		lender.Description = found.description
		return found.Types, nil
	})
	if err != nil {
		return Lender{}, err
	}
	if t := lender.File.Tagfile; t != nil && !t.NeedsCompendium() {
		lender.Description = t.Chunks.Child("TYPE")
	}
	return lender, nil
}
