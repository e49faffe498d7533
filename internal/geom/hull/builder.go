package hull

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// gridSize is as fine a grid as lets the cross product of two edges fit an int64.
	gridSize = 1 << 30
	// leastTolerance, in grid steps, covers the error of snapping to the grid.
	leastTolerance = 4
	// leastSize keeps the scale finite when all points coincide.
	leastSize = 1e-100
	none      = -1
)

// builder runs quickhull on points snapped to a grid. There, which side of a facet a point lies on is known exactly,
// so the surface is always convex and closed. The tolerance only decides which points are worth adding.
type builder struct {
	points    []geom.Vec // whole numbers
	tolerance float64    // in grid steps
	facets    []facet
	free      []int // slots of dead facets
	pending   []int // facets that may have points outside
	next      []int // per point, the next one outside the same facet
	startsAt  []int // per point, the new facet whose horizon edge starts there
	visit     int

	visible, created, orphans []int // scratch
}

// builders keeps their memory, since files and searches ask for many small hulls.
var builders = sync.Pool{New: func() any { return new(builder) }}

// resized returns a slice of n elements, whose values may be old.
func resized[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }

func newBuilder(points []geom.Vec, bounds geom.Box, tolerance float64) *builder {
	scale := gridSize / max(geom.Largest(bounds.Size()), leastSize)
	b := builders.Get().(*builder)
	b.points = resized(b.points, len(points))
	b.next = resized(b.next, len(points))
	b.startsAt = resized(b.startsAt, len(points))
	b.tolerance = max(tolerance*scale, leastTolerance)
	for i, p := range points {
		p = r3.Scale(scale, r3.Sub(p, bounds.Min))
		b.points[i] = geom.V(math.RoundToEven(p.X), math.RoundToEven(p.Y), math.RoundToEven(p.Z))
	}
	return b
}

// start makes the hull a tetrahedron.
func (b *builder) start(c [4]int) {
	if r3.Dot(b.normal([3]int(c[:3])), r3.Sub(b.points[c[3]], b.points[c[0]])) > 0 {
		c[1], c[2] = c[2], c[1]
	}
	b.facets = b.facets[:0]
	b.free = b.free[:0]
	b.addFacet(c[0], c[1], c[2], 1, 2, 3)
	b.addFacet(c[1], c[0], c[3], 0, 3, 2)
	b.addFacet(c[2], c[1], c[3], 0, 1, 3)
	b.addFacet(c[0], c[2], c[3], 0, 2, 1)
}

func (b *builder) living() []int {
	living := make([]int, 0, len(b.facets))
	for i := range b.facets {
		if !b.facets[i].dead {
			living = append(living, i)
		}
	}
	return living
}

// grow extends the hull until none of the points lies more than the tolerance outside.
func (b *builder) grow(points []int) {
	b.assign(points, b.living())
	b.settle()
}

func (b *builder) settle() {
	// Taking the oldest facet first grows the hull evenly, which keeps horizons short.
	for done := 0; done < len(b.pending); { // which grows meanwhile
		f := b.pending[done]
		done++
		if b.facets[f].dead {
			continue
		}
		eye := b.nextVertex(f)
		if eye != none {
			b.insert(eye, f)
		} else {
			b.facets[f].outside = none
		}
	}
	b.pending = b.pending[:0]
}

// assign hands each point to one of the facets that it is in front of, if there is one.
func (b *builder) assign(points, facets []int) {
	for _, p := range points {
		best := none
		highest := 0.0
		for _, f := range facets {
			if h := b.height(&b.facets[f], p); h > highest {
				best = f
				highest = h
			}
			if highest > b.tolerance {
				break
			}
		}
		if best != none {
			b.attach(p, best)
		}
	}
}

func (b *builder) attach(point, f int) {
	if b.facets[f].outside == none {
		b.pending = append(b.pending, f)
	}
	b.next[point] = b.facets[f].outside
	b.facets[f].outside = point
}

// nextVertex returns the point to add for facet f, or none when all of its points are near enough.
func (b *builder) nextVertex(f int) int {
	best := none
	highest := b.tolerance
	for p := b.facets[f].outside; p != none; p = b.next[p] {
		if h := b.facets[f].plane.Distance(b.points[p]); h > highest {
			best = p
			highest = h
		}
	}
	if best != none {
		return best
	}
	// Beyond a sharp edge, a point can be near every plane and yet far from the hull.
	for p := b.facets[f].outside; p != none; p = b.next[p] {
		d := b.distance(p, f, highest)
		if d > highest {
			best = p
			highest = d
		}
	}
	return best
}

// distance returns how far a point in front of facet f is from the hull, or any value up to enough if it is that near.
func (b *builder) distance(point, f int, enough float64) float64 {
	p := b.points[point]
	nearest := math.Inf(1)
	for _, v := range b.seenFrom(point, f) {
		c := b.facets[v].corners
		nearest = min(nearest, geom.Distance(p, geom.NearestOnTriangle(p, b.points[c[0]], b.points[c[1]], b.points[c[2]])))
		if nearest <= enough {
			break
		}
	}
	return nearest
}

// seenFrom marks and returns the facets that a point is in front of, given one of them.
func (b *builder) seenFrom(point, first int) []int {
	b.visit++
	b.facets[first].visit = b.visit
	b.visible = append(b.visible[:0], first)
	for i := 0; i < len(b.visible); i++ {
		for _, n := range b.facets[b.visible[i]].neighbours {
			if f := &b.facets[n]; f.visit != b.visit && b.height(f, point) > 0 {
				f.visit = b.visit
				b.visible = append(b.visible, n)
			}
		}
	}
	return b.visible
}

// insert replaces the facets that eye sees with a cone from eye to their horizon.
func (b *builder) insert(eye, first int) {
	visible := b.seenFrom(eye, first)
	b.created = b.created[:0]
	b.orphans = b.orphans[:0]
	for _, v := range visible {
		corners := b.facets[v].corners
		for k := range 3 {
			n := b.facets[v].neighbours[k]
			if b.facets[n].visit == b.visit {
				continue
			}
			from := corners[k]
			to := corners[(k+1)%3]
			f := b.addFacet(from, to, eye, n, none, none)
			b.facets[n].neighbours[b.facets[n].edgeFrom(to)] = f
			b.startsAt[from] = f
			b.created = append(b.created, f)
		}
		for p := b.facets[v].outside; p != none; p = b.next[p] {
			if p != eye {
				b.orphans = append(b.orphans, p)
			}
		}
		b.facets[v].dead = true
	}
	for _, f := range b.created {
		after := b.startsAt[b.facets[f].corners[1]]
		b.facets[f].neighbours[1] = after
		b.facets[after].neighbours[2] = f
	}
	b.free = append(b.free, visible...)
	b.assign(b.orphans, b.created)
}

// links returns, per point, the points that share an edge with it.
func (b *builder) links() [][]int {
	living := b.living()
	degree := make([]int, len(b.points))
	for _, f := range living {
		for _, p := range b.facets[f].corners {
			degree[p]++
		}
	}
	links := make([][]int, len(b.points))
	store := make([]int, 3*len(living))
	for p, n := range degree {
		links[p] = store[:0:n]
		store = store[n:]
	}
	for _, f := range living {
		c := b.facets[f].corners
		for k, p := range c {
			links[p] = append(links[p], c[(k+1)%3])
		}
	}
	return links
}
