package solids

import "github.com/hkxkit/hkxkit/internal/geom"

// blocks returns the surface of the filled cells of a grid, whose walls stand at the given places on each axis.
func blocks(walls [3][]float64, filled func(x, y, z int) bool) geom.Mesh {
	solid := func(cell [3]int) bool {
		for axis, i := range cell {
			if i < 0 || i >= len(walls[axis])-1 {
				return false
			}
		}
		return filled(cell[0], cell[1], cell[2])
	}
	var m geom.Mesh
	nx := len(walls[0])
	ny := len(walls[1])
	nz := len(walls[2])
	for i := range nx * ny * nz {
		x := i % nx
		y := i / nx % ny
		z := i / nx / ny
		if !solid([3]int{x, y, z}) {
			continue
		}
		box := Box(geom.Box{Min: geom.V(walls[0][x], walls[1][y], walls[2][z]), Max: geom.V(walls[0][x+1], walls[1][y+1], walls[2][z+1])})
		// A box's sides come in the order −X, +X, −Y, +Y, −Z, +Z.
		for side := range 6 {
			beyond := [3]int{x, y, z}
			beyond[side/2] += side%2*2 - 1
			if !solid(beyond) {
				m.Append(geom.Mesh{Vertices: box.Vertices, Triangles: box.Triangles[2*side : 2*side+2]})
			}
		}
	}
	return m.Welded()
}

func multiples(step float64, n int) []float64 {
	values := make([]float64, max(n, 0)+1)
	for i := range values {
		values[i] = step * float64(i)
	}
	return values
}
