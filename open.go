package hkxkit

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/playback"
)

// TypesVariable is the environment variable that lists more compendiums, or folders to find them in.
const TypesVariable = "HKX_TYPES"

// OpenOptions tune how files are found and read. The zero value is the default.
type OpenOptions struct {
	// Types names type compendiums, or folders to find them in. They are tried before $HKX_TYPES and the game's own folders.
	Types []string
	// Names names lists of the paths in a game's archives, or folders of .filelist files. A file opens by its path
	// without them; they give names to the files of a listing, which are otherwise __UNKNOWN/HASH.hkx.
	Names []string
	// Progress, if set, hears of the search through a game's entries that a call without a context may need once.
	Progress func(Progress) `json:"-"`
}

// Open reads an .hkx, .phys or _phys.cbatch file, or a bare tagfile or packfile, whatever its name.
// Here and everywhere, a path goes on into an installed game or a .fat as if that were a folder.
func Open(path string, options OpenOptions) (*File, error) {
	o, err := NewOpener(options)
	if err != nil {
		return nil, err
	}
	return o.Open(path)
}

// OpenFS is [Open] for a file in any file system, where its compendium and its .ci are also looked for.
func OpenFS(fsys fs.FS, name string, options OpenOptions) (*File, error) {
	o, err := NewOpener(options)
	if err != nil {
		return nil, err
	}
	return o.open(input.In(fsys, name))
}

// Parse is [Open] for a file in memory, which it copies. The name is only for messages.
func Parse(name string, data []byte, options OpenOptions) (*File, error) {
	o, err := NewOpener(options)
	if err != nil {
		return nil, err
	}
	return o.Parse(name, data)
}

// Opener reads files, folders and models by their paths, and looks for each compendium only once.
// It is safe for concurrent use. Make a new one to notice that a compendium or a skeleton has appeared or changed.
type Opener struct {
	finder     *compendium.Finder
	given      []input.File // the files that the options name
	games      archive.Options
	listen     func(Progress)      // may be nil
	neighbours playback.Neighbours // the skeletons that lie beside clips
}

// NewOpener returns an opener, or an error if the options name a file that is of no use.
func NewOpener(options OpenOptions) (*Opener, error) {
	o := &Opener{games: archive.Options{Cache: archive.UserCache()}, listen: options.Progress}
	for _, path := range options.Names {
		list := input.OnDisk(path)
		if _, err := list.Stat(); err != nil {
			return nil, list.Unreadable(err)
		}
		o.games.Names = append(o.games.Names, path)
	}
	for _, path := range options.Types {
		if path == "" {
			continue
		}
		file, err := o.locate(path)
		if err != nil {
			return nil, err
		}
		if err := compendium.Check(file); err != nil {
			return nil, err
		}
		o.given = append(o.given, file)
	}
	for _, path := range filepath.SplitList(os.Getenv(TypesVariable)) {
		// The variable can hold paths for other games and other machines.
		if file, err := o.locate(path); err == nil && path != "" {
			o.given = append(o.given, file)
		}
	}
	o.finder = compendium.NewFinder(o.given...)
	o.finder.ReportTo(func(stage string, done, total int) { progress.Report(o.context(), stage, done, total) })
	return o, nil
}

// context is for the work of calls that take none.
func (o *Opener) context() context.Context {
	if o.listen == nil {
		return context.Background()
	}
	return WithProgress(context.Background(), o.listen)
}

// locate is the one place where a user's path becomes a file in a file system.
func (o *Opener) locate(path string) (input.File, error) {
	return archive.Locate(path, o.games)
}

// Open is the function [Open] with the opener's options.
func (o *Opener) Open(path string) (*File, error) {
	file, err := o.locate(path)
	if err != nil {
		return nil, err
	}
	return o.open(file)
}

// Parse is the function [Parse] with the opener's options.
func (o *Opener) Parse(name string, data []byte) (*File, error) {
	return o.fileOf(document.Parse(input.Alone(name), slices.Clone(data), o.finder))
}

func (o *Opener) open(file input.File) (*File, error) {
	doc, err := document.Open(file, o.finder)
	if game := archive.Of(file); game != nil && err == nil {
		doc.Warnings = append(doc.Warnings, game.Cautions()...)
	}
	return o.fileOf(doc, err)
}

func (o *Opener) fileOf(doc *document.Document, err error) (*File, error) {
	if err != nil {
		return nil, err
	}
	return &File{doc: doc, opener: o, inputs: slices.Concat(doc.Inputs(), o.given), keepsCover: true}, nil
}

// Compendium is a file of class descriptions that was used.
type Compendium struct {
	Path     string
	Searched bool // finding it took a search, which naming it in [OpenOptions].Types would spare
}

// Compendiums returns those that have been used so far, in the order in which they were found.
func (o *Opener) Compendiums() []Compendium {
	var used []Compendium
	for _, found := range o.finder.Used() {
		used = append(used, Compendium{Path: found.File.Path, Searched: found.Searched})
	}
	return used
}
