// Package mass computes the volume, centre and inertia of solids, at density 1.
package mass

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
)

// Properties says how a solid's volume is spread.
type Properties struct {
	Volume  float64
	Center  geom.Vec
	Inertia [3][3]float64 // about Center, at density 1
}

// covariance is the integral of x·xᵀ over a solid. Unlike inertia, it follows any linear map.
type covariance [3][3]float64

// add adds weight times a·bᵀ.
func (s *covariance) add(weight float64, a, b geom.Vec) {
	for i, x := range geom.Array(a) {
		for j, y := range geom.Array(b) {
			s[i][j] += weight * (x * y)
		}
	}
}

// addMapped adds the covariance of p about its centre, after the linear part of t.
func (s *covariance) addMapped(p Properties, t geom.Affine) {
	columns := [3]geom.Vec{t.X, t.Y, t.Z}
	growth := math.Abs(t.Det())
	for i, row := range fromDiagonal(trace(p.Inertia)/2, p.Inertia) {
		for j, value := range row {
			s.add(growth*value, columns[i], columns[j])
		}
	}
}

func (s *covariance) inertia() [3][3]float64 { return fromDiagonal(trace(*s), *s) }

func trace(m [3][3]float64) float64 { return m[0][0] + m[1][1] + m[2][2] }

// fromDiagonal returns d times the identity, less m.
func fromDiagonal(d float64, m [3][3]float64) (rest [3][3]float64) {
	for i := range m {
		rest[i][i] = d
		for j := range m {
			rest[i][j] -= m[i][j]
		}
	}
	return rest
}

// Transformed returns the properties of the solid after t, which may stretch, shear and mirror it.
func (p Properties) Transformed(t geom.Affine) Properties {
	var s covariance
	s.addMapped(p, t)
	return Properties{Volume: p.Volume * math.Abs(t.Det()), Center: t.Point(p.Center), Inertia: s.inertia()}
}

// Sum returns the properties of the parts together. Space where they overlap counts once for each.
func Sum(parts ...Properties) Properties {
	var sum Properties
	for _, p := range parts {
		sum.Volume += p.Volume
		if sum.Volume != 0 {
			sum.Center = geom.Lerp(sum.Center, p.Center, p.Volume/sum.Volume)
		}
	}
	var s covariance
	for _, p := range parts {
		arm := r3.Sub(p.Center, sum.Center)
		s.addMapped(p, geom.Identity())
		s.add(p.Volume, arm, arm)
	}
	sum.Inertia = s.inertia()
	return sum
}

// Principal returns the moments of inertia about the principal axes, and the turn that takes X, Y and Z to those axes.
// Of all the turns that do, it is the smallest.
func (p Properties) Principal() (moments geom.Vec, axes geom.Quat) {
	moments, frame := primitive.Eigen(p.Inertia)
	_, axes, _ = frame.Decompose()
	return moments, axes
}
