package shape

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// note is one warning, and the shapes that it concerns.
type note struct {
	source string // the path of the model that it is about, or "" for the file
	text   string
	names  []string
}

func (n note) String() string {
	if len(n.names) == 0 {
		return n.text
	}
	return words.List(n.names) + ": " + n.text
}

// Source names an object of a model. The zero value stands for the edited file itself.
type Source struct{ Path, Object string }

// Warn records a warning about the shape that is being written. Equal warnings about several shapes become one.
func (e *Editor) Warn(format string, args ...any) {
	name := ""
	if e.subject != nil {
		name = e.subject.Name()
	}
	e.record("", name, fmt.Sprintf(format, args...))
}

// WarnOfSource is Warn for a flaw of the geometry itself, which the user must mend where it came from.
func (e *Editor) WarnOfSource(format string, args ...any) {
	if e.Source.Path == "" {
		e.Warn(format, args...)
		return
	}
	e.record(e.Source.Path, e.Source.Object, fmt.Sprintf(format, args...))
}

func (e *Editor) record(source, name, text string) {
	i := slices.IndexFunc(e.notes, func(n note) bool { return n.source == source && n.text == text })
	if i < 0 {
		i = len(e.notes)
		e.notes = append(e.notes, note{source: source, text: text})
	}
	names := e.notes[i].names
	repeated := len(names) > 0 && names[len(names)-1] == name
	if name != "" && !repeated {
		e.notes[i].names = append(e.notes[i].names, name)
	}
}

func (e *Editor) emptied(table string) {
	if !e.Anew {
		e.Warn("its %s can't be rebuilt and had to be emptied", table)
	}
}

// About runs work with n as the subject of its warnings and of its failure.
func (e *Editor) About(n *Node, work func() error) error {
	outer := e.subject
	e.subject = n
	err := work()
	e.subject = outer
	if err != nil && outer == nil {
		return fmt.Errorf("%s: %w", n.Name(), err)
	}
	return err
}

// Attempt runs work that may call object.Fail, and returns the failure as a refusal.
func Attempt(work func()) error { return fault.Mark(fault.ErrRefused, object.Try(work)) }

// about is About for work that fails by object.Fail.
func (e *Editor) about(n *Node, work func()) {
	if err := e.About(n, func() error { return object.Try(work) }); err != nil {
		object.Fail("%w", err)
	}
}

// Notes returns the warnings about the file so far.
func (e *Editor) Notes() (warnings []string) {
	for _, n := range e.notes {
		if n.source == "" {
			warnings = append(warnings, n.String())
		}
	}
	return warnings
}

// SourceNotes yields the warnings about models so far, each after the model's path.
func (e *Editor) SourceNotes(yield func(path, warning string) bool) {
	for _, n := range e.notes {
		if n.source != "" && !yield(n.source, n.String()) {
			return
		}
	}
}
