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

func (b *builder) cross(p, q, r int) (x, y, z int64) {
	ux, uy, uz := b.edge(p, q)
	vx, vy, vz := b.edge(p, r)
	return uy*vz - uz*vy, uz*vx - ux*vz, ux*vy - uy*vx
}

func (b *builder) normal(corners [3]int) geom.Vec {
	x, y, z := b.cross(corners[0], corners[1], corners[2])
	return geom.V(float64(x), float64(y), float64(z))
}

// height returns how far a point lies in front of a facet. It is above 0 exactly when the point is in front.
func (b *builder) height(f *facet, point int) float64 {
	const doubt = 1e-3
	if d := f.plane.Distance(b.points[point]); math.Abs(d) > doubt {
		return d
	}
	// The terms overflow, but this near the plane their sum fits, so wrapping arithmetic gets it right.
	nx, ny, nz := b.cross(f.corners[0], f.corners[1], f.corners[2])
	x, y, z := b.edge(f.corners[0], point)
	if nx*x+ny*y+nz*z > 0 {
		return doubt
	}
	return 0
}

// addFacet takes the corners, and the neighbours beyond the edges that start at them. Arrays would be passed through memory.
func (b *builder) addFacet(p, q, r, beyondP, beyondQ, beyondR int) int {
	slot := len(b.facets)
	if n := len(b.free); n > 0 {
		slot = b.free[n-1]
		b.free = b.free[:n-1]
	} else {
		b.facets = append(b.facets, facet{})
	}
	x, y, z := b.cross(p, q, r)
	normal := geom.V(float64(x), float64(y), float64(z))
	normal = r3.Scale(1/length(normal), normal)
	f := &b.facets[slot]
	f.corners[0] = p
	f.corners[1] = q
	f.corners[2] = r
	f.neighbours[0] = beyondP
	f.neighbours[1] = beyondQ
	f.neighbours[2] = beyondR
	f.plane.Normal = normal
	f.plane.Offset = -r3.Dot(normal, b.points[p])
	f.outside = none
	f.visit = 0
	f.dead = false
	return slot
}
