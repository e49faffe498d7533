package hkxkit

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/ops/diff"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
	"github.com/hkxkit/hkxkit/internal/ops/report"
)

// The reports. Their fields are as much a part of the API as any other, and testdata/api.txt lists them.
type (
	// Info is what a file holds. It marshals to the JSON of hkx info, and its Text method gives it for people.
	Info = report.Info
	// Counts counts bodies, shapes by kind, and the triangles of meshes.
	Counts = report.Counts
	// Census sums up a folder, without geometry. It marshals to the JSON of hkx info for a folder, and its Text method gives it for people.
	Census = report.Census
	// Classes holds the layouts of classes. It marshals to the JSON of hkx dump --classes.
	Classes = fields.Classes
	// Difference is one way in which two files differ. It marshals to one of the changes of hkx diff, and its String method gives it as a line.
	Difference = diff.Change
)

// Info describes the file: its game and container, bodies, shapes, surfaces, joints and skeletons.
func (f *File) Info() *Info { return report.Describe(f.doc) }

// Counts is the part of [File.Info] that costs nothing.
func (f *File) Counts() Counts { return report.Count(f.doc.Scene) }

// Dump writes the objects and fields below a path as JSON, or the whole file for "". See docs/fields.md.
func (f *File) Dump(w io.Writer, path string) error { return f.Objects().Dump(w, path) }

// Diff returns how another file differs from this one, or nothing when their bytes are the same.
func (f *File) Diff(other *File) []Difference { return f.Objects().Diff(other.Objects()) }

// Objects is a file seen as Havok's objects and fields. It can be had of a file whose shapes are too damaged for [Open].
type Objects struct {
	doc        *document.Document
	unreadable error // why its shapes can't be read
}

// Objects returns the file's objects.
func (f *File) Objects() *Objects { return &Objects{doc: f.doc} }

// OpenObjects reads a file's objects, and its shapes only if they can be read.
func (o *Opener) OpenObjects(path string) (*Objects, error) {
	file, err := o.locate(path)
	if err != nil {
		return nil, err
	}
	doc, err := document.OpenGraph(file, o.finder)
	if err != nil {
		return nil, err
	}
	return &Objects{doc: doc, unreadable: doc.ReadShapes()}, nil
}

// Warnings says whether the classes had to be inferred. They bear on every field.
func (o *Objects) Warnings() []string { return slices.Clone(o.doc.Types.Warnings) }

// ShapeWarnings says what could not be decoded or placed, or that no shape can be read. They bear on [Objects.Diff].
func (o *Objects) ShapeWarnings() []string {
	if o.unreadable != nil {
		return []string{fmt.Sprintf("only its fields are compared, because its shapes can't be read: %v", o.unreadable)}
	}
	return slices.Clone(o.doc.Warnings[len(o.doc.Types.Warnings):])
}

// Dump is as [File.Dump].
func (o *Objects) Dump(w io.Writer, path string) error {
	if err := fields.New(o.doc.File).Dump(w, path); err != nil {
		return fmt.Errorf("%s: %w", o.doc.Path, err)
	}
	return nil
}

// Diff is as [File.Diff]. Where the shapes of either can't be read, only fields are compared.
func (o *Objects) Diff(other *Objects) []Difference { return diff.Compare(o.doc, other.doc) }

// Classes returns the layouts of the classes that the file uses.
func (o *Objects) Classes() Classes { return fields.ClassesOf(o.doc.File, o.doc.Types.Source) }

// Classes returns the layouts of the classes of a file, with its warnings, or of a compendium.
func (o *Opener) Classes(path string) (classes Classes, warnings []string, err error) {
	objects, err := o.OpenObjects(path)
	if err == nil {
		return objects.Classes(), objects.Warnings(), nil
	}
	if !errors.Is(err, document.ErrIsCompendium) {
		return Classes{}, nil, err
	}
	file, err := o.locate(path)
	if err != nil {
		return Classes{}, nil, err
	}
	read, err := compendium.Read(file)
	if err != nil {
		return Classes{}, nil, err
	}
	return fields.ClassesAmong(read.Types, document.CompendiumTypes), nil, nil
}
