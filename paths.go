package hkxkit

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/pattern"
)

// Content is what lies at a path.
type Content string

// The kinds of content.
const (
	ContentNone   Content = "none" // nothing that can be read
	ContentFolder Content = "folder"
	ContentHavok  Content = "havok" // a file with Havok's objects, or a compendium
	ContentOther  Content = "other" // any other file, such as a model
)

// Identify says what lies at a path, from at most its first bytes.
func (o *Opener) Identify(path string) Content {
	file, err := o.locate(path)
	switch {
	case err != nil:
		return ContentNone
	case file.IsFolder():
		return ContentFolder
	case !file.IsFile():
		return ContentNone
	case batch.IsHavok(file):
		return ContentHavok
	}
	return ContentOther
}

// Expand returns the paths that a pattern matches, in any letter case, on disk and in games. A * or a ? stays within one
// name, and ** stands for any number of folders. A path without them, or one that exists as it is written, is returned alone.
func (o *Opener) Expand(path string) ([]string, error) {
	if !hasWildcards(path) || o.Identify(path) != ContentNone {
		return []string{path}, nil
	}
	dir, rest := splitPattern(path)
	dirs, err := o.Expand(dir)
	if err != nil && !errors.Is(err, ErrNoMatch) {
		return nil, err
	}
	var matches []string
	remedy := "check the path"
	for _, dir := range dirs {
		folder, err := o.locate(filepath.Join(dir, "."))
		if err != nil {
			return nil, err
		}
		names, err := pattern.Glob(o.context(), folder, rest)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			matches = append(matches, filepath.Join(dir, filepath.FromSlash(name)))
		}
		if archive.Of(folder) != nil && len(o.games.Names) == 0 {
			remedy = namesRemedy
		}
	}
	if len(matches) == 0 {
		return nil, fault.Errorf(ErrNoMatch, "%s: no file matches; %s", path, remedy)
	}
	return matches, nil
}

const namesRemedy = "a game's archives hold no names, so give a file's whole path, or a list of paths with the option Names"

// splitPattern cuts a path before its first step that is **, or else before its last step.
func splitPattern(path string) (dir, rest string) {
	path = strings.TrimRight(path, string(filepath.Separator))
	slashed := filepath.ToSlash(path)
	if at := strings.Index("/"+slashed+"/", "/**/"); at >= 0 {
		return path[:at], slashed[at:]
	}
	return filepath.Split(path)
}

// hasWildcards passes over the volume, since a long path on Windows begins with \\?\.
func hasWildcards(path string) bool {
	return strings.ContainsAny(strings.TrimPrefix(path, filepath.VolumeName(path)), "*?")
}
