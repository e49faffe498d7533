// Package polygon cuts the faces of models into triangles.
package polygon

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Triangulate appends len(face)-2 triangles that cover a face of three or more vertices, and keep its winding.
// A face that looks convex along its normal becomes a fan from its first vertex.
// It reports false when it could not keep the triangles from overlapping, as for a face that crosses itself.
func Triangulate(triangles [][3]uint32, vertices []geom.Vec, face []uint32) ([][3]uint32, bool) {
	if len(face) == 3 {
		return append(triangles, [3]uint32(face)), true
	}
	var small [8]r2.Vec
	outline := flatten(small[:0], vertices, face)
	if !fans(outline) {
		return clipEars(triangles, outline, face)
	}
	for k := 2; k < len(face); k++ {
		triangles = append(triangles, [3]uint32{face[0], face[k-1], face[k]})
	}
	return triangles, true
}

// flatten appends the face as seen along its normal, so that it runs counter-clockwise.
func flatten(outline []r2.Vec, vertices []geom.Vec, face []uint32) []r2.Vec {
	origin := vertices[face[0]]
	var normal, widest geom.Vec
	for k := 2; k < len(face); k++ {
		n := r3.Cross(r3.Sub(vertices[face[k-1]], origin), r3.Sub(vertices[face[k]], origin))
		normal = r3.Add(normal, n)
		if r3.Norm2(n) > r3.Norm2(widest) {
			widest = n
		}
	}
	if r3.Norm2(normal) == 0 {
		normal = widest // the halves of a bow tie cancel
	}
	var u, v geom.Vec
	if r3.Norm2(normal) > 0 {
		u, v = geom.Perpendiculars(r3.Unit(normal))
	}
	for _, i := range face {
		p := r3.Sub(vertices[i], origin)
		outline = append(outline, r2.Vec{X: r3.Dot(p, u), Y: r3.Dot(p, v)})
	}
	return outline
}

// turn is positive when a, b and c run counter-clockwise, and zero when only rounding keeps them off a line.
func turn(a, b, c r2.Vec) float64 {
	const rounding = 1e-12
	u := r2.Sub(b, a)
	v := r2.Sub(c, a)
	area := r2.Cross(u, v)
	if math.Abs(area) <= rounding*(r2.Norm2(u)+r2.Norm2(v)) {
		return 0
	}
	return area
}

// fans reports whether the fan from the first corner is right: the outline is convex, or a quad that this diagonal divides.
func fans(outline []r2.Vec) bool {
	n := len(outline)
	for k := 2; k < n; k++ {
		if turn(outline[0], outline[k-1], outline[k]) < 0 {
			return false
		}
	}
	if n == 4 {
		return true
	}
	for k := range n {
		if turn(outline[k], outline[(k+1)%n], outline[(k+2)%n]) < 0 {
			return false
		}
	}
	return true
}
