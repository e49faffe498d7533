package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

// What the commands that change a file share: their flags, and how they save and report.

func toleranceFlag(command *cobra.Command, tolerance *float64) {
	command.Flags().Float64Var(tolerance, "tolerance", hkxkit.DefaultTolerance, "how far a mesh's vertex may move, in `METRES`")
	positive(command, "tolerance")
}

// modelFlags adds the flags for reading a model, and returns a function that gives their values.
func modelFlags(command *cobra.Command) func() hkxkit.ModelOptions {
	var o hkxkit.ModelOptions
	flags := command.Flags()
	toleranceFlag(command, &o.Tolerance)
	radius := flags.Float64("radius", 0, "the convex radius of the shapes that are written, in `METRES`")
	flags.Float64Var(&o.Scale, "scale", 1, "multiply the model's coordinates by this `FACTOR`")
	flags.StringArrayVar(&o.Ignore, "ignore", nil, "skip objects whose names match this `GLOB` (can repeat)")
	flags.BoolVar(&o.RawAxes, "raw-axes", false, "the model has the file's own axes, and is not Y-up")
	simplifyFlags(command, &o)
	positive(command, "scale")
	return func() hkxkit.ModelOptions {
		if flags.Changed("radius") {
			o.Radius = radius
		}
		return o
	}
}

type editReport struct {
	File       string                 `json:"file"`
	Outputs    []string               `json:"outputs"`
	Changes    []hkxkit.Change        `json:"changes"`
	Unchanged  int                    `json:"unchanged"`
	Renumbered bool                   `json:"renumbered"`
	Fit        *fitReport             `json:"fit,omitempty"`
	Mass       *float64               `json:"mass,omitempty"`
	Surfaces   []hkxkit.SurfaceUse    `json:"surfaces,omitempty"`
	Simplified *hkxkit.Simplification `json:"simplified,omitempty"`
	NotCarried []string               `json:"notCarried,omitempty"`
	Notes      []string               `json:"notes,omitempty"`
	Warnings   []string               `json:"warnings"`
}

type fitReport struct {
	Mean    float64 `json:"mean"`
	Largest float64 `json:"largest"`
}

// save gives an edit's warnings, and writes its result unless they are to be a failure. It returns the report to print.
func (a *app) save(edited *hkxkit.File, report hkxkit.Report) (editReport, error) {
	for _, w := range report.SourceWarnings {
		a.warnOfSource(w.File, w.Message)
	}
	a.warn(edited.Path(), report.Warnings[len(report.SourceWarnings):]...)
	a.warn(a.out, edited.SaveWarnings(a.out)...)
	if err := a.checkStrict(); err != nil {
		return editReport{}, err
	}
	result := editReport{
		File:       edited.Path(),
		Outputs:    edited.SavePaths(a.out),
		Changes:    changesWithFlags(report.Changes),
		Unchanged:  report.Unchanged,
		Renumbered: report.Renumbered,
		Mass:       report.Mass,
		Surfaces:   report.Surfaces,
		Notes:      allWithFlags(report.Notes),
		NotCarried: allWithFlags(report.NotCarried),
		Warnings:   a.warnings,
		Simplified: report.Simplified,
	}
	if report.Simplified != nil {
		result.Fit = &fitReport{Mean: report.MeanDistance, Largest: report.LargestDistance}
	}
	return result, edited.Save(a.out, a.saveOptions())
}

// warnOfSource is warn for another file than the report's own, so the JSON names it too.
func (a *app) warnOfSource(path, warning string) {
	a.warn(path, warning)
	last := len(a.warnings) - 1
	a.warnings[last] = path + ": " + a.warnings[last]
}

func changesWithFlags(changes []hkxkit.Change) []hkxkit.Change {
	translated := make([]hkxkit.Change, len(changes))
	for i, change := range changes {
		change.Detail = withFlags(change.Detail)
		translated[i] = change
	}
	return translated
}

// saveAndReport is save, and then the report that most edits print.
func (a *app) saveAndReport(edited *hkxkit.File, report hkxkit.Report) error {
	result, err := a.save(edited, report)
	if err != nil {
		return err
	}
	return a.reportEdit(result)
}

func (a *app) reportEdit(r editReport) error {
	return a.report(r, func() {
		a.printChanges(r.Changes)
		if r.Unchanged > 0 {
			a.print("%s unchanged", words.Count(r.Unchanged, "shape"))
		}
		a.printSurfaces(r.Surfaces)
		for _, what := range r.NotCarried {
			a.print("Not carried: %s", what)
		}
		a.printSimplification(r.Simplified)
		if r.Fit != nil {
			a.print("Fit: the collision lies %s from the model on average, and %s at most", words.Length(r.Fit.Mean), words.Length(r.Fit.Largest))
		}
		for _, note := range r.Notes {
			a.print("%s", note)
		}
		a.print("Wrote %s", strings.Join(r.Outputs, " and "))
		if len(r.Outputs) > 1 && len(r.Changes) > 0 {
			a.print("The .ci is copied unchanged. It very likely says where people take cover, so that stays as it was.")
		}
		if r.Renumbered {
			a.print("Its shapes have new numbers, so export it again before you edit it further.")
		}
	})
}

// printChanges gives a line to each change, and one to all shapes that were kept for the same reason.
func (a *app) printChanges(changes []hkxkit.Change) {
	kept := map[string][]string{}
	for _, c := range changes {
		if c.Action == hkxkit.ActionKept {
			kept[c.Detail] = append(kept[c.Detail], c.Shape)
		} else {
			a.print("%-8s %s: %s", c.Action, c.Shape, c.Detail)
		}
	}
	for _, why := range slices.Sorted(maps.Keys(kept)) {
		a.print("%-8s %s: %s", hkxkit.ActionKept, words.List(kept[why]), why)
	}
}
