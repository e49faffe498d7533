package decompose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// wideHole is the radius from which a hole is as wide as its part, in units of the part's volume over its area.
	// The ends of a pipe have 2.
	wideHole = 1.5
	// crawlway is the radius in metres from which a person fits through a hole.
	crawlway = 0.4
	// level is the least upright share of the normal of a hole that faces up or down.
	level = 0.9
	// roomy is the least volume over area of a room, in metres.
	roomy = 0.3
	// furnishing is the number of parts that mark a closed and outward part around them as a room.
	furnishing = 8
)

// hole is a connected stretch of a part's rim.
type hole struct {
	middle, normal geom.Vec  // the normal points out of the part
	radius         float64   // of a disc of its area
	clearance      float64   // from the middle to the rim
	warp           float64   // how far the rim leaves its plane
	lid            geom.Mesh // a fan from the middle
}

func (p *part) holes() (holes []hole) {
	vertices := p.skin.mesh.Vertices
	connected := newSets(len(vertices))
	for _, e := range p.rim {
		connected.join(int32(e.from), int32(e.to))
	}
	for _, numbers := range gather(len(p.rim), func(i int32) int32 { return connected.find(int32(p.rim[i].from)) }) {
		edges := make([]edge, len(numbers))
		for i, number := range numbers {
			edges[i] = p.rim[number]
		}
		holes = append(holes, newHole(p.skin.mesh, edges))
	}
	return holes
}

func newHole(m geom.Mesh, edges []edge) hole {
	h := hole{middle: middleOf(m, edges), clearance: math.Inf(1)}
	var area geom.Vec
	for _, e := range edges {
		from := m.Vertices[e.from]
		to := m.Vertices[e.to]
		area = r3.Add(area, r3.Scale(0.5, r3.Cross(r3.Sub(to, h.middle), r3.Sub(from, h.middle))))
		h.lid.Append(geom.Mesh{Vertices: []geom.Vec{h.middle, to, from}, Triangles: [][3]uint32{{0, 1, 2}}})
		h.clearance = min(h.clearance, geom.Distance(h.middle, geom.NearestOnTriangle(h.middle, from, to, to)))
	}
	if length(area) == 0 {
		return h
	}
	h.normal = r3.Unit(area)
	h.radius = math.Sqrt(length(area) / math.Pi)
	for _, e := range edges {
		h.warp = max(h.warp, math.Abs(r3.Dot(h.normal, r3.Sub(m.Vertices[e.from], h.middle))))
	}
	return h
}

// encloses reports whether the part is a solid. Its holes, if it has any, are then faces that were left out because
// nobody sees them, and not the ways into a tunnel, a bucket or a hut.
func (p *part) encloses() bool {
	stoutness := p.stoutness()
	if !(stoutness > p.tolerance) {
		return false
	}
	var mouths []hole
	for _, h := range p.holes() {
		admitsPerson := h.radius > crawlway && stoutness > roomy
		if h.radius < wideHole*stoutness && !admitsPerson {
			continue
		}
		if h.warp > min(stoutness, 2*crawlway) {
			return false
		}
		if p.isFloor(h) || p.isPlugged(h) {
			continue
		}
		opposes := func(other hole) bool { return r3.Dot(h.normal, other.normal) < level }
		if admitsPerson || h.normal.Z > level || slices.ContainsFunc(mouths, opposes) {
			return false
		}
		mouths = append(mouths, h)
	}
	return true
}

func (p *part) stoutness() float64 { return p.volume / p.skin.mesh.Area() }

// isFloor reports whether a hole is the underside that the part stands on.
func (p *part) isFloor(h hole) bool {
	return h.normal.Z < -level && h.middle.Z-p.bounds.Min.Z < h.warp+p.stoutness()/2
}

// isPlugged reports whether other faces close a hole, as a lid does a pot.
func (p *part) isPlugged(h hole) bool {
	_, _, distance := p.surface().Nearest(h.middle)
	return distance < h.clearance/2
}

// openRooms makes sheets of the solids that are rooms, and of those around them.
func (m *model) openRooms() {
	var large, rooms []*part
	for _, p := range m.parts {
		if p.solid != nil && p.bounds.Size().Z > personHeight && p.stoutness() > roomy {
			large = append(large, p)
		}
	}
	for _, p := range large {
		if p.isRoom() {
			rooms = append(rooms, p)
		}
	}
	var opened []*part
	for _, p := range large {
		if slices.Contains(rooms, p) || slices.ContainsFunc(rooms, p.surrounds) {
			opened = append(opened, p)
		}
	}
	for _, p := range opened {
		p.solid = nil
	}
}

// isRoom reports whether a solid is meant to be seen from within. Faces that look inward, holes and furniture are signs of that.
func (p *part) isRoom() bool {
	signs := 0
	if p.inward {
		signs += furnishing - 1
	}
	if len(p.rim) > 0 {
		signs += furnishing / 2
	}
	for _, other := range p.parts {
		if signs >= furnishing {
			break
		}
		if p.surrounds(other) {
			signs++
		}
	}
	return signs >= furnishing
}

func (p *part) surrounds(other *part) bool {
	return other != p && p.bounds.Overhang(other.bounds) <= p.tolerance && p.solid.holds(other.bounds.Center())
}
