// Package decompose covers meshes with a few convex hulls.
//
// It takes a model apart into its loose parts, cuts those with planes into more pieces than it may keep, and then joins
// the pieces that lose least by it. docs/dev/hulls.md gives the reasons.
package decompose

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// Options say how many hulls there may be.
type Options struct {
	MaxHulls int
	// MaxError, unless it is 0, is how near to the model the hulls must lie for there to be enough of them.
	MaxError float64
	// Apart keeps each hull to one object, even if there are more objects than MaxHulls.
	// Otherwise objects share a hull where the budget is better spent elsewhere.
	Apart bool
}

// Hull is the convex hull of some points, which are flat where the model is.
type Hull struct {
	Points  []geom.Vec
	Objects []int // that have faces in it; the first has the most
}

// Result is hulls that hold every triangle of a model, and what its solid parts enclose.
type Result struct {
	Hulls []Hull // in the order of their first objects
	// Error is about how far the hulls and the model lie apart where that is more than Options.MaxError, and otherwise 0.
	Error float64
	// Blocked is a spot in a passage that a person can use in the model, but not among the hulls, if there is one.
	Blocked *geom.Vec
	// Buries reports whether a point lies inside a solid part of the model, where nothing can touch it.
	Buries func(geom.Vec) bool
}

// Cover returns hulls around some objects, which are in metres with Z up. It is the same on every run.
func Cover(ctx context.Context, objects []geom.Mesh, o Options) (*Result, error) {
	if err := check(objects, o); err != nil {
		return nil, err
	}
	preparing.report(ctx, 0)
	m := newModel(objects, o)
	m.findSolids(ctx)
	m.passages = m.findPassages(ctx)
	pieces, err := m.divide(ctx, m.firstPieces(ctx))
	if err != nil {
		return nil, err
	}
	groups, err := m.merge(ctx, pieces)
	if err != nil {
		return nil, err
	}
	return m.finish(ctx, groups)
}

func check(objects []geom.Mesh, o Options) error {
	if o.MaxHulls < 1 {
		return fmt.Errorf("a model can't be covered with %d hulls; allow at least 1", o.MaxHulls)
	}
	faceless := func(m geom.Mesh) bool { return len(m.Triangles) == 0 }
	if len(objects) == 0 || slices.ContainsFunc(objects, faceless) {
		return errors.New("the model has no faces to cover with hulls; give it some, or make it a single hull")
	}
	for _, m := range objects {
		bounds := m.Bounds()
		if !geom.Finite(bounds.Min) || !geom.Finite(bounds.Max) {
			return errors.New("a point is not a number or is too far away; delete or move it")
		}
	}
	return nil
}

// finish makes each group's hull, and measures what the caller may want to warn of.
func (m *model) finish(ctx context.Context, groups []*group) (*Result, error) {
	finishing.report(ctx, 0)
	slices.SortStableFunc(groups, func(a, b *group) int { return a.object - b.object })
	result := &Result{Hulls: make([]Hull, len(groups)), Buries: m.buries}
	misfits := make([]float64, len(groups))
	shells := make([]shell, len(groups))
	meanVolume := totalCost(groups) / float64(len(groups))
	parallel.For(len(groups), func(i int) {
		if ctx.Err() != nil {
			return
		}
		g := groups[i]
		result.Hulls[i] = Hull{Points: m.enclose(g, meanVolume), Objects: g.objects()}
		shells[i] = m.newShell(result.Hulls[i].Points, 0)
		if m.MaxError > 0 {
			misfits[i] = m.misfit(shells[i], g.pieces)
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result.Error = slices.Max(misfits)
	result.Blocked = m.passages.worstBlocked(shells)
	finishing.report(ctx, 1)
	return result, nil
}

// stage is a stretch of the progress bar, in per cent.
type stage struct{ from, to float64 }

var (
	preparing = stage{0, 15}
	dividing  = stage{15, 60}
	merging   = stage{60, 95}
	finishing = stage{95, 100}
)

func (s stage) report(ctx context.Context, share float64) {
	progress.Report(ctx, "hulls", int(s.from+share*(s.to-s.from)), int(finishing.to))
}
