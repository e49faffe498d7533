package viewer

import (
	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
)

func vecOf(point [3]float64) geom.Vec { return geom.V(point[0], point[1], point[2]) }

func affineOf(frame hkxkit.Frame) geom.Affine {
	return geom.Affine{X: vecOf(frame.X), Y: vecOf(frame.Y), Z: vecOf(frame.Z), T: vecOf(frame.Origin)}
}

// boxAround returns the bounds of the placed points, or an empty box if any of them is not a number.
func boxAround(points [][3]float64, place geom.Affine) geom.Box {
	box := geom.EmptyBox()
	for _, point := range points {
		placed := place.Point(vecOf(point))
		if !geom.Finite(placed) {
			return geom.EmptyBox()
		}
		box = box.Extend(placed)
	}
	return box
}

// matrix is a transform as three.js stores it: 4 by 4, column after column.
type matrix [16]float64

// matrixOf returns nil for a transform that is not all numbers, which JSON can't hold.
func matrixOf(a geom.Affine) *matrix {
	if !a.Finite() {
		return nil
	}
	return &matrix{
		a.X.X, a.X.Y, a.X.Z, 0,
		a.Y.X, a.Y.Y, a.Y.Z, 0,
		a.Z.X, a.Z.Y, a.Z.Z, 0,
		a.T.X, a.T.Y, a.T.Z, 1,
	}
}

// corners is the least and the greatest corner of a box.
type corners [2][3]float64

// cornersOf returns nil for a box that can't be drawn.
func cornersOf(box geom.Box) *corners {
	if box.Empty() || !geom.Finite(box.Min) || !geom.Finite(box.Max) {
		return nil
	}
	return &corners{geom.Array(box.Min), geom.Array(box.Max)}
}
