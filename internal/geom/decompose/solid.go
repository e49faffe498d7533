package decompose

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// solid tells the inside of an outward mesh by how much of the view its triangles fill, which holes and overlaps hardly change.
type solid struct {
	mesh    geom.Mesh
	patches []patch
}

// patch is some triangles near each other. From afar they look like one.
type patch struct {
	triangles      []int
	normal, center geom.Vec // the summed normal, and the middle by area
	area, radius   float64
}

func newSolid(m geom.Mesh) *solid {
	const cells = 12
	s, bounds := &solid{mesh: m}, m.Bounds()
	index := map[[3]int32]int{}
	for i := range m.Triangles {
		a, b, c := m.Corners(i)
		normal, middle := m.Normal(i), r3.Scale(1.0/3, r3.Add(a, r3.Add(b, c)))
		if normal == (geom.Vec{}) {
			continue
		}
		key := cellOf(middle, bounds, cells)
		if _, ok := index[key]; !ok {
			index[key], s.patches = len(s.patches), append(s.patches, patch{})
		}
		p := &s.patches[index[key]]
		p.triangles, p.normal, p.area = append(p.triangles, i), r3.Add(p.normal, normal), p.area+length(normal)
		p.center = geom.Lerp(p.center, middle, length(normal)/p.area)
	}
	for i := range s.patches {
		p := &s.patches[i]
		for _, t := range p.triangles {
			a, b, c := m.Corners(t)
			p.radius = max(p.radius, geom.Distance(a, p.center), geom.Distance(b, p.center), geom.Distance(c, p.center))
		}
	}
	return s
}

// holds reports whether the point is inside. On the surface, it may say either.
// In the mouth of a hole the winding is a half or a little less, and that counts as inside.
func (s *solid) holds(point geom.Vec) bool { return s.winding(point) > 0.4 }

// winding returns the part of the view from a point that the backs of triangles fill, less their fronts.
func (s *solid) winding(point geom.Vec) float64 {
	angle := 0.0
	for _, p := range s.patches {
		to := r3.Sub(p.center, point)
		if d := length(to); d > 2.5*p.radius {
			angle += r3.Dot(to, p.normal) / (2 * d * d * d)
			continue
		}
		for _, t := range p.triangles {
			a, b, c := s.mesh.Corners(t)
			angle += solidAngle(r3.Sub(a, point), r3.Sub(b, point), r3.Sub(c, point))
		}
	}
	return angle / (4 * math.Pi)
}

func solidAngle(a, b, c geom.Vec) float64 {
	la, lb, lc := length(a), length(b), length(c)
	return 2 * math.Atan2(r3.Dot(a, r3.Cross(b, c)), la*lb*lc+r3.Dot(a, b)*lc+r3.Dot(b, c)*la+r3.Dot(c, a)*lb)
}

// cellOf places a point in a grid of cubes that has the given number of them along the longest side of bounds.
func cellOf(p geom.Vec, bounds geom.Box, cells float64) [3]int32 {
	p = r3.Scale(cells/geom.Largest(bounds.Size()), r3.Sub(p, bounds.Min))
	return [3]int32{int32(p.X), int32(p.Y), int32(p.Z)}
}

func length(v geom.Vec) float64 { return math.Sqrt(r3.Norm2(v)) }
