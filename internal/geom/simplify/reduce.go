package simplify

import "context"

// reduction is what is left of the source.
type reduction struct {
	faces   soup
	removed []bool // for each part
	cramped bool   // the guards gave way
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
	return reduction{faces: faces, removed: c.history.removed, cramped: c.guarding.gaveWay()}, nil
}

// toBound collapses and removes until nothing more may go or a budget is met, and takes back what broke the bound.
func toBound(ctx context.Context, s *source, o Options) (reduction, error) {
	c := newCollapser(s, o)
	target := o.MaxTriangles
	for {
		if err := c.run(ctx, target); err != nil {
			return reduction{}, err
		}
		proven := c.history.clone()
		if err := proven.enforce(ctx, o.MaxError); err != nil {
			return reduction{}, err
		}
		faces := proven.draft().soup
		excess := len(faces.labels) - o.MaxTriangles
		if excess <= 0 || c.live > target || target == 0 {
			return reduction{faces: faces, removed: proven.removed}, nil
		}
		// What was taken back has to be saved elsewhere.
		target = max(c.live-2*excess-c.live/100, 0)
	}
}
