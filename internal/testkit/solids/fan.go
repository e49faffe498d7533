package solids

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Fan returns a disc of radius 1 whose triangles all meet in its middle.
func Fan(triangles int) geom.Mesh {
	m := geom.Mesh{Vertices: []geom.Vec{{}}}
	for i := range triangles {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(triangles))
		m.Vertices = append(m.Vertices, geom.V(cos, sin, 0))
		m.AddPolygon(0, 1+i, 1+(i+1)%triangles)
	}
	return m
}
