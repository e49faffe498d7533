package geom

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Box is an axis-aligned box. Unlike r3.Box, a flat one is not empty: floors and walls have flat boxes.
type Box struct{ Min, Max Vec }

// EmptyBox returns the box that holds nothing, and that any point extends.
func EmptyBox() Box { return Box{Splat(math.Inf(1)), Splat(math.Inf(-1))} }

// BoxOf returns the bounds of the points.
func BoxOf(points ...Vec) Box {
	low, high := Splat(math.Inf(1)), Splat(math.Inf(-1))
	for _, p := range points {
		low = Min(low, p)
		high = Max(high, p)
	}
	return Box{Min: low, Max: high}
}

// Empty reports whether b holds no point.
func (b Box) Empty() bool { return !(b.Min.X <= b.Max.X && b.Min.Y <= b.Max.Y && b.Min.Z <= b.Max.Z) }

// Extend returns b grown to hold p.
func (b Box) Extend(p Vec) Box { return Box{Min(b.Min, p), Max(b.Max, p)} }

// Union returns the smallest box around b and other.
func (b Box) Union(other Box) Box { return Box{Min(b.Min, other.Min), Max(b.Max, other.Max)} }

// Grow returns b with margin added on every side.
func (b Box) Grow(margin float64) Box {
	return Box{r3.Sub(b.Min, Splat(margin)), r3.Add(b.Max, Splat(margin))}
}

// Overlap reports whether two boxes have a point in common. It takes pointers, since searches do little else.
func Overlap(a, b *Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X &&
		a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y &&
		a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z
}

// SquaredDistanceToBox returns the square of how far p lies outside a box.
func SquaredDistanceToBox(b *Box, p Vec) float64 {
	x := min(p.X-b.Min.X, b.Max.X-p.X, 0)
	y := min(p.Y-b.Min.Y, b.Max.Y-p.Y, 0)
	z := min(p.Z-b.Min.Z, b.Max.Z-p.Z, 0)
	return x*x + y*y + z*z
}

// Size returns the edge lengths.
func (b Box) Size() Vec { return r3.Sub(b.Max, b.Min) }

// Center returns the middle.
func (b Box) Center() Vec { return Lerp(b.Min, b.Max, 0.5) }

// Diagonal returns the distance between opposite corners, or 0 when b is empty.
func (b Box) Diagonal() float64 {
	if b.Empty() {
		return 0
	}
	return Distance(b.Min, b.Max)
}

// Area returns the surface area.
func (b Box) Area() float64 {
	s := b.Size()
	return 2 * (s.X*s.Y + s.Y*s.Z + s.Z*s.X)
}

// Reach returns the greatest magnitude of any coordinate in b, which sets the size of float32 rounding.
func (b Box) Reach() float64 {
	if b.Empty() {
		return 0
	}
	return max(Largest(b.Min), Largest(b.Max))
}

// Overhang returns how far inner sticks out of b on its worst side: 0 or less when b holds it, NaN when either is not a number.
func (b Box) Overhang(inner Box) float64 {
	worst := Max(r3.Sub(b.Min, inner.Min), r3.Sub(inner.Max, b.Max))
	return max(worst.X, worst.Y, worst.Z)
}

// Corners returns the eight corners. Bit k of a corner's index is set where it has the maximum on axis k.
func (b Box) Corners() []Vec {
	ends := [2]Vec{b.Min, b.Max}
	corners := make([]Vec, 8)
	for i := range corners {
		corners[i] = V(ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z)
	}
	return corners
}

// Transformed returns the bounds of b's corners under t.
func (b Box) Transformed(t Affine) Box {
	if b.Empty() {
		return b
	}
	return t.Bounds(b.Corners())
}
