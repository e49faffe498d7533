package meshtree

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// face is a primitive whose corners index the mesh's vertices. A lone triangle repeats its last corner.
type face struct {
	corners [4]uint32
	value   uint32
}

func (f *face) bounds(vertices []vertex) geom.Box {
	c := f.corners
	return geom.BoxOf(vertices[c[0]].wanted, vertices[c[1]].wanted, vertices[c[2]].wanted, vertices[c[3]].wanted)
}

// edge is a side of a triangle: the triangle's index times 4, plus the corner where the side starts.
type edge uint32

func (e edge) triangle() int { return int(e >> 2) }

// corners returns the two ends of e, and the corner across from it.
func (e edge) corners(triangles []triangle) (from, to, across uint32) {
	c := &triangles[e.triangle()].corners
	switch e & 3 {
	case 0:
		return c[0], c[1], c[2]
	case 1:
		return c[1], c[2], c[0]
	}
	return c[2], c[0], c[1]
}

// match is two sides that could be the diagonal of a quad.
type match struct {
	first, second edge
	rank          uint8 // lower is better
}

const (
	// worstGrowth is the largest that a quad's box may be, in area, beside the sum of its triangles' boxes. The best is a half.
	worstGrowth = 1.25
	// ranks is how finely matches are ordered.
	ranks = 64
	// mostRivals bounds the work on an edge that many triangles share. A two-sided wall has four on each.
	mostRivals = 7
)

// pair joins triangles into quads, those first whose boxes overlap best.
func pair(triangles []triangle, vertices []vertex) []face {
	matches := findMatches(triangles, len(vertices))
	rankMatches(matches, triangles, vertices)
	var byRank [ranks][]int32
	for i, m := range matches {
		if m.rank < ranks {
			byRank[m.rank] = append(byRank[m.rank], int32(i))
		}
	}
	chosen := make([]int32, len(triangles)) // per triangle, its match's index plus one
	count := len(triangles)
	for _, rank := range byRank {
		for _, i := range rank {
			if first, second := &chosen[matches[i].first.triangle()], &chosen[matches[i].second.triangle()]; *first == 0 && *second == 0 {
				*first, *second = i+1, i+1
				count--
			}
		}
	}

	faces := make([]face, 0, count)
	for i, t := range triangles {
		if chosen[i] == 0 {
			faces = append(faces, face{[4]uint32{t.corners[0], t.corners[1], t.corners[2], t.corners[2]}, t.value})
		} else if m := matches[chosen[i]-1]; m.first.triangle() == i {
			faces = append(faces, m.quad(triangles))
		}
	}
	return faces
}

func (m match) quad(triangles []triangle) face {
	c, a, b := m.first.corners(triangles)
	_, _, d := m.second.corners(triangles)
	return face{[4]uint32{a, b, c, d}, triangles[m.first.triangle()].value}
}

// valid reports whether two sides on the same ends make a quad. The two faces of a wall don't: b = d marks a convex piece.
func (m match) valid(triangles []triangle) bool {
	from, _, b := m.first.corners(triangles)
	_, to, d := m.second.corners(triangles)
	return from == to && b != d && triangles[m.first.triangle()].value == triangles[m.second.triangle()].value
}

func findMatches(triangles []triangle, vertexCount int) []match {
	sides, ends := sidesByVertex(triangles, vertexCount)
	matches := make([]match, 0, len(sides)/2)
	start := int32(0)
	for _, end := range ends {
		around := sides[start:end]
		start = end
		slices.Sort(around)
		for i, side := range around {
			for j := i + 1; j < len(around) && j <= i+mostRivals && around[j]>>32 == side>>32; j++ {
				if m := (match{first: edge(side), second: edge(around[j])}); m.valid(triangles) {
					matches = append(matches, m)
				}
			}
		}
	}
	return matches
}

// sidesByVertex groups every side under its lower vertex, as the higher vertex << 32 | the edge, and says where each group ends.
func sidesByVertex(triangles []triangle, vertexCount int) (sides []uint64, ends []int32) {
	next := make([]int32, vertexCount)
	for _, t := range triangles {
		a, b, c := t.corners[0], t.corners[1], t.corners[2]
		next[min(a, b)]++
		next[min(b, c)]++
		next[min(c, a)]++
	}
	var start int32
	for v, count := range next {
		next[v], start = start, start+count
	}
	sides = make([]uint64, 3*len(triangles))
	for i, t := range triangles {
		for k, from := range t.corners {
			to := t.corners[(k+1)%3]
			low := min(from, to)
			sides[next[low]] = uint64(max(from, to))<<32 | uint64(i<<2|k)
			next[low]++
		}
	}
	return sides, next
}

func rankMatches(matches []match, triangles []triangle, vertices []vertex) {
	inParallel(len(matches), 4096, func(from, to int) {
		for i := from; i < to; i++ {
			q := matches[i].quad(triangles).corners
			a, b, c, d := &vertices[q[0]].asShared, &vertices[q[1]].asShared, &vertices[q[2]].asShared, &vertices[q[3]].asShared
			var first, second, both [3]float64
			for k := range 3 {
				low, high := min(a[k], c[k]), max(a[k], c[k])
				lowB, highB, lowD, highD := min(low, b[k]), max(high, b[k]), min(low, d[k]), max(high, d[k])
				first[k], second[k], both[k] = float64(highB-lowB), float64(highD-lowD), float64(max(highB, highD)-min(lowB, lowD))
			}
			growth := halfArea(both) / (halfArea(first) + halfArea(second))
			matches[i].rank = uint8(min(max((growth-0.5)/(worstGrowth-0.5), 0), 1) * ranks)
		}
	})
}

func halfArea(size [3]float64) float64 {
	return float64(size[0]*(size[1]+size[2])) + float64(size[1]*size[2])
}
