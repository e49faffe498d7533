package compendium

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

const variable = "HKX_TYPES"

// Finder finds compendiums, and remembers what it has seen. One serves a whole run, and is safe for concurrent use.
type Finder struct {
	workingFolder string
	processed     string // the folder being processed, or ""
	given         []source
	check         func() error

	mutex    sync.Mutex // held during a search: other workers would only wait for the same answer
	disk     disk
	answers  memo[question, answer]
	trees    memo[question, *Found]
	searched map[tagfile.Signature]*Found
}

// source is a path that the user gave.
type source struct {
	path, spelling string
	isFolder       bool
	required       bool // from --types; the variable can hold paths for other games and other machines
}

// Found is a compendium with the right signature. It is shared, and must not be changed.
type Found struct {
	Path  string
	Types tagfile.Types
	Hint  string // after a slow search, how to skip it next time; otherwise ""
}

type question struct {
	folder    string
	id        int
	signature tagfile.Signature
}

type answer struct {
	found    *Found
	rejected []string
}

// NewFinder returns a finder for the values of --types, which are files or folders, and those of $HKX_TYPES.
// Folder is the folder being processed, or "".
func NewFinder(paths []string, folder string) *Finder {
	f := &Finder{searched: map[tagfile.Signature]*Found{}}
	// Without a working folder, relative paths stay relative.
	f.workingFolder, _ = os.Getwd()
	if folder != "" {
		f.processed = f.absolute(folder)
	}
	for i, path := range slices.Concat(paths, filepath.SplitList(os.Getenv(variable))) {
		if path != "" {
			info, err := os.Stat(path)
			f.given = append(f.given, source{f.absolute(path), path, err == nil && info.IsDir(), i < len(paths)})
		}
	}
	f.check = sync.OnceValue(f.checkRequired)
	return f
}

// absolute is filepath.Abs without its system call.
func (f *Finder) absolute(path string) string {
	if filepath.VolumeName(path) == "" && !os.IsPathSeparator(path[0]) {
		return filepath.Join(f.workingFolder, path)
	}
	if !filepath.IsAbs(path) {
		// Only Windows knows what \name and C:name stand for.
		if full, err := filepath.Abs(path); err == nil {
			return full
		}
	}
	return filepath.Clean(path)
}

// Check returns an error if a --types path doesn't exist, or is a file but no compendium.
func (f *Finder) Check() error { return f.check() }

func (f *Finder) checkRequired() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, s := range f.given {
		if !s.required || s.isFolder {
			continue
		}
		if err := f.disk.read(s.path).err; err != nil {
			return fmt.Errorf("--types %s: %w; give the game's .hkc file, or a folder that holds it", s.spelling, err)
		}
	}
	return nil
}

// Find returns the compendium with a signature, or nil when there is none. File is the path of the file that needs it, or ""
// for bytes in memory, and id the number in its header. The only error is that of Check.
func (f *Finder) Find(file string, id int, signature tagfile.Signature) (*Found, error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	return f.ask(file, id, signature).found, nil
}

// Rejected returns a sentence for each file that stood where the compendium should, but was damaged or had another signature.
// It is empty when Find, with the same arguments, finds one.
func (f *Finder) Rejected(file string, id int, signature tagfile.Signature) []string {
	return slices.Clone(f.ask(file, id, signature).rejected)
}

func (f *Finder) ask(file string, id int, signature tagfile.Signature) answer {
	q := question{id: id, signature: signature}
	if file != "" {
		q.folder = filepath.Dir(f.absolute(file))
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.answers.get(q, f.answer)
}

func (f *Finder) answer(q question) answer {
	var a answer
	for _, s := range f.given {
		paths := []string{s.path}
		if s.isFolder {
			paths = slices.Concat(f.byName(q, s.path), f.byName(q, s.path, "generated", "physics"))
		}
		if a.found = f.firstOf(paths, q.signature, &a.rejected); a.found == nil && s.isFolder {
			a.found = f.searchTree(s.path, q.signature)
		}
		if a.found != nil {
			return answer{found: a.found}
		}
	}
	for folder := range upwards(q.folder) {
		if found := f.firstOf(f.byName(q, folder, "generated", "physics"), q.signature, &a.rejected); found != nil {
			return answer{found: found}
		}
	}
	// Any file with the signature will do, so one success spares every other folder its search.
	if f.searched[q.signature] == nil {
		f.searched[q.signature] = f.searchAround(q)
	}
	if found := f.searched[q.signature]; found != nil {
		return answer{found: found}
	}
	return a
}

// byName returns the files named after the id, in the folder that the names lead to.
func (f *Finder) byName(q question, folder string, names ...string) []string {
	if q.id == wrapper.OwnTypes {
		return nil
	}
	return f.disk.below(folder, append(names, strconv.Itoa(q.id)+".hkc")...)
}

// firstOf returns the first file with the signature, and notes why those before it were of no use.
func (f *Finder) firstOf(paths []string, signature tagfile.Signature, rejected *[]string) *Found {
	for _, path := range paths {
		var note string
		switch c := f.disk.read(path); {
		case c.err != nil:
			note = fmt.Sprintf("%s was not used: %v", path, c.err)
		case slices.Contains(c.Signatures, signature):
			return &Found{Path: path, Types: c.Types}
		default:
			note = path + " was not used: it is the compendium of another game, or of another version of this one"
		}
		if !slices.Contains(*rejected, note) {
			*rejected = append(*rejected, note)
		}
	}
	return nil
}

func (f *Finder) searchAround(q question) *Found {
	var trees []string
	if f.processed != "" {
		trees = append(trees, f.processed)
	}
	if q.folder != "" {
		if found := f.searchFolder(q.folder, q.signature); found != nil {
			return found
		}
	}
	for folder := range upwards(q.folder) {
		trees = append(trees, f.disk.below(folder, unnamedFolder)...)
	}
	for _, tree := range trees {
		if found := f.searchTree(tree, q.signature); found != nil {
			return found
		}
	}
	return nil
}

func (f *Finder) searchFolder(folder string, signature tagfile.Signature) *Found {
	found := f.firstOf(f.disk.search(folder), signature, new([]string))
	if found != nil {
		found.Hint = fmt.Sprintf(`to skip the search next time, pass --types "%s" or set %s to that path`, found.Path, variable)
	}
	return found
}

func (f *Finder) searchTree(root string, signature tagfile.Signature) *Found {
	return f.trees.get(question{folder: root, signature: signature}, func(question) *Found { return f.walk(root, signature) })
}

func (f *Finder) walk(folder string, signature tagfile.Signature) *Found {
	if found := f.searchFolder(folder, signature); found != nil {
		return found
	}
	for _, name := range f.disk.list(folder).folders {
		if found := f.walk(filepath.Join(folder, name), signature); found != nil {
			return found
		}
	}
	return nil
}

// upwards yields a folder and every folder above it, or nothing for "".
func upwards(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for below := ""; folder != below && yield(folder); {
			below, folder = folder, filepath.Dir(folder)
		}
	}
}
