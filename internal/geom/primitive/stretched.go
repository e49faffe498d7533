package primitive

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// tubeWidth is the part of the radius beyond which a point is on a capsule's tube. The first ring of a cap is at 0.92.
const tubeWidth = 0.97

// FitStretchedCapsule serves a capsule that was scaled along its axis or across it, so that its caps are no longer round.
// It returns the true capsule of the same radius and length, and the Misfit of the points once their caps are made round again.
// Points that are shorter than they are wide get a capsule without length.
func FitStretchedCapsule(points []geom.Vec) (best Capsule, misfit float64) {
	misfit = math.Inf(1)
	c, ok := newCloud(points)
	if !ok {
		return best, misfit
	}
	for _, view := range [][]geom.Vec{c.distinct, c.corners} {
		frame := PrincipalAxes(view)
		for _, direction := range []geom.Vec{frame.X, frame.Y, frame.Z} {
			direction, _ = forward(direction)
			capsule, off := stretchedAlong(line{origin: frame.T, direction: direction}, c.distinct)
			if off < misfit {
				best = capsule
				misfit = off
			}
		}
	}
	return best, misfit
}

func stretchedAlong(axis line, points []geom.Vec) (Capsule, float64) {
	var radius, toTip, toCap float64
	for _, p := range points {
		along, across := axis.coordinates(p)
		radius = max(radius, across)
		toTip = max(toTip, math.Abs(along))
	}
	for _, p := range points {
		along, across := axis.coordinates(p)
		if across >= tubeWidth*radius {
			toCap = max(toCap, math.Abs(along))
		}
	}
	rounding := radius / (toTip - toCap)
	// Flatter caps are a cylinder's ends, and longer ones a spike.
	const mostStretch = 100
	if !(rounding > 1.0/mostStretch && rounding < mostStretch) {
		return Capsule{}, math.Inf(1)
	}
	rounded := make([]geom.Vec, len(points))
	for i, p := range points {
		along, _ := axis.coordinates(p)
		rounded[i] = r3.Add(p, r3.Scale(along*(rounding-1), axis.direction))
	}
	around := func(halfLength float64) Capsule {
		return Capsule{A: axis.at(-halfLength), B: axis.at(halfLength), Radius: radius}
	}
	return around(max(toTip-radius, 0)), around(toCap * rounding).Misfit(rounded)
}
