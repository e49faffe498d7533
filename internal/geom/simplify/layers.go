package simplify

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// layerGap is the farthest, in slacks, that a face may lie from the back of others and be a second layer of them.
const layerGap = 0.15

// layerCost is how many times the cost of a collapse a dropped layer may seem to have, since its gap is mostly narrower.
const layerCost = 4

// oppositeCosine is that of the angle from which two faces look in opposite directions.
const oppositeCosine = -0.9

// living returns the faces that are left, as a mesh and by their numbers.
func (c *collapser) living() (mesh geom.Mesh, numbers []int32) {
	mesh.Vertices = c.history.positions
	for f := range c.faces {
		if !c.faces[f].dead {
			numbers = append(numbers, int32(f))
			mesh.Triangles = append(mesh.Triangles, c.faces[f].corners)
		}
	}
	return mesh, numbers
}

// dropLayers removes the faces that lie back to back with others, which no collapse can do: the underside of a thing that
// stands on a floor, and one side of a board. It stops at a target.
func (c *collapser) dropLayers(target int) {
	mesh, numbers := c.living()
	normals := make([]geom.Vec, len(numbers))
	order := make([]int32, len(numbers))
	for i := range numbers {
		normals[i] = unit(mesh.Normal(i))
		order[i] = int32(i)
	}
	// Of two layers, the one that is walked on stays.
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(normals[a].Z, normals[b].Z) })
	p := prover{target: newIndex(mesh), likely: none}
	labels := c.source.labels
	for _, i := range order {
		f := numbers[i]
		if c.live <= target || c.faces[f].role.isLevel() {
			continue
		}
		own := c.clusters.of(c.source.partOf[f])
		backs := func(k int32) bool {
			other := numbers[k]
			if c.faces[other].dead || r3.Dot(normals[i], normals[k]) > oppositeCosine || labels[other].mesh != labels[f].mesh {
				return false
			}
			// Another part must be sure to stay.
			holder := c.clusters.of(c.source.partOf[other])
			return holder == own || holder.needed
		}
		t := p.target.triangle(i)
		p.bound = c.affordableGap(f, &t)
		if !p.proves(t, backs) {
			continue
		}
		handedOver := c.witnesses.handOver(f, func(w *witness) int32 {
			if back := p.target.nearest(w.point, w.reach, backs); back != none {
				return numbers[back]
			}
			return none
		})
		if !handedOver {
			continue
		}
		c.kill(f)
		if back := numbers[p.likely]; c.clusters.of(c.source.partOf[back]) == own {
			c.faces[back].layers = mostLayers
		}
		for _, v := range c.faces[f].corners {
			c.requeue(int32(v))
		}
	}
}

// affordableGap returns how far behind a face another may lie, if its loss is to cost no more than the other steps do.
// Rays stray by the depth of the gap, and by slipping past its edges.
func (c *collapser) affordableGap(f int32, t *triangle) float64 {
	allowance := layerCost * costOf(c.pace.level) / float64(c.faces[f].weight)
	byDepth := c.slack * math.Sqrt(allowance/(length(t.normal())/2))
	byEdges := allowance / math.Sqrt(t.longestSide2())
	return min(layerGap*c.slack, byDepth, byEdges)
}
