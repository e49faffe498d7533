package archive

import (
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

// Options says what helps to read a game.
type Options struct {
	Names []string // paths of the computer: lists of the game's paths, or folders of .filelist files
	Cache string   // the folder that remembers what entries hold, or "" for none
}

// FS is the merged archives of a game, under the files that lie on disk in its folder. It is safe for concurrent use.
//
// An entry opens by its path in any letter case, whether or not a list names it. A folder's listing has the entries that
// lists name, in lower case; the others are in __UNKNOWN.
type FS struct {
	Game *fat.Game
	// Failures has an error for each archive that can't be read, and so is left out.
	Failures []error
	// Warnings are about the lists of names.
	Warnings []string

	folder   string     // on disk; "" for a single archive
	archives []*archive // the winner first
	inputs   []string   // the archives' files, and the lists
	cache    string
	names    map[fat.Hash]string
	folders  map[string][]fs.DirEntry // by name, "." included

	surveying sync.Mutex
	merged    func() map[fat.Hash]Entry
	unnamed   func() ([]fs.DirEntry, error)
}

// Open reads the indexes of a game's folder, of its data folder, or of one .fat.
func Open(path string, options Options) (*FS, error) {
	game := &FS{cache: options.Cache}
	if !isFile(path) {
		game.folder = path
	}
	data, names := indexesOf(path)
	for _, name := range names {
		indexPath := filepath.Join(data, filepath.FromSlash(name))
		game.inputs = append(game.inputs, indexPath, partner(indexPath, ".dat"))
		opened, err := openArchive(name, indexPath)
		if err != nil {
			game.Failures = append(game.Failures, err)
			continue
		}
		game.archives = append(game.archives, opened)
	}
	switch {
	case len(names) == 0:
		return nil, notAGame(path)
	case len(game.archives) == 0:
		return nil, game.Failures[0]
	}
	game.keepOneGame()
	game.merged = sync.OnceValue(game.merge)
	game.unnamed = sync.OnceValues(game.listUnnamed)
	return game, game.readNames(options.Names)
}

func notAGame(path string) error {
	return fmt.Errorf("%s: this is neither a game nor an archive; give the folder that holds %s, or a .fat file", path, DataFolder)
}

// keepOneGame leaves out archives, such as a mod in the wrong place, that are not of the largest one's game.
func (f *FS) keepOneGame() {
	largest := slices.MaxFunc(f.archives, func(a, b *archive) int { return len(a.index.Entries) - len(b.index.Entries) })
	f.Game = largest.index.Game
	var kept []*archive
	for _, a := range f.archives {
		if a.index.Game == f.Game {
			kept = append(kept, a)
			continue
		}
		f.Failures = append(f.Failures, fault.Errorf(fault.ErrRefused, "%s: this archive is for %s, and the game is %s; remove it",
			a.indexPath, a.index.Game.Name, f.Game.Name))
	}
	f.archives = kept
}

// Of returns the game that a file lies in, or nil.
func Of(file input.File) *FS {
	game, _ := file.FS.(*FS)
	return game
}

// Root returns the top folder of the file system that a file lies in.
func Root(file input.File) input.File {
	for file.Name != "." {
		file = file.Dir()
	}
	return file
}

// Cautions returns what may keep any one file of the game from being the right one.
func (f *FS) Cautions() []string {
	cautions := slices.Clone(f.Warnings)
	for _, failure := range f.Failures {
		cautions = append(cautions, fmt.Sprintf("an archive was left out, and may hold a newer version of it: %v", failure))
	}
	return cautions
}

// Archives returns the names of the archives, the winner first.
func (f *FS) Archives() []string {
	var names []string
	for _, a := range f.archives {
		names = append(names, a.name)
	}
	return names
}

// Entry is a file of an archive.
type Entry struct {
	archive *archive
	number  int
}

func (e Entry) record() fat.Entry { return e.archive.index.Entries[e.number] }

// Archive returns the name of the entry's .fat within the data folder.
func (e Entry) Archive() string { return e.archive.name }

// Hash returns the hash of the entry's path.
func (e Entry) Hash() fat.Hash { return e.record().Hash }

// Scheme returns how the entry is compressed.
func (e Entry) Scheme() fat.Scheme { return e.record().Scheme }

// Read unpacks the entry. Its errors leave the entry's name to the caller.
func (e Entry) Read() ([]byte, error) {
	data, err := e.archive.openData()
	if err != nil {
		return nil, err
	}
	defer data.Close()
	record := e.record()
	unpacked, err := e.archive.unpack(data, record, int(record.Size), int(record.StoredSize))
	if err != nil {
		return nil, UnpackError{Entry: e, Cause: err}
	}
	return unpacked, nil
}

// UnpackError is the error of an entry that can't be unpacked.
type UnpackError struct {
	Entry Entry
	Cause error
}

func (e UnpackError) Error() string { return e.Cause.Error() }
func (e UnpackError) Unwrap() error { return e.Cause }

func (f *FS) find(hash fat.Hash) (Entry, bool) {
	for _, a := range f.archives {
		if number, found := a.index.Find(hash); found {
			return Entry{archive: a, number: number}, true
		}
	}
	return Entry{}, false
}

// merge is find for every hash at once. It costs more than a few searches, and much less than one for each entry.
func (f *FS) merge() map[fat.Hash]Entry {
	total := 0
	for _, a := range f.archives {
		total += len(a.index.Entries)
	}
	merged := make(map[fat.Hash]Entry, total)
	for _, a := range slices.Backward(f.archives) {
		for number, record := range a.index.Entries {
			merged[record.Hash] = Entry{archive: a, number: number}
		}
	}
	return merged
}

// Entries yields every entry that no other replaces.
func (f *FS) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		merged := f.merged()
		for _, a := range f.archives {
			for _, record := range a.index.Entries {
				winner := merged[record.Hash]
				if winner.archive == a && !yield(winner) {
					return
				}
			}
		}
	}
}

// Lookup returns the entry with a path, or with a name in __UNKNOWN. There, a collision file's name with another
// extension is its companion's, as it would be at its real path.
func (f *FS) Lookup(name string) (Entry, bool) {
	unnamed, isUnnamed := fat.ParseUnnamed(name)
	if !isUnnamed {
		return f.find(f.Game.Hash(name))
	}
	entry, found := f.find(unnamed.Hash)
	if !found || unnamed.Ending == "" || unnamed.Ending == Other.Extension() {
		return entry, found
	}
	content := f.Content(entry)
	if content == Other || content == Unreadable || unnamed.Ending == content.Extension() {
		return entry, true
	}
	return f.find(f.Game.Sibling(unnamed.Hash, content.Extension(), unnamed.Ending))
}

// Name returns the name under which an entry is listed.
func (f *FS) Name(entry Entry) string {
	if name, named := f.names[entry.Hash()]; named {
		return name
	}
	return fat.UnnamedFolder + "/" + f.Game.Format(entry.Hash()) + f.Content(entry).Extension()
}
