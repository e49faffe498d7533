package geom

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// Affine is a transform: the images of the three axes, and a translation.
type Affine struct{ X, Y, Z, T Vec }

// Identity returns the transform that moves nothing.
func Identity() Affine { return Scaling(Splat(1)) }

// Translation returns the transform that moves by t.
func Translation(t Vec) Affine {
	a := Identity()
	a.T = t
	return a
}

// Scaling returns the transform that scales each axis.
func Scaling(s Vec) Affine { return Affine{X: V(s.X, 0, 0), Y: V(0, s.Y, 0), Z: V(0, 0, s.Z)} }

// Direction transforms v without the translation.
func (a Affine) Direction(v Vec) Vec { return direction(&a, v) }

// direction takes a pointer, since each call by value copies the whole transform.
func direction(a *Affine, v Vec) Vec {
	return V(a.X.X*v.X+a.Y.X*v.Y+a.Z.X*v.Z, a.X.Y*v.X+a.Y.Y*v.Y+a.Z.Y*v.Z, a.X.Z*v.X+a.Y.Z*v.Y+a.Z.Z*v.Z)
}

// Point transforms p.
func (a Affine) Point(p Vec) Vec { return r3.Add(direction(&a, p), a.T) }

// Points returns a transformed copy of the points.
func (a Affine) Points(points []Vec) []Vec {
	moved := make([]Vec, len(points))
	for i, p := range points {
		moved[i] = a.Point(p)
	}
	return moved
}

// Bounds returns the box around the transformed points.
func (a Affine) Bounds(points []Vec) Box {
	b := EmptyBox()
	for _, p := range points {
		b = b.Extend(a.Point(p))
	}
	return b
}

// Mul returns the transform that applies inner first and then a.
func (a Affine) Mul(inner Affine) Affine {
	return Affine{X: direction(&a, inner.X), Y: direction(&a, inner.Y), Z: direction(&a, inner.Z), T: a.Point(inner.T)}
}

// Det returns the factor by which a changes volume. It is negative when a mirrors.
func (a Affine) Det() float64 { return r3.Dot(a.X, r3.Cross(a.Y, a.Z)) }

// Stretch returns the length of the longest transformed axis.
func (a Affine) Stretch() float64 { return math.Sqrt(max(r3.Norm2(a.X), r3.Norm2(a.Y), r3.Norm2(a.Z))) }

// Finite reports whether every entry fits a float32.
func (a Affine) Finite() bool { return Finite(a.X) && Finite(a.Y) && Finite(a.Z) && Finite(a.T) }

// Inverse returns the transform that undoes a. The result is not Finite when a flattens space.
func (a Affine) Inverse() Affine {
	k := 1 / a.Det()
	x := r3.Scale(k, r3.Cross(a.Y, a.Z))
	y := r3.Scale(k, r3.Cross(a.Z, a.X))
	z := r3.Scale(k, r3.Cross(a.X, a.Y))
	inverse := Affine{X: V(x.X, y.X, z.X), Y: V(x.Y, y.Y, z.Y), Z: V(x.Z, y.Z, z.Z)}
	inverse.T = r3.Scale(-1, inverse.Direction(a.T))
	return inverse
}

// Quat is a rotation as a quaternion, in the order x, y, z, w.
type Quat [4]float64

// Compose returns the transform that scales, then rotates, then translates.
// The rotation need not have unit length; a zero one does not rotate.
func Compose(translation Vec, rotation Quat, scale Vec) Affine {
	x, y, z, w := rotation[0], rotation[1], rotation[2], rotation[3]
	k := 0.0
	if n := x*x + y*y + z*z + w*w; n != 0 {
		k = 2 / n
	}
	return Affine{
		X: r3.Scale(scale.X, V(1-k*(y*y+z*z), k*(x*y+z*w), k*(x*z-y*w))),
		Y: r3.Scale(scale.Y, V(k*(x*y-z*w), 1-k*(x*x+z*z), k*(y*z+x*w))),
		Z: r3.Scale(scale.Z, V(k*(x*z+y*w), k*(y*z-x*w), 1-k*(x*x+y*y))),
		T: translation,
	}
}

// Decompose is the reverse of Compose. A mirror becomes a negative X scale, and shear is lost.
// A transform that flattens space gets no rotation.
func (a Affine) Decompose() (translation Vec, rotation Quat, scale Vec) {
	scale = V(r3.Norm(a.X), r3.Norm(a.Y), r3.Norm(a.Z))
	det := a.Det()
	if det == 0 || math.IsNaN(det) {
		return a.T, Quat{0, 0, 0, 1}, scale
	}
	scale.X = math.Copysign(scale.X, det)
	x, y, z := r3.Scale(1/scale.X, a.X), r3.Scale(1/scale.Y, a.Y), r3.Scale(1/scale.Z, a.Z)

	// Each row is the quaternion times one of its own parts; the largest part divides best.
	rows := [4]Quat{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, x.Z + z.X, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{x.Z + z.X, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	}
	best := 3
	for i := range 3 {
		if rows[i][i] > rows[best][best] {
			best = i
		}
	}
	q := rows[best]
	length := math.Sqrt(q[0]*q[0] + q[1]*q[1] + q[2]*q[2] + q[3]*q[3])
	return a.T, Quat{q[0] / length, q[1] / length, q[2] / length, q[3] / length}, scale
}
