package hull

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// facet is a triangle of the growing hull. Edge k runs from corner k to the next corner.
type facet struct {
	corners    [3]int
	neighbours [3]int
	plane      geom.Plane
	outside    int // the first point of its list
	visit      int
	dead       bool
}

// edgeFrom returns the number of the edge that starts at one of the facet's corners.
func (f *facet) edgeFrom(point int) int {
	switch point {
	case f.corners[0]:
		return 0
	case f.corners[1]:
		return 1
	}
	return 2
}

func (b *builder) edge(from, to int) (x, y, z int64) {
	d := r3.Sub(b.points[to], b.points[from])
	return int64(d.X), int64(d.Y), int64(d.Z)
}

func (b *builder) cross(corners [3]int) (x, y, z int64) {
	ux, uy, uz := b.edge(corners[0], corners[1])
	vx, vy, vz := b.edge(corners[0], corners[2])
	return uy*vz - uz*vy, uz*vx - ux*vz, ux*vy - uy*vx
}

func (b *builder) normal(corners [3]int) geom.Vec {
	x, y, z := b.cross(corners)
	return geom.V(float64(x), float64(y), float64(z))
}

// height returns how far a point lies in front of a facet. It is above 0 exactly when the point is in front.
func (b *builder) height(f *facet, point int) float64 {
	const doubt = 1e-3
	if d := f.plane.Distance(b.points[point]); math.Abs(d) > doubt {
		return d
	}
	// The terms overflow, but this near the plane their sum fits, so wrapping arithmetic gets it right.
	nx, ny, nz := b.cross(f.corners)
	x, y, z := b.edge(f.corners[0], point)
	if nx*x+ny*y+nz*z > 0 {
		return doubt
	}
	return 0
}

func (b *builder) addFacet(corners, neighbours [3]int) int {
	normal := b.normal(corners)
	normal = r3.Scale(1/length(normal), normal)
	plane := geom.Plane{Normal: normal, Offset: -r3.Dot(normal, b.points[corners[0]])}
	f := facet{corners: corners, neighbours: neighbours, plane: plane, outside: none}
	if n := len(b.free); n > 0 {
		slot := b.free[n-1]
		b.facets[slot], b.free = f, b.free[:n-1]
		return slot
	}
	b.facets = append(b.facets, f)
	return len(b.facets) - 1
}
