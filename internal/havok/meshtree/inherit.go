package meshtree

import (
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// inherit finds the vertices that an edit left alone, and keeps for them as much of the previous domain as fits.
func (b *builder) inherit(positions positionTable, bounds geom.Box) error {
	old, err := b.Previous.Decode()
	if err != nil {
		return err
	}
	homes := make([]uint16, len(old.Vertices))
	for i, corners := range old.Triangles {
		for _, v := range corners {
			homes[v] = old.SectionOf[i]
		}
	}
	kept := false
	for v, p := range old.Vertices {
		if n := *positions.entry(b.vertices, p); n != 0 {
			b.vertices[n-1].home, kept = int32(homes[v]), true
		}
	}
	if was := b.Previous.Domain.Box(); kept && b.Previous.Domain.finite() {
		x := span{bounds.Min.X, bounds.Max.X}.succeeding(span{was.Min.X, was.Max.X}, b.Tolerance)
		y := span{bounds.Min.Y, bounds.Max.Y}.succeeding(span{was.Min.Y, was.Max.Y}, b.Tolerance)
		z := span{bounds.Min.Z, bounds.Max.Z}.succeeding(span{was.Min.Z, was.Max.Z}, b.Tolerance)
		b.domain = DomainOf(geom.Box{Min: geom.V(x.low, y.low, z.low), Max: geom.V(x.high, y.high, z.high)})
	}
	return nil
}

// span is one axis of a domain.
type span struct{ low, high float64 }

// succeeding returns the span to store for geometry that covers s. Every change of span rounds the shared vertices again.
func (s span) succeeding(old span, tolerance float64) span {
	rounding := gridRounding * max(math.Abs(old.low), math.Abs(old.high))
	growsDown, growsUp := s.low < old.low-rounding, s.high > old.high+rounding
	length := s.high - s.low
	if !growsDown && !growsUp && old.high-old.low <= 2*length {
		return old
	}
	// Where one rounding is a noticeable part of the tolerance, leave room for the next edits.
	if length/float64(sharedRange[0]) > tolerance/16 {
		if growsDown {
			s.low -= length / 4
		}
		if growsUp {
			s.high += length / 4
		}
	}
	return s
}

// inheritedGrid returns the grid of the previous section that most of the given vertices come from.
func (b *builder) inheritedGrid(slots []slot) (g grid, ok bool) {
	var buffer [maxVertices]int32
	homes := buffer[:0]
	for i := range slots {
		if s := &slots[i]; !s.border && s.home >= 0 {
			homes = append(homes, s.home)
		}
	}
	slices.Sort(homes)
	most, run := 0, 0
	for i, home := range homes {
		if run++; i > 0 && home != homes[i-1] {
			run = 1
		}
		if s := &b.Previous.Sections[home]; run > most && s.NumPacked > 0 {
			most, g = run, s.grid()
		}
	}
	return g, most > 0
}
