package hkxkit

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// SaveOptions tune [File.Save]. The zero value is the default.
type SaveOptions struct {
	Overwrite bool // replace an existing output; an input is never replaced
}

// Save writes the file, whole or not at all. Unless the file came from [Build], a .ci beside the original is copied along.
// Nothing that the file was made from can be replaced: not the original, a model, a compendium or a .ci. That gives
// [ErrIsInput], and any other file that is in the way [ErrExists], unless the options say to overwrite it.
func (f *File) Save(path string, options SaveOptions) error {
	files := []output.File{{Path: path, Data: f.doc.Data}}
	if cover, target, copied := f.coverFor(path); copied {
		data, err := cover.Read(limit.FileBytes)
		if err != nil {
			return err
		}
		files = append(files, output.File{Path: target, Data: data})
	}
	return f.policy(options.Overwrite).Write(files...)
}

// SavePaths returns the files that [File.Save] writes for a path: that one, and perhaps a .ci.
func (f *File) SavePaths(path string) []string {
	if _, target, copied := f.coverFor(path); copied {
		return []string{path, target}
	}
	return []string{path}
}

// SaveWarnings returns what the user should know before the file is saved to a path: that another file's .ci lies there.
func (f *File) SaveWarnings(path string) []string {
	beside := input.OnDisk(path).WithExtension(document.CoverExtension)
	_, hasCover := f.doc.Companion(document.CoverExtension)
	if hasCover && f.keepsCover || beside.Path == path || !beside.IsFile() {
		return nil
	}
	return []string{beside.Path + " is the old one: it is very likely cover data, and still describes the old shape; delete it if it no longer fits"}
}

// CheckSave returns the error that saving to a path would meet after an edit with these sources,
// so that long work isn't done in vain.
func (f *File) CheckSave(path string, options SaveOptions, sources ...Source) error {
	return f.derived(f.doc, sources...).policy(options.Overwrite).Check(path)
}

// coverFor returns the original's .ci, and where it goes when the file is saved to a path.
func (f *File) coverFor(path string) (cover input.File, target string, copied bool) {
	cover, found := f.doc.Companion(document.CoverExtension)
	beside := input.OnDisk(path).WithExtension(document.CoverExtension)
	if !found || !f.keepsCover || beside.Path == path {
		return cover, "", false
	}
	there, err := beside.Stat()
	alreadyBeside := err == nil && cover.HeldIn(there)
	return cover, beside.Path, !alreadyBeside
}

func (f *File) policy(overwrite bool) output.Policy {
	return output.Policy{Force: overwrite, Inputs: f.inputs}
}

// derived returns the file that an edit made of this one and of the sources.
func (f *File) derived(doc *document.Document, sources ...Source) *File {
	result := *f
	result.doc = doc
	for _, loan := range doc.Types.Loans {
		result.inputs = slices.Concat(result.inputs, []input.File{loan.Lender})
	}
	for _, source := range sources {
		result.inputs = slices.Concat(result.inputs, source.madeFrom())
	}
	return &result
}
