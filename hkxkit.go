// Package hkxkit opens, exports, checks and rebuilds the Havok collision files of Watch Dogs, Watch Dogs 2 and Legion.
//
// A [File] never changes, and is safe for concurrent use: an edit returns a new one, which has been serialised, read back
// and verified. Lengths are in metres, on the file's own axes. Every error names the file, the cause and the remedy, and
// has a kind that [errors.Is] can test, such as [ErrNotHavok].
//
// # Where to start
//
//   - [Open], [OpenFS] and [Parse] read one file. An [Opener] reads many with one cache of compendiums.
//   - [File.Scene] gives its bodies, shapes and joints, [File.Clips] its animations, and [File.Export] writes them for Blender.
//   - [File.Inject], [File.Set], [File.Transform], [File.Remove], [File.Repair] and [Build] edit. Each returns the new file, for
//     [File.Save], and a [Report] whose warnings the user should see.
//   - A [Model] is geometry in memory, for [File.InjectModel] and [BuildFrom].
//   - [OpenFolder] opens a folder, an installed game or a .fat. A [Folder] finds, edits, exports, unpacks and packs its files.
//
// Long work takes a context, which can cancel it and, through [WithProgress], follow it.
//
// # Compatibility
//
// A later release may add fields, methods and constants, so give a struct's fields by name. It may also reword any text that is
// for people, such as an error, a warning or [Change.Detail].
package hkxkit

import (
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// File is a collision file in memory.
type File struct {
	doc        *document.Document
	opener     *Opener
	inputs     []input.File // everything that it was made from, which it may not overwrite
	keepsCover bool         // the .ci beside the original belongs to it
}

// Path returns the path or name by which the file was opened. An edited file keeps that of its original.
func (f *File) Path() string { return f.doc.Path }

// Bytes returns a copy of the file as it would be saved.
func (f *File) Bytes() []byte { return slices.Clone(f.doc.Data) }

// Warnings says what could not be decoded or placed, and whether the classes had to be inferred.
func (f *File) Warnings() []string { return slices.Clone(f.doc.Warnings) }

// Progress says how far long work has come.
type Progress struct {
	Stage       string // what is being counted, in a word or two, such as "files"
	Done, Total int    // Total is 0 when it is not known
}

// WithProgress returns a context under which long work calls listen as it goes, one call at a time, from any goroutine.
func WithProgress(ctx context.Context, listen func(Progress)) context.Context {
	return progress.With(ctx, func(stage string, done, total int) {
		listen(Progress{Stage: stage, Done: done, Total: total})
	})
}
