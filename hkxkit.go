// Package hkxkit opens, exports, checks and rebuilds the Havok collision files of Watch Dogs, Watch Dogs 2 and Legion.
//
// A [File] never changes, and is safe for concurrent use: an edit returns a new one, which has been serialised, read back
// and verified. Lengths are in metres, on the file's own axes. Every error names the file, the cause and the remedy.
package hkxkit

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// File is a collision file in memory.
type File struct {
	doc       *document.Document
	inputs    []string // what it was made from, besides its own path
	companion bool     // the .ci beside its path belongs to it
}

// OpenOptions tune [Open]. The zero value is the default.
type OpenOptions struct {
	// Types names type compendiums, or folders to find them in. They are tried before $HKX_TYPES and the game's own folders.
	Types []string
}

// Open reads an .hkx, .phys or _phys.cbatch file, or a bare tagfile or packfile, whatever its name.
func Open(path string, options OpenOptions) (*File, error) {
	finder := compendium.NewFinder(options.Types, "")
	if err := finder.Check(); err != nil {
		return nil, err
	}
	doc, err := document.Open(path, finder)
	if err != nil {
		return nil, err
	}
	return &File{doc: doc, companion: true}, nil
}

// Warnings says what could not be decoded or placed, and whether the classes had to be inferred.
func (f *File) Warnings() []string { return slices.Clone(f.doc.Warnings) }

// ExportOptions tune [File.Export]. The zero value is the default.
type ExportOptions struct {
	RawAxes   bool // keep the file's own axes, instead of turning them Y-up
	Overwrite bool // replace an existing output; an input is never replaced
}

// Export writes the collision in the format that the path's extension names: .glb, .obj (with an .mtl beside it) or .png.
func (f *File) Export(path string, options ExportOptions) error {
	return f.doc.Export(path, options.RawAxes, f.policy(options.Overwrite))
}

// SaveOptions tune [File.Save]. The zero value is the default.
type SaveOptions struct {
	Overwrite bool // replace an existing output; an input is never replaced
}

// Save writes the file, whole or not at all. Unless the file came from [Build], a .ci beside the original is copied along.
func (f *File) Save(path string, options SaveOptions) error {
	_, err := f.doc.Save(path, f.companion, f.policy(options.Overwrite))
	return err
}

func (f *File) policy(overwrite bool) output.Policy {
	return output.Policy{Force: overwrite, Inputs: append([]string{f.doc.Path, f.doc.Types.Path}, f.inputs...)}
}

// Finding is a rule that a file breaks.
type Finding struct {
	Shape   string // the name of the shape or container at fault, or "file"
	Rule    string // such as "containment"; docs/verify.md lists them
	Message string
}

// Verify checks the trees, boxes and tables that the engine trusts. It returns the rules that are broken, and warnings of
// what it could not check.
func (f *File) Verify() (findings []Finding, warnings []string) {
	found, warnings := f.doc.Verify()
	for _, finding := range found {
		findings = append(findings, Finding{finding.Subject, finding.Rule, finding.Message})
	}
	return findings, warnings
}
