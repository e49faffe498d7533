package hkxkit

import (
	"context"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/find"
)

// Facts is what [Conditions] can ask of a file, other than its name. It marshals to the JSON that hkx find prints.
type Facts = find.Facts

// Facts returns the file's facts. It verifies the file to count its faults.
func (f *File) Facts() Facts { return find.FactsOf(f.doc) }

// Conditions must all hold for a file to match. The zero value matches every file.
type Conditions struct{ parsed find.Conditions }

// ParseConditions reads conditions such as name=*bench*, kind=vehicle and mass>100. See docs/games.md for all of them.
func ParseConditions(conditions ...string) (Conditions, error) {
	parsed, err := find.Parse(conditions...)
	return Conditions{parsed: parsed}, err
}

// MatchName reports whether a file with this name within its folder may match. That settles it, unless [Conditions.NeedsFile].
func (c Conditions) MatchName(name string) bool { return c.parsed.MatchName(name) }

// NeedsFile reports whether any condition asks for more than the name.
func (c Conditions) NeedsFile() bool { return c.parsed.NeedsFile() }

// Match reports whether a file, with this name within its folder, meets all the conditions.
func (c Conditions) Match(name string, f *File) bool {
	return c.parsed.MatchName(name) && c.parsed.MatchFile(f.doc)
}

// MatchFacts is [Conditions.Match] for a program that keeps files' facts, to search them many times.
func (c Conditions) MatchFacts(name string, facts Facts) bool {
	return c.parsed.MatchName(name) && c.parsed.MatchFacts(facts)
}

// FindOptions tune [Folder.Find]. The zero value is the default.
type FindOptions struct {
	Facts bool // give each match's facts, for which it must be opened and verified
}

// Match is a file that [Folder.Find] found.
type Match struct {
	Name  string // within the folder, with slashes
	Path  string // to open it by
	Facts *Facts // nil unless the options ask for them
}

// Find returns the Havok files that meet the conditions, sorted by name. It opens only the files that it must.
func (d *Folder) Find(ctx context.Context, conditions Conditions, options FindOptions) ([]Match, Summary, error) {
	var matches []Match
	w := d.newWalk()
	known := conditions.parsed.KnownNames(d.set.Dir)
	summary, err := w.each(ctx, func(entry batch.File) error {
		if name, spelt := known[entry.Name]; spelt {
			entry.Name = name
			entry.Source = d.set.Dir.Join(name)
		}
		if !conditions.MatchName(entry.Name) {
			return nil
		}
		match := Match{Name: entry.Name, Path: entry.Source.Path}
		if conditions.NeedsFile() || options.Facts {
			f, err := w.open(entry)
			if err != nil {
				return err
			}
			// Where classes were inferred, a file may have been judged wrongly either way.
			w.warn(f.Path(), f.doc.Types.Warnings...)
			if !conditions.parsed.MatchFile(f.doc) {
				return nil
			}
			if options.Facts {
				match.Facts = new(f.Facts())
			}
		}
		w.locked(func() { matches = append(matches, match) })
		return nil
	})
	slices.SortFunc(matches, func(a, b Match) int { return strings.Compare(a.Name, b.Name) })
	return matches, summary, err
}
