// Package diff says how two files differ: first in bodies, shapes and joints, and then in the fields that those don't explain.
package diff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
)

// Kind is a kind of change. Scripts read these, so they never change.
type Kind string

// The kinds of change.
const (
	Header    Kind = "header" // the game, the container or the wrapper
	Added     Kind = "added"
	Removed   Kind = "removed"
	Reordered Kind = "reordered"
	Regrouped Kind = "regrouped"
	Moved     Kind = "moved"
	Reshaped  Kind = "reshaped"
	OtherKind Kind = "kind"
	Radius    Kind = "radius"
	Surfaces  Kind = "surfaces"
	Rebuilt   Kind = "rebuilt"
	Setting   Kind = "setting"
	Field     Kind = "field"
	Classes   Kind = "classes" // fields that only one file has
	Bytes     Kind = "bytes"   // nothing else differs
)

// Change is one difference. Names and paths are those of the second file, but for what was removed.
type Change struct {
	Kind     Kind            `json:"kind"`
	Subjects []string        `json:"subjects,omitempty"` // all that changed in this same way
	Message  string          `json:"message,omitempty"`
	Old      json.RawMessage `json:"old,omitempty"`
	New      json.RawMessage `json:"new,omitempty"`
	Distance float64         `json:"distance,omitempty"` // of a move, in metres
	Field    *fields.Change  `json:"field,omitempty"`
	Count    int             `json:"count,omitempty"` // when Field is the first of many like it

	gloss string // follows the values, for people
}

// String returns the change as one line.
func (c Change) String() string {
	text := c.Message
	if c.Old != nil {
		text += fmt.Sprintf(" %s -> %s%s", c.Old, c.New, c.gloss)
	}
	if len(c.Subjects) > 0 {
		text = words.List(c.Subjects) + ": " + text
	}
	if c.Field == nil {
		return text
	}
	field := fmt.Sprintf("%s: %s -> %s", c.Field.Path, c.Field.Old, c.Field.New)
	if c.Kind != Field {
		return text + " (" + field + ")"
	}
	if text != "" {
		return field + " (" + text + ")"
	}
	return field
}

// comparison collects the changes of the scene, and tells the walk over the fields what they explain.
type comparison struct {
	a, b    *document.Document
	walk    *walker
	changes []Change
	worded  map[string]int // the index of the change with each wording
}

// Compare returns how b differs from a, or nothing when their bytes are the same.
// Unless both have a World, only their fields are compared.
func Compare(a, b *document.Document) []Change {
	if bytes.Equal(a.Data, b.Data) {
		return []Change{}
	}
	c := &comparison{a: a, b: b, walk: newWalker(fields.New(a.File), fields.New(b.File)), worded: map[string]int{}}
	c.walk.otherVersion = a.File.Version != b.File.Version
	if a.World != nil && b.World != nil {
		c.compareJoints(c.compareBodies())
	}
	if only := c.walk.onlyChange(); only != nil {
		c.changes = []Change{explained(only, c.changes)}
	} else {
		c.changes = append(c.changes, c.walk.remaining()...)
	}
	changes := append(compareHeaders(a, b), c.changes...)
	if len(changes) == 0 {
		return []Change{described(Bytes, "the same contents, stored in other bytes (%d and %d): their order, padding or tables differ", len(a.Data), len(b.Data))}
	}
	return changes
}

// explained returns the one change of files that differ in one field, however much follows from it.
func explained(field *fields.Change, effects []Change) Change {
	effects = slices.DeleteFunc(effects, func(c Change) bool { return c.Kind == Rebuilt })
	if len(effects) == 1 {
		effects[0].Field = field
		return effects[0]
	}
	const shown = 4
	var lines []string
	for _, effect := range effects[:min(len(effects), shown)] {
		lines = append(lines, effect.String())
	}
	if len(effects) > shown {
		lines = append(lines, fmt.Sprintf("and %d more", len(effects)-shown))
	}
	return Change{Kind: Field, Message: strings.Join(lines, "; "), Field: field}
}

// add records a change of one subject. Subjects that changed in the same way share it.
func (c *comparison) add(subject string, change Change) {
	if slices.Contains([]Kind{Added, Removed, Reordered, Regrouped, Moved, OtherKind}, change.Kind) {
		c.walk.shifted = true
	}
	wording := string(change.Kind) + change.String()
	i, known := c.worded[wording]
	if !known {
		i = len(c.changes)
		c.changes = append(c.changes, change)
		c.worded[wording] = i
	}
	c.changes[i].Subjects = append(c.changes[i].Subjects, subject)
}

// described returns a change that words alone tell.
func described(kind Kind, format string, args ...any) Change {
	return Change{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// valued returns the change of something from one value to another. The values must be finite.
func valued(kind Kind, what string, before, after any) Change {
	spell := func(value any) []byte {
		if text, ok := value.(string); ok {
			return fields.Quoted(text)
		}
		data, _ := json.Marshal(value) // only NaN and infinity fail
		return data
	}
	return Change{Kind: kind, Message: what, Old: spell(before), New: spell(after)}
}
