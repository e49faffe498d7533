package simplify

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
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

// layering is the living faces, as they were when the search for second layers began. It numbers them from 0 up.
type layering struct {
	collapser *collapser
	faces     *index
	numbers   []int32 // that they have in the collapser
	normals   []geom.Vec
}

// dropLayers removes the faces that lie back to back with others, which no collapse can do: the underside of a thing that
// stands on a floor, and one side of a board. It stops at a target.
func (c *collapser) dropLayers(target int) {
	mesh, numbers := c.living()
	l := layering{collapser: c, faces: c.source.index.indexOfHeirs(mesh, numbers), numbers: numbers, normals: make([]geom.Vec, len(numbers))}
	for i := range numbers {
		l.normals[i] = unit(mesh.Normal(i))
	}
	order := l.suspects()
	// Of two layers, the one that is walked on stays.
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(l.normals[a].Z, l.normals[b].Z) })
	p := &prover{target: l.faces}
	for _, i := range order {
		if c.live > target {
			l.tryDrop(i, p)
		}
	}
}

// suspects returns the faces that have a back behind their middle. Few have, which all cores can find out together.
func (l *layering) suspects() (faces []int32) {
	c := l.collapser
	c.clusters.joined.flatten()
	isSuspect := make([]bool, len(l.numbers))
	parallel.Ranges(len(l.numbers), raysPerWorker, func(start, end int) {
		for i := int32(start); i < int32(end); i++ {
			t := l.faces.triangle(i)
			gap := c.affordableGap(l.numbers[i], &t)
			isSuspect[i] = !c.faces[l.numbers[i]].role.isLevel() && l.faces.nearEnough(i, t.center(), gap, gap, l.backsOf(i)) != none
		}
	})
	for i, suspect := range isSuspect {
		if suspect {
			faces = append(faces, int32(i))
		}
	}
	return faces
}

// backsOf admits the faces that may stand in for one, since they look the other way.
func (l *layering) backsOf(i int32) filter {
	c := l.collapser
	s := c.source
	f := l.numbers[i]
	return func(k int32) bool {
		other := l.numbers[k]
		if r3.Dot(l.normals[i], l.normals[k]) > oppositeCosine || c.faces[other].dead || s.labels[other].mesh != s.labels[f].mesh {
			return false
		}
		// Another part must be sure to stay.
		holder := c.clusters.of(s.partOf[other])
		return holder.needed || holder == c.clusters.of(s.partOf[f])
	}
}

// tryDrop removes a face if all of it has a back, and its witnesses find one too.
func (l *layering) tryDrop(i int32, p *prover) {
	c := l.collapser
	f := l.numbers[i]
	backs := l.backsOf(i)
	t := l.faces.triangle(i)
	p.bound = c.affordableGap(f, &t)
	p.likely = i
	if !p.proves(t, backs) {
		return
	}
	handedOver := c.witnesses.handOver(f, func(w *witness) int32 {
		if back := l.faces.nearest(w.point, w.reach, backs); back != none {
			return l.numbers[back]
		}
		return none
	})
	if !handedOver {
		return
	}
	c.kill(f)
	partOf := c.source.partOf
	if back := l.numbers[p.likely]; c.clusters.of(partOf[back]) == c.clusters.of(partOf[f]) {
		c.faces[back].layers = mostLayers
	}
	for _, v := range c.faces[f].corners {
		c.requeue(int32(v))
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
