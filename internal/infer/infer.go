// Package infer works out the classes of a tagfile whose compendium is missing, from the file's structure.
package infer

import (
	"errors"

	"github.com/hkxkit/hkxkit/internal/tagfile"
)

// Result is a table of types for File.Link.
type Result struct {
	Types        tagfile.Types
	Unrecognised int // objects whose class was not recognised
}

// Types returns an error: no class can be inferred.
func Types(*tagfile.File) (*Result, error) {
	return nil, errors.New("its classes can't be worked out from its structure")
}
