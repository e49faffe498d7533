package simplify

import (
	"context"
)

// layerStages are the multiples of the budget at which second layers are dropped.
var layerStages = []float64{3, 1.6, 1.15}

// toBudget returns the faces that have the fewest stray rays within a budget, and the parts that were removed.
func toBudget(ctx context.Context, s *source, o Options) (faces soup, removed []bool, err error) {
	c := newCollapser(s, o)
	for _, stage := range layerStages {
		if err := c.run(ctx, int(stage*float64(o.MaxTriangles))); err != nil {
			return soup{}, nil, err
		}
		c.dropLayers(o.MaxTriangles)
	}
	if err := c.run(ctx, o.MaxTriangles); err != nil {
		return soup{}, nil, err
	}
	if err := c.refit(ctx); err != nil {
		return soup{}, nil, err
	}
	mesh, numbers := c.living()
	faces.mesh = mesh
	for _, f := range numbers {
		faces.labels = append(faces.labels, s.labels[f])
	}
	return faces, c.history.removed, nil
}

// toBound collapses and removes until nothing more may go or a budget is met, and takes back what broke the bound.
func toBound(ctx context.Context, s *source, o Options) (faces soup, removed []bool, err error) {
	c := newCollapser(s, o)
	target := o.MaxTriangles
	for {
		if err := c.run(ctx, target); err != nil {
			return soup{}, nil, err
		}
		proven := c.history.clone()
		if err := proven.enforce(ctx, o.MaxError); err != nil {
			return soup{}, nil, err
		}
		faces = proven.faces()
		excess := len(faces.labels) - o.MaxTriangles
		if excess <= 0 || c.live > target || target == 0 {
			return faces, proven.removed, nil
		}
		// What was taken back has to be saved elsewhere.
		target = max(c.live-2*excess-c.live/100, 0)
	}
}
