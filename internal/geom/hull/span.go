package hull

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// span picks points that lie far apart, each more than tolerance off the point, line or plane of those before.
// The first dimensions+1 corners are set.
func span(points []geom.Vec, tolerance float64) (corners [4]int, dimensions int) {
	corners[0], _ = farthest(points, points[0], nil)
	origin := points[corners[0]]
	axes := make([]geom.Vec, 0, 3)
	for len(axes) < 3 {
		index, offset := farthest(points, origin, axes)
		if r3.Norm2(offset) <= tolerance*tolerance {
			break
		}
		// A second rejection removes what cancellation left of the other axes.
		axes = append(axes, r3.Unit(reject(offset, axes)))
		corners[len(axes)] = index
	}
	return corners, len(axes)
}

// farthest finds the point that is farthest from the point, line or plane that the unit axes span from origin.
func farthest(points []geom.Vec, origin geom.Vec, axes []geom.Vec) (index int, offset geom.Vec) {
	for i, p := range points {
		if d := reject(r3.Sub(p, origin), axes); r3.Norm2(d) > r3.Norm2(offset) {
			index = i
			offset = d
		}
	}
	return index, offset
}

func reject(v geom.Vec, axes []geom.Vec) geom.Vec {
	for _, axis := range axes {
		v = r3.Sub(v, r3.Scale(r3.Dot(v, axis), axis))
	}
	return v
}

// Thicken returns points that span a volume, centred on the input: a plate for flat points, a square rod for collinear ones
// and a cube for a single one. Point i of the result comes from point i%len(points). Points that span a volume come back as they are.
// A thickness that rounding would swallow is raised.
func Thicken(points []geom.Vec, thickness float64) []geom.Vec {
	if len(points) == 0 {
		return nil
	}
	bounds := geom.BoxOf(points...)
	rounding := max(Rounding(points), leastTolerance*bounds.Diagonal()/gridSize)
	survivesStoring := 1e-5 + 1e-6*bounds.Reach() // with six decimals, and as float32
	half := max(thickness, 8*rounding, survivesStoring) / 2
	thick := slices.Clone(points)
	for _, axis := range missingAxes(points, rounding) {
		step := r3.Scale(half, axis)
		thick = append(geom.Translation(r3.Scale(-1, step)).Points(thick), geom.Translation(step).Points(thick)...)
	}
	return thick
}

// missingAxes returns the directions in which the points have no extent.
func missingAxes(points []geom.Vec, rounding float64) []geom.Vec {
	// The margin over Within's own test covers points that are on the edge of being flat.
	corners, dimensions := span(points, 3*rounding)
	edge := func(k int) geom.Vec { return r3.Sub(points[corners[k]], points[corners[0]]) }
	switch dimensions {
	case 0:
		return []geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}
	case 1:
		u, v := geom.Perpendiculars(r3.Unit(edge(1)))
		return []geom.Vec{u, v}
	case 2:
		return []geom.Vec{r3.Unit(r3.Cross(edge(1), edge(2)))}
	}
	return nil
}

func length(v geom.Vec) float64 { return math.Sqrt(r3.Norm2(v)) }
