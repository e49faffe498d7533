// Package edit holds the three ways of changing a file's geometry: repair, inject and build.
package edit

import (
	"context"
	"fmt"
	"math"
	"path"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

const (
	// DefaultTolerance is how far a vertex may move unless the user says otherwise, in metres.
	DefaultTolerance = 0.001
	// DefaultMaxHulls is how many hulls a decomposition may use unless the user says otherwise.
	DefaultMaxHulls = 16

	mostHulls     = 1024
	largestRadius = 1e6
)

// Options are those that inject and build share.
type Options struct {
	Tolerance float64
	Radius    *float64 // nil keeps each shape's convex radius
	Scale     float64  // applied to the model
	RawAxes   bool
	Ignore    []string // patterns for the names of objects to skip

	MaxTriangles int     // for all meshes together, or 0
	MaxError     float64 // how far simplified collision and its model may lie apart, or 0

	MaxHulls int               // for all decomposed objects together
	Surfaces map[string]string // from a surface, a material's name or a pattern to a surface
}

// CheckTolerance returns an error for a tolerance that can't be meant.
func CheckTolerance(tolerance float64) error {
	if !isPositive(tolerance) {
		return badOption("the tolerance must be a positive number of metres, not %g", tolerance)
	}
	return nil
}

// Check returns an error for a value that can't be meant.
func (o Options) Check() error {
	if err := CheckTolerance(o.Tolerance); err != nil {
		return err
	}
	if err := o.checkSimplification(); err != nil {
		return err
	}
	switch {
	case o.MaxHulls < 1 || o.MaxHulls > mostHulls:
		return badOption("the most hulls must be from 1 to %d, not %d", mostHulls, o.MaxHulls)
	case o.Radius != nil && !(*o.Radius >= 0 && *o.Radius < largestRadius):
		return badOption("the convex radius must be a number of metres, 0 or more, not %g", *o.Radius)
	case !isPositive(o.Scale):
		return badOption("the scale must be a positive number, not %g", o.Scale)
	}
	for _, pattern := range o.Ignore {
		if _, err := path.Match(pattern, ""); err != nil {
			return badOption("%q is no pattern for names; use * and ?, as in Cube*", pattern)
		}
	}
	_, err := newSurfaceMap(o.Surfaces)
	return err
}

func isPositive(x float64) bool { return x > 0 && !math.IsInf(x, 0) }

func badOption(format string, args ...any) error {
	return fault.Errorf(fault.ErrBadOption, format, args...)
}

func refuse(format string, args ...any) error {
	return fault.Errorf(fault.ErrRefused, format, args...)
}

// inFile puts the name of a file before an error.
func inFile(path string, err error) error { return fmt.Errorf("%s: %w", path, err) }

// editCopy runs change on a copy of a document, and puts the edited document and the warnings into a result.
// Change must finish the editor, and reports whether it changed anything.
func editCopy(ctx context.Context, d *document.Document, tolerance float64, result *Result, change func(*physics.Editor) (bool, error)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	edited, inherited, err := d.Edit(func(draft *document.Document) (bool, error) {
		editor := draft.World.Edit(draft.File.Version, tolerance)
		editor.Shapes.Context = ctx
		return change(editor)
	})
	if err != nil {
		return err
	}
	result.Document = edited
	result.Warnings = append(result.Warnings, inherited...)
	return nil
}

// finish brings everything above an editor's changes up to date, and adds its warnings to a result.
func finish(editor *physics.Editor, result *Result) error {
	warnings, err := editor.Finish()
	result.Warnings = append(result.Warnings, warnings...)
	for path, text := range editor.Shapes.SourceNotes {
		result.warnOfSource(path, "%s", text)
	}
	return err
}

// warnOfRadius compares the option Radius with the edited file.
func (r *Result) warnOfRadius(o Options) {
	if o.Radius != nil {
		r.Warnings = append(r.Warnings, r.Document.Scene.RadiusWarnings(*o.Radius)...)
	}
}
