package diff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
)

// More changes than this to the same field of a list's elements become one.
const maxListed = 8

// findings collects the changes of fields.
type findings struct {
	count      int
	structural bool // one is of a link, a length or a layout, and not of a value
	runs       []*run
	runOf      map[string]*run
	layouts    map[string][]string // the names of fields, by what sets them apart
	reasons    []string            // the keys of layouts, in order
}

// run is the changes whose paths differ only in their indices and offsets.
type run struct {
	first []fields.Change
	count int
}

var position = regexp.MustCompile(`\[\d+\]|@0x[0-9a-f]+$`)

func (f *findings) add(path string, before, after []byte) {
	if f.runOf == nil {
		f.runOf = map[string]*run{}
	}
	pattern := position.ReplaceAllString(path, "[]")
	r := f.runOf[pattern]
	if r == nil {
		r = &run{}
		f.runOf[pattern] = r
		f.runs = append(f.runs, r)
	}
	f.count++
	r.count++
	if r.count <= maxListed {
		r.first = append(r.first, fields.Change{Path: path, Old: before, New: after})
	}
}

func (f *findings) addStructural(path string, before, after []byte) {
	f.structural = true
	f.add(path, before, after)
}

// noteLayout records a field that can't be compared, because the two files' classes differ.
func (f *findings) noteLayout(path, reason string) {
	const most = 1000
	f.count++
	f.structural = true
	if f.layouts == nil {
		f.layouts = map[string][]string{}
	}
	if f.layouts[reason] == nil {
		f.reasons = append(f.reasons, reason)
	}
	name := position.ReplaceAllString(path[strings.LastIndex(path, ".")+1:], "")
	names := f.layouts[reason]
	if len(names) < most && !slices.Contains(names, name) {
		f.layouts[reason] = append(names, name)
	}
}

// changes returns the findings. When brief, even two of a run become one.
func (f *findings) changes(brief bool) (changes []Change) {
	for _, r := range f.runs {
		if r.count > maxListed || brief && r.count > 1 {
			changes = append(changes, Change{Kind: Field, Message: fmt.Sprintf("and %d more like it", r.count-1), Field: &r.first[0], Count: r.count})
			continue
		}
		for i := range r.first {
			changes = append(changes, Change{Kind: Field, Field: &r.first[i]})
		}
	}
	for _, reason := range f.reasons {
		changes = append(changes, described(Classes, "fields %s: %s", reason, words.List(f.layouts[reason])))
	}
	return changes
}
