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
	text  string
	names []string
}

// Warn records a warning about the shape that is being written. Equal warnings about several shapes become one.
func (e *Editor) Warn(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	i := slices.IndexFunc(e.notes, func(n note) bool { return n.text == text })
	if i < 0 {
		i = len(e.notes)
		e.notes = append(e.notes, note{text: text})
	}
	if e.subject == nil {
		return
	}
	names := e.notes[i].names
	if len(names) == 0 || names[len(names)-1] != e.subject.Name() {
		e.notes[i].names = append(e.notes[i].names, e.subject.Name())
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

// Notes returns the warnings of the edits so far.
func (e *Editor) Notes() (warnings []string) {
	for _, n := range e.notes {
		if len(n.names) > 0 {
			n.text = words.List(n.names) + ": " + n.text
		}
		warnings = append(warnings, n.text)
	}
	return warnings
}
