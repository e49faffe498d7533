package hkxkit

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// RenderModel reads the .xbg that has the file's name, beside it or in its game. Without one, the error is of the kind [ErrNoMatch].
func (f *File) RenderModel() (*Model, error) {
	file, found := f.doc.Companion(document.ModelExtension)
	if !found {
		return nil, fault.Errorf(ErrNoMatch, "%s: no %s has its name; give a model yourself", f.Path(), document.ModelExtension)
	}
	return readModel(file)
}

// Export writes the model's objects in the format that the path's extension names, as [File.Export] does a file's shapes,
// and returns how much it wrote. This is how a game's .xbg gets to Blender.
func (m *Model) Export(path string, options ExportOptions) (Counts, error) {
	chosen, err := formatOfPath(path)
	if err != nil {
		return Counts{}, err
	}
	source, err := m.source(options.RawAxes)
	if err != nil {
		return Counts{}, err
	}
	model := source.Model.Model
	model.Transform(scene.ModelAxes(options.RawAxes).Inverse())
	shown := model.Scene()
	files, err := chosen.Write(format.Source{Scene: shown}, path, format.Options{RawAxes: options.RawAxes})
	if err != nil {
		return Counts{}, fmt.Errorf("%s: %w", source.Model.Path, refusal(err))
	}
	return report.Count(shown), output.Policy{Force: options.Overwrite, Inputs: m.inputs}.Write(files...)
}
