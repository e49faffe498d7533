package diff

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// pieces returns what defines a geometry, under a transform: a mesh's triangles, or a convex shape's vertices, each as a
// triangle without area.
func pieces(g *scene.Geometry, t geom.Affine) geom.Mesh {
	if g.Kind == scene.Mesh {
		return g.Transformed(t)
	}
	points := geom.Mesh{Vertices: t.Points(g.Vertices), Triangles: make([][3]uint32, len(g.Vertices))}
	for i := range uint32(len(g.Vertices)) {
		points.Triangles[i] = [3]uint32{i, i, i}
	}
	return points
}

// partnersOf returns for each of b's triangles the one of a with the same corners, to within a tolerance on each axis.
// It is nil unless all have one.
func partnersOf(a, b geom.Mesh, tolerance float64) []int {
	if len(a.Triangles) != len(b.Triangles) {
		return nil
	}
	partners := make([]int, len(b.Triangles))
	var misplaced []int
	for i := range partners {
		partners[i] = i
		if gapBetween(a, i, b, i) != 0 {
			misplaced = append(misplaced, i)
		}
	}
	g := grid{mesh: a, tolerance: tolerance, cells: make(map[[3]int64][]int, len(misplaced))}
	for _, i := range misplaced {
		cell := g.cellOf(centre(a, i))
		g.cells[cell] = append(g.cells[cell], i)
	}
	for _, j := range misplaced {
		partners[j] = g.take(b, j)
		if partners[j] < 0 {
			return nil
		}
	}
	return partners
}

func centre(m geom.Mesh, i int) geom.Vec {
	p, q, r := m.Corners(i)
	return r3.Scale(1.0/3, r3.Add(p, r3.Add(q, r)))
}

// gapBetween returns how far two triangles' corners lie apart, whichever corner each starts with.
func gapBetween(a geom.Mesh, i int, b geom.Mesh, j int) float64 {
	least := math.Inf(1)
	for turn := 0; turn < 3 && least > 0; turn++ {
		worst := 0.0
		for k, v := range a.Triangles[i] {
			worst = max(worst, geom.Largest(r3.Sub(a.Vertices[v], b.Vertices[b.Triangles[j][(k+turn)%3]])))
		}
		least = min(least, worst)
	}
	return least
}

// grid holds the triangles that have no partner yet, by their centres.
type grid struct {
	mesh      geom.Mesh
	tolerance float64
	cells     map[[3]int64][]int
}

func (g grid) cellOf(p geom.Vec) (cell [3]int64) {
	for k, x := range geom.Array(p) {
		cell[k] = int64(math.Floor(x / (8 * g.tolerance)))
	}
	return cell
}

// take removes and returns the triangle that is nearest to one of another mesh, or -1 when none is near enough.
func (g grid) take(other geom.Mesh, j int) int {
	// Only a pile of triangles on one spot fills a cell, and searching it whole would take for ever.
	const searched = 256
	var best, previous [3]int64
	at := -1
	least := g.tolerance
	for n, corner := range geom.BoxOf(centre(other, j)).Grow(g.tolerance).Corners() {
		cell := g.cellOf(corner)
		if n > 0 && cell == previous {
			continue
		}
		previous = cell
		candidates := g.cells[cell]
		for k, i := range candidates[:min(len(candidates), searched)] {
			gap := gapBetween(g.mesh, i, other, j)
			if gap <= least {
				best = cell
				at = k
				least = gap
			}
		}
	}
	if at < 0 {
		return -1
	}
	candidates := g.cells[best]
	found := candidates[at]
	candidates[at] = candidates[0]
	g.cells[best] = candidates[1:]
	return found
}
