package hkxkit

import (
	"cmp"
	"context"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/rearrange"
)

// ActionTransformed is the [Change.Action] of what [File.Transform] did.
const ActionTransformed = rearrange.Transformed

// TransformOptions say what [File.Transform] does. It works on the file's own axes, where Z is up, about its origin,
// and in the order of these fields.
type TransformOptions struct {
	Scale  float64    // multiplies every length; 0 means 1
	Mirror string     // "x", "y" or "z": the axis whose coordinates change sign; "" for none
	Rotate []Rotation // one after another
	Move   [3]float64 // in metres

	KeepMass  bool    // bodies keep their mass, rather than their density
	Tolerance float64 // how far a mesh's vertex may move; 0 means 1 mm
}

// Rotation is a turn about one of the file's axes. A positive one is counter-clockwise, seen from the axis's tip.
type Rotation struct {
	Axis    string // "x", "y" or "z"
	Degrees float64
}

func (o TransformOptions) internal() rearrange.TransformOptions {
	options := rearrange.TransformOptions{
		Scale:     cmp.Or(o.Scale, 1),
		Mirror:    o.Mirror,
		Move:      geom.V(o.Move[0], o.Move[1], o.Move[2]),
		KeepMass:  o.KeepMass,
		Tolerance: cmp.Or(o.Tolerance, DefaultTolerance),
	}
	for _, r := range o.Rotate {
		options.Rotate = append(options.Rotate, rearrange.Rotation(r))
	}
	return options
}

// Transform scales, mirrors, rotates and moves the whole file: its shapes, bodies, joints and skeletons, with their centres of
// mass, inertia and limits. A file that has none of these gives [ErrNoMatch].
func (f *File) Transform(options TransformOptions) (*File, Report, error) {
	return f.TransformContext(context.Background(), options)
}

// TransformContext is [File.Transform] under a context.
func (f *File) TransformContext(ctx context.Context, options TransformOptions) (*File, Report, error) {
	return f.edited(rearrange.Transform(ctx, f.doc, options.internal()))
}
