// Package hkmath reads and writes Havok's vectors, quaternions and transforms.
// They are runs of floats, whatever their classes are called. A row is four of them, and a lane is one.
package hkmath

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// The rows of an hkTransform after its three columns, and of an hkQsTransform.
const (
	TranslationRow = 3

	QsTranslationRow = 0
	QsRotationRow    = 1
	QsScaleRow       = 2
)

// WLane is the fourth lane of a vector.
const WLane = 3

// RawVec reads a row that may hold anything.
func RawVec(v object.Value, row int) geom.Vec {
	x, y, z := v.Lanes(4 * row)
	return geom.V(float64(x), float64(y), float64(z))
}

// VecAt reads a row, which must be finite.
func VecAt(v object.Value, row int) geom.Vec {
	p := RawVec(v, row)
	if !geom.Finite(p) {
		object.Fail("a coordinate in class %s is not a number", v.Item.Type.Name)
	}
	return p
}

// Vec reads a vector, which must be finite.
func Vec(v object.Value) geom.Vec { return VecAt(v, 0) }

// SetVecAt stores a row, and leaves its w lane as it is.
func SetVecAt(v object.Value, row int, p geom.Vec) {
	for k, x := range geom.Narrow(p) {
		v.SetLane(4*row+k, x)
	}
}

// SetVec stores a vector and its w lane.
func SetVec(v object.Value, p geom.Vec, w float64) {
	SetVecAt(v, 0, p)
	v.SetLane(WLane, float32(w))
}

// QuatAt reads a row as a rotation, which must be finite.
func QuatAt(v object.Value, row int) geom.Quat {
	p := VecAt(v, row)
	w := float64(v.Lane(4*row + WLane))
	if !geom.Finite(geom.Splat(w)) {
		object.Fail("a rotation in class %s is not a number", v.Item.Type.Name)
	}
	return geom.Quat{p.X, p.Y, p.Z, w}
}

// SetQuatAt stores a rotation in a row.
func SetQuatAt(v object.Value, row int, q geom.Quat) {
	for k, x := range q {
		v.SetLane(4*row+k, float32(x))
	}
}

// Rotation returns a quaternion as a transform.
func Rotation(q geom.Quat) geom.Affine { return geom.Compose(geom.Vec{}, q, geom.Splat(1)) }

// Transform reads an hkTransform, which is three columns and a translation, or an hkQsTransform, which is a translation,
// a rotation and a scale.
func Transform(v object.Value) geom.Affine {
	if isQsTransform(v) {
		return geom.Compose(VecAt(v, QsTranslationRow), QuatAt(v, QsRotationRow), VecAt(v, QsScaleRow))
	}
	return geom.Affine{X: VecAt(v, 0), Y: VecAt(v, 1), Z: VecAt(v, 2), T: VecAt(v, TranslationRow)}
}

const qsTransformSize = 48

func isQsTransform(v object.Value) bool { return len(v.Raw()) == qsTransformSize }

// SetTransform stores t if the field can hold it: neither kind takes a shear, and three columns take no scale.
func SetTransform(v object.Value, t geom.Affine) bool {
	translation, turn, size := t.Decompose()
	if Near(size, geom.Splat(1)) {
		size = geom.Splat(1)
	}
	if !SameAxes(t, geom.Compose(translation, turn, size)) {
		return false
	}
	if isQsTransform(v) {
		SetVecAt(v, QsTranslationRow, translation)
		SetQuatAt(v, QsRotationRow, turn)
		SetVecAt(v, QsScaleRow, size)
		return true
	}
	if size != geom.Splat(1) {
		return false
	}
	SetColumns(v, geom.Compose(translation, turn, size))
	return true
}

// SetColumns stores any transform in an hkTransform as it is.
func SetColumns(v object.Value, t geom.Affine) {
	for row, column := range []geom.Vec{t.X, t.Y, t.Z, t.T} {
		SetVecAt(v, row, column)
	}
}

// Near compares directions and scales to within float32 rounding.
func Near(a, b geom.Vec) bool { return geom.Largest(r3.Sub(a, b)) <= 2e-6*max(1, geom.Largest(a)) }

// SameAxes reports whether two transforms differ by no more than a translation.
func SameAxes(a, b geom.Affine) bool { return Near(a.X, b.X) && Near(a.Y, b.Y) && Near(a.Z, b.Z) }

// Unturned reports whether a transform is a translation alone.
func Unturned(t geom.Affine) bool { return SameAxes(t, geom.Identity()) }
