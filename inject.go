package hkxkit

import (
	"cmp"
	"context"

	"github.com/hkxkit/hkxkit/internal/ops/edit"
)

// InjectOptions tune [File.Inject]. The zero value is the default.
type InjectOptions struct {
	ModelOptions
	Prune       bool              // remove the shapes that the model lacks
	PruneBodies bool              // remove the bodies that the model lacks, with their joints
	MaxHulls    int               // for all objects that are named like hulls_3 together; 0 means 16
	Surfaces    map[string]string // as [BuildOptions].Surfaces
}

// Inject puts an exported and edited model (OBJ, GLB or glTF) back. Objects are matched by the number in their names.
// Joints go where a glTF has their nodes, and nodes named like body_new_1_spoiler and joint_new_0_mount add bodies and joints.
func (f *File) Inject(modelPath string, options InjectOptions) (*File, Report, error) {
	model, err := f.opener.OpenModel(modelPath)
	if err != nil {
		return nil, Report{}, err
	}
	return f.InjectModel(context.Background(), model, options)
}

// InjectModel is [File.Inject] for a model in memory.
func (f *File) InjectModel(ctx context.Context, model *Model, options InjectOptions) (*File, Report, error) {
	o := edit.InjectOptions{Options: options.internal(), Prune: options.Prune, PruneBodies: options.PruneBodies}
	o.MaxHulls = cmp.Or(options.MaxHulls, DefaultMaxHulls)
	o.Surfaces = options.Surfaces
	o.RawAxes = o.RawAxes || model.RawAxes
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
