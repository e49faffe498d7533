package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify FILE...|DIR",
		Short: "Check the trees, boxes and tables that the engine trusts",
		Long: `Check every rule that the engine is known to rely on, by walking the trees as a query would.

A flaw that games are known to tolerate is a warning.
The exit status is 3 when a rule is broken, and 1 when a file can't be read. hkx repair mends most faults.`,
		Example: `  hkx verify car.hkx
  hkx verify mymod`,
		Args: needs("a FILE or a DIR..."),
		RunE: func(command *cobra.Command, args []string) error {
			chosen, err := a.selected(args)
			if err != nil {
				return err
			}
			v := &verification{result: verifyReport{Findings: []finding{}, Errors: []string{}, Notes: []string{}}}
			if chosen.folder == "" {
				a.verifyFiles(v, chosen.files)
			} else if err := a.verifyFolder(command.Context(), v, chosen.folder); err != nil {
				return err
			}
			return a.reportVerification(v, chosen.folder != "" || len(chosen.files) > 1)
		},
	}
}

type verifyReport struct {
	Passed   int                  `json:"passed"`
	Faulty   int                  `json:"faulty"`
	Findings []finding            `json:"findings"`
	Errors   []string             `json:"errors"`
	Notes    []string             `json:"notes"`
	Warnings []hkxkit.FileWarning `json:"warnings"`
}

type finding struct {
	File    string `json:"file"`
	Shape   string `json:"shape"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
}

// verification gathers the results of files, from any goroutine.
type verification struct {
	mutex    sync.Mutex
	result   verifyReport
	warnings []hkxkit.FileWarning
	mendable atomic.Bool // repair succeeds on one of the faulty files
}

func (v *verification) warn(path string, messages []string) {
	for _, message := range messages {
		v.warnings = append(v.warnings, hkxkit.FileWarning{File: path, Message: message})
	}
}

func (v *verification) check(f *hkxkit.File) (passed bool) {
	findings, warnings := f.Verify()
	if len(findings) > 0 && !v.mendable.Load() && canBeMended(f) {
		v.mendable.Store(true)
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.warn(f.Path(), warnings)
	for _, found := range findings {
		v.result.Findings = append(v.result.Findings, finding{File: f.Path(), Shape: found.Shape, Rule: found.Rule, Message: found.Message})
	}
	if len(findings) > 0 {
		v.result.Faulty++
		return false
	}
	v.result.Passed++
	return true
}

// canBeMended tries it, so that verify never advises a repair that would fail.
func canBeMended(f *hkxkit.File) bool {
	_, _, err := f.Repair(hkxkit.RepairOptions{})
	return err == nil
}

func (a *app) verifyFiles(v *verification, paths []string) {
	for _, path := range paths {
		f, err := a.opener.Open(path)
		if err != nil {
			a.say("%v", err)
			v.result.Errors = append(v.result.Errors, withFlags(err.Error()))
			continue
		}
		a.announceCompendiums()
		v.warn(path, f.Warnings())
		passed := v.check(f)
		if passed && !a.json {
			a.print("%s: OK", path)
		}
	}
	v.result.Warnings = a.warnOfMany(v.warnings)
}

func (a *app) verifyFolder(ctx context.Context, v *verification, path string) error {
	folder, err := a.opener.OpenFolder(path)
	if err != nil {
		return err
	}
	defer collectLazily()()
	summary, err := folder.Walk(ctx, func(_ string, f *hkxkit.File) error {
		v.check(f)
		return nil
	})
	summary.Warnings = append(summary.Warnings, v.warnings...)
	slices.SortStableFunc(summary.Warnings, func(a, b hkxkit.FileWarning) int { return strings.Compare(a.File, b.File) })
	slices.SortStableFunc(v.result.Findings, func(a, b finding) int { return strings.Compare(a.File, b.File) })
	met := a.summarise(summary)
	v.result.Errors = met.errors
	v.result.Warnings = met.warnings
	for _, name := range summary.LoneCovers {
		v.result.Notes = append(v.result.Notes, name+" has no .hkx beside it")
	}
	return err
}

func (a *app) reportVerification(v *verification, withTotals bool) error {
	r := v.result
	err := a.report(r, func() {
		for _, f := range r.Findings {
			a.print("%s: %s: %s: %s", f.File, f.Shape, f.Rule, f.Message)
		}
		for _, note := range r.Notes {
			a.print("note: %s", note)
		}
		if withTotals {
			total := r.Passed + r.Faulty + len(r.Errors)
			a.print("%s: %d passed, %d with faults, %d unreadable", words.Count(total, "file"), r.Passed, r.Faulty, len(r.Errors))
		}
		switch {
		case v.mendable.Load():
			a.print("hkx repair FILE -o OUT rebuilds what it can from the geometry.")
		case r.Faulty > 0:
			a.print("This can't all be rebuilt from the geometry, so go back to a copy from before the damage.")
		}
	})
	if err := cmp.Or(err, failedIf(len(r.Errors))); err != nil || r.Faulty == 0 {
		return err
	}
	return status(exitFound)
}
