package rearrange

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Transformed is the action of a change that Transform made.
const Transformed = "transformed"

// TransformOptions say what is done to a file, in this order, about its origin.
type TransformOptions struct {
	Scale     float64
	Mirror    string // an axis, or ""
	Rotate    []Rotation
	Move      geom.Vec
	KeepMass  bool
	Tolerance float64
}

// Rotation is a turn about an axis, counter-clockwise as seen from the axis's tip.
type Rotation struct {
	Axis    string
	Degrees float64
}

var axes = []string{"x", "y", "z"}

func axisIndex(axis string) int { return slices.Index(axes, strings.ToLower(axis)) }

// Beyond these, masses and coordinates leave the range of the file's numbers.
const (
	leastScale   = 1e-4
	largestScale = 1e4
	farthestMove = 1e7
)

// Check returns an error for a value that can't be meant.
func (o TransformOptions) Check() error {
	switch {
	case o.Scale < 0:
		return fault.Errorf(fault.ErrBadOption, "the scale must be a positive number, not %g; to mirror, use the option Mirror", o.Scale)
	case !(o.Scale >= leastScale && o.Scale <= largestScale):
		return fault.Errorf(fault.ErrBadOption, "the scale must be a number from %g to %g, not %g", leastScale, largestScale, o.Scale)
	case o.Mirror != "" && axisIndex(o.Mirror) < 0:
		return fault.Errorf(fault.ErrBadOption, "the axis to mirror must be x, y or z, not %q", o.Mirror)
	case !geom.Finite(o.Move) || geom.Largest(o.Move) > farthestMove:
		return fault.Errorf(fault.ErrBadOption, "the move must be three numbers of metres, each within %.0f of 0", farthestMove)
	}
	for _, r := range o.Rotate {
		if axisIndex(r.Axis) < 0 {
			return fault.Errorf(fault.ErrBadOption, "the axis to rotate about must be x, y or z, not %q", r.Axis)
		}
		if math.IsNaN(r.Degrees) || math.IsInf(r.Degrees, 0) {
			return fault.Errorf(fault.ErrBadOption, "the angle must be a number of degrees, not %g", r.Degrees)
		}
	}
	return edit.CheckTolerance(o.Tolerance)
}

func (o TransformOptions) similarity() geom.Similarity {
	scale := [3]float64{o.Scale, o.Scale, o.Scale}
	if o.Mirror != "" {
		scale[axisIndex(o.Mirror)] = -o.Scale
	}
	rigid := geom.Identity()
	for _, r := range o.Rotate {
		rigid = r.affine().Mul(rigid)
	}
	rigid.T = o.Move
	return geom.Similarity{Scale: geom.V(scale[0], scale[1], scale[2]), Rigid: rigid}
}

func (r Rotation) affine() geom.Affine {
	sin, cos := math.Sincos(math.Mod(r.Degrees, 360) * math.Pi / 180)
	// Quarter turns are exact, so that what was square with the axes stays so.
	if math.Mod(r.Degrees, 90) == 0 {
		sin = math.Round(sin)
		cos = math.Round(cos)
	}
	switch strings.ToLower(r.Axis) {
	case "x":
		return geom.Affine{X: geom.V(1, 0, 0), Y: geom.V(0, cos, sin), Z: geom.V(0, -sin, cos)}
	case "y":
		return geom.Affine{X: geom.V(cos, 0, -sin), Y: geom.V(0, 1, 0), Z: geom.V(sin, 0, cos)}
	}
	return geom.Affine{X: geom.V(cos, sin, 0), Y: geom.V(-sin, cos, 0), Z: geom.V(0, 0, 1)}
}

// steps says in words what the options do.
func (o TransformOptions) steps() (steps []string) {
	if o.Scale != 1 {
		steps = append(steps, fmt.Sprintf("scaled by %g", o.Scale))
	}
	if o.Mirror != "" {
		steps = append(steps, "mirrored in "+strings.ToLower(o.Mirror))
	}
	for _, r := range o.Rotate {
		steps = append(steps, fmt.Sprintf("rotated %g degrees about %s", r.Degrees, strings.ToLower(r.Axis)))
	}
	if o.Move != (geom.Vec{}) {
		steps = append(steps, fmt.Sprintf("moved by (%g, %g, %g)", o.Move.X, o.Move.Y, o.Move.Z))
	}
	return steps
}

// Transform scales, mirrors, rotates and moves a whole file.
func Transform(ctx context.Context, d *document.Document, o TransformOptions) (*edit.Result, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	contents := contentsOf(d.Scene)
	if contents == nil {
		return nil, fault.Errorf(fault.ErrNoMatch, "%s: it has no shapes, bodies or skeletons to transform; give a collision file", d.Path)
	}
	by := o.similarity()
	if by.Affine() == geom.Identity() {
		return &edit.Result{Document: d, Warnings: []string{"this transform moves nothing, so the output equals the input"}}, nil
	}
	if d.Types.Unplaced > 0 && !by.IsLocal() {
		return nil, fault.Errorf(fault.ErrNoCompendium, "%s: what places its shapes was not recognised, so it can't be moved or rotated; pass the option Types with its compendium", d.Path)
	}
	result, err := editCopy(ctx, d, o.Tolerance, func(e *physics.Editor) ([]edit.Change, error) {
		detail := strings.Join(o.steps(), ", ") + "; " + strings.Join(contents, ", ")
		return []edit.Change{{Shape: document.WholeFile, Action: Transformed, Detail: detail}}, e.Transform(by, o.KeepMass)
	})
	if err != nil {
		return nil, err
	}
	if o.Scale != 1 {
		result.Changes = append(result.Changes, massChanges(d.World, result.Document.World)...)
	}
	if cover, found := d.Companion(document.CoverExtension); found {
		result.Warnings = append(result.Warnings, cover.Path+" very likely says where people take cover, and is not transformed with the file")
	}
	return result, nil
}

// contentsOf counts what a scene has that can be transformed.
func contentsOf(s *scene.Scene) (counts []string) {
	note := func(n int, noun string) {
		if n > 0 {
			counts = append(counts, words.Count(n, noun))
		}
	}
	note(len(s.Shapes), "shape")
	note(len(s.Bodies), "body")
	note(len(s.Joints), "joint")
	note(len(s.Skeletons), "skeleton")
	return counts
}

func massChanges(before, after *physics.World) (changes []edit.Change) {
	for i, b := range after.Bodies[:min(len(before.Bodies), len(after.Bodies))] {
		old := before.Bodies[i].Mass
		if b.Mass == nil || old == nil {
			continue
		}
		const digits = 5
		detail := fmt.Sprintf("its mass is %g kg, and was %g kg", words.Rounded(*b.Mass, digits), words.Rounded(*old, digits))
		if *b.Mass == *old {
			detail = fmt.Sprintf("its mass stays %g kg", words.Rounded(*old, digits))
		}
		changes = append(changes, edit.Change{Shape: b.NodeName(), Action: Transformed, Detail: detail})
	}
	return changes
}
