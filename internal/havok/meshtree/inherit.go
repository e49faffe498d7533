package meshtree

import (
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// inherit finds the vertices that an edit left alone, and keeps for them as much of the previous domain as fits.
func (b *builder) inherit(distinct *geom.PointSet, bounds geom.Box) error {
	previous := b.options.Previous
	old, err := previous.Decode()
	if err != nil {
		return err
	}
	sectionOf := make([]uint16, len(old.Vertices))
	for i, corners := range old.Triangles {
		for _, v := range corners {
			sectionOf[v] = old.SectionOf[i]
		}
	}
	anyKept := false
	for v, position := range old.Vertices {
		if index, found := distinct.Find(position); found {
			b.vertices[index].oldSection = int32(sectionOf[v])
			anyKept = true
		}
	}
	if anyKept && previous.Domain.finite() {
		b.domain = nextDomain(previous.Domain.Box(), bounds, b.options.Tolerance)
	}
	return nil
}

// nextDomain returns the domain to store for geometry within bounds. Every change of it rounds the shared vertices again.
func nextDomain(old, bounds geom.Box, tolerance float64) Domain {
	var low, high [3]float64
	for axis := range 3 {
		next := nextSpan(spanOf(old, axis), spanOf(bounds, axis), tolerance)
		low[axis] = next.low
		high[axis] = next.high
	}
	return DomainOf(geom.Box{Min: geom.V(low[0], low[1], low[2]), Max: geom.V(high[0], high[1], high[2])})
}

// span is one axis of a domain.
type span struct{ low, high float64 }

func spanOf(b geom.Box, axis int) span {
	return span{low: geom.Array(b.Min)[axis], high: geom.Array(b.Max)[axis]}
}

func (s span) length() float64 { return s.high - s.low }

func nextSpan(old, needed span, tolerance float64) span {
	rounding := gridRounding * max(math.Abs(old.low), math.Abs(old.high))
	growsDown := needed.low < old.low-rounding
	growsUp := needed.high > old.high+rounding
	if !growsDown && !growsUp && old.length() <= 2*needed.length() {
		return old
	}
	// Where one rounding is a noticeable part of the tolerance, leave room for the next edits.
	const (
		noticeableShare = 1.0 / 16
		roomShare       = 1.0 / 4
	)
	step := needed.length() / float64(sharedRange[0])
	if step <= noticeableShare*tolerance {
		return needed
	}
	room := roomShare * needed.length()
	if growsDown {
		needed.low -= room
	}
	if growsUp {
		needed.high += room
	}
	return needed
}

// inheritedGrid returns the grid of the previous section that most of this one's own vertices come from.
func (d *drafter) inheritedGrid() (g grid, found bool) {
	sections := make([]int32, 0, maxVertices)
	for i := range d.vertices {
		if v := &d.vertices[i]; !v.onBorder && v.oldSection != noSection {
			sections = append(sections, v.oldSection)
		}
	}
	slices.Sort(sections)
	var most, count int
	for i, number := range sections {
		if i > 0 && number != sections[i-1] {
			count = 0
		}
		count++
		if s := &d.builder.options.Previous.Sections[number]; count > most && s.NumPacked > 0 {
			most = count
			g = s.grid()
		}
	}
	return g, most > 0
}
