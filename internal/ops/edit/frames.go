package edit

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// turnPrecision is how far a unit axis may seem to move without having been turned. Blender rounds rotations,
// and the frames of real files are not quite orthonormal.
const turnPrecision = 1e-3

// orthonormal takes scale and shear out of a frame. X, a joint's axis, keeps its direction, and a mirrored frame stays mirrored.
func orthonormal(frame geom.Affine) geom.Affine {
	x := r3.Unit(frame.X)
	z := r3.Unit(r3.Cross(x, frame.Y))
	y := r3.Cross(z, x)
	if frame.Det() < 0 {
		z = r3.Scale(-1, z)
	}
	return geom.Affine{X: x, Y: y, Z: z, T: frame.T}
}

// rigid is orthonormal without a mirror. Reversing all three axes leaves every angle between two frames as it was.
func rigid(frame geom.Affine) geom.Affine {
	frame = orthonormal(frame)
	if frame.Det() < 0 {
		return frame.Mul(geom.Scaling(geom.Splat(-1)))
	}
	return frame
}

// linear returns a transform without its translation.
func linear(t geom.Affine) geom.Affine {
	t.T = geom.Vec{}
	return t
}

func sameAxes(a, b geom.Affine) bool {
	return max(geom.Distance(a.X, b.X), geom.Distance(a.Y, b.Y), geom.Distance(a.Z, b.Z)) <= turnPrecision
}

func isUnturned(frame geom.Affine) bool { return sameAxes(orthonormal(frame), geom.Identity()) }

// meanScale returns the factor by which a transform changes lengths, on average.
func meanScale(t geom.Affine) float64 { return math.Cbrt(math.Abs(t.Det())) }

// degreesOf returns the angle of a rotation.
func degreesOf(rotation geom.Affine) float64 {
	trace := rotation.X.X + rotation.Y.Y + rotation.Z.Z
	return math.Acos(max(-1, min(1, (trace-1)/2))) * 180 / math.Pi
}
