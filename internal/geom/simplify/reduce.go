package simplify

import "context"

// reduction is what is left of the source.
type reduction struct {
	faces   soup
	origins []int32 // for each of them, the source's that it was
	removed []bool  // for each part
	cramped bool    // the guards gave way
}

func reduce(ctx context.Context, s *source, o Options) (reduction, error) {
	switch {
	case o.MaxError == 0:
		return toBudget(ctx, s, o)
	case o.MaxTriangles == 0:
		return toBound(ctx, s, o)
	}
	return toBudgetWithinBound(ctx, s, o)
}

// layerStages are the multiples of the budget at which second layers are dropped.
var layerStages = []float64{3, 1.6, 1.15}

// toBudget returns the faces that have the fewest stray rays within a budget.
func toBudget(ctx context.Context, s *source, o Options) (reduction, error) {
	c := newCollapser(s, o)
	for _, stage := range layerStages {
		target := int(stage * float64(o.MaxTriangles))
		if c.live <= target {
			continue
		}
		if err := c.run(ctx, target); err != nil {
			return reduction{}, err
		}
		c.dropLayers(o.MaxTriangles)
	}
	if err := c.run(ctx, o.MaxTriangles); err != nil {
		return reduction{}, err
	}
	if err := c.refit(ctx); err != nil {
		return reduction{}, err
	}
	mesh, numbers := c.living()
	faces := soup{mesh: mesh}
	for _, f := range numbers {
		faces.labels = append(faces.labels, s.labels[f])
	}
	return reduction{faces: faces, origins: numbers, removed: c.history.removed, cramped: c.guarding.gaveWay()}, nil
}

// toBound collapses and removes until nothing more may go, and takes back what broke the bound.
func toBound(ctx context.Context, s *source, o Options) (reduction, error) {
	c := newCollapser(s, o)
	if err := c.run(ctx, 0); err != nil {
		return reduction{}, err
	}
	return c.history.proven(ctx, o.MaxError)
}

// toBudgetWithinBound is toBound, but stops once the proven faces meet the budget.
func toBudgetWithinBound(ctx context.Context, s *source, o Options) (reduction, error) {
	c := newCollapser(s, o)
	target := o.MaxTriangles
	for {
		if err := c.run(ctx, target); err != nil {
			return reduction{}, err
		}
		left, err := c.history.clone().proven(ctx, o.MaxError)
		excess := len(left.faces.labels) - o.MaxTriangles
		if err != nil || excess <= 0 || c.live > target || target == 0 {
			return left, err
		}
		// What was taken back has to be saved elsewhere.
		target = max(c.live-2*excess-c.live/100, 0)
	}
}

func (h *history) proven(ctx context.Context, bound float64) (reduction, error) {
	d, err := h.enforce(ctx, bound)
	return reduction{faces: d.soup, origins: d.origins, removed: h.removed}, err
}
