package hkmath

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// MovePoint transforms a row that holds a point.
func MovePoint(v object.Value, row int, by geom.Similarity) {
	setFinite(v, row, by.Point(VecAt(v, row)))
}

func setFinite(v object.Value, row int, p geom.Vec) {
	if !geom.Finite(p) {
		object.Fail("a coordinate in class %s would be too large for a number to hold; scale or move it less", v.Item.Type.Name)
	}
	SetVecAt(v, row, p)
}

// MoveRotation transforms a row that holds the quaternion of a frame.
func MoveRotation(v object.Value, row int, by geom.Similarity) {
	SetQuatAt(v, row, by.Rotation(QuatAt(v, row)))
}

// MoveFrame transforms an hkTransform or an hkQsTransform, whose contents must then take by.Local.
func MoveFrame(v object.Value, by geom.Similarity) {
	if isQsTransform(v) {
		MovePoint(v, QsTranslationRow, by)
		MoveRotation(v, QsRotationRow, by)
		return
	}
	moved := by.Frame(Transform(v))
	SetColumns(v, moved)
	setFinite(v, TranslationRow, moved.T)
}

// ScaleVec multiplies a vector, and leaves its w lane as it is.
func ScaleVec(v object.Value, factor float64) { setFinite(v, 0, r3.Scale(factor, Vec(v))) }

// ScaleLane multiplies one lane.
func ScaleLane(v object.Value, lane int, factor float64) {
	v.SetLane(lane, float32(float64(v.Lane(lane))*factor))
}

// Havok writes "no limit" as a number above this one.
const unlimited = 1e18

// ScaleNumbers multiplies those of some fields that v has, unless they say "no limit".
func ScaleNumbers(v object.Value, factor float64, paths ...string) {
	for _, field := range v.Present(paths...) {
		if x := field.Float(); math.Abs(x) < unlimited {
			field.SetFloat(x * factor)
		}
	}
}
