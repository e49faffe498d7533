package decompose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// The sides of a cut.
const (
	behind = iota
	inFront
	across
)

// heights returns each vertex's distance from the plane, exactly 0 for one that is as good as on it.
// It returns nil unless there are vertices on both sides.
func (p *piece) heights(plane geom.Plane) []float64 {
	heights := make([]float64, len(p.mesh.Vertices))
	var below, above bool
	for v, point := range p.mesh.Vertices {
		if h := plane.Distance(point); math.Abs(h) > p.tolerance {
			heights[v], below, above = h, below || h < 0, above || h > 0
		}
	}
	if !below || !above {
		return nil
	}
	return heights
}

// side says where a triangle goes. One that lies in the plane goes with the solid behind it.
func (p *piece) side(triangle int, plane geom.Plane, heights []float64) int {
	t := p.mesh.Triangles[triangle]
	a, b, c := heights[t[0]], heights[t[1]], heights[t[2]]
	below, above := a < 0 || b < 0 || c < 0, a > 0 || b > 0 || c > 0
	switch {
	case below && above:
		return across
	case above, !below && r3.Dot(p.mesh.Normal(triangle), plane.Normal) < 0:
		return inFront
	}
	return behind
}

// crossing returns where the plane cuts an edge. It is the same point whichever way the edge runs.
func (p *piece) crossing(a, b uint32, heights []float64) geom.Vec {
	a, b = min(a, b), max(a, b)
	return geom.Lerp(p.mesh.Vertices[a], p.mesh.Vertices[b], heights[a]/(heights[a]-heights[b]))
}

// split cuts the piece with a plane that has vertices on both sides.
func (p *piece) split(plane geom.Plane) (halves [2]*piece) {
	heights := p.heights(plane)
	meshes := [2]geom.Mesh{p.clip(behind, plane, heights), p.clip(inFront, plane, heights)}
	newWalls := [2]geom.Plane{plane, {Normal: r3.Scale(-1, plane.Normal), Offset: -plane.Offset}}
	var section []geom.Vec
	for _, v := range slices.Concat(meshes[behind].Vertices, meshes[inFront].Vertices) {
		if p.touches(plane, v) {
			section = append(section, v)
		}
	}
	for side := range halves {
		for _, wall := range p.walls {
			meshes[side].Append(p.struts(section, newWalls[side], wall))
		}
		halves[side] = p.newPiece(meshes[side], append(slices.Clip(p.walls), newWalls[side]), p.objects)
	}
	return halves
}

func (p *part) touches(plane geom.Plane, point geom.Vec) bool {
	return math.Abs(plane.Distance(point)) <= p.tolerance
}

// clip returns the triangles, and parts of triangles, on one side of the plane.
func (p *piece) clip(side int, plane geom.Plane, heights []float64) geom.Mesh {
	var m geom.Mesh
	kept, made := make([]int, len(heights)), map[[2]uint32]int{} // new vertex numbers, counting from 1
	sign := float64(2*side - 1)
	for i, t := range p.mesh.Triangles {
		if s := p.side(i, plane, heights); s != side && s != across {
			continue
		}
		polygon := make([]int, 0, 4)
		for k, v := range t {
			if sign*heights[v] >= 0 {
				if kept[v] == 0 {
					m.Vertices = append(m.Vertices, p.mesh.Vertices[v])
					kept[v] = len(m.Vertices)
				}
				polygon = append(polygon, kept[v]-1)
			}
			if w := t[(k+1)%3]; heights[v]*heights[w] < 0 {
				edge := [2]uint32{min(v, w), max(v, w)}
				if made[edge] == 0 {
					m.Vertices = append(m.Vertices, p.crossing(v, w, heights))
					made[edge] = len(m.Vertices)
				}
				polygon = append(polygon, made[edge]-1)
			}
		}
		m.AddPolygon(polygon...)
	}
	return m
}
