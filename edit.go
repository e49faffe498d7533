package hkxkit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/ops/edit"
)

// Report says what an edit did.
type Report struct {
	Changes []Change
	// Warnings are signs of a mistake. Those about a model or another source come first, each after that one's path.
	// The rest are about the edited file, and don't name it.
	Warnings []string
	// SourceWarnings has the warnings about sources again, with the path apart.
	SourceWarnings []FileWarning
	// Notes are whole sentences that are worth knowing, and no sign of a mistake.
	Notes []string
	// Surfaces says which materials got which surface. It leaves out those that are named after theirs.
	Surfaces []SurfaceUse

	Unchanged  int  // shapes that the model held as they were
	Renumbered bool // shapes were added or removed, so a model exported before the edit no longer fits the file

	// MeanDistance and LargestDistance say how far the collision that [Build] made lies from its model,
	// and how far the meshes that [File.Inject] simplified do.
	MeanDistance, LargestDistance float64
	// Mass is that of the moving body that [Build] made, in kilograms, or nil.
	Mass *float64
	// Simplified is nil unless meshes were to be simplified.
	Simplified *Simplification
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
	ActionMoved    = edit.Moved    // a joint
	ActionAdded    = edit.Added
	ActionRemoved  = edit.Removed
	ActionKept     = edit.Kept
	ActionSet      = "set"
)

// SurfaceUse is the materials that got one surface for one reason.
type SurfaceUse struct {
	Surface   uint64   `json:"surface"`
	Reason    string   `json:"reason"`    // one of the Surface constants
	Materials []string `json:"materials"` // "" stands for faces without one
}

// The values of [SurfaceUse.Reason].
const (
	SurfaceMapped     = edit.ByRule       // by the option Surfaces
	SurfaceOfDonor    = edit.FromDonor    // the material names no surface that the donor can hold
	SurfaceOfOldShape = edit.FromOldShape // it names none, and the shape that it replaces or stands beside had this one
	SurfaceOfMajority = edit.ByMajority   // a convex shape has one surface, and this covers most of it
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

// Repair rebuilds whatever fails [File.Verify], from the geometry that is there. If a fault would remain, the error is
// of the kind [ErrRefused].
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

	// MaxTriangles simplifies the meshes to so many triangles in all. With 0 here and in MaxError, the triangles stay exact.
	MaxTriangles int
	// MaxError simplifies them as far as they stay within so many metres of all that can be touched of the model, and it of
	// them. It holds even where MaxTriangles then can't be met.
	MaxError float64
}

func (o ModelOptions) internal() edit.Options {
	return edit.Options{
		Tolerance:    cmp.Or(o.Tolerance, DefaultTolerance),
		Radius:       o.Radius,
		Scale:        cmp.Or(o.Scale, 1),
		RawAxes:      o.RawAxes,
		Ignore:       o.Ignore,
		MaxTriangles: o.MaxTriangles,
		MaxError:     o.MaxError,
		MaxHulls:     DefaultMaxHulls,
	}
}

// edited turns the outcome of an edit with these sources into the library's.
func (f *File) edited(result *edit.Result, err error, sources ...Source) (*File, Report, error) {
	if err != nil {
		return nil, Report{}, refusal(err)
	}
	report := Report{Notes: result.Notes, Unchanged: result.Unchanged, Renumbered: result.Renumbered, Mass: result.Mass, NotCarried: result.NotCarried}
	for _, w := range result.SourceWarnings {
		report.SourceWarnings = append(report.SourceWarnings, FileWarning{File: w.Path, Message: w.Text})
		report.Warnings = append(report.Warnings, w.Path+": "+w.Text)
	}
	report.Warnings = append(report.Warnings, result.Warnings...)
	for _, use := range result.Surfaces {
		report.Surfaces = append(report.Surfaces, SurfaceUse(use))
	}
	report.Simplified = simplificationOf(result.Simplified)
	for _, c := range result.Changes {
		report.Changes = append(report.Changes, Change(c))
	}
	if result.Fit != nil {
		report.MeanDistance = result.Fit.Mean
		report.LargestDistance = result.Fit.Largest
	}
	// An edit that changed nothing returns the same document, with the loans of the edit before.
	if result.Document != f.doc {
		for _, loan := range result.Document.Types.Loans {
			report.Notes = append(report.Notes, fmt.Sprintf("The class %s was borrowed from %s.", loan.Class, loan.Lender.Path))
		}
	}
	return f.derived(result.Document, sources...), report, nil
}
