package decompose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

// roughness is the smallest detail that the search heeds, as a share of a piece's diagonal.
const roughness = 1e-3

// shell is the rough hull of some points, which is quick to make.
type shell struct {
	geom.Mesh
	bounds geom.Box
	area   float64
	cost   float64 // its volume, or that of a thin plate of its area
}

// newShell may leave points outside by as much as the blur, which makes it quicker.
func (m *model) newShell(points []geom.Vec, blur float64) shell {
	bounds := geom.BoxOf(points...)
	fine := max(roughness*bounds.Diagonal()/2, roundingIn(bounds))
	mesh, err := hull.Rough(points, max(blur, fine))
	if err != nil {
		// The points are flat, or thinner than the blur. Finite ones have a hull once they are thickened.
		mesh, err = hull.Rough(hull.Thicken(mainCorners(points, fine), 0), roundingIn(bounds))
	}
	if err != nil {
		mesh, _ = hull.Rough(hull.Thicken(points, 0), 0)
	}
	area := mesh.Area()
	return shell{Mesh: mesh, bounds: bounds, area: area, cost: max(mesh.Volume(), m.thinnest*area/2)}
}

func isFlat(points []geom.Vec) bool { return len(hull.Thicken(points, 0)) > len(points) }

// mainCorners returns those of many flat points that lie more than about a tolerance outside the outline of the others.
func mainCorners(points []geom.Vec, tolerance float64) (corners []geom.Vec) {
	const few = 256
	if len(points) <= few {
		return points
	}
	// A hull needs a thickness of several tolerances.
	thick := hull.Thicken(points, 5*tolerance)
	rough, err := hull.Rough(thick, tolerance)
	if err != nil {
		return points
	}
	for _, v := range rough.Vertices {
		corners = append(corners, points[slices.Index(thick, v)%len(points)])
	}
	return corners
}

// excessOver returns how much more a shell costs than two that it holds.
// A thin one can bridge a wide gap with hardly any volume, so what it spans counts as thicker the wider it is.
func (s shell) excessOver(a, b shell) float64 {
	const thicknessShare = 0.1
	span := max(s.area-a.area-b.area, 0) / 2
	gap := gapBetween(&a.bounds, &b.bounds)
	return s.cost - a.cost - b.cost + thicknessShare*(span*math.Sqrt(span)+gap*gap*gap)
}

func gapBetween(a, b *geom.Box) float64 {
	x := max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, 0)
	y := max(a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y, 0)
	z := max(a.Min.Z-b.Max.Z, b.Min.Z-a.Max.Z, 0)
	return length(geom.V(x, y, z))
}

// stoutness is the depth by which the surface would have to move to double the volume.
func (s shell) stoutness() float64 { return s.Volume() / s.area }

// planes leaves out slivers, whose normals could point anywhere.
func (s shell) planes() []geom.Plane {
	tolerance := max(cutWithin*s.bounds.Diagonal(), roundingIn(s.bounds))
	planes := make([]geom.Plane, 0, len(s.Triangles))
	for i, t := range s.Triangles {
		normal := s.Normal(i)
		if length(normal) > tolerance*geom.BoxOf(s.Corners(i)).Diagonal() {
			planes = append(planes, planeThrough(s.Vertices[t[0]], normal))
		}
	}
	return planes
}

func roundingIn(b geom.Box) float64 { return hull.Rounding([]geom.Vec{b.Min, b.Max}) }

func planeThrough(point, normal geom.Vec) geom.Plane {
	normal = r3.Unit(normal)
	return geom.Plane{Normal: normal, Offset: -r3.Dot(normal, point)}
}
