package fit

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// halvings is how often the longest edge allowed is halved, starting from the mesh's diagonal.
	halvings = 7
	// maxAddedTriangles keeps a refined mesh quick to measure and to draw.
	maxAddedTriangles = 250_000
	// shortestEdge, as a share of the largest coordinate, is near float64's rounding, where an edge can't be halved.
	shortestEdge = 1e-12
)

// refined is a mesh whose faces were cut up.
type refined struct {
	mesh     geom.Mesh
	sourceOf []int // for each triangle, the one that it was cut from
}

// refine cuts big faces into small ones. Distance is measured at vertices, and a wall's corners say nothing of its middle.
func refine(mesh geom.Mesh) refined {
	result := refined{mesh: mesh, sourceOf: make([]int, len(mesh.Triangles))}
	for i := range result.sourceOf {
		result.sourceOf[i] = i
	}
	bounds := mesh.Bounds()
	longest := bounds.Diagonal()
	budget := len(mesh.Triangles) + maxAddedTriangles
	for range halvings {
		longest = max(longest/2, bounds.Reach()*shortestEdge)
		c := cutter{longest: longest, middles: map[[2]uint32]uint32{}}
		c.result.mesh.Vertices = slices.Clip(result.mesh.Vertices)
		for i, triangle := range result.mesh.Triangles {
			c.cut(triangle, result.sourceOf[i])
			if len(c.result.sourceOf) > budget {
				return result
			}
		}
		result = c.result
	}
	return result
}

// cutter halves every edge that is too long. Neighbours agree on which those are, so no cracks open.
type cutter struct {
	result  refined
	longest float64
	middles map[[2]uint32]uint32
}

func (c *cutter) cut(triangle [3]uint32, source int) {
	edge, length := c.longestEdge(triangle)
	if length <= c.longest {
		c.result.mesh.Triangles = append(c.result.mesh.Triangles, triangle)
		c.result.sourceOf = append(c.result.sourceOf, source)
		return
	}
	from := triangle[edge]
	to := triangle[(edge+1)%3]
	apex := triangle[(edge+2)%3]
	middle := c.middle(from, to)
	c.cut([3]uint32{from, middle, apex}, source)
	c.cut([3]uint32{middle, to, apex}, source)
}

// longestEdge returns the corner at which the longest edge starts.
func (c *cutter) longestEdge(triangle [3]uint32) (corner int, length float64) {
	vertices := c.result.mesh.Vertices
	for k := range triangle {
		distance := geom.Distance(vertices[triangle[k]], vertices[triangle[(k+1)%3]])
		if distance > length {
			corner = k
			length = distance
		}
	}
	return corner, length
}

func (c *cutter) middle(a, b uint32) uint32 {
	edge := [2]uint32{min(a, b), max(a, b)}
	if _, made := c.middles[edge]; !made {
		mesh := &c.result.mesh
		c.middles[edge] = uint32(len(mesh.Vertices))
		mesh.Vertices = append(mesh.Vertices, geom.Lerp(mesh.Vertices[a], mesh.Vertices[b], 0.5))
	}
	return c.middles[edge]
}
