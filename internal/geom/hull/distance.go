package hull

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Distance returns how far p lies outside the convex hull of one or more points, which may be flat. It is 0 inside.
func Distance(p geom.Vec, points []geom.Vec) float64 {
	if distance, separated := approach(p, points, 0); separated {
		return distance
	}
	return 0
}

// approach walks over the convex hull of the points toward p, by the GJK algorithm, until it is as near as it gets or near enough.
// It returns the distance left, and whether it found a plane between p and the points.
func approach(p geom.Vec, points []geom.Vec, enough float64) (distance float64, separated bool) {
	const leastGain = 1e-9 // of the squared distance; less is rounding
	t := [3]geom.Vec{points[0], points[0], points[0]}
	nearest := points[0]
	distance = geom.Distance(p, nearest)
	for distance > enough {
		toward := r3.Sub(p, nearest)
		support := nearest
		gain := 0.0
		for _, q := range points {
			if g := r3.Dot(r3.Sub(q, nearest), toward); g > gain {
				support = q
				gain = g
			}
		}
		if gain <= leastGain*distance*distance {
			return distance, true
		}
		before := distance
		for _, c := range [3][3]geom.Vec{{support, t[0], t[1]}, {support, t[1], t[2]}, {support, t[2], t[0]}} {
			q := geom.NearestOnTriangle(p, c[0], c[1], c[2])
			if d := geom.Distance(p, q); d < distance {
				t = c
				nearest = q
				distance = d
			}
		}
		if distance == before {
			return distance, gain < distance*distance
		}
	}
	return distance, false
}
