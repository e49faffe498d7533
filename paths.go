package hkxkit

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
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

// Expand returns the paths that a pattern with * and ? matches, in any letter case.
// A path without them, or one that exists as it is written, is returned alone.
func (o *Opener) Expand(pattern string) ([]string, error) {
	if !hasWildcards(pattern) || o.Identify(pattern) != ContentNone {
		return []string{pattern}, nil
	}
	dir, last := filepath.Split(strings.TrimRight(pattern, string(filepath.Separator)))
	dirs, _ := o.Expand(dir) // no match there means no match here
	// Brackets are ordinary letters on Windows.
	last = strings.ToLower(strings.ReplaceAll(last, "[", "[[]"))
	var matches []string
	for _, dir := range dirs {
		entries, _ := os.ReadDir(filepath.Join(dir, ".")) // as above
		for _, entry := range entries {
			if matched, _ := filepath.Match(last, strings.ToLower(entry.Name())); matched {
				matches = append(matches, filepath.Join(dir, entry.Name()))
			}
		}
	}
	if len(matches) == 0 {
		return nil, fault.Errorf(ErrNoMatch, "%s: no file matches; check the path", pattern)
	}
	return matches, nil
}

// hasWildcards passes over the volume, since a long path on Windows begins with \\?\.
func hasWildcards(path string) bool {
	return strings.ContainsAny(strings.TrimPrefix(path, filepath.VolumeName(path)), "*?")
}
