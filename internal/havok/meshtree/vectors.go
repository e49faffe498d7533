package meshtree

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// These round each product. Some platforms would otherwise fuse it with the sum, and so build another tree,
// or leave a remainder where two corners coincide.

func dot(u, v geom.Vec) float64 { return float64(u.X*v.X) + float64(u.Y*v.Y) + float64(u.Z*v.Z) }

func cross(u, v geom.Vec) geom.Vec {
	return geom.Vec{
		X: float64(u.Y*v.Z) - float64(u.Z*v.Y),
		Y: float64(u.Z*v.X) - float64(u.X*v.Z),
		Z: float64(u.X*v.Y) - float64(u.Y*v.X),
	}
}

// normal is as long as twice the triangle's area.
func normal(a, b, c geom.Vec) geom.Vec { return cross(r3.Sub(b, a), r3.Sub(c, a)) }

func hasArea(a, b, c geom.Vec) bool { return normal(a, b, c) != geom.Vec{} }
