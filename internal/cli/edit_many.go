package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

// change is an edit that needs nothing but the file.
type change func(*hkxkit.File) (*hkxkit.File, hkxkit.Report, error)

// editSelected makes a change to one file, which finish then saves, or to many, whose outputs go into the folder -o.
func (a *app) editSelected(ctx context.Context, args []string, edit change, finish func(*hkxkit.File, hkxkit.Report) error) error {
	chosen, err := a.selected(args)
	if err != nil {
		return err
	}
	if !a.meansOneFile(chosen) {
		return a.editMany(ctx, chosen, edit)
	}
	return a.editOne(chosen.files[0], edit, finish)
}

// meansOneFile is also true of a wildcard that matches one file, with a file as the output.
func (a *app) meansOneFile(chosen selection) bool {
	return chosen.single || len(chosen.files) == 1 && !a.outputIsAFolder()
}

func (a *app) editOne(path string, edit change, finish func(*hkxkit.File, hkxkit.Report) error) error {
	f, err := a.open(path)
	if err != nil {
		return err
	}
	if err := f.CheckSave(a.out, a.saveOptions()); err != nil {
		return err
	}
	edited, report, err := edit(f)
	if err != nil {
		return err
	}
	return finish(edited, report)
}

func (a *app) outputIsAFolder() bool { return a.isFolder(a.out) || filepath.Ext(a.out) == "" }

type folderEditReport struct {
	Changed    int                  `json:"changed"`
	Unchanged  int                  `json:"unchanged"`
	Unmatched  int                  `json:"unmatched"`
	PassedOver int                  `json:"passedOver"`
	Files      []editedFile         `json:"files"`
	Errors     []string             `json:"errors"`
	Warnings   []hkxkit.FileWarning `json:"warnings"`
}

type editedFile struct {
	File    string          `json:"file"`
	Outputs []string        `json:"outputs"`
	Changes []hkxkit.Change `json:"changes"`
}

func (a *app) editMany(ctx context.Context, chosen selection, edit change) error {
	for _, path := range chosen.files {
		if a.opener.Identify(path) == hkxkit.ContentNone {
			return usagef("%s: there is no such file; check it, and put a path with spaces in quotes", path)
		}
	}
	if !a.isFolder(a.out) && slices.Contains([]string{".hkx", ".phys", ".cbatch"}, strings.ToLower(filepath.Ext(a.out))) {
		return usagef("%s: the output for many files is a folder; give a folder's name", a.out)
	}
	folder, err := a.openAll(chosen)
	if err != nil {
		return err
	}
	defer collectLazily()()
	summary, stopped := folder.Edit(ctx, a.out, hkxkit.FolderEditOptions{SaveOptions: a.saveOptions(), Strict: a.strict}, edit)
	if stopped != nil && summary.Edited == nil {
		return stopped
	}
	met := a.summarise(summary.Summary)
	result := folderEditReport{
		Changed:    len(summary.Edited),
		Unchanged:  summary.Unchanged,
		Unmatched:  summary.Unmatched,
		PassedOver: summary.PassedOver,
		Files:      []editedFile{},
		Errors:     met.errors,
		Warnings:   met.warnings,
	}
	for _, f := range summary.Edited {
		result.Files = append(result.Files, editedFile{File: f.Path, Outputs: f.Outputs, Changes: changesWithFlags(f.Report.Changes)})
	}
	if summary.Unmatched > 0 && summary.Unmatched == summary.Done && len(summary.Failures) == 0 {
		a.warn(cmp.Or(chosen.folder, words.List(chosen.files)), "nothing matches in any file; hkx info shows a file's names")
	}
	err = a.report(result, func() { a.printEditedFiles(result) })
	return cmp.Or(stopped, err, failedIf(len(result.Errors)))
}

func (a *app) printEditedFiles(r folderEditReport) {
	for _, f := range r.Files {
		changed := slices.DeleteFunc(slices.Clone(f.Changes), func(c hkxkit.Change) bool { return c.Action == hkxkit.ActionKept })
		a.print("Wrote %s: %s", strings.Join(f.Outputs, " and "), words.Count(len(changed), "change"))
	}
	a.print("Changed %s; %d unchanged, %d with no match, %d failed, %s passed over",
		words.Count(r.Changed, "file"), r.Unchanged, r.Unmatched, len(r.Errors), words.Count(r.PassedOver, "other file"))
}
