package hkxkit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
)

// FolderEditOptions tune [Folder.Edit]. The zero value is the default.
type FolderEditOptions struct {
	SaveOptions
	Strict bool // a changed file with a warning fails, and is not written
}

// EditSummary says how [Folder.Edit] went.
type EditSummary struct {
	Summary
	Edited    []EditedFile // sorted by path
	Unchanged int          // files that the edit left as they were
	Unmatched int          // files in which it found nothing to work on
}

// EditedFile is a file that [Folder.Edit] changed and wrote.
type EditedFile struct {
	Path    string
	Outputs []string
	Report  Report
}

// Edit calls change for each file, from several goroutines, and saves those that it changed in a tree that mirrors the folder.
// A game's files go to their paths in the game, ready to be packed. An error of the kind [ErrNoMatch] is counted, and is no failure.
func (d *Folder) Edit(ctx context.Context, dir string, options FolderEditOptions, change func(*File) (*File, Report, error)) (EditSummary, error) {
	w, err := d.walkInto(dir)
	if err != nil {
		return EditSummary{}, err
	}
	if d.set.Named == nil && d.liesAt(dir) {
		return EditSummary{}, fault.Errorf(ErrIsInput, "%s: this is the folder of the inputs, and inputs are never changed; give the output another name", dir)
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var result EditSummary
	result.Summary, err = w.each(running, func(entry batch.File) error {
		edited, err := w.edit(entry, dir, options, change)
		switch {
		case errors.Is(err, ErrNoMatch):
			w.locked(func() { result.Unmatched++ })
		case errors.Is(err, ErrBadOption):
			// It would be wrong for every other file too.
			stop(err)
		case err != nil:
			return err
		case edited == nil:
			w.locked(func() { result.Unchanged++ })
		default:
			w.locked(func() { result.Edited = append(result.Edited, *edited) })
		}
		return nil
	})
	slices.SortFunc(result.Edited, func(a, b EditedFile) int { return strings.Compare(a.Path, b.Path) })
	return result, cmp.Or(context.Cause(running), err)
}

// edit returns nil for a file that stays as it was.
func (w *walk) edit(entry batch.File, dir string, options FolderEditOptions, change func(*File) (*File, Report, error)) (*EditedFile, error) {
	original, err := w.open(entry)
	if err != nil {
		return nil, err
	}
	changed, report, err := change(original)
	if err != nil {
		return nil, err
	}
	if bytes.Equal(changed.doc.Data, original.doc.Data) {
		return nil, nil
	}
	if err := w.heed(original, options.Strict, slices.Concat(original.doc.Warnings, report.Warnings)); err != nil {
		return nil, err
	}
	name := filepath.FromSlash(entry.Name)
	if _, inGame := entry.Source.FS.(input.Stored); inGame {
		name = filepath.FromSlash(entry.Source.Name)
	}
	path := filepath.Join(dir, name)
	if w.folder.holdsInput(dir, name) {
		return nil, fault.Errorf(ErrIsInput, "%s: its output %s is among the inputs, and inputs are never changed; give the output another name", original.Path(), path)
	}
	if err := changed.Save(path, options.SaveOptions); err != nil {
		return nil, err
	}
	return &EditedFile{Path: original.Path(), Outputs: changed.SavePaths(path), Report: report}, nil
}

func (d *Folder) liesAt(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && d.set.Dir.HeldIn(info)
}

// holdsInput reports whether the output of that name in dir would replace another file of the folder.
func (d *Folder) holdsInput(dir, name string) bool {
	existing, err := os.Stat(filepath.Join(dir, name))
	if err != nil {
		return false
	}
	if d.set.Named != nil {
		return slices.ContainsFunc(d.set.Named, func(f batch.File) bool { return f.Source.HeldIn(existing) })
	}
	for parent := filepath.Dir(name); parent != "."; parent = filepath.Dir(parent) {
		if d.liesAt(filepath.Join(dir, parent)) {
			return true
		}
	}
	return false
}
