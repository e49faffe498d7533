package hkxkit

import (
	"context"

	"github.com/hkxkit/hkxkit/internal/ops/edit"
)

// InjectOptions tune [File.Inject]. The zero value is the default.
type InjectOptions struct {
	ModelOptions
	Prune bool // remove the shapes that the model lacks
}

// Inject puts an exported and edited model (OBJ, GLB or glTF) back. Objects are matched by the number in their names.
func (f *File) Inject(modelPath string, options InjectOptions) (*File, Report, error) {
	model, err := f.opener.OpenModel(modelPath)
	if err != nil {
		return nil, Report{}, err
	}
	return f.InjectModel(context.Background(), model, options)
}

// InjectModel is [File.Inject] for a model in memory.
func (f *File) InjectModel(ctx context.Context, model *Model, options InjectOptions) (*File, Report, error) {
	o := edit.InjectOptions{Options: options.internal(), Prune: options.Prune}
	if err := o.Check(); err != nil {
		return nil, Report{}, badOption(err)
	}
	source, err := model.source(o.RawAxes)
	if err != nil {
		return nil, Report{}, err
	}
	result, err := edit.Inject(ctx, f.doc, source.Model, o)
	return f.edited(result, err, model)
}
