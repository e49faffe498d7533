package hkxkit

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/report"
)

// Folder is many files that are worked on together, on all cores: those below a folder, or a chosen few.
// Havok files are known by their content. A bad file doesn't stop the work: it is listed in the [Summary].
type Folder struct {
	set    batch.Set
	opener *Opener
	finder *compendium.Finder
}

// OpenFolder returns the files below a folder, or those of a game or a .fat.
func OpenFolder(path string, options OpenOptions) (*Folder, error) {
	o, err := NewOpener(options)
	if err != nil {
		return nil, err
	}
	return o.OpenFolder(path)
}

// OpenFolderFS is [OpenFolder] in any file system. Its root is named ".".
func OpenFolderFS(fsys fs.FS, name string, options OpenOptions) (*Folder, error) {
	o, err := NewOpener(options)
	if err != nil {
		return nil, err
	}
	return o.openFolder(input.In(fsys, name))
}

// OpenFolder is the function [OpenFolder] with the opener's options.
func (o *Opener) OpenFolder(path string) (*Folder, error) {
	dir, err := o.locate(path)
	if err != nil {
		return nil, err
	}
	return o.openFolder(dir)
}

func (o *Opener) openFolder(dir input.File) (*Folder, error) {
	info, err := dir.Stat()
	if err != nil {
		return nil, dir.Unreadable(err)
	}
	if !info.IsDir() {
		return nil, fault.Errorf(ErrRefused, "%s: this is no folder; give one", dir.Path)
	}
	return &Folder{set: batch.Set{Dir: dir}, opener: o, finder: o.finder.Within(dir)}, nil
}

// OpenFiles returns the given files as a folder. They are named from the deepest folder that holds them all,
// or, in a game, from its root.
func (o *Opener) OpenFiles(paths ...string) (*Folder, error) {
	files := make([]input.File, len(paths))
	for i, path := range paths {
		file, err := o.locate(path)
		if err != nil {
			return nil, err
		}
		files[i] = file
	}
	set, err := batch.Of(files)
	if err != nil {
		return nil, err
	}
	return &Folder{set: set, opener: o, finder: o.finder}, nil
}

// Summary says how the work on a folder went.
type Summary struct {
	Done       int           // Havok files that were worked on without an error
	PassedOver int           // other files
	Failures   []error       // one for each file that failed, sorted
	Warnings   []FileWarning // sorted by file
	LoneCovers []string      // the names of .ci files that have no .hkx beside them
}

// FileWarning is a warning about one file of many.
type FileWarning struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

// Names returns the name of each Havok file within the folder, with slashes, sorted.
func (d *Folder) Names(ctx context.Context) ([]string, error) { return d.set.Names(ctx) }

// Open reads the file of a name that [Folder.Names] gave.
func (d *Folder) Open(name string) (*File, error) {
	if d.set.Named == nil && filepath.IsLocal(name) {
		return d.opener.fileOf(document.Open(d.set.Dir.Join(name), d.finder))
	}
	i := slices.IndexFunc(d.set.Named, func(f batch.File) bool { return f.Name == name })
	if i < 0 {
		return nil, input.Alone(name).Unreadable(fs.ErrNotExist)
	}
	return d.opener.open(d.set.Named[i].Source)
}

// Walk opens each Havok file and calls visit with it and its name within the folder, from several goroutines.
// An error or a panic of visit is that file's failure. Only the context can end the walk early.
func (d *Folder) Walk(ctx context.Context, visit func(name string, f *File) error) (Summary, error) {
	w := d.newWalk()
	return w.each(ctx, func(entry batch.File) error {
		f, err := w.open(entry)
		if err != nil {
			return err
		}
		w.warn(f.Path(), f.doc.Warnings...)
		return visit(entry.Name, f)
	})
}

// Census counts the folder's versions, classes, undecoded shapes and failed rules.
// It names no path above the folder, so that it can be passed on.
func (d *Folder) Census(ctx context.Context) (*Census, Summary, error) {
	taker := report.NewCensusTaker()
	summary, err := d.Walk(ctx, func(name string, f *File) error {
		taker.Add(name, f.doc)
		return nil
	})
	if err != nil {
		return nil, summary, err
	}
	taker.AddGame(d.set.Dir, summary.Failures)
	above := filepath.Clean(d.set.Dir.Path) + string(filepath.Separator)
	failures := make([]string, len(summary.Failures))
	for i, failure := range summary.Failures {
		failures[i] = strings.TrimPrefix(failure.Error(), above)
	}
	return taker.Close(summary.PassedOver, failures), summary, nil
}

// walk is one pass over a folder, and the warnings that it gathers.
type walk struct {
	folder   *Folder
	set      batch.Set
	mutex    sync.Mutex
	warnings []FileWarning
}

func (d *Folder) newWalk() *walk { return &walk{folder: d, set: d.set} }

func (w *walk) locked(change func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change()
}

func (w *walk) warn(path string, messages ...string) {
	for _, message := range messages {
		w.locked(func() { w.warnings = append(w.warnings, FileWarning{File: path, Message: message}) })
	}
}

func (w *walk) open(entry batch.File) (*File, error) {
	data, err := entry.Read()
	if err != nil {
		return nil, err
	}
	return w.folder.opener.fileOf(document.Parse(entry.Source, data, w.folder.finder))
}

func (w *walk) each(ctx context.Context, work func(batch.File) error) (Summary, error) {
	outcome, err := w.set.Each(ctx, work)
	if game := archive.Of(w.set.Dir); game != nil {
		w.warn(w.set.Dir.Path, game.Warnings...)
	}
	for _, link := range outcome.LinkedFolders {
		w.warn(link, "this link to a folder was not followed; give it as the folder to work on")
	}
	slices.SortStableFunc(w.warnings, func(a, b FileWarning) int { return strings.Compare(a.File, b.File) })
	return Summary{
		Done:       outcome.Done,
		PassedOver: outcome.PassedOver,
		Failures:   outcome.Failures,
		Warnings:   w.warnings,
		LoneCovers: outcome.LoneCompanions,
	}, err
}

// walkInto prepares a pass that writes into a folder, which is then no part of the input.
func (d *Folder) walkInto(dir string) (*walk, error) {
	if input.OnDisk(dir).IsFile() {
		return nil, fault.Errorf(ErrBadOption, "%s: the output for many files is a folder, and this is a file; give a folder's name", dir)
	}
	w := d.newWalk()
	w.set.Skip = dir
	return w, nil
}

// heed notes the warnings of a file that is to be written, and makes them its failure if the work is strict.
func (w *walk) heed(f *File, strict bool, warnings []string) error {
	w.warn(f.Path(), warnings...)
	if strict && len(warnings) > 0 {
		return fault.Errorf(ErrRefused, "%s: not written, because the option Strict makes a warning a failure", f.Path())
	}
	return nil
}
