package decompose

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// The search for edges that lie along each other would take for ever where thousands meet in a point.
// So it compares about mostComparisons pairs, but each edge with at least leastComparisons others.
const (
	mostComparisons  = 5_000_000
	leastComparisons = 64
)

// seams is how the faces of a mesh meet.
type seams struct {
	links  []link // at shared vertices
	cracks []link // at T-junctions
	rim    []edge // where no other face is
	mixed  bool   // some faces look the other way than their neighbours
}

// mark is where a bundle begins or ends along a line.
type mark struct {
	at         float64
	vertex     uint32
	count, net int
	face       int32 // negative at an end, so that a sum of marks names the one face that is there
}

// findSeams adds up the bundles that lie along each other, so that a T-junction is no hole.
func findSeams(m geom.Mesh, tolerance float64) (s seams) {
	links, uneven := bundleEdges(m)
	s.links = links
	boxes := make([]geom.Box, len(uneven))
	for i, b := range uneven {
		boxes[i] = geom.BoxOf(m.Vertices[b.from], m.Vertices[b.to])
	}
	tree := bvh.Build(boxes)
	var marks []mark
	for i, b := range uneven {
		marks = marks[:0]
		seen := 0
		visitOverlapping(tree, boxes[i].Grow(tolerance), func(j int32) bool {
			if int(j) != i {
				marks = appendMarks(marks, m, b.edge, uneven[j], tolerance)
			}
			seen++
			return seen < max(mostComparisons/len(uneven), leastComparisons)
		})
		s.addStretches(b, marks, geom.Distance(m.Vertices[b.from], m.Vertices[b.to]), tolerance)
	}
	return s
}

// appendMarks adds the ends of another bundle, if it lies along an edge.
func appendMarks(marks []mark, m geom.Mesh, e edge, other bundle, tolerance float64) []mark {
	const parallel = 0.999
	origin := m.Vertices[e.from]
	along := r3.Sub(m.Vertices[e.to], origin)
	direction := r3.Unit(along)
	if r3.Dot(direction, r3.Sub(m.Vertices[other.to], m.Vertices[other.from])) < 0 {
		other.from, other.to = other.to, other.from
		other.net = -other.net
	}
	first := m.Vertices[other.from]
	last := m.Vertices[other.to]
	begin := r3.Dot(direction, r3.Sub(first, origin))
	end := r3.Dot(direction, r3.Sub(last, origin))
	if end-begin < parallel*geom.Distance(first, last) {
		return marks
	}
	// Rounding tilts a short edge, so the two are compared only where both are.
	shared := (max(begin, 0) + min(end, length(along))) / 2
	onOther := geom.Lerp(first, last, (shared-begin)/(end-begin))
	if geom.Distance(onOther, r3.Add(origin, r3.Scale(shared, direction))) > tolerance {
		return marks
	}
	return append(marks,
		mark{at: begin, vertex: other.from, count: other.count, net: other.net, face: other.face},
		mark{at: end, vertex: other.to, count: -other.count, net: -other.net, face: -other.face})
}

// addStretches goes along a bundle from mark to mark, and notes what it meets on each stretch.
func (s *seams) addStretches(b bundle, marks []mark, span, tolerance float64) {
	marks = append(marks, mark{at: span, vertex: b.to})
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.at, b.at) })
	sum := mark{vertex: b.from, count: b.count, net: b.net}
	for _, next := range marks {
		if next.at > span {
			return
		}
		if next.at-sum.at > tolerance {
			switch {
			case sum.count == 1:
				s.rim = append(s.rim, edge{from: sum.vertex, to: next.vertex, face: b.face})
			case sum.count == 2 && b.count == 1:
				s.cracks = append(s.cracks, link{a: b.face, b: sum.face, agree: sum.net == 0})
			}
			// Where an odd number meet, one is a partition.
			s.mixed = s.mixed || sum.count%2 == 0 && sum.net != 0
			sum.at = next.at
			sum.vertex = next.vertex
		}
		sum.count += next.count
		sum.net += next.net
		sum.face += next.face
	}
}
