package meshtree

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// vertex is a position of the mesh being built.
type vertex struct {
	wanted   geom.Vec
	shared   uint64     // its code as a shared vertex
	asShared [3]float32 // where that code puts it
	home     int32      // a section of the previous tree that has a vertex exactly here, or -1
}

type triangle struct {
	corners [3]uint32
	value   uint32
}

// prepare sets the vertices and the domain, and returns the triangles that have an area.
func (b *builder) prepare(m geom.Mesh, values []uint32) ([]triangle, error) {
	positions, triangles := b.weld(m, values)
	if len(triangles) == 0 {
		return nil, errNoTriangles
	}
	bounds := geom.EmptyBox()
	for i := range b.vertices {
		bounds = bounds.Extend(b.vertices[i].wanted)
	}
	bounds = bounds.Grow(b.Margin)
	b.domain = DomainOf(bounds)
	if b.Previous != nil {
		if err := b.inherit(positions, bounds); err != nil {
			return nil, err
		}
	}
	if !b.domain.finite() {
		return nil, errors.New("the mesh is too large to store; check its scale")
	}

	g := gridOver(b.domain, sharedRange)
	inParallel(len(b.vertices), 4096, func(from, to int) {
		for i := from; i < to; i++ {
			v := &b.vertices[i]
			v.shared = g.share(v.wanted)
			v.asShared = g.shared(v.shared)
		}
	})
	// Any vertex can end up shared, so a triangle has to survive that grid.
	triangles = slices.DeleteFunc(triangles, func(t triangle) bool {
		at := func(k int) geom.Vec { return geom.Widen(b.vertices[t.corners[k]].asShared) }
		return normal(at(0), at(1), at(2)) == geom.Vec{}
	})
	if len(triangles) == 0 {
		return nil, errNoTriangles
	}
	return triangles, nil
}

// normal is as long as twice the triangle's area. It rounds each product, because a fused one would leave
// a remainder where two corners coincide.
func normal(a, b, c geom.Vec) geom.Vec {
	u, v := r3.Sub(b, a), r3.Sub(c, a)
	return geom.V(float64(u.Y*v.Z)-float64(u.Z*v.Y), float64(u.Z*v.X)-float64(u.X*v.Z), float64(u.X*v.Y)-float64(u.Y*v.X))
}
