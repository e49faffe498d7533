package hkxkit

import (
	"fmt"
	"io"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/ops/playback"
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

	// The rest is about the clips in a GLB.
	Skeleton     *File   // as in [PlayOptions]
	FPS          float64 // keys in a second; 0 keeps each clip's own frames
	NoRootMotion bool    // leave out the root motion, which otherwise goes on a parent node
}

// ExportPlan says what an export will do besides writing the file's shapes and skeletons.
type ExportPlan struct {
	Clips         int      // how many it writes
	SkeletonFiles []string // the other files that their skeletons come from
	Warnings      []string // besides those of [File.Warnings]
}

// Export writes the collision in the format that the path's extension names: see [ExportFormats]. An OBJ gets an .mtl beside it,
// and a GLB has the file's skeletons and clips too. [File.PlanExport] gives the warnings about those.
func (f *File) Export(path string, options ExportOptions) error {
	chosen, err := formatOfPath(path)
	if err != nil {
		return err
	}
	prepared, err := f.prepareExport(chosen, options)
	if err != nil {
		return err
	}
	return prepared.write(path, f.policy(options.Overwrite))
}

// PlanExport returns what [File.Export] would do with the file's clips, or the error that it would meet in them.
func (f *File) PlanExport(path string, options ExportOptions) (ExportPlan, error) {
	chosen, err := formatOfPath(path)
	if err != nil {
		return ExportPlan{}, err
	}
	prepared, err := f.prepareExport(chosen, options)
	if err != nil {
		return ExportPlan{}, err
	}
	plan := ExportPlan{Clips: len(prepared.clips.Takes), Warnings: prepared.clips.Warnings}
	for _, skeleton := range prepared.clips.Skeletons {
		plan.SkeletonFiles = append(plan.SkeletonFiles, skeleton.Path)
	}
	if plan.Clips == 0 && (options.Skeleton != nil || options.FPS != 0) {
		plan.Warnings = append(plan.Warnings, "no clip is exported, so the option Skeleton and the option FPS do nothing")
	}
	return plan, nil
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
	prepared, err := f.prepareExport(chosen, options)
	if err != nil {
		return err
	}
	files, err := prepared.encode("")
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

// preparedExport is an export whose clips have found their skeletons.
type preparedExport struct {
	file    *File
	format  format.Format
	options ExportOptions
	clips   playback.Plan
}

func (o ExportOptions) forClips() playback.Options {
	return playback.Options{FPS: o.FPS, NoRootMotion: o.NoRootMotion}
}

func (f *File) prepareExport(chosen format.Format, options ExportOptions) (preparedExport, error) {
	prepared := preparedExport{file: f, format: chosen, options: options}
	err := options.forClips().Check()
	if err != nil || !chosen.Animated {
		return prepared, err
	}
	prepared.clips, err = f.skeletonSources(options.Skeleton).Plan(options.forClips())
	return prepared, f.named(err)
}

func (e preparedExport) write(path string, policy output.Policy) error {
	files, err := e.encode(path)
	if err != nil {
		return err
	}
	policy.Inputs = slices.Concat(policy.Inputs, e.clips.Skeletons)
	if e.options.Skeleton != nil {
		policy.Inputs = append(policy.Inputs, e.options.Skeleton.inputs...)
	}
	return policy.Write(files...)
}

func (e preparedExport) encode(path string) ([]output.File, error) {
	source := e.file.exported()
	source.Takes = e.clips.Takes
	files, err := e.format.Write(source, path, format.Options{RawAxes: e.options.RawAxes})
	return files, e.file.named(refusal(err))
}

func (f *File) exported() format.Source {
	return format.Source{Scene: f.doc.Scene, Packfile: f.doc.File.Packfile}
}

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
