package simplify

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// farthestPlace is how many times its length from an edge's first end the two may meet. Planes that are almost parallel
// meet far away.
const farthestPlace = 2.5

// place is where the ends of an edge could meet.
type place struct {
	at       geom.Vec
	cost     float64 // for each face that is saved; until the place is examined, the least that it can be
	swept    float64 // the area that outlines pass over
	examined bool
}

func byCost(x, y place) int { return cmp.Compare(x.cost, y.cost) }

// places yields the sound places for the star's ends, the cheapest first. Examining one is dear, so that waits until it is the
// cheapest, and one that the pace doesn't allow is yielded without it.
func (c *collapser) places() iter.Seq[place] {
	return func(yield func(place) bool) {
		s := &c.star
		saved := s.saved()
		if saved >= c.liveOfMesh[c.source.labels[s.anyFace()].mesh] {
			return
		}
		perFace := 1 / float64(max(saved, 1))
		// Area that is gained or lost moves an outline, and makes every ray through it stray that nothing else stops.
		perArea := perFace * c.clusters.of(c.source.partOf[s.anyFace()]).bareness
		places := c.candidates(perFace, perArea)
		for len(places) > 0 {
			slices.SortStableFunc(places, byCost)
			p := &places[0]
			if !p.examined && c.pace.allows(p.cost) {
				after, sound := c.areasAfter(p.at)
				if !sound {
					places = places[1:]
					continue
				}
				p.examined = true
				p.cost += perArea * max(c.areaChange(after)-p.swept, 0)
				if !c.pace.shrugsAt(p.cost) {
					continue
				}
			}
			if !yield(*p) {
				return
			}
			places = places[1:]
		}
	}
}

// candidates returns the star's two ends and the point that suits its planes best, not yet examined.
func (c *collapser) candidates(perFace, perArea float64) []place {
	s := &c.star
	places := s.places[:0]
	for _, at := range [...]geom.Vec{c.position(s.a), c.position(s.b), s.best()} {
		if r3.Norm2(r3.Sub(at, s.origin)) <= farthestPlace*farthestPlace*r3.Norm2(s.toB) {
			swept := c.sweptArea(at)
			places = append(places, place{at: at, swept: swept, cost: perFace*s.cost(at) + perArea*swept})
		}
	}
	return places
}

// areaChange returns the weighted area that the star gains or loses. Faces of different weights that only slide over each
// other change none.
func (c *collapser) areaChange(after areas) float64 {
	s := &c.star
	area := c.vertices[s.a].area + c.vertices[s.b].area
	if area == 0 {
		return 0
	}
	return min(math.Abs(after.weighted-s.before.weighted), math.Abs(after.plain-s.before.plain)*s.mass/area)
}
