package viewer

import (
	"runtime"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

const (
	// halvings is how often the longest edge allowed is halved, starting from the model's diagonal.
	halvings = 7
	// maxAddedTriangles keeps a refined model quick to measure and to draw.
	maxAddedTriangles = 250_000
)

// refine cuts big faces into small ones. Distance is measured at vertices, and a wall's corners say nothing of its middle.
func refine(m geom.Mesh) geom.Mesh {
	bounds := m.Bounds()
	longest, budget := bounds.Diagonal(), len(m.Triangles)+maxAddedTriangles
	for range halvings {
		// An edge as short as float64's rounding can't be halved.
		longest = max(longest/2, bounds.Reach()*1e-12)
		c := cutter{geom.Mesh{Vertices: m.Vertices}, longest, map[[2]uint32]uint32{}}
		for _, t := range m.Triangles {
			if c.cut(t); len(c.Triangles) > budget {
				return m
			}
		}
		m = c.Mesh
	}
	return m
}

// cutter halves every edge that is too long. Neighbours agree on which those are, so no cracks open.
type cutter struct {
	geom.Mesh
	longest float64
	middles map[[2]uint32]uint32
}

func (c *cutter) cut(t [3]uint32) {
	worst, length := none, c.longest
	for k := range t {
		if d := geom.Distance(c.Vertices[t[k]], c.Vertices[t[(k+1)%3]]); d > length {
			worst, length = k, d
		}
	}
	if worst == none {
		c.Triangles = append(c.Triangles, t)
		return
	}
	from, to, apex := t[worst], t[(worst+1)%3], t[(worst+2)%3]
	middle := c.middle(from, to)
	c.cut([3]uint32{from, middle, apex})
	c.cut([3]uint32{middle, to, apex})
}

func (c *cutter) middle(a, b uint32) uint32 {
	edge := [2]uint32{min(a, b), max(a, b)}
	if _, ok := c.middles[edge]; !ok {
		c.middles[edge] = uint32(len(c.Vertices))
		c.Vertices = append(c.Vertices, geom.Lerp(c.Vertices[a], c.Vertices[b], 0.5))
	}
	return c.middles[edge]
}

func distancesTo(surface *bvh.Surface, points []geom.Vec) []float64 {
	distances, workers := make([]float64, len(points)), runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			for i := w * len(points) / workers; i < (w+1)*len(points)/workers; i++ {
				_, _, distances[i] = surface.Nearest(points[i])
			}
		})
	}
	group.Wait()
	return distances
}

// meanByArea averages a value that each vertex has, so that a finely modelled handle counts for no more than its size.
// The mesh must have some area.
func meanByArea(m geom.Mesh, values []float64) float64 {
	var sum, area float64
	for i, t := range m.Triangles {
		weight := r3.Norm(m.Normal(i))
		sum, area = sum+weight*(values[t[0]]+values[t[1]]+values[t[2]])/3, area+weight
	}
	return sum / area
}
