package hkxkit

import (
	"fmt"
	"io"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/format"
)

// Format is a kind of file that can be exported, read as a model, or both.
type Format struct {
	Name      string // such as "glb"
	Extension string // with its dot
	Title     string // for people
	MediaType string
}

// ExportFormats returns the formats that [File.Export] writes. The first is the usual one.
func ExportFormats() []Format { return publicFormats(format.Writable()) }

// ModelFormats returns the formats that a [Model] can be read from.
func ModelFormats() []Format { return publicFormats(format.Readable()) }

func publicFormats(rows []format.Format) []Format {
	formats := make([]Format, len(rows))
	for i, row := range rows {
		formats[i] = Format{Name: row.Name, Extension: row.Extension, Title: row.Title, MediaType: row.MediaType}
	}
	return formats
}

// ExportOptions tune [File.Export]. The zero value is the default.
type ExportOptions struct {
	RawAxes   bool // keep the file's own axes, instead of turning them Y-up
	Overwrite bool // replace an existing output; an input is never replaced
}

// Export writes the collision in the format that the path's extension names: see [ExportFormats]. An OBJ gets an .mtl beside it.
func (f *File) Export(path string, options ExportOptions) error {
	chosen, err := formatOfPath(path)
	if err != nil {
		return err
	}
	return f.export(path, chosen, options, f.policy(options.Overwrite))
}

// ExportPaths returns the files that [File.Export] writes for a path, or an error if its extension names no format.
func ExportPaths(path string) ([]string, error) {
	chosen, err := formatOfPath(path)
	if err != nil {
		return nil, err
	}
	return chosen.Paths(path), nil
}

// ExportTo writes the collision to w in the format of that name, as one file: an OBJ goes without its colours.
func (f *File) ExportTo(w io.Writer, formatName string, options ExportOptions) error {
	chosen, err := formatNamed(formatName)
	if err != nil {
		return err
	}
	files, err := f.encode("", chosen, options)
	if err != nil {
		return err
	}
	_, err = w.Write(files[0].Data)
	return err
}

// CheckExport returns the error that an export would meet because the file holds nothing that the format can show.
func (f *File) CheckExport(formatName string) error {
	chosen, err := formatNamed(formatName)
	if err != nil {
		return err
	}
	return f.named(chosen.Check(f.exported()))
}

func (f *File) export(path string, chosen format.Format, options ExportOptions, policy output.Policy) error {
	files, err := f.encode(path, chosen, options)
	if err != nil {
		return err
	}
	return policy.Write(files...)
}

func (f *File) encode(path string, chosen format.Format, options ExportOptions) ([]output.File, error) {
	files, err := chosen.Write(f.exported(), path, format.Options{RawAxes: options.RawAxes})
	return files, f.named(refusal(err))
}

func (f *File) exported() format.Source { return format.Source{Scene: f.doc.Scene} }

// named puts the file's name before an error, unless that is nil.
func (f *File) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.Path(), err)
}

func formatOfPath(path string) (format.Format, error) {
	chosen, known := format.OfPath(path)
	if !known {
		return chosen, fault.Errorf(ErrBadOption, "%s: the output's extension chooses the format; end it in %s", path, format.Extensions(format.Writable()))
	}
	return chosen, nil
}

func formatNamed(name string) (format.Format, error) {
	chosen, known := format.ByName(name)
	if !known || !chosen.CanWrite() {
		return chosen, fault.Errorf(ErrBadOption, "the format can be %s, not %q", format.Names(format.Writable()), name)
	}
	return chosen, nil
}
