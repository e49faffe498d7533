package hkxkit

import (
	"cmp"
	"context"

	"github.com/hkxkit/hkxkit/internal/ops/edit"
)

// Report says what an edit did.
type Report struct {
	Changes  []Change
	Warnings []string

	Unchanged  int  // shapes that the model held as they were
	Renumbered bool // shapes were added or removed, so a model exported before the edit no longer fits the file

	// MeanDistance and LargestDistance say how far the collision that [Build] made lies from its model.
	MeanDistance, LargestDistance float64
	// NotCarried lists what [Build] left behind of another collision file.
	NotCarried []string
	// Fields has the old and new values of what [File.Set] assigned.
	Fields []FieldChange
	// Unmatched lists the assignments that [File.SetMatching] passed over.
	Unmatched []string
}

// Change is what happened to one shape, body, joint or field.
type Change struct {
	Shape  string `json:"shape"`
	Action string `json:"action"` // one of the Action constants
	Detail string `json:"detail"` // for people
}

// The values of [Change.Action].
const (
	ActionRebuilt  = edit.Rebuilt
	ActionReshaped = edit.Reshaped
	ActionRetagged = edit.Retagged // only its surfaces changed
	ActionAdded    = edit.Added
	ActionRemoved  = edit.Removed
	ActionKept     = edit.Kept
	ActionSet      = "set"
)

// The defaults of the options.
const (
	DefaultTolerance = edit.DefaultTolerance // in metres
	DefaultMaxHulls  = edit.DefaultMaxHulls
)

// RepairOptions tune [File.Repair]. The zero value is the default.
type RepairOptions struct {
	All       bool    // rebuild everything, whether it breaks a rule or not
	Tolerance float64 // how far a mesh's vertex may move; 0 means 1 mm
}

// Repair rebuilds whatever fails [File.Verify], from the geometry that is there.
func (f *File) Repair(options RepairOptions) (*File, Report, error) {
	return f.RepairContext(context.Background(), options)
}

// RepairContext is [File.Repair] under a context.
func (f *File) RepairContext(ctx context.Context, options RepairOptions) (*File, Report, error) {
	tolerance := cmp.Or(options.Tolerance, DefaultTolerance)
	if err := edit.CheckTolerance(tolerance); err != nil {
		return nil, Report{}, badOption(err)
	}
	result, err := edit.Repair(ctx, f.doc, options.All, tolerance)
	return f.edited(result, err)
}

// ModelOptions say how a model is read. The zero value is the default.
type ModelOptions struct {
	Tolerance float64  // how far a mesh's vertex may move; 0 means 1 mm
	Radius    *float64 // the convex radius of the shapes that are written; nil keeps the file's
	Scale     float64  // multiplies the model's coordinates; 0 means 1
	RawAxes   bool     // the model has the file's own axes, and is not Y-up
	Ignore    []string // patterns, with * and ?, for the names of objects to skip
}

func (o ModelOptions) internal() edit.Options {
	return edit.Options{
		Tolerance: cmp.Or(o.Tolerance, DefaultTolerance),
		Radius:    o.Radius,
		Scale:     cmp.Or(o.Scale, 1),
		RawAxes:   o.RawAxes,
		Ignore:    o.Ignore,
		MaxHulls:  DefaultMaxHulls,
	}
}

// edited turns the outcome of an edit with these sources into the library's.
func (f *File) edited(result *edit.Result, err error, sources ...Source) (*File, Report, error) {
	if err != nil {
		return nil, Report{}, refusal(err)
	}
	report := Report{Warnings: result.Warnings, Unchanged: result.Unchanged, Renumbered: result.Renumbered, NotCarried: result.NotCarried}
	for _, c := range result.Changes {
		report.Changes = append(report.Changes, Change(c))
	}
	if result.Fit != nil {
		report.MeanDistance = result.Fit.Mean
		report.LargestDistance = result.Fit.Largest
	}
	return f.derived(result.Document, sources...), report, nil
}
