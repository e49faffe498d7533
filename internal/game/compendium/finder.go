package compendium

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// Finder finds compendiums, and remembers what it has seen. One serves a whole run, and is safe for concurrent use.
type Finder struct {
	folder *input.File // the one being worked through, if any
	memory *memory
}

// memory is what a finder shares with those that Within made of it.
type memory struct {
	mutex    sync.Mutex // held during a search: other workers would only wait for the same answer
	given    []input.File
	cache    cache
	answers  memo[answerKey, answer]
	trees    memo[treeKey, *Found]
	games    memo[treeKey, *Found]
	searched map[tagfile.Signature]*Found
	used     []*Found
	catalog  catalog
	listener progress.Listener // hears of a search through a game; may be nil
}

// Found is a compendium with the right signature. It is shared, and must not be changed.
type Found struct {
	File     input.File
	Types    tagfile.Types
	Searched bool // it took a search by content, which naming it would spare

	description *tagfile.Chunk
}

type question struct {
	folder    input.File // of the file that asks
	id        int
	signature tagfile.Signature
}

type answerKey struct {
	within, folder string
	id             int
	signature      tagfile.Signature
}

type treeKey struct {
	root      string
	signature tagfile.Signature
}

type answer struct {
	found    *Found
	rejected []string
}

// NewFinder returns a finder that first tries the given compendiums, and folders to find them in.
func NewFinder(given ...input.File) *Finder {
	m := &memory{searched: map[tagfile.Signature]*Found{}}
	for _, file := range given {
		m.given = append(m.given, absolute(file))
	}
	return &Finder{memory: m}
}

// Within returns a finder with the same memory that also searches a folder, as a last resort.
func (f *Finder) Within(folder input.File) *Finder {
	folder = absolute(folder)
	return &Finder{folder: &folder, memory: f.memory}
}

// absolute gives a file on disk one path, however the user spelled it.
func absolute(file input.File) input.File {
	file.Path = cmp.Or(file.DiskPath(), file.Path)
	return file
}

// Used returns the compendiums that have been found so far.
func (f *Finder) Used() []*Found {
	f.memory.mutex.Lock()
	defer f.memory.mutex.Unlock()
	return slices.Clone(f.memory.used)
}

// Find returns the compendium with a signature, for a file whose header has that id. When there is none, it returns nil, and
// a sentence for each file that stood where the compendium should, but was damaged or had another signature.
func (f *Finder) Find(file input.File, id int, signature tagfile.Signature) (found *Found, rejected []string) {
	a := f.ask(file, id, signature)
	m := f.memory
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if a.found != nil && !slices.ContainsFunc(m.used, func(used *Found) bool { return used.File.Path == a.found.File.Path }) {
		m.used = append(m.used, a.found)
	}
	return a.found, slices.Clone(a.rejected)
}

// ask is Find for a file that the user didn't name, so its compendium doesn't count as used.
func (f *Finder) ask(file input.File, id int, signature tagfile.Signature) answer {
	q := question{folder: absolute(file.Dir()), id: id, signature: signature}
	key := answerKey{folder: q.folder.Path, id: id, signature: signature}
	if f.folder != nil {
		key.within = f.folder.Path
	}
	m := f.memory
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.answers.get(key, func() answer { return m.answer(q, f.folder) })
}

func (m *memory) answer(q question, within *input.File) answer {
	var rejected []string
	for _, given := range m.given {
		if found := m.inGiven(given, q, &rejected); found != nil {
			return answer{found: found}
		}
	}
	if archive.Of(q.folder) != nil {
		if found := m.inGame(archive.Root(q.folder), q, &rejected); found != nil {
			return answer{found: found}
		}
		q.folder = onDisk(q.folder)
	}
	for folder := range upwards(q.folder) {
		if found := m.firstOf(m.byName(q, folder, "generated", "physics"), q.signature, &rejected); found != nil {
			return answer{found: found}
		}
	}
	// Any file with the signature will do, so one success spares every other folder its search.
	if m.searched[q.signature] == nil {
		m.searched[q.signature] = m.searchAround(q, within)
	}
	if found := m.searched[q.signature]; found != nil {
		return answer{found: found}
	}
	if found := m.inGameAround(q, &rejected); found != nil {
		return answer{found: found}
	}
	return answer{rejected: rejected}
}

func (m *memory) inGiven(given input.File, q question, rejected *[]string) *Found {
	if !given.IsFolder() {
		return m.firstOf([]input.File{given}, q.signature, rejected)
	}
	if archive.Of(given) != nil {
		if found := m.inGame(archive.Root(given), q, rejected); found != nil {
			return found
		}
		given = onDisk(given)
	}
	named := slices.Concat(m.byName(q, given), m.byName(q, given, "generated", "physics"))
	if found := m.firstOf(named, q.signature, rejected); found != nil {
		return found
	}
	return m.searchTree(given, q.signature)
}

// byName returns the files named after the id, in the folder that the names lead to.
func (m *memory) byName(q question, folder input.File, names ...string) []input.File {
	if q.id == wrapper.OwnTypes {
		return nil
	}
	return m.cache.below(folder, append(names, strconv.Itoa(q.id)+".hkc")...)
}

// firstOf returns the first file with the signature, and notes why those before it were of no use.
func (m *memory) firstOf(files []input.File, signature tagfile.Signature, rejected *[]string) *Found {
	for _, file := range files {
		c, err := m.cache.read(file)
		if err == nil && slices.Contains(c.Signatures, signature) {
			return &Found{File: file, Types: c.Types, description: c.Description}
		}
		note := file.Path + " was not used: it is the compendium of another game, or of another version of this one"
		if err != nil {
			note = fmt.Sprintf("a compendium was not used: %v", err)
		}
		if !slices.Contains(*rejected, note) {
			*rejected = append(*rejected, note)
		}
	}
	return nil
}

func (m *memory) searchAround(q question, within *input.File) *Found {
	if found := m.searchFolder(q.folder, q.signature); found != nil {
		return found
	}
	var trees []input.File
	if within != nil {
		trees = append(trees, onDisk(*within))
	}
	for folder := range upwards(q.folder) {
		trees = append(trees, m.cache.below(folder, fat.UnnamedFolder)...)
	}
	for _, tree := range trees {
		if found := m.searchTree(tree, q.signature); found != nil {
			return found
		}
	}
	return nil
}

func (m *memory) searchFolder(folder input.File, signature tagfile.Signature) *Found {
	found := m.firstOf(m.cache.search(folder), signature, new([]string))
	if found != nil {
		found.Searched = true
	}
	return found
}

func (m *memory) searchTree(root input.File, signature tagfile.Signature) *Found {
	return m.trees.get(treeKey{root: root.Path, signature: signature}, func() *Found { return m.walk(root, signature) })
}

func (m *memory) walk(folder input.File, signature tagfile.Signature) *Found {
	if found := m.searchFolder(folder, signature); found != nil {
		return found
	}
	for _, name := range m.cache.list(folder).folders {
		if found := m.walk(folder.Join(name), signature); found != nil {
			return found
		}
	}
	return nil
}

// upwards yields a folder and every folder above it in its file system.
func upwards(folder input.File) iter.Seq[input.File] {
	return func(yield func(input.File) bool) {
		for yield(folder) && folder.Dir().Name != folder.Name {
			folder = folder.Dir()
		}
	}
}
