package meshtree

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// The format's limits. Full sections reach neither the end of a 24-bit first index nor the last of 256 pages.
const (
	maxSections   = 1 << 15 // a 5-byte node's payload
	maxPrimitives = 127     // in a section
	maxVertices   = 255     // in a section
	pageSize      = 1 << 16 // shared vertices
)

// Box returns d in double precision.
func (d Domain) Box() geom.Box { return geom.Box{Min: geom.Widen(d.Min), Max: geom.Widen(d.Max)} }

// DomainOf returns the smallest domain that holds b.
func DomainOf(b geom.Box) Domain {
	d := Domain{geom.Narrow(b.Min), geom.Narrow(b.Max)}
	low, high := geom.Array(b.Min), geom.Array(b.Max)
	for k := range 3 {
		if float64(d.Min[k]) > low[k] {
			d.Min[k] = math.Nextafter32(d.Min[k], -infinity)
		}
		if float64(d.Max[k]) < high[k] {
			d.Max[k] = math.Nextafter32(d.Max[k], infinity)
		}
	}
	return d
}

// Slack returns how far geometry within b may stick out of a box that should hold it.
func Slack(b geom.Box) float64 { return 1e-4 + 1e-6*b.Reach() }

var (
	infinity    = float32(math.Inf(1))
	emptyDomain = Domain{[3]float32{infinity, infinity, infinity}, [3]float32{-infinity, -infinity, -infinity}}
)

func (d *Domain) extend(p [3]float32) { d.include(&Domain{p, p}) }

func (d *Domain) include(other *Domain) {
	for k := range 3 {
		d.Min[k], d.Max[k] = min(d.Min[k], other.Min[k]), max(d.Max[k], other.Max[k])
	}
}

// finite reports whether d's corners and edge lengths are all numbers.
func (d Domain) finite() bool {
	return finite([3]float32{d.Max[0] - d.Min[0], d.Max[1] - d.Min[1], d.Max[2] - d.Min[2]})
}

func finite(p [3]float32) bool { return p[0]*0+p[1]*0+p[2]*0 == 0 }

// primitive is four vertex indices of a section.
type primitive [4]uint8

func (t *Tree) primitive(s *Section, i int) primitive {
	return primitive(t.Primitives[4*(s.FirstPrimitive+i):])
}

func (p primitive) dead() bool { return p == primitive{0xDE, 0xAD, 0xDE, 0xAD} }

// triangles is 0 for a dead primitive and for a convex piece.
func (p primitive) triangles() int {
	switch p[3] {
	case p[1]:
		return 0
	case p[2]:
		return 1
	}
	return 2
}

// key returns the key of a primitive's first triangle. That of its second is one more.
func key(section, primitive int) uint32 { return uint32(section<<8 | primitive<<1) }

// within reports whether count elements from first lie in an array of the given length.
func within(first, count, length int) bool {
	return count == 0 || count > 0 && first >= 0 && first <= length-count
}
