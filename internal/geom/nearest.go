package geom

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// NearestOnTriangle returns the point of a triangle that is closest to p. The triangle may have no area.
func NearestOnTriangle(p, a, b, c Vec) Vec {
	normal := r3.Cross(r3.Sub(b, a), r3.Sub(c, a))
	nearest := a
	best := math.Inf(1)
	inside := true
	for _, edge := range [3][2]Vec{{a, b}, {b, c}, {c, a}} {
		along := r3.Sub(edge[1], edge[0])
		toP := r3.Sub(p, edge[0])
		if r3.Dot(r3.Cross(along, toP), normal) > 0 {
			continue // the nearest point is on an edge only when p lies beyond one
		}
		inside = false
		point := edge[0]
		if reach := r3.Dot(toP, along); reach > 0 {
			point = Lerp(edge[0], edge[1], min(reach/r3.Norm2(along), 1))
		}
		if d := r3.Norm2(r3.Sub(p, point)); d < best {
			nearest = point
			best = d
		}
	}
	if inside {
		return r3.Sub(p, r3.Scale(r3.Dot(r3.Sub(p, a), normal)/r3.Norm2(normal), normal))
	}
	return nearest
}
