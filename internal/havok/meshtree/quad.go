package meshtree

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// The engine collides with a quad that is marked flat and convex as with one plane polygon.
const (
	// FlatTolerance is how far a corner of a quad that we mark may lie from the plane of the other three.
	FlatTolerance = 0.001
	// havokFlatTolerance is what Havok allows itself, both for that and for a corner that points inward.
	havokFlatTolerance = 0.01
	// leastTurn is the sine of the smallest turn at a corner that counts as convex.
	leastTurn = 1e-3
)

// quad is the triangles abc and acd.
type quad struct{ a, b, c, d geom.Vec }

// flatAndConvex gives the same answer whichever of its triangles comes first.
func (q *quad) flatAndConvex() bool {
	first := normal(q.a, q.b, q.c)
	volume := dot(first, r3.Sub(q.d, q.a))
	// A corner's height over the other triangle is this volume over the length of that triangle's normal.
	leastNormal := volume * volume / (FlatTolerance * FlatTolerance)
	if dot(first, first) < leastNormal {
		return false
	}
	second := normal(q.a, q.c, q.d)
	if dot(second, second) < leastNormal {
		return false
	}
	// A needle lies close to every plane through it, even when it is folded. So it must look convex from both of its triangles.
	return q.looksConvex(first) && q.looksConvex(second)
}

func (q *quad) looksConvex(up geom.Vec) bool {
	ab, bc, cd, da := r3.Sub(q.b, q.a), r3.Sub(q.c, q.b), r3.Sub(q.d, q.c), r3.Sub(q.a, q.d)
	return turnsLeft(da, ab, up) && turnsLeft(ab, bc, up) && turnsLeft(bc, cd, up) && turnsLeft(cd, da, up)
}

func turnsLeft(in, out, up geom.Vec) bool {
	turn := dot(cross(in, out), up)
	return turn > 0 && turn*turn > leastTurn*leastTurn*dot(in, in)*dot(out, out)*dot(up, up)
}

// misfit returns how far the quad is from being flat and convex, on the kindest reading: over its larger triangle.
func (q *quad) misfit() float64 {
	up := normal(q.a, q.b, q.c)
	off := q.d
	if second := normal(q.a, q.c, q.d); r3.Norm2(second) > r3.Norm2(up) {
		up = second
		off = q.b
	}
	if up == (geom.Vec{}) {
		return 0
	}
	up = r3.Unit(up)
	bend := math.Abs(dot(up, r3.Sub(off, q.a)))
	return max(bend, dent(q.d, q.a, q.b, up), dent(q.a, q.b, q.c, up), dent(q.b, q.c, q.d, up), dent(q.c, q.d, q.a, up))
}

// dent returns how far a corner lies inside the line between its neighbours. Up is a unit vector.
func dent(before, at, after, up geom.Vec) float64 {
	across := geom.Distance(before, after)
	if across == 0 {
		return 0
	}
	return -dot(normal(before, at, after), up) / across
}

// quadAt returns the quad whose first triangle has the given index, if it is one.
func (d *Decoded) quadAt(triangle int) (q quad, ok bool) {
	next := triangle + 1
	if isSecondHalf(d.Keys[triangle]) || next == len(d.Keys) || d.Keys[next] != d.Keys[triangle]+1 {
		return q, false
	}
	q.a, q.b, q.c = d.Corners(triangle)
	q.d = d.Vertices[d.Triangles[next][2]]
	return q, true
}
