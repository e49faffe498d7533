package edit

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// Result is an edited file, and what was done to it.
type Result struct {
	Document  *document.Document
	Changes   []Change
	Unchanged int // shapes that the model held as they were
	Warnings  []string

	Renumbered bool     // an inject added or removed shapes
	Fit        *Fit     // of a build
	NotCarried []string // what a port left behind
}

// Change is what happened to one shape.
type Change struct {
	Shape  string `json:"shape"`
	Action string `json:"action"`
	Detail string `json:"detail"`
}

// The actions of a Change.
const (
	Rebuilt  = "rebuilt"
	Reshaped = "reshaped"
	Retagged = "retagged"
	Added    = "added"
	Removed  = "removed"
	Kept     = "kept"
)

func (r *Result) note(name, action, detail string) {
	r.Changes = append(r.Changes, Change{Shape: name, Action: action, Detail: detail})
}

func (r *Result) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func (r *Result) leaveBehind(format string, args ...any) {
	what := fmt.Sprintf(format, args...)
	if !slices.Contains(r.NotCarried, what) {
		r.NotCarried = append(r.NotCarried, what)
	}
}
