// Package document is one open collision file, and what can be done with it. A document never changes: an edit gives a new one.
package document

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/loose"
	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/game/xbg"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Document is an open file.
type Document struct {
	Source   input.File
	Path     string // the source's, for messages
	Data     []byte
	File     *resource.File
	World    *physics.World
	Scene    *scene.Scene
	Types    Types
	Warnings []string // those of Types come first

	finder *compendium.Finder
}

// ErrIsCompendium is wrapped by the error for a compendium, which holds no objects.
var ErrIsCompendium = errors.New("this is a type compendium, which holds class descriptions and no collision")

// ErrIsRenderModel is wrapped by the error for a game's .xbg.
var ErrIsRenderModel = errors.New("this is a render model, which holds no collision")

// Open reads a file. Its errors name the file.
func Open(source input.File, finder *compendium.Finder) (*Document, error) {
	data, err := source.Read(limit.FileBytes)
	if err != nil {
		return nil, err
	}
	return Parse(source, data, finder)
}

// OpenGraph is Open without World and Scene, for work on files whose shapes may be beyond reading.
func OpenGraph(source input.File, finder *compendium.Finder) (*Document, error) {
	data, err := source.Read(limit.FileBytes)
	if err != nil {
		return nil, err
	}
	return ParseGraph(source, data, finder)
}

// Parse reads a file from memory, which the document keeps. The source names it, and is where its neighbours are looked for.
func Parse(source input.File, data []byte, finder *compendium.Finder) (*Document, error) {
	d, err := ParseGraph(source, data, finder)
	if err != nil {
		return nil, err
	}
	if err := d.ReadShapes(); err != nil {
		return nil, d.errorf("%w", fault.Default(fault.ErrDamaged, err))
	}
	return d, nil
}

// ParseGraph is to Parse as OpenGraph is to Open.
func ParseGraph(source input.File, data []byte, finder *compendium.Finder) (*Document, error) {
	if xbg.Is(data) {
		return nil, fault.Errorf(fault.ErrNotHavok, "%s: %w; give the .hkx of the same name, or make collision from it with hkx build", source.Path, ErrIsRenderModel)
	}
	decoded, scheme, compressed := loose.Decode(data)
	if compressed != nil {
		// Stray bytes before a plain file can look like the start of a stream.
		if d, err := parsePlain(source, data, finder); err == nil {
			return d, nil
		}
		return nil, fmt.Errorf("%s: %w", source.Path, compressed)
	}
	d, err := parsePlain(source, decoded, finder)
	if err == nil && scheme != fat.Stored {
		d.Warnings = append(d.Warnings, fmt.Sprintf("its unpacker left it compressed with %s; it was decoded, and what is written from it is not compressed", scheme))
	}
	return d, err
}

func parsePlain(source input.File, data []byte, finder *compendium.Finder) (*Document, error) {
	d := &Document{Source: source, Path: source.Path, Data: data, Types: Types{Source: OwnTypes}, finder: finder}
	var err error
	d.File, err = resource.Open(data, d.findTypes)
	switch {
	case errors.Is(err, resource.ErrCompendium):
		return nil, fault.Errorf(fault.ErrNotHavok, "%s: %w; pass it with the option Types when opening an .hkx", d.Path, ErrIsCompendium)
	case errors.Is(err, wrapper.ErrNoContainer):
		return nil, d.errorf("%w", fault.Default(fault.ErrNotHavok, err))
	case err != nil:
		return nil, d.errorf("%w", fault.Default(fault.ErrDamaged, err))
	}
	if d.File.Packfile != nil && !d.File.Packfile.OwnTypes {
		d.Types.Source = BuiltInTypes
	}
	d.Warnings = slices.Clone(d.Types.Warnings)
	return d, nil
}

// ReadShapes completes a document of which only the graph has been read. After an error it is as it was.
func (d *Document) ReadShapes() error {
	world, err := physics.Read(d.File.Graph)
	if err != nil {
		return err
	}
	d.World = world
	d.Scene = world.Scene
	d.Warnings = append(d.Warnings, world.Warnings...)
	return nil
}

// gamesByHavokVersion serves the files whose wrapper names no game.
var gamesByHavokVersion = map[string]string{"hk_2012.2.0-r1": wrapper.WatchDogs, "20150100": wrapper.WatchDogs2, "20170200": wrapper.Legion}

// Game returns the game that the file is from, or "" when nothing in it says.
func (d *Document) Game() string {
	if game := d.File.Wrapper.Game(); game != "" {
		return game
	}
	if d.File.Wrapper.Name() == "phys" || d.File.Graph.Root.Type.Name == "CHkPhysMergedBody" {
		return d.GameByHavokVersion()
	}
	return ""
}

// GameByHavokVersion returns the game that uses the file's version of Havok, or "".
func (d *Document) GameByHavokVersion() string { return gamesByHavokVersion[d.File.Version] }

// Archive returns the name of the .fat that the file was read from, or "".
func (d *Document) Archive() string {
	game := archive.Of(d.Source)
	if game == nil {
		return ""
	}
	entry, packed := game.Source(d.Source.Name)
	if !packed {
		return ""
	}
	return entry.Archive()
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
