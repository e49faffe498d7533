package decompose

import (
	"context"
	"math"
	"slices"
)

const (
	// There are so many cuts for each hull, and some more, so that merging has a choice. Clearing a passage may take more.
	cutsPerHull         = 1
	clearingCutsPerHull = 5
	spareCuts           = 16
	// Every cut opens two searches. The third is for parts that turn out to be no better for a cut.
	searchesPerCut = 3
)

// prospect is a piece, and what cutting it may save.
type prospect struct {
	piece *piece
	cut   *cut    // nil until it has been searched for
	gain  float64 // until then, the most that any cuts could save
}

// divide makes the most promising cut, again and again, until there are enough pieces or no cut helps.
func (m *model) divide(ctx context.Context, pieces []*piece) ([]*piece, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	prospects := make([]prospect, len(pieces))
	total := 0.0
	for i, p := range pieces {
		prospects[i] = prospect{piece: p, gain: p.blocked + p.mostWaste()}
		total += p.shell.cost
	}
	cuts := 0
	searches := 0
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		spent := max(cuts, searches/searchesPerCut)
		// The share nears 1 without knowing how many cuts will be for passages.
		dividing.report(ctx, 1-math.Exp(-2*float64(spent)/float64(m.mostCuts(false))))
		number := mostPromising(prospects)
		best := &prospects[number]
		if best.gain <= 0 {
			break
		}
		switch {
		case spent >= m.mostCuts(best.piece.blocked > 0), m.isGoodEnough(best, total):
			best.gain = 0
		case best.cut == nil:
			best.cut = best.piece.chooseCut()
			best.gain = best.cut.promise
			searches++
		default:
			first, second := best.cut.halves[0], best.cut.halves[1]
			total += first.shell.cost + second.shell.cost - best.piece.shell.cost
			prospects = slices.Replace(prospects, number, number+1, prospect{piece: first, gain: first.cost()}, prospect{piece: second, gain: second.cost()})
			cuts++
		}
	}
	pieces = make([]*piece, len(prospects))
	for i, p := range prospects {
		pieces[i] = p.piece
	}
	return pieces, nil
}

func (m *model) mostCuts(clearing bool) int {
	if clearing {
		return clearingCutsPerHull*m.MaxHulls + spareCuts
	}
	return cutsPerHull*m.MaxHulls + spareCuts
}

func mostPromising(prospects []prospect) (best int) {
	for i := range prospects {
		if prospects[i].gain > prospects[best].gain {
			best = i
		}
	}
	return best
}

// isGoodEnough reports whether a piece can stay whole.
func (m *model) isGoodEnough(p *prospect, total float64) bool {
	if m.MaxError == 0 {
		return !m.isWorthAHull(p.gain, p.piece.shell.cost, total)
	}
	return p.cut == nil && p.piece.blocked == 0 && m.fits(p.piece.shell, []*piece{p.piece})
}

// mostWaste returns how much of an uncut piece's cost is not that of the model itself.
func (p *piece) mostWaste() float64 {
	own := 0.0
	switch {
	case p.solid == nil:
		// A curled sheet can have any area.
		if p.shell.stoutness() < p.thinnest/2 {
			own = p.thinnest * p.mesh.Area()
		}
	case len(p.rim) == 0:
		own = p.volume
	}
	// Overlaps count twice, and then nothing is known.
	const slack = 1.05
	if own > slack*p.shell.cost {
		return p.shell.cost
	}
	// A piece that wastes nothing may still lie too far from the model.
	return max(p.shell.cost-own, math.SmallestNonzeroFloat64)
}
