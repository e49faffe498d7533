package hkxkit

import (
	"cmp"
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/format/model"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Report says what an edit did.
type Report struct {
	Changes  []Change
	Warnings []string

	// MeanDistance and LargestDistance say how far the collision that [Build] made lies from its model.
	MeanDistance, LargestDistance float64
	// NotCarried lists what [Build] left behind of another collision file.
	NotCarried []string
}

// Change is what happened to one shape.
type Change struct {
	Shape  string
	Action string // "rebuilt", "reshaped", "retagged", "added", "removed" or "kept"
	Detail string // for people
}

// RepairOptions tune [File.Repair]. The zero value is the default.
type RepairOptions struct {
	All       bool    // rebuild everything, whether it breaks a rule or not
	Tolerance float64 // how far a mesh's vertex may move; 0 means 1 mm
}

// Repair rebuilds whatever fails [File.Verify], from the geometry that is there.
func (f *File) Repair(options RepairOptions) (*File, Report, error) {
	o := ModelOptions{Tolerance: options.Tolerance}.internal()
	if err := o.Check(); err != nil {
		return nil, Report{}, err
	}
	result, err := edit.Repair(context.Background(), f.doc, options.All, o.Tolerance)
	return f.edited(result, err, f.companion)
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
	return edit.Options{Tolerance: cmp.Or(o.Tolerance, edit.DefaultTolerance), Radius: o.Radius, Scale: cmp.Or(o.Scale, 1), RawAxes: o.RawAxes, Ignore: o.Ignore, MaxHulls: edit.DefaultMaxHulls}
}

// InjectOptions tune [File.Inject]. The zero value is the default.
type InjectOptions struct {
	ModelOptions
	Prune bool // remove the shapes that the model lacks
}

// Inject puts an exported and edited model (OBJ, GLB or glTF) back. Objects are matched by the number in their names.
func (f *File) Inject(modelPath string, options InjectOptions) (*File, Report, error) {
	if err := options.internal().Check(); err != nil {
		return nil, Report{}, err
	}
	m, err := edit.OpenModel(modelPath)
	if err != nil {
		return nil, Report{}, err
	}
	result, err := edit.Inject(context.Background(), f.doc, m, edit.InjectOptions{Options: options.internal(), Prune: options.Prune})
	return f.edited(result, err, f.companion, model.Inputs(modelPath)...)
}

// BuildOptions tune [Build]. The zero value is the default.
type BuildOptions struct {
	ModelOptions
	As       string            // "mesh", "hull", "hulls" or "box"; "" follows each object's name, and then the donor
	MaxHulls int               // for all decomposed objects together; 0 means 16
	Surfaces map[string]string // from a surface's number or a material's name to a surface's number
}

// Build makes collision from a model or from another collision file. The donor, a file with one body from the target game,
// gives everything but the geometry. A collision file's compendium is looked for as the donor's was.
func Build(sourcePath string, donor *File, options BuildOptions) (*File, Report, error) {
	o := edit.BuildOptions{Options: options.internal(), As: scene.Kind(options.As)}
	o.MaxHulls = cmp.Or(options.MaxHulls, edit.DefaultMaxHulls)
	o.Surfaces = options.Surfaces
	if err := o.Check(); err != nil {
		return nil, Report{}, err
	}
	source, err := edit.OpenSource(sourcePath, donor.doc.OpenAnother)
	if err != nil {
		return nil, Report{}, err
	}
	result, err := edit.Build(context.Background(), []edit.Source{source}, donor.doc, o)
	if err == nil && source.File != nil {
		result.Warnings = append(slices.Clone(source.File.Warnings), result.Warnings...)
	}
	return donor.edited(result, err, false, model.Inputs(sourcePath)...)
}

func (f *File) edited(r *edit.Result, err error, companion bool, inputs ...string) (*File, Report, error) {
	if err != nil {
		return nil, Report{}, err
	}
	report := Report{Warnings: r.Warnings, NotCarried: r.NotCarried}
	for _, c := range r.Changes {
		report.Changes = append(report.Changes, Change(c))
	}
	if r.Fit != nil {
		report.MeanDistance, report.LargestDistance = r.Fit.Mean, r.Fit.Largest
	}
	return &File{r.Document, slices.Concat(f.inputs, inputs), companion}, report, nil
}
