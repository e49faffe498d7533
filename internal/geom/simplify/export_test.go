package simplify

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// DistrictFaces lets a test make sure that its model is shared among the cores.
const DistrictFaces = districtFaces

// Leaks returns how many of some random rays from within a box meet no face.
func Leaks(m geom.Mesh, from geom.Box, rays int) (count int) {
	faces := newIndex(m)
	for _, r := range randomRays(from, rays) {
		if face, _ := faces.cast(r, math.MaxFloat64, nil); face == none {
			count++
		}
	}
	return count
}
