// Package pattern matches names in any letter case. A * or a ? stays within one step of a path, and ** stands for any
// number of folders. Brackets and braces are ordinary letters, since the games' names have them.
package pattern

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

// Pattern is a pattern that is ready to match.
type Pattern struct{ glob string }

var escaper = strings.NewReplacer(`\`, "/", "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// New reads a pattern with either slash. Any text is one.
func New(text string) Pattern { return Pattern{glob: escaper.Replace(strings.ToLower(text))} }

// HasWildcards reports whether a text is more than a plain name.
func HasWildcards(text string) bool { return strings.ContainsAny(text, "*?") }

// Match reports whether the pattern matches all of a text.
func (p Pattern) Match(text string) bool {
	return doublestar.MatchUnvalidated(p.glob, strings.ToLower(text))
}

// MatchFile is Match for a file's name with slashes. A pattern without a slash is for the name's last step,
// with or without its extension.
func (p Pattern) MatchFile(name string) bool {
	if strings.Contains(p.glob, "/") {
		return p.Match(name)
	}
	base := path.Base(name)
	return p.Match(base) || p.Match(strings.TrimSuffix(base, path.Ext(base)))
}

// Glob returns the names within a folder that match one step, or the files that match a pattern which begins with **.
// What can't be listed matches nothing.
func Glob(ctx context.Context, folder input.File, text string) ([]string, error) {
	deep := text == "**" || strings.HasPrefix(text, "**/")
	game := archive.Of(folder)
	if game != nil && (deep && folder.Name == "." || fat.InUnnamedFolder(folder.Name+"/")) {
		if err := game.Survey(ctx); err != nil {
			return nil, err
		}
	}
	var names []string
	if deep {
		names = filesBelow(folder, "")
	} else {
		names = namesIn(folder)
	}
	wanted := New(text)
	return slices.DeleteFunc(names, func(name string) bool { return !wanted.Match(name) }), nil
}

func namesIn(folder input.File) []string {
	entries, _ := fs.ReadDir(folder.FS, folder.Name)
	if archive.Of(folder) != nil {
		// A game's listing leaves out its archives.
		onDisk, _ := os.ReadDir(folder.Path)
		entries = append(entries, onDisk...)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// filesBelow doesn't follow links to folders, which could lead in a circle.
func filesBelow(root input.File, folder string) []string {
	entries, _ := fs.ReadDir(root.FS, path.Join(root.Name, folder))
	var names []string
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case entry.IsDir():
			names = append(names, filesBelow(root, name)...)
		case entry.Type().IsRegular() || root.Join(name).IsFile():
			names = append(names, name)
		}
	}
	return names
}
