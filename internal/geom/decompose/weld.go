package decompose

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

// welded returns a mesh with one vertex for those that only rounding has set apart.
func welded(m geom.Mesh) geom.Mesh {
	// In cells this much wider than the reach, most searches look at one.
	const cellWidth = 64
	m = m.Welded()
	reach := 3 * hull.Rounding(m.Vertices)
	if reach == 0 {
		return m
	}
	cells := map[[3]float64][]geom.Vec{}
	kept := func(p geom.Vec) geom.Vec {
		box := geom.BoxOf(p).Grow(reach)
		low := cellOf(box.Min, cellWidth*reach)
		high := cellOf(box.Max, cellWidth*reach)
		isNear := func(q geom.Vec) bool { return geom.Distance(p, q) <= reach }
		for _, x := range slices.Compact([]float64{low[0], high[0]}) {
			for _, y := range slices.Compact([]float64{low[1], high[1]}) {
				for _, z := range slices.Compact([]float64{low[2], high[2]}) {
					earlier := cells[[3]float64{x, y, z}]
					if i := slices.IndexFunc(earlier, isNear); i >= 0 {
						return earlier[i]
					}
				}
			}
		}
		own := cellOf(p, cellWidth*reach)
		cells[own] = append(cells[own], p)
		return p
	}
	for i, p := range m.Vertices {
		m.Vertices[i] = kept(p)
	}
	return m.Welded()
}
