package meshtree

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// chooseGrid packs the section's vertices on the grid that takes most of them: one that spans them, or the one that they had.
func (d *drafter) chooseGrid() grid {
	bounds := geom.EmptyBox()
	for i := range d.slots {
		if s := &d.slots[i]; !s.border {
			bounds = bounds.Extend(s.wanted)
		}
	}
	fresh := gridOver(DomainOf(bounds), packedRange)
	packed := d.packOn(&fresh)
	if old, ok := d.inheritedGrid(d.slots); ok {
		if d.packOn(&old) >= packed {
			return old
		}
		d.packOn(&fresh)
	}
	return fresh
}

// packOn packs the vertices that g is fine enough for, shares the others, and returns how many it packed.
func (d *drafter) packOn(g *grid) (count int) {
	room := d.domain.Box()
	room = room.Grow(gridRounding*room.Reach() - d.Margin)
	for i := range d.slots {
		s := &d.slots[i]
		s.unpack()
		if s.border {
			continue
		}
		allowed := geom.Distance(s.wanted, geom.Widen(s.asShared))
		if s.home < 0 {
			allowed = max(allowed, d.Tolerance)
		}
		code := g.pack(s.wanted)
		stored := g.packed(code)
		// An inherited grid can round a vertex out of the domain.
		if p := geom.Widen(stored); geom.Distance(s.wanted, p) <= allowed && room.Overhang(geom.Box{Min: p, Max: p}) <= 0 {
			s.isPacked, s.code, s.stored = true, code, stored
			count++
		}
	}
	return count
}

func (s *slot) unpack() { s.isPacked, s.stored = false, s.asShared }

// protectTriangles shares the corners of every triangle that packing would collapse, flip or badly tilt.
// That moves corners of its neighbours, so it goes round until nothing changes.
func (d *drafter) protectTriangles() {
	for changed := true; changed; {
		changed = false
		for _, l := range d.leaves {
			for half := range l.slots.triangles() {
				a, b, c := &d.slots[l.slots[0]], &d.slots[l.slots[1+half]], &d.slots[l.slots[2+half]]
				if (a.isPacked || b.isPacked || c.isPacked) && distorted(a, b, c) {
					a.unpack()
					b.unpack()
					c.unpack()
					changed = true
				}
			}
		}
	}
}

// distorted reports whether storing a triangle changes its normal by half its length, which allows a tilt of 30° at most.
func distorted(a, b, c *slot) bool {
	wanted := normal(a.wanted, b.wanted, c.wanted)
	stored := normal(geom.Widen(a.stored), geom.Widen(b.stored), geom.Widen(c.stored))
	return 4*r3.Norm2(r3.Sub(stored, wanted)) >= r3.Norm2(wanted)
}
