package decompose

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
)

const maxVertices = 64

// enclose returns a hull of at most maxVertices around the points. Dropping vertices would leave some of the surface bare,
// so it whittles a box down with the planes of the true hull instead.
func enclose(points []geom.Vec, thickness float64) (*hull.Hull, error) {
	exact, err := hull.Of(hull.Thicken(points, thickness))
	if err != nil || len(exact.Vertices) <= maxVertices {
		return exact, err
	}
	planes, inside := boxPlanes(exact.Vertices), primitive.PrincipalAxes(exact.Vertices).T
	outer, err := hull.OfPlanes(planes, inside)
	for err == nil && len(planes) < 2*maxVertices {
		planes = append(planes, deepestCut(outer.Vertices, exact.Planes))
		next, err := hull.OfPlanes(planes, inside)
		if err != nil || len(next.Vertices) > maxVertices {
			break
		}
		outer = next
	}
	if err != nil {
		return nil, err
	}
	// This clears away the edges that are too short for a file to store.
	return hull.Of(outer.Vertices)
}

func boxPlanes(points []geom.Vec) []geom.Plane {
	frame := primitive.FitBox(points).Frame
	var planes []geom.Plane
	for _, axis := range []geom.Vec{frame.X, frame.Y, frame.Z} {
		for _, normal := range []geom.Vec{axis, r3.Scale(-1, axis)} {
			top := math.Inf(-1)
			for _, p := range points {
				top = max(top, r3.Dot(normal, p))
			}
			planes = append(planes, geom.Plane{Normal: normal, Offset: -top})
		}
	}
	return planes
}

// deepestCut returns the plane that one of the corners is farthest in front of.
func deepestCut(corners []geom.Vec, planes []geom.Plane) geom.Plane {
	best, farthest := planes[0], 0.0
	for _, plane := range planes {
		for _, c := range corners {
			if d := plane.Distance(c); d > farthest {
				best, farthest = plane, d
			}
		}
	}
	return best
}
