package geom

import (
	"math"

	"gonum.org/v1/gonum/num/quat"
	"gonum.org/v1/gonum/spatial/r3"
)

// Similarity is a transform that keeps every shape's form: a scaling, and then a turn and a move.
//
// Frames can hold neither a scale nor a mirror. So a frame takes the turn and the move, and what lies inside it takes Local.
type Similarity struct {
	Scale Vec    // the same size on each axis; one that is negative mirrors
	Rigid Affine // a turn and a move
}

// Affine returns the whole transform.
func (s Similarity) Affine() Affine { return s.Rigid.Mul(Scaling(s.Scale)) }

// Local returns the scaling alone.
func (s Similarity) Local() Similarity { return Similarity{Scale: s.Scale, Rigid: Identity()} }

// IsLocal reports whether s neither turns nor moves.
func (s Similarity) IsLocal() bool { return s.Rigid == Identity() }

// Factor returns by how much lengths grow.
func (s Similarity) Factor() float64 { return math.Abs(s.Scale.X) }

// Mirrors reports whether s turns left into right.
func (s Similarity) Mirrors() bool { return s.Scale.X*s.Scale.Y*s.Scale.Z < 0 }

// Point transforms p.
func (s Similarity) Point(p Vec) Vec { return s.Affine().Point(p) }

// Direction turns and mirrors v, and keeps its length.
func (s Similarity) Direction(v Vec) Vec { return s.Rigid.Direction(s.mirror().Direction(v)) }

// Axis is Direction for an axis of rotation, which a mirror also reverses.
func (s Similarity) Axis(v Vec) Vec { return r3.Scale(s.mirror().Det(), s.Direction(v)) }

func (s Similarity) mirror() Affine {
	return Scaling(V(math.Copysign(1, s.Scale.X), math.Copysign(1, s.Scale.Y), math.Copysign(1, s.Scale.Z)))
}

// Frame returns where a frame goes, given that what lies inside it takes Local.
func (s Similarity) Frame(frame Affine) Affine {
	moved := s.Rigid.Mul(s.mirror()).Mul(frame).Mul(s.mirror())
	moved.T = s.Point(frame.T)
	return moved
}

// Rotation is Frame for a quaternion.
func (s Similarity) Rotation(q Quat) Quat {
	_, turn, _ := s.Rigid.Decompose()
	axis := s.Local().Axis(V(q[0], q[1], q[2]))
	product := quat.Mul(
		quat.Number{Imag: turn[0], Jmag: turn[1], Kmag: turn[2], Real: turn[3]},
		quat.Number{Imag: axis.X, Jmag: axis.Y, Kmag: axis.Z, Real: q[3]},
	)
	return Quat{product.Imag, product.Jmag, product.Kmag, product.Real}
}
