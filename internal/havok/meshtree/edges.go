package meshtree

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// mostSides bounds the work on an edge that many triangles share. A two-sided wall has four sides on each.
const mostSides = 8

// side is one triangle's use of an edge: the triangle's index times 4, plus the corner where the side starts.
type side uint32

const cornerBits = 2

func (s side) triangle() int { return int(s >> cornerBits) }
func (s side) corner() int   { return int(s % (1 << cornerBits)) }

// sideEntry is a side in its low half, and the higher of its two vertices above that. Sorting brings an edge's sides together.
type sideEntry uint64

const sideBits = 32

func (e sideEntry) side() side           { return side(e) }
func (e sideEntry) higherVertex() uint32 { return uint32(e >> sideBits) }

// corners returns the two ends of s, and the corner across from it.
func (s side) corners(triangles [][3]uint32) (from, to, across uint32) {
	t := &triangles[s.triangle()]
	switch s.corner() {
	case 0:
		return t[0], t[1], t[2]
	case 1:
		return t[1], t[2], t[0]
	}
	return t[2], t[0], t[1]
}

// opposes reports whether two sides of one edge run opposite ways, as those of neighbours that face alike do.
func (s side) opposes(other side, triangles [][3]uint32) bool {
	return triangles[s.triangle()][s.corner()] != triangles[other.triangle()][other.corner()]
}

// edgesOf yields the sides that lie on each edge of m. Those of a crowded edge come in several groups of at most mostSides.
// A group is valid until the next, and crowded says whether the edge has others.
func edgesOf(m geom.Mesh) iter.Seq2[[]side, bool] {
	return func(yield func(sides []side, crowded bool) bool) {
		entries, ends := sidesByVertex(m)
		group := make([]side, 0, mostSides)
		var start int32
		for _, end := range ends {
			around := entries[start:end]
			start = end
			slices.Sort(around)
			crowded := false
			for i, entry := range around {
				group = append(group, entry.side())
				goesOn := i+1 < len(around) && around[i+1].higherVertex() == entry.higherVertex()
				if goesOn && len(group) < mostSides {
					continue
				}
				if !yield(group, crowded || goesOn) {
					return
				}
				group = group[:0]
				crowded = goesOn
			}
		}
	}
}

// sidesByVertex groups every side under its lower vertex, and says where each group ends.
func sidesByVertex(m geom.Mesh) (entries []sideEntry, ends []int32) {
	next := make([]int32, len(m.Vertices))
	for _, t := range m.Triangles {
		next[min(t[0], t[1])]++
		next[min(t[1], t[2])]++
		next[min(t[2], t[0])]++
	}
	var start int32
	for v, count := range next {
		next[v] = start
		start += count
	}
	entries = make([]sideEntry, 3*len(m.Triangles))
	add := func(s side, from, to uint32) {
		low := min(from, to)
		entries[next[low]] = sideEntry(max(from, to))<<sideBits | sideEntry(s)
		next[low]++
	}
	for i, t := range m.Triangles {
		first := side(i << cornerBits)
		add(first, t[0], t[1])
		add(first+1, t[1], t[2])
		add(first+2, t[2], t[0])
	}
	return entries, next
}

// dihedral is the angle between the normals of two neighbours, as a multiple of its sine and cosine.
// It is positive on a ridge, and negative in a valley.
type dihedral struct{ sin, cos float64 }

// dihedralAt returns the angle at an edge whose two sides oppose each other.
func dihedralAt(m geom.Mesh, own, other side) dihedral {
	from, to, across := own.corners(m.Triangles)
	_, _, beyond := other.corners(m.Triangles)
	start := m.Vertices[from]
	along := r3.Sub(m.Vertices[to], start)
	toBeyond := r3.Sub(m.Vertices[beyond], start)
	ownNormal := cross(along, r3.Sub(m.Vertices[across], start))
	return dihedral{
		sin: -dot(ownNormal, toBeyond) * math.Sqrt(dot(along, along)),
		cos: dot(ownNormal, cross(toBeyond, along)),
	}
}

// The tangents of two small angles.
const (
	// leastRidge is next to nothing. Havok too takes the ridges that quantising leaves for real ones.
	leastRidge = 1e-7
	oneDegree  = 0.017455
)

// ridgeOver reports whether the edge is a ridge of more than the angle with the given tangent.
func (d dihedral) ridgeOver(tangent float64) bool { return d.sin > 0 && d.sin > tangent*d.cos }

// foldsBack reports whether the neighbours lie back to back, where rounding decides between ridge and valley.
// So does a neighbour without area.
func (d dihedral) foldsBack() bool { return math.Abs(d.sin) <= -oneDegree*d.cos }

func (d dihedral) degrees() float64 { return math.Atan2(d.sin, d.cos) * 180 / math.Pi }
