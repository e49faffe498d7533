// Package fault names the kinds of error that a caller can test for with errors.Is.
package fault

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// The kinds of error. The library's documentation says what each means.
var (
	ErrNotHavok     = errors.New("not a Havok file")
	ErrDamaged      = errors.New("damaged")
	ErrNoCompendium = errors.New("compendium not found")
	ErrTooLarge     = errors.New("too large")
	ErrBadModel     = errors.New("model can't be read")
	ErrBadOption    = errors.New("bad option")
	ErrRefused      = errors.New("refused")
	ErrNoMatch      = errors.New("nothing matches")
	ErrExists       = errors.New("already exists")
	ErrIsInput      = errors.New("output is an input")
)

type marked struct{ kind, err error }

func (m marked) Error() string   { return m.err.Error() }
func (m marked) Unwrap() []error { return []error{m.kind, m.err} }

// Mark gives an error a kind, and leaves its words alone. It returns nil for nil.
func Mark(kind, err error) error {
	if err == nil {
		return nil
	}
	return marked{kind: kind, err: err}
}

var kinds = []error{ErrNotHavok, ErrDamaged, ErrNoCompendium, ErrTooLarge, ErrBadModel, ErrBadOption, ErrRefused, ErrNoMatch, ErrExists, ErrIsInput}

// Default is Mark for an error that has no kind yet.
func Default(kind, err error) error {
	if slices.ContainsFunc(kinds, func(known error) bool { return errors.Is(err, known) }) {
		return err
	}
	return Mark(kind, err)
}

// Errorf is fmt.Errorf for an error of a kind.
func Errorf(kind error, format string, args ...any) error {
	return Mark(kind, fmt.Errorf(format, args...))
}

// Cause strips the operation and the paths from an error of the file system, since our messages name the file themselves.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}
