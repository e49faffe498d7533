// Package unpack chooses which of a game's files to write out, and under what names.
package unpack

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/game/xbg"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/pattern"
)

// File is an entry, and the name under which it is written. The name stays inside any folder.
type File struct {
	Name  string
	Entry archive.Entry
}

// choice gathers entries, each under one name.
type choice struct {
	game   *archive.FS
	folder string // in the game, with its slash, or ""
	names  map[archive.Entry]string
}

// Choose returns what the patterns match below a folder of a game, sorted by name. Without patterns, that is the
// collision files, their companions and the compendiums, and any entry that can't be told from them.
func Choose(ctx context.Context, game *archive.FS, folder string, patterns []string) ([]File, error) {
	c := &choice{game: game, names: map[archive.Entry]string{}}
	if folder != "." {
		c.folder = strings.ToLower(folder) + "/"
	}
	if len(patterns) == 0 {
		if err := game.Survey(ctx); err != nil {
			return nil, err
		}
		c.addCollision()
	}
	for _, text := range patterns {
		if err := c.addMatches(ctx, text); err != nil {
			return nil, err
		}
	}
	var files []File
	for entry, name := range c.names {
		files = append(files, File{Name: name, Entry: entry})
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

// below yields the entries in the folder, with their names.
func (c *choice) below(yield func(archive.Entry, string) bool) {
	for entry := range c.game.Entries() {
		name := c.game.Name(entry)
		if strings.HasPrefix(strings.ToLower(name), c.folder) && !yield(entry, name) {
			return
		}
	}
}

func (c *choice) addMatches(ctx context.Context, text string) error {
	text = strings.Trim(strings.ReplaceAll(text, `\`, "/"), "/")
	text = strings.TrimPrefix(text, "./")
	if !pattern.HasWildcards(text) && c.addPath(c.folder+text) {
		return nil
	}
	if err := c.game.Survey(ctx); err != nil {
		return err
	}
	files := pattern.New(text)
	inFolders := pattern.New(text + "/**")
	matched := false
	for entry, name := range c.below {
		within := name[len(c.folder):]
		if files.MatchFile(within) || !pattern.HasWildcards(text) && inFolders.Match(within) {
			matched = true
			c.names[entry] = cmp.Or(c.names[entry], name)
		}
	}
	if !matched {
		return fault.Errorf(fault.ErrNoMatch, "nothing in it matches %s; its archives hold no names, so give a file's whole path, or a list of paths with the option Names", text)
	}
	return nil
}

// addPath adds the entry at a path, if there is one.
func (c *choice) addPath(name string) bool {
	entry, found := c.game.Lookup(name)
	if !found {
		return false
	}
	if fat.InUnnamedFolder(name) || !fat.IsPortable(name) {
		name = c.game.Name(entry)
	} else {
		name = archive.LowerASCII(name)
	}
	c.names[entry] = name
	return true
}

func (c *choice) addCollision() {
	var collision []string
	for entry, name := range c.below {
		content := c.game.Content(entry)
		if content.IsCollision() || content == archive.Unreadable {
			c.names[entry] = name
		}
		if content == archive.Hkx {
			collision = append(collision, name)
		}
	}
	for _, name := range collision {
		c.addCompanions(name)
	}
	for _, entry := range c.game.Holding(archive.Compendium) {
		c.names[entry] = c.compendiumName(entry)
	}
}

func (c *choice) addCompanions(name string) {
	c.addBeside(name, document.CoverExtension)
	model := withEnding(name, document.ModelExtension)
	entry, found := c.game.Lookup(model)
	if !found || c.game.Content(entry) != archive.Model {
		return
	}
	// A model without a name keeps its own hash, or packing it alone would put it in its collision's place.
	c.addPath(model)
	c.addBeside(c.names[entry], xbg.LevelsEnding)
}

// addBeside adds the entry that differs from a file in its ending, under that name even where the file has only a hash.
func (c *choice) addBeside(name, ending string) {
	name = withEnding(name, ending)
	entry, found := c.game.Lookup(name)
	// Among hashes of 32 bits, a path that the game doesn't have can meet another file.
	if found && !c.game.Content(entry).IsCollision() {
		c.names[entry] = name
	}
}

func withEnding(name, ending string) string { return strings.TrimSuffix(name, path.Ext(name)) + ending }

// compendiumName tries every id, since a compendium at its own path is found without a search.
func (c *choice) compendiumName(entry archive.Entry) string {
	for id := range wrapper.OwnTypes {
		if name := compendium.PathInGame(id); c.game.Game.Hash(name) == entry.Hash() {
			return name
		}
	}
	return c.game.Name(entry)
}
