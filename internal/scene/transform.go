package scene

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Transform is a bone's place in its parent's space, in the precision that files store. It scales, rotates and then translates.
type Transform struct {
	Translation [3]float32
	Rotation    [4]float32 // x, y, z, w
	Scale       [3]float32
}

// Unmoved is the transform that changes nothing.
var Unmoved = Transform{Rotation: [4]float32{0, 0, 0, 1}, Scale: [3]float32{1, 1, 1}}

// Normalized returns a quaternion with the length 1. One without a direction does not rotate.
func Normalized(q [4]float32) [4]float32 {
	x, y, z, w := float64(q[0]), float64(q[1]), float64(q[2]), float64(q[3])
	square := x*x + y*y + z*z + w*w
	if square == 0 {
		return Unmoved.Rotation
	}
	k := 1 / math.Sqrt(square)
	return [4]float32{float32(k * x), float32(k * y), float32(k * z), float32(k * w)}
}

// Dot is negative when two quaternions are more than half a turn apart, so that the way from a to -b is the shorter.
func Dot(a, b [4]float32) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] }

// Quat returns the rotation in full precision.
func (t Transform) Quat() geom.Quat {
	q := t.Rotation
	return geom.Quat{float64(q[0]), float64(q[1]), float64(q[2]), float64(q[3])}
}

// Affine returns the transform as a matrix.
func (t Transform) Affine() geom.Affine {
	return geom.Compose(geom.Widen(t.Translation), t.Quat(), geom.Widen(t.Scale))
}

// Mul returns the transform that applies inner first and then t, as Havok blends: scales multiply, and move nothing.
func (t Transform) Mul(inner Transform) Transform {
	unscaled := geom.Compose(geom.Widen(t.Translation), t.Quat(), geom.Splat(1))
	a := t.Rotation
	b := inner.Rotation
	return Transform{
		Translation: geom.Narrow(unscaled.Point(geom.Widen(inner.Translation))),
		Rotation: Normalized([4]float32{
			a[3]*b[0] + a[0]*b[3] + a[1]*b[2] - a[2]*b[1],
			a[3]*b[1] - a[0]*b[2] + a[1]*b[3] + a[2]*b[0],
			a[3]*b[2] + a[0]*b[1] - a[1]*b[0] + a[2]*b[3],
			a[3]*b[3] - a[0]*b[0] - a[1]*b[1] - a[2]*b[2],
		}),
		Scale: [3]float32{t.Scale[0] * inner.Scale[0], t.Scale[1] * inner.Scale[1], t.Scale[2] * inner.Scale[2]},
	}
}

// Reference returns the bone's transform in the skeleton's reference pose.
func (b Bone) Reference() Transform {
	q := b.Rotation
	return Transform{
		Translation: geom.Narrow(b.Translation),
		Rotation:    Normalized([4]float32{float32(q[0]), float32(q[1]), float32(q[2]), float32(q[3])}),
		Scale:       geom.Narrow(b.Scale),
	}
}
