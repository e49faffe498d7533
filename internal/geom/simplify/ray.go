package simplify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// ray starts at a point and runs along a unit vector.
type ray struct{ from, along geom.Vec }

func (r ray) at(distance float64) geom.Vec { return r3.Add(r.from, r3.Scale(distance, r.along)) }

func (r ray) reversed() ray { return ray{from: r.from, along: r3.Scale(-1, r.along)} }

// slabs is a ray made ready for tests against boxes.
type slabs struct{ from, inverse geom.Vec }

func (r ray) slabs() slabs {
	// A finite stand-in for 1/0 keeps a ray that lies in a box's side from making NaNs.
	invert := func(v float64) float64 { return 1 / math.Copysign(max(math.Abs(v), 1e-200), v) }
	return slabs{from: r.from, inverse: geom.V(invert(r.along.X), invert(r.along.Y), invert(r.along.Z))}
}

// span returns the distances at which the ray enters and leaves a box. It misses the box when the first is the larger.
func (s *slabs) span(b *geom.Box) (enter, leave float64) {
	enter, leave = clipSpan(0, math.MaxFloat64, (b.Min.X-s.from.X)*s.inverse.X, (b.Max.X-s.from.X)*s.inverse.X)
	enter, leave = clipSpan(enter, leave, (b.Min.Y-s.from.Y)*s.inverse.Y, (b.Max.Y-s.from.Y)*s.inverse.Y)
	return clipSpan(enter, leave, (b.Min.Z-s.from.Z)*s.inverse.Z, (b.Max.Z-s.from.Z)*s.inverse.Z)
}

func clipSpan(enter, leave, low, high float64) (float64, float64) {
	return max(enter, min(low, high)), min(leave, max(low, high))
}

// entry returns the distance at which the ray enters a box, or infinity.
func (s *slabs) entry(b *geom.Box) float64 {
	enter, leave := s.span(b)
	if enter > leave {
		return math.Inf(1)
	}
	return enter
}
