package decompose

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// About weighedPairs are looked at in a round, but between fewestNeighbours and mostNeighbours for each group.
const (
	weighedPairs     = 4000
	fewestNeighbours = 6
	mostNeighbours   = 24
)

// neighbours pairs each group with those whose boxes add least to its own, and with those whose boxes lie nearest.
func (g *merger) neighbours() (pairs []pair) {
	count := min(max(weighedPairs/len(g.groups), fewestNeighbours), mostNeighbours)
	boxes := make([]geom.Box, len(g.groups))
	volumes := make([]float64, len(g.groups))
	for i, one := range g.groups {
		boxes[i] = one.shell.bounds.Grow(g.thinnest)
		volumes[i] = volumeAround(&boxes[i], &boxes[i])
	}
	found := make([][]rival, len(g.groups))
	parallel.For(len(g.groups), func(i int) {
		snug := make(podium, 0, count/2)
		near := make(podium, 0, count/2)
		for j, other := range g.groups {
			if j == i || g.Apart && other.object != g.groups[i].object {
				continue
			}
			snug.offer(j, volumeAround(&boxes[i], &boxes[j])-volumes[i]-volumes[j])
			near.offer(j, remoteness(&boxes[i], &boxes[j]))
		}
		found[i] = slices.Concat(snug, near)
	})
	listed := map[pair]bool{}
	for i, rivals := range found {
		for _, r := range rivals {
			p := pairOf(g.groups[i], g.groups[r.number])
			if !listed[p] {
				listed[p] = true
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

func volumeAround(a, b *geom.Box) float64 {
	size := a.Union(*b).Size()
	return size.X * size.Y * size.Z
}

// remoteness is the gap between two boxes. The distance of their middles decides among those that touch.
func remoteness(a, b *geom.Box) float64 {
	const tieBreak = 0.05
	return gapBetween(a, b) + tieBreak*geom.Distance(a.Center(), b.Center())
}

type rival struct {
	number int
	score  float64
}

// podium keeps as many of the lowest scores as it has capacity for, the lowest first.
type podium []rival

func (p *podium) offer(number int, score float64) {
	kept := *p
	if len(kept) == cap(kept) {
		if score >= kept[len(kept)-1].score {
			return
		}
		kept = kept[:len(kept)-1]
	}
	place := len(kept)
	for place > 0 && kept[place-1].score > score {
		place--
	}
	*p = slices.Insert(kept, place, rival{number: number, score: score})
}
