// Package geom holds the vectors, boxes, transforms and triangle meshes that every other package shares.
package geom

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Vec is a point or a direction. Its arithmetic is gonum's r3.
type Vec = r3.Vec

// V returns the vector (x, y, z).
func V(x, y, z float64) Vec { return Vec{X: x, Y: y, Z: z} }

// Splat returns the vector with s on every axis.
func Splat(s float64) Vec { return V(s, s, s) }

// Widen returns a stored vector as a Vec.
func Widen(v [3]float32) Vec { return V(float64(v[0]), float64(v[1]), float64(v[2])) }

// Narrow rounds v to the precision that files store.
func Narrow(v Vec) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// Array returns v's coordinates, for code that loops over the axes.
func Array(v Vec) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// Min returns the smaller coordinate on each axis.
func Min(a, b Vec) Vec { return V(min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)) }

// Max returns the larger coordinate on each axis.
func Max(a, b Vec) Vec { return V(max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)) }

// Abs drops the sign of each coordinate.
func Abs(v Vec) Vec { return V(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }

// Largest returns the greatest magnitude among v's coordinates.
func Largest(v Vec) float64 { return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }

// Distance returns how far a lies from b.
func Distance(a, b Vec) float64 { return math.Sqrt(r3.Norm2(r3.Sub(a, b))) }

// Lerp returns the point at fraction t of the way from a to b.
func Lerp(a, b Vec, t float64) Vec { return r3.Add(a, r3.Scale(t, r3.Sub(b, a))) }

// Finite reports whether v is a number that a float32 can hold, on every axis.
func Finite(v Vec) bool {
	return math.Abs(v.X) <= math.MaxFloat32 && math.Abs(v.Y) <= math.MaxFloat32 && math.Abs(v.Z) <= math.MaxFloat32
}

// Perpendiculars returns two unit vectors such that (u, v, axis) is a right-handed frame. The axis must be a unit vector.
func Perpendiculars(axis Vec) (u, v Vec) {
	const nearlyAlongX = 0.7 // about the cosine of 45°
	helper := V(1, 0, 0)
	if math.Abs(axis.X) > nearlyAlongX {
		helper = V(0, 1, 0)
	}
	v = r3.Unit(r3.Cross(axis, helper))
	return r3.Cross(v, axis), v
}

// Plane holds the points p with Normal·p + Offset = 0. Normal is a unit vector that points outward.
type Plane struct {
	Normal Vec
	Offset float64
}

// Distance is positive in front of the plane.
func (p Plane) Distance(v Vec) float64 { return r3.Dot(p.Normal, v) + p.Offset }
