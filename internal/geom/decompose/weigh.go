package decompose

import (
	"cmp"
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
)

// weight is what is known of the loss of a union.
type weight struct {
	loss     float64
	withToll bool
}

// sortByLoss puts the pairs that lose least first. Tolls take long to find, and most pairs are too dear without one,
// so only the losses of so many at the front are sure to be complete.
func (g *merger) sortByLoss(ctx context.Context, pairs []pair, front int) {
	const leastBatch = 16
	weights := make(map[pair]weight, len(pairs))
	var fresh []pair
	for _, p := range pairs {
		w, known := g.weights[p]
		weights[p] = w
		if !known {
			fresh = append(fresh, p)
		}
	}
	g.weights = weights
	g.weigh(ctx, fresh, len(g.passages.places) == 0)
	for ctx.Err() == nil {
		slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(weights[a].loss, weights[b].loss) })
		batch := slices.Clone(pairs[:min(max(front, leastBatch), len(pairs))])
		batch = slices.DeleteFunc(batch, func(p pair) bool { return weights[p].withToll })
		if len(batch) == 0 {
			return
		}
		g.weigh(ctx, batch, true)
	}
}

func (g *merger) weigh(ctx context.Context, pairs []pair, withToll bool) {
	losses := make([]float64, len(pairs))
	parallel.For(len(pairs), func(i int) {
		if ctx.Err() != nil {
			return
		}
		u := g.unite(pairs[i])
		if withToll {
			u = g.withToll(u)
		}
		losses[i] = u.loss
	})
	for i, p := range pairs {
		g.weights[p] = weight{loss: losses[i], withToll: withToll}
	}
}

// unite returns a pair as one group, which lacks its number, its pieces and its toll.
func (g *merger) unite(p pair) union {
	larger, smaller := p.a, p.b
	if smaller.shell.cost > larger.shell.cost {
		larger, smaller = smaller, larger
	}
	blur := 0.0
	shared := 0.0
	if len(g.groups) > manyGroups {
		blur = mergeBlur * smaller.shell.stoutness()
	} else {
		shared = sharedVolume(larger.shell, smaller.shell)
	}
	s := g.newShell(slices.Concat(p.a.shell.Vertices, p.b.shell.Vertices), blur)
	joined := &group{object: larger.object, shell: s}
	loss := s.excessOver(p.a.shell, p.b.shell) + shared
	if p.a.object != p.b.object {
		loss += strangerShare * smaller.shell.cost
	}
	return union{pair: p, joined: joined, loss: loss}
}

// withToll adds to a union's loss the toll for the places that neither of the two blocked.
func (g *merger) withToll(u union) union {
	u.joined.blocked = g.passages.blockedBy(u.joined.shell)
	u.toll = g.passages.tollOf(u.joined.blocked, u.a.blocked, u.b.blocked)
	u.loss += u.toll
	return u
}
