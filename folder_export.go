package hkxkit

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
)

// FolderExportOptions tune [Folder.Export]. The zero value is the default.
type FolderExportOptions struct {
	ExportOptions
	Format string // the name of one of the [ExportFormats]; "" means the first
	Strict bool   // a file with a warning fails, and is not written
}

// ExportSummary says how [Folder.Export] went.
type ExportSummary struct {
	Summary
	Exported int
	Skipped  int // files whose output was already there
	Empty    int // files that hold nothing for the format to show
}

// errEmpty marks a sound file of a folder that holds something else than what is exported.
var errEmpty = errors.New("nothing to export")

// Export writes each file's export into a tree that mirrors the folder. An output that exists may be the user's work,
// so it is skipped unless the options say to overwrite it.
func (d *Folder) Export(ctx context.Context, dir string, options FolderExportOptions) (ExportSummary, error) {
	chosen, err := formatNamed(cmp.Or(options.Format, format.Writable()[0].Name))
	if err != nil {
		return ExportSummary{}, err
	}
	if err := options.forClips().Check(); err != nil {
		return ExportSummary{}, err
	}
	w, err := d.walkInto(dir)
	if err != nil {
		return ExportSummary{}, err
	}
	var result ExportSummary
	result.Summary, err = w.each(ctx, func(entry batch.File) error {
		path := filepath.Join(dir, filepath.FromSlash(entry.Stem)+chosen.Extension)
		err := w.export(entry, path, chosen, options)
		switch {
		case err == nil:
			w.locked(func() { result.Exported++ })
		case errors.Is(err, ErrExists):
			w.locked(func() { result.Skipped++ })
		case errors.Is(err, errEmpty):
			w.locked(func() { result.Empty++ })
		default:
			return err
		}
		return nil
	})
	return result, err
}

func (w *walk) export(entry batch.File, path string, chosen format.Format, options FolderExportOptions) error {
	policy := output.Policy{Force: options.Overwrite, NoSync: true}
	outputs := chosen.Paths(path)
	if err := policy.Check(outputs...); err != nil {
		return err
	}
	// Any Havok file under such a name may be among the folder's inputs.
	if options.Overwrite && slices.ContainsFunc(outputs, func(path string) bool { return batch.IsHavok(input.OnDisk(path)) }) {
		return fault.Errorf(ErrIsInput, "%s: its output %s is itself a Havok file, and inputs are never changed; export to another folder", entry.Source.Path, path)
	}
	f, err := w.open(entry)
	if err != nil {
		return err
	}
	if len(f.doc.Scene.Shapes) == 0 && errors.Is(chosen.Check(f.exported()), format.ErrNothingToShow) {
		return errEmpty
	}
	prepared, err := f.prepareExport(chosen, options.ExportOptions)
	if err != nil {
		return err
	}
	if err := w.heed(f, options.Strict, slices.Concat(f.doc.Warnings, prepared.clips.Warnings)); err != nil {
		return err
	}
	return prepared.write(path, policy)
}
