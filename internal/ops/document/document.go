// Package document is one open collision file, and what can be done with it. A document never changes: an edit gives a new one.
package document

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/infer"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Document is an open file.
type Document struct {
	Path     string
	Data     []byte
	File     *resource.File
	World    *physics.World
	Scene    *scene.Scene
	Types    Types
	Warnings []string

	finder *compendium.Finder
}

// Where a file's class descriptions came from.
const (
	OwnTypes        = "own"
	BuiltInTypes    = "built-in"
	CompendiumTypes = "compendium"
	InferredTypes   = "inferred"
)

// Types says where a file's class descriptions came from.
type Types struct {
	Source       string
	Path, Hint   string // of the compendium, and how to find it faster
	Unrecognised int    // objects whose class inference could not tell
}

// Open reads the file at a path. Its errors name the file.
func Open(path string, finder *compendium.Finder) (*Document, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data, finder)
}

// OpenAnother opens a file, and looks for its compendium as for this one's.
func (d *Document) OpenAnother(path string) (*Document, error) { return Open(path, d.finder) }

// ReadFile returns the bytes of a file that is within the size limit.
func ReadFile(path string) ([]byte, error) {
	// Looking first keeps a pipe or a device from blocking the open.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, Unreadable(path, err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: this is a folder or a device; give a collision file", path)
	case info.Size() > limit.FileBytes:
		return nil, TooLarge(path, info.Size())
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	defer f.Close()
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(f, data); err != nil {
		return nil, Unreadable(path, err)
	}
	return data, nil
}

// TooLarge returns the error for a file past the size limit.
func TooLarge(path string, size int64) error {
	return fmt.Errorf("%s: it has %d MB, and the limit is %d MB; if it is an archive, unpack it first", path, size>>20, limit.FileBytes>>20)
}

// Unreadable adds the file's name and the remedy to an error of the file system.
func Unreadable(path string, err error) error {
	remedy := "check that you may read it, and that no other program holds it"
	if errors.Is(err, fs.ErrNotExist) {
		remedy = "check the path"
	}
	return fmt.Errorf("%s: can't be read: %w; %s", path, output.Cause(err), remedy)
}

// Parse reads a file from memory, which the document keeps. Path names it in errors, and is where a compendium is looked for.
func Parse(path string, data []byte, finder *compendium.Finder) (*Document, error) {
	d, err := ParseGraph(path, data, finder)
	if err != nil {
		return nil, err
	}
	if d.World, err = physics.Read(d.File.Graph); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	d.Scene, d.Warnings = d.World.Scene, append(d.Warnings, d.World.Warnings...)
	return d, nil
}

// ParseGraph is Parse without World and Scene, for work on files whose shapes may be beyond reading.
func ParseGraph(path string, data []byte, finder *compendium.Finder) (d *Document, err error) {
	d = &Document{Path: path, Data: data, Types: Types{Source: OwnTypes}, finder: finder}
	if d.File, err = resource.Open(data, d.findTypes); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if p := d.File.Packfile; p != nil && !p.OwnTypes {
		d.Types.Source = BuiltInTypes
	}
	return d, nil
}

func (d *Document) findTypes(f *tagfile.File, w wrapper.Wrapper) (tagfile.Types, error) {
	found, err := d.finder.Find(d.Path, w.CompendiumID(), f.Signature)
	if err != nil {
		return nil, err
	}
	if found != nil {
		d.Types = Types{Source: CompendiumTypes, Path: found.Path, Hint: found.Hint}
		return found.Types, nil
	}
	d.Warnings = d.finder.Rejected(d.Path, w.CompendiumID(), f.Signature)
	inferred, err := infer.Types(f)
	if err != nil && len(d.Warnings) > 0 {
		return nil, fmt.Errorf("%w (%s)", compendium.Missing(w.CompendiumID()), strings.Join(d.Warnings, "; "))
	} else if err != nil {
		return nil, compendium.Missing(w.CompendiumID())
	}
	d.Types = Types{Source: InferredTypes, Unrecognised: inferred.Unrecognised}
	d.Warnings = append(d.Warnings, fmt.Sprintf("its compendium was not found, so its classes were inferred from its structure (%s not recognised); to be sure, pass --types",
		words.Count(inferred.Unrecognised, "object")))
	if inferred.Unplaced > 0 {
		d.Warnings = append(d.Warnings, fmt.Sprintf("the placement of %s is unknown, because what holds them was not recognised; they are shown at the origin",
			words.Count(inferred.Unplaced, "shape")))
	}
	return inferred.Types, nil
}

// Game returns the game that the file is from, or "" when nothing in it says.
func (d *Document) Game() string {
	switch w := d.File.Wrapper; {
	case w.Game() != "":
		return w.Game()
	case w.Name() == "phys" || d.File.Graph.Root.Type.Name == "CHkPhysMergedBody":
		return map[string]string{"hk_2012.2.0-r1": wrapper.WatchDogs, "20150100": wrapper.WatchDogs2, "20170200": wrapper.Legion}[d.File.Version]
	}
	return ""
}

// Summary names the game and the container in a few words.
func (d *Document) Summary() string {
	summary := fmt.Sprintf("%s %s", d.File.Kind(), words.Printable(d.File.Version))
	if game := d.Game(); game != "" {
		return game + ", " + summary
	}
	return summary
}

func (d *Document) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", d.Path, fmt.Errorf(format, args...))
}

// Recycle does nothing.
func (d *Document) Recycle() {}
