package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify FILE...|DIR",
		Short: "Check the trees, boxes and tables that the engine trusts",
		Long: `Check every rule that the engine is known to rely on, by walking the trees as a query would.

The exit status is 3 when a rule is broken, and 1 when a file can't be read. hkx repair mends most faults.`,
		Example: `  hkx verify car.hkx
  hkx verify mymod`,
		Args: needs("a FILE or a DIR..."),
		RunE: func(command *cobra.Command, args []string) error {
			files, folder, err := filesOrFolder(args)
			if err != nil {
				return err
			}
			v := &verifier{app: a, result: verifyReport{Findings: []finding{}, Errors: []string{}, Notes: []string{}}}
			if folder != "" {
				if err := v.folder(command.Context(), folder); err != nil {
					return err
				}
			}
			v.files(files)
			return v.finish()
		},
	}
}

type verifyReport struct {
	Passed   int       `json:"passed"`
	Faulty   int       `json:"faulty"`
	Findings []finding `json:"findings"`
	Errors   []string  `json:"errors"`
	Notes    []string  `json:"notes"`
}

type finding struct {
	File    string `json:"file"`
	Shape   string `json:"shape"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
}

type verifier struct {
	*app
	result    verifyReport
	summarise bool // even for one file, as for a folder
	lock      sync.Mutex
}

// check reports whether a file passed.
func (v *verifier) check(d *document.Document) bool {
	findings, unchecked := d.Verify()
	v.warnOnly(d.Path, unchecked...)
	v.lock.Lock()
	defer v.lock.Unlock()
	for _, f := range findings {
		v.result.Findings = append(v.result.Findings, finding{d.Path, f.Subject, f.Rule, f.Message})
	}
	if len(findings) > 0 {
		v.result.Faulty++
	} else {
		v.result.Passed++
	}
	return len(findings) == 0
}

func (v *verifier) files(paths []string) {
	for _, path := range paths {
		if d, err := v.open(path); err != nil {
			v.say("%v", err)
			v.result.Errors = append(v.result.Errors, err.Error())
		} else if v.check(d) && !v.json {
			v.print("%s: OK", path)
		}
	}
}

func (v *verifier) folder(ctx context.Context, dir string) error {
	run := &batch.Run{Dir: dir}
	err := v.eachInFolder(ctx, run, func(f batch.File, data []byte) error {
		d, err := v.parse(f, data)
		if err == nil {
			v.warnOnly(f.Path, d.Warnings...)
			v.check(d)
		}
		return err
	})
	slices.SortStableFunc(v.result.Findings, func(a, b finding) int { return strings.Compare(a.File, b.File) })
	v.result.Errors = append(v.result.Errors, run.Failures...)
	for _, name := range run.LoneCompanions {
		v.result.Notes = append(v.result.Notes, name+" has no .hkx beside it")
	}
	v.summarise = true
	return err
}

func (v *verifier) finish() error {
	r := v.result
	err := v.report(r, func() {
		for _, f := range r.Findings {
			v.print("%s: %s: %s: %s", f.File, f.Shape, f.Rule, f.Message)
		}
		for _, note := range r.Notes {
			v.print("note: %s", note)
		}
		if total := r.Passed + r.Faulty + len(r.Errors); total > 1 || v.summarise {
			v.print("%s: %d passed, %d with faults, %d unreadable", words.Count(total, "file"), r.Passed, r.Faulty, len(r.Errors))
		}
		if r.Faulty > 0 {
			v.print("hkx repair FILE -o OUT rebuilds what it can from the geometry.")
		}
	})
	if err = cmp.Or(err, failedIf(len(r.Errors))); err == nil && r.Faulty > 0 {
		return status(exitFound)
	}
	return err
}
