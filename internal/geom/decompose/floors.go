package decompose

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// A person is a stack of balls from the knees to the head. The measures are in metres.
const (
	personHeight = 1.8
	personRadius = 0.25
	highestStep  = 0.3
	personBalls  = 4
	// ampleRoom is the radius of a broad person.
	ampleRoom = 0.35
)

const (
	// Floors are looked at on a grid of the finest spacing that gives about mostSpots.
	finestSpacing   = 0.1
	coarsestSpacing = 0.5
	mostSpots       = 200_000
	// walkable is the least upright share of a floor's normal, and tread that of a step's.
	walkable = 0.8
	tread    = 0.995
)

// ballOf returns the middle of one of the balls of a person who stands on a foot.
func ballOf(foot geom.Vec, ball int) geom.Vec {
	const lowest, highest = highestStep + personRadius, personHeight - personRadius
	foot.Z += lowest + (highest-lowest)*float64(ball)/(personBalls-1)
	return foot
}

// spot is a point of a floor.
type spot struct {
	height float64
	level  bool
	room   float64 // around a person who stands there, from the middle, up to ampleRoom
}

func (s spot) isFree() bool { return s.room >= personRadius }

// floors is a grid over the model, with the spots above each of its points.
type floors struct {
	origin       geom.Vec
	spacing      float64
	width, depth int
	columns      [][]spot
}

// findFloors returns nil for a model that is too low for a person, or too wide for its doors to be found.
func (m *model) findFloors(ctx context.Context) *floors {
	bounds := m.mesh.Bounds()
	size := bounds.Size()
	area := (size.X + coarsestSpacing) * (size.Y + coarsestSpacing)
	for i := range m.mesh.Triangles {
		// Most floors have an underside, which is soon dropped.
		area += math.Abs(m.mesh.Normal(i).Z) / 4
	}
	spacing := max(finestSpacing, math.Sqrt(area/mostSpots))
	if size.Z < personHeight || spacing > coarsestSpacing {
		return nil
	}
	// Models have their edges at round numbers, and the grid keeps off those. It reaches a step beyond a lone wall.
	margin := coarsestSpacing + spacing/math.Pi
	f := &floors{origin: r3.Sub(bounds.Min, geom.V(margin, margin, 0)), spacing: spacing}
	f.width = int((size.X+2*margin)/spacing) + 1
	f.depth = int((size.Y+2*margin)/spacing) + 1
	f.columns = make([][]spot, f.width*f.depth)
	for i := range m.mesh.Triangles {
		f.addFace(m.mesh, i)
	}
	parallel.For(f.depth, func(y int) {
		for x := 0; x < f.width && ctx.Err() == nil; x++ {
			// The model stands on some ground.
			column := topSpots(append(f.columns[y*f.width+x], spot{height: bounds.Min.Z, level: true}))
			for i := range column {
				column[i].room = m.roomAt(f.point(x, y, column[i].height))
			}
			f.columns[y*f.width+x] = column
		}
	})
	return f
}

func (f *floors) point(x, y int, height float64) geom.Vec {
	return geom.V(f.origin.X+f.spacing*float64(x), f.origin.Y+f.spacing*float64(y), height)
}

// addFace adds the spots of a face that is level enough, whichever way it looks.
func (f *floors) addFace(m geom.Mesh, face int) {
	normal := m.Normal(face)
	upright := math.Abs(normal.Z) / length(normal)
	if !(upright > walkable) {
		return
	}
	a, b, c := m.Corners(face)
	box := geom.BoxOf(a, b, c)
	low := r3.Scale(1/f.spacing, r3.Sub(box.Min, f.origin))
	high := r3.Scale(1/f.spacing, r3.Sub(box.Max, f.origin))
	for y := int(math.Ceil(low.Y)); y <= min(int(high.Y), f.depth-1); y++ {
		for x := int(math.Ceil(low.X)); x <= min(int(high.X), f.width-1); x++ {
			p := f.point(x, y, 0)
			weight := func(from, to geom.Vec) float64 { return r3.Cross(r3.Sub(from, p), r3.Sub(to, p)).Z / normal.Z }
			u, v, w := weight(b, c), weight(c, a), weight(a, b)
			if min(u, v, w) >= 0 {
				f.columns[y*f.width+x] = append(f.columns[y*f.width+x], spot{height: u*a.Z + v*b.Z + w*c.Z, level: upright > tread})
			}
		}
	}
}

// topSpots drops the spots that lie less than a step below another.
func topSpots(column []spot) []spot {
	slices.SortFunc(column, func(a, b spot) int { return cmp.Compare(b.height, a.height) })
	kept := column[:1]
	for _, s := range column[1:] {
		if s.height < kept[len(kept)-1].height-highestStep {
			kept = append(kept, s)
		}
	}
	return kept
}

func (m *model) roomAt(foot geom.Vec) float64 {
	room := ampleRoom
	ampleUpTo := math.Inf(-1)
	for ball := range personBalls {
		middle := ballOf(foot, ball)
		if middle.Z <= ampleUpTo {
			continue
		}
		_, _, distance := m.surface().Nearest(middle)
		if distance < personRadius {
			return 0
		}
		room = min(room, distance)
		ampleUpTo = middle.Z + distance - ampleRoom
	}
	if m.isSolidAt(ballOf(foot, 0)) {
		return 0
	}
	return room
}

// stroll is how a straight walk from a spot ends.
type stroll struct {
	distance float64
	stopped  bool    // by an obstacle, and not by an edge or by its reach
	climb    float64 // by steps between level spots
}

// walk goes from a spot in one of the grid's directions, for at most a reach.
func (f *floors) walk(x, y int, from spot, direction [2]int, reach float64) (s stroll) {
	stride := f.spacing * math.Hypot(float64(direction[0]), float64(direction[1]))
	for ; s.distance < reach; s.distance += stride {
		x += direction[0]
		y += direction[1]
		if x < 0 || x >= f.width || y < 0 || y >= f.depth {
			return s
		}
		column := f.columns[y*f.width+x]
		next := slices.IndexFunc(column, func(other spot) bool { return math.Abs(other.height-from.height) <= highestStep })
		if next < 0 {
			return s
		}
		if !column[next].isFree() {
			s.stopped = true
			return s
		}
		if from.level && column[next].level {
			s.climb += column[next].height - from.height
		}
		from = column[next]
	}
	return s
}
