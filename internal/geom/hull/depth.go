package hull

import (
	"math/bits"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// Depth returns how far the deepest point of m's triangles lies inside the hull. It is 0 for a convex mesh.
// It may fall short by a thousandth, and by the rounding of the hull's points.
func (h *Hull) Depth(m geom.Mesh) float64 {
	const gridRounding = 1e-8 // of the diagonal, which is some steps of the builder's grid
	slack := 4*h.tolerance + gridRounding*geom.BoxOf(h.Vertices...).Diagonal()
	s := depthSearch{surface: bvh.NewSurface(h.Mesh()), slack: slack}
	for i, face := range h.Faces {
		for range len(face) - 2 {
			s.planes = append(s.planes, h.Planes[i])
		}
	}
	// A scattered order meets a deep triangle early, and most of the others are then dismissed at a glance.
	width := bits.Len(uint(len(m.Triangles)))
	for i := range uint(1) << width {
		t := int(bits.Reverse(i) >> (bits.UintSize - width))
		if t < len(m.Triangles) {
			s.measure(m.Corners(t))
		}
	}
	return s.deepest
}

// depthSearch keeps the greatest depth found below a hull's surface.
type depthSearch struct {
	surface        *bvh.Surface
	planes         []geom.Plane // per triangle of the surface
	slack, deepest float64
	polygon, spare []geom.Vec
}

// measure searches one triangle. It tries the middle of what is left of it, and cuts away all that is too near to that
// point's plane to be a new record. The middle is always among it, so little is left after a few rounds.
func (s *depthSearch) measure(a, b, c geom.Vec) {
	const (
		rounds      = 100
		rounding    = 1e-9
		leastRecord = 1.001 // times the last one
	)
	s.polygon = append(s.polygon[:0], a, b, c)
	for i := 0; i < rounds && len(s.polygon) > 0; i++ {
		var middle geom.Vec
		for k, p := range s.polygon {
			middle = geom.Lerp(middle, p, 1/float64(k+1))
		}
		triangle, _, distance := s.surface.Nearest(middle)
		if triangle < 0 {
			return
		}
		plane := s.planes[triangle]
		// For a point outside, the nearest triangle's own plane may still pass above it.
		if depth := -plane.Distance(middle); depth > s.slack && depth >= distance*(1-rounding) {
			s.deepest = max(s.deepest, distance)
		}
		plane.Offset += leastRecord*s.deepest + s.slack
		s.keepBehind(plane)
	}
}

func (s *depthSearch) keepBehind(plane geom.Plane) {
	kept := s.spare[:0]
	for k, p := range s.polygon {
		q := s.polygon[(k+1)%len(s.polygon)]
		dp := plane.Distance(p)
		dq := plane.Distance(q)
		if dp < 0 {
			kept = append(kept, p)
		}
		if (dp < 0) != (dq < 0) {
			kept = append(kept, geom.Lerp(p, q, dp/(dp-dq)))
		}
	}
	s.polygon, s.spare = kept, s.polygon
}
