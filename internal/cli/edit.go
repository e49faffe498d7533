package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
)

// What repair, inject and build share: their flags, and how they save and report.

func toleranceFlag(command *cobra.Command, tolerance *float64) {
	command.Flags().Float64Var(tolerance, "tolerance", edit.DefaultTolerance, "how far a mesh's vertex may move, in `METRES`")
}

// modelFlags adds the flags for reading a model, and returns a function that gives their values.
func modelFlags(command *cobra.Command) func() edit.Options {
	var o edit.Options
	flags := command.Flags()
	toleranceFlag(command, &o.Tolerance)
	radius := flags.Float64("radius", 0, "the convex radius of the shapes that are written, in `METRES`")
	flags.Float64Var(&o.Scale, "scale", 1, "multiply the model's coordinates by this `FACTOR`")
	flags.StringArrayVar(&o.Ignore, "ignore", nil, "skip objects whose names match this `GLOB` (can repeat)")
	flags.BoolVar(&o.RawAxes, "raw-axes", false, "the model has the file's own axes, and is not Y-up")
	return func() edit.Options {
		if flags.Changed("radius") {
			o.Radius = radius
		}
		return o
	}
}

// openToEdit opens a file, after making sure that the output can be written, so that no work is done in vain.
func (a *app) openToEdit(path string, otherInputs ...string) (*document.Document, error) {
	if err := a.policy(append(otherInputs, path)...).Check(a.out); err != nil {
		return nil, err
	}
	return a.open(path)
}

type editReport struct {
	File       string        `json:"file"`
	Outputs    []string      `json:"outputs"`
	Changes    []edit.Change `json:"changes"`
	Unchanged  int           `json:"unchanged"`
	Fit        *edit.Fit     `json:"fit,omitempty"`
	NotCarried []string      `json:"notCarried,omitempty"`
	Warnings   []string      `json:"warnings"`
}

// save writes an edited file, with the input's .ci if companion is set, and prints what changed.
func (a *app) save(r *edit.Result, companion bool, inputs ...string) error {
	a.warn(r.Document.Path, r.Warnings...)
	if err := a.checkStrict(); err != nil {
		return err
	}
	outputs, err := r.Document.Save(a.out, companion, a.policy(inputs...))
	if err != nil {
		return err
	}
	result := editReport{r.Document.Path, outputs, append([]edit.Change{}, r.Changes...), r.Unchanged, r.Fit, r.NotCarried, a.warnings}
	return a.report(result, func() {
		a.printChanges(r.Changes)
		if r.Unchanged > 0 {
			a.print("%s unchanged", words.Count(r.Unchanged, "shape"))
		}
		for _, what := range r.NotCarried {
			a.print("Not carried: %s", what)
		}
		if r.Fit != nil {
			a.print("Fit: the collision lies %s from the model on average, and %s at most", words.Length(r.Fit.Mean), words.Length(r.Fit.Largest))
		}
		a.print("Wrote %s", strings.Join(outputs, " and "))
		if r.Renumbered {
			a.print("Its shapes have new numbers, so export it again before you edit it further.")
		}
	})
}

// printChanges gives a line to each change, and one to all shapes that were kept for the same reason.
func (a *app) printChanges(changes []edit.Change) {
	kept := map[string][]string{}
	for _, c := range changes {
		if c.Action == edit.Kept {
			kept[c.Detail] = append(kept[c.Detail], c.Shape)
		} else {
			a.print("%-8s %s: %s", c.Action, c.Shape, c.Detail)
		}
	}
	for _, why := range slices.Sorted(maps.Keys(kept)) {
		a.print("%-8s %s: %s", edit.Kept, words.List(kept[why]), why)
	}
}
