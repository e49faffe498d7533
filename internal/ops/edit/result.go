package edit

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// Result is an edited file, and what was done to it.
type Result struct {
	Document       *document.Document
	Changes        []Change
	Unchanged      int      // shapes that the model held as they were
	Warnings       []string // about the file
	SourceWarnings []SourceWarning
	Notes          []string // whole sentences that are worth knowing, and no sign of a mistake
	Surfaces       []SurfaceUse

	Renumbered bool     // an inject added or removed shapes or bodies
	Mass       *float64 // of the moving body that a build made, in kilograms
	Fit        *Fit     // of a build, or of what an inject simplified
	NotCarried []string // what a port left behind

	Simplified *Simplification // nil unless meshes were to be simplified
}

// SourceWarning is about a model, or a collision file that stands for one.
type SourceWarning struct{ Path, Text string }

// Change is what happened to one shape, body or joint.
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
	Moved    = "moved"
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

func (r *Result) warnOfSource(path, format string, args ...any) {
	r.SourceWarnings = append(r.SourceWarnings, SourceWarning{Path: path, Text: fmt.Sprintf(format, args...)})
}

func (r *Result) leaveBehind(format string, args ...any) {
	what := fmt.Sprintf(format, args...)
	if !slices.Contains(r.NotCarried, what) {
		r.NotCarried = append(r.NotCarried, what)
	}
}
