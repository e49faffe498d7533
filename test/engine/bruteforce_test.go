package engine

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// triangle is one with an area, and the ball around it.
type triangle struct {
	corners [3]geom.Vec
	normal  geom.Vec
	centre  geom.Vec
	radius  float64
}

// soup answers queries by trying every triangle, without any tree.
type soup []*triangle

func soupOf(m geom.Mesh) (s soup) {
	for i := range m.Triangles {
		if m.Normal(i) == (geom.Vec{}) {
			continue
		}
		a, b, c := m.Corners(i)
		box := geom.BoxOf(a, b, c)
		s = append(s, &triangle{corners: [3]geom.Vec{a, b, c}, normal: r3.Unit(m.Normal(i)), centre: box.Center(), radius: box.Diagonal() / 2})
	}
	return s
}

// near returns the triangles that may come within reach of a segment.
func (s soup) near(path segment, reach float64) (found soup) {
	from := path.From.vec()
	along := r3.Sub(path.To.vec(), from)
	perLength := 1 / max(r3.Norm2(along), 1e-100)
	for _, t := range s {
		toCentre := r3.Sub(t.centre, from)
		fraction := max(0, min(1, r3.Dot(toCentre, along)*perLength))
		if r3.Norm2(r3.Sub(toCentre, r3.Scale(fraction, along))) <= (t.radius+reach)*(t.radius+reach) {
			found = append(found, t)
		}
	}
	return found
}

func (t *triangle) distance(p geom.Vec) float64 {
	return geom.Distance(p, geom.NearestOnTriangle(p, t.corners[0], t.corners[1], t.corners[2]))
}

func (s soup) distance(p geom.Vec) float64 {
	least := math.Inf(1)
	for _, t := range s {
		least = min(least, t.distance(p))
	}
	return least
}

// depth returns how far within the triangle's edges a point of its plane lies. It is negative outside.
func (t *triangle) depth(p geom.Vec) float64 {
	least := math.Inf(1)
	for k, from := range t.corners {
		inward := r3.Unit(r3.Cross(t.normal, r3.Sub(t.corners[(k+1)%3], from)))
		least = min(least, r3.Dot(r3.Sub(p, from), inward))
	}
	return least
}

// crossing is where a segment may meet a triangle.
type crossing struct {
	fraction, slack float64
	sure            bool // it is clear of the triangle's edges, and of the segment's ends
}

// rayWidth is how closely a ray must pass a triangle for the engine to count a hit.
const rayWidth = 2e-4

// crossings allows that each triangle may be off by slop.
func (s soup) crossings(path segment, slop float64) (found []crossing) {
	from := path.From.vec()
	along := r3.Sub(path.To.vec(), from)
	for _, t := range s {
		slope := r3.Dot(along, t.normal)
		fraction := r3.Dot(r3.Sub(t.corners[0], from), t.normal) / slope
		slack := slop / math.Abs(slope)
		if !(fraction >= -slack && fraction <= 1+slack) {
			continue
		}
		// A glancing segment turns a small error into a long way across the triangle.
		stretch := r3.Norm(along) / math.Abs(slope)
		point := path.at(fraction)
		if t.distance(point) < (slop+rayWidth)*stretch {
			sure := t.depth(point) > slop*stretch && fraction > slack && fraction < 1-slack
			found = append(found, crossing{fraction: fraction, slack: slack, sure: sure})
		}
	}
	return found
}

// randomPoint returns a point on one of the triangles. A small reach keeps it near a corner, where boxes are tight.
func (s soup) randomPoint(r *rand.Rand, reach float64) geom.Vec {
	corners := s[r.IntN(len(s))].corners
	k := r.IntN(3)
	onFarSide := geom.Lerp(corners[(k+1)%3], corners[(k+2)%3], r.Float64())
	return geom.Lerp(corners[k], onFarSide, reach*math.Sqrt(r.Float64()))
}

func randomPointIn(r *rand.Rand, box geom.Box) geom.Vec {
	size := box.Size()
	return r3.Add(box.Min, geom.V(r.Float64()*size.X, r.Float64()*size.Y, r.Float64()*size.Z))
}

// through returns the segment that goes so far on each side of a point.
func through(point, direction geom.Vec, reach float64) segment {
	return between(r3.Sub(point, r3.Scale(reach, direction)), r3.Add(point, r3.Scale(reach, direction)))
}
