package meshtree

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// face is a primitive whose corners index the mesh's vertices. A lone triangle repeats its last corner.
type face struct {
	corners [4]uint32
	value   uint32
	flat    bool // a quad that is flat and convex before quantising
}

func quadOf(corners [4]uint32, positions []geom.Vec) quad {
	return quad{a: positions[corners[0]], b: positions[corners[1]], c: positions[corners[2]], d: positions[corners[3]]}
}

// candidate is two sides that could be the diagonal of a quad.
type candidate struct {
	first, second side
	rank          uint8 // lower is better
	flat          bool
}

// A quad's growth is the area of its box over the sum of its triangles' boxes.
const (
	bestGrowth  = 0.5
	worstGrowth = 1.25
	// growthRanks is how finely candidates are ordered by growth. The flat ones take the first ranks, and the others as many more.
	growthRanks = 64
	// rejected is the rank of a candidate that grows too much.
	rejected = 2 * growthRanks
)

func (c candidate) corners(triangles [][3]uint32) [4]uint32 {
	from, to, across := c.first.corners(triangles)
	_, _, beyond := c.second.corners(triangles)
	return [4]uint32{to, across, from, beyond}
}

// candidateQuads returns every pair of neighbours that could be a quad, ranked.
func (v valuedMesh) candidateQuads() []candidate {
	candidates := make([]candidate, 0, 3*len(v.values)/2)
	for sides := range edgesOf(v.mesh) {
		for i, first := range sides {
			for _, second := range sides[i+1:] {
				if v.canJoin(first, second) {
					candidates = append(candidates, candidate{first: first, second: second})
				}
			}
		}
	}
	parallel.Ranges(len(candidates), leastParallelItems, func(start, end int) {
		for i := start; i < end; i++ {
			candidates[i].assess(v.mesh)
		}
	})
	return candidates
}

// canJoin reports whether two sides of one edge make a quad. The two faces of a wall don't: b = d marks a convex piece.
func (v valuedMesh) canJoin(first, second side) bool {
	from, _, across := first.corners(v.mesh.Triangles)
	_, to, beyond := second.corners(v.mesh.Triangles)
	return from == to && across != beyond && v.values[first.triangle()] == v.values[second.triangle()]
}

// assess ranks flat quads first, since bodies slide smoothly over them, and then those whose triangles' boxes overlap best.
func (c *candidate) assess(m geom.Mesh) {
	q := quadOf(c.corners(m.Triangles), m.Vertices)
	low, high := geom.Min(q.a, q.c), geom.Max(q.a, q.c) // around the diagonal
	firstLow, firstHigh := geom.Min(low, q.b), geom.Max(high, q.b)
	first := halfArea(firstLow, firstHigh)
	second := halfArea(geom.Min(low, q.d), geom.Max(high, q.d))
	growth := halfArea(geom.Min(firstLow, q.d), geom.Max(firstHigh, q.d)) / (first + second)
	if !(growth < worstGrowth) {
		c.rank = rejected
		return
	}
	c.rank = uint8(max(growth-bestGrowth, 0) / (worstGrowth - bestGrowth) * growthRanks)
	c.flat = q.flatAndConvex()
	if !c.flat {
		c.rank += growthRanks
	}
}

func halfArea(low, high geom.Vec) float64 {
	size := r3.Sub(high, low)
	return float64(size.X*(size.Y+size.Z)) + float64(size.Y*size.Z)
}

// faces returns the best candidates as quads, and the triangles that are left over.
func (v valuedMesh) faces(candidates []candidate) []face {
	chosen, quads := choose(candidates, len(v.values))
	faces := make([]face, 0, len(v.values)-quads)
	for i, t := range v.mesh.Triangles {
		if chosen[i] == 0 {
			faces = append(faces, face{corners: [4]uint32{t[0], t[1], t[2], t[2]}, value: v.values[i]})
			continue
		}
		if c := candidates[chosen[i]-1]; c.first.triangle() == i {
			faces = append(faces, face{corners: c.corners(v.mesh.Triangles), value: v.values[i], flat: c.flat})
		}
	}
	return faces
}

// choose takes the candidates by rank while both of their triangles are free.
// It returns for each triangle the index of its candidate plus one, or 0.
func choose(candidates []candidate, triangles int) (chosen []int32, quads int) {
	var byRank [rejected][]int32
	for i, c := range candidates {
		if c.rank < rejected {
			byRank[c.rank] = append(byRank[c.rank], int32(i))
		}
	}
	chosen = make([]int32, triangles)
	for _, rank := range &byRank {
		for _, i := range rank {
			first, second := candidates[i].first.triangle(), candidates[i].second.triangle()
			if chosen[first] == 0 && chosen[second] == 0 {
				chosen[first] = i + 1
				chosen[second] = i + 1
				quads++
			}
		}
	}
	return chosen, quads
}
