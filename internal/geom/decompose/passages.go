package decompose

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

const (
	// tollPerMetre is the cost, in cubic metres, of blocking a metre of a passage from side to side.
	tollPerMetre = 100
	// A passage is narrow if a person can move sideways by at most narrowPassage. Of a wider one, only the middle lane counts.
	narrowPassage = 2.5
	widestPassage = 12
	laneSpots     = 3
	// shortestPassage is how far a passage must go on both ways, which tells it from a nook.
	shortestPassage = 0.6
	// leastClimb is the rise of stairs over that distance.
	leastClimb = 0.12
	// leeway is how much of the room around a person a hull may take.
	leeway = 0.03
)

// place is where a person can stand in a passage, and what it costs to block that.
type place struct {
	foot      geom.Vec
	clearance float64 // that hulls must leave around the middle
	toll      float64
}

// passages are the doorways, corridors and stairs of a model. By volume a doorway in a thin wall is worth less than the room
// under a table, so hulls pay a toll for blocking them.
type passages struct {
	places []place
	tree   []bvh.Node
}

// Directions k and k+2 are at right angles.
var directions = [4][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}}

func (m *model) findPassages(ctx context.Context) (p passages) {
	if ctx.Err() != nil {
		return p
	}
	f := m.findFloors(ctx)
	if f == nil || ctx.Err() != nil {
		return p
	}
	rows := make([][]place, f.depth)
	parallel.For(f.depth, func(y int) {
		for x := 0; x < f.width && ctx.Err() == nil; x++ {
			for _, s := range f.columns[y*f.width+x] {
				if toll := f.tollAt(x, y, s); toll > 0 {
					rows[y] = append(rows[y], place{foot: f.point(x, y, s.height), clearance: s.room - leeway, toll: toll})
				}
			}
		}
	})
	p.places = slices.Concat(rows...)
	boxes := make([]geom.Box, len(p.places))
	for i, at := range p.places {
		boxes[i] = geom.BoxOf(ballOf(at.foot, 0), ballOf(at.foot, personBalls-1)).Grow(at.clearance)
	}
	p.tree = bvh.Build(boxes)
	return p
}

// tollAt returns the cost of blocking a spot, which is 0 outside passages.
func (f *floors) tollAt(x, y int, s spot) (toll float64) {
	if !s.isFree() {
		return 0
	}
	for k := range directions {
		toll = max(toll, f.tollAlong(x, y, s, directions[k], directions[(k+2)%len(directions)]))
	}
	return toll
}

func (f *floors) tollAlong(x, y int, s spot, along, sideways [2]int) float64 {
	ahead := f.walk(x, y, s, along, shortestPassage)
	back := f.walk(x, y, s, reversed(along), shortestPassage)
	if ahead.stopped || back.stopped {
		return 0
	}
	onStairs := ahead.climb*back.climb < 0 && min(math.Abs(ahead.climb), math.Abs(back.climb)) > leastClimb
	left := f.walk(x, y, s, sideways, widestPassage/2)
	if !left.stopped && !onStairs {
		return 0
	}
	lane := laneSpots * f.spacing
	right := f.walk(x, y, s, reversed(sideways), max(narrowPassage-left.distance, left.distance+lane))
	width := left.distance + right.distance + f.spacing
	switch {
	case onStairs, right.stopped && width <= narrowPassage:
		return tollPerMetre * f.spacing * f.spacing / min(width, narrowPassage)
	case right.stopped && math.Abs(left.distance-right.distance) < lane:
		return tollPerMetre * f.spacing / laneSpots
	}
	return 0
}

func reversed(direction [2]int) [2]int { return [2]int{-direction[0], -direction[1]} }

// tollOf returns the cost of blocking some places, but for those in the lists that are paid for already.
func (p *passages) tollOf(places []int32, paid ...[]int32) (toll float64) {
	for _, number := range places {
		isIn := func(list []int32) bool {
			_, found := slices.BinarySearch(list, number)
			return found
		}
		if !slices.ContainsFunc(paid, isIn) {
			toll += p.places[number].toll
		}
	}
	return toll
}

// blockedBy returns the numbers of the places that a shell blocks, in order.
func (p *passages) blockedBy(s shell) (places []int32) {
	var planes []geom.Plane
	visitOverlapping(p.tree, s.bounds, func(i int32) bool {
		if planes == nil {
			planes = s.planes()
		}
		if p.places[i].isBlockedBy(s.Vertices, planes) {
			places = append(places, i)
		}
		return true
	})
	slices.Sort(places)
	return places
}

func (p *place) isBlockedBy(corners []geom.Vec, planes []geom.Plane) bool {
	for ball := range personBalls {
		middle := ballOf(p.foot, ball)
		height := 0.0
		for i := 0; i < len(planes) && height < p.clearance; i++ {
			height = max(height, planes[i].Distance(middle))
		}
		// Beyond an edge, a point is farther from the hull than from its planes.
		if height == 0 || height < p.clearance && hull.Distance(middle, corners) < p.clearance {
			return true
		}
	}
	return false
}

// worstBlocked returns the foot of a place in the narrowest passage that the shells block from side to side, or nil.
func (p *passages) worstBlocked(shells []shell) *geom.Vec {
	blocked := make([]bool, len(p.places))
	for _, s := range shells {
		for _, number := range p.blockedBy(s) {
			blocked[number] = true
		}
	}
	// A hull that only narrows a passage leaves a free place within a stride.
	const stride = 0.5
	hasFreePlace := map[[3]float64]bool{}
	for i, at := range p.places {
		if blocked[i] {
			continue
		}
		for _, corner := range geom.BoxOf(geom.Vec{}).Grow(stride / 2).Corners() {
			hasFreePlace[cellOf(r3.Add(at.foot, corner), stride)] = true
		}
	}
	var worst *place
	for i := range p.places {
		at := &p.places[i]
		if blocked[i] && !hasFreePlace[cellOf(at.foot, stride)] && (worst == nil || at.toll > worst.toll) {
			worst = at
		}
	}
	if worst == nil {
		return nil
	}
	return &worst.foot
}
