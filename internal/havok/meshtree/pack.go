package meshtree

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// chooseGrid packs the section's vertices on the grid that takes most of them: one that spans them, or the one that they had.
func (d *drafter) chooseGrid() grid {
	bounds := geom.EmptyBox()
	for i := range d.vertices {
		if v := &d.vertices[i]; !v.onBorder {
			bounds = bounds.Extend(v.wanted)
		}
	}
	fresh := gridOver(DomainOf(bounds), packedRange)
	packedOnFresh := d.packOn(&fresh)
	old, found := d.inheritedGrid()
	if !found {
		return fresh
	}
	packedOnOld := d.packOn(&old)
	if packedOnOld >= packedOnFresh {
		return old
	}
	d.packOn(&fresh)
	return fresh
}

// packOn packs the vertices that g is fine enough for, shares the others, and returns how many it packed.
func (d *drafter) packOn(g *grid) (count int) {
	options := &d.builder.options
	room := d.builder.domain.Box()
	room = room.Grow(gridRounding*room.Reach() - options.Margin)
	for i := range d.vertices {
		v := &d.vertices[i]
		v.share()
		if v.onBorder {
			continue
		}
		allowed := geom.Distance(v.wanted, geom.Widen(v.asShared))
		if v.oldSection == noSection {
			allowed = max(allowed, options.Tolerance)
		}
		code := g.encodePacked(v.wanted)
		stored := g.decodePacked(code)
		position := geom.Widen(stored)
		// An inherited grid can round a vertex out of the domain.
		if geom.Distance(v.wanted, position) <= allowed && room.Overhang(geom.Box{Min: position, Max: position}) <= 0 {
			v.isPacked = true
			v.packedCode = code
			v.stored = stored
			count++
		}
	}
	return count
}

func (v *localVertex) share() {
	v.isPacked = false
	v.stored = v.asShared
}

// protectFaces shares the corners of every face that packing would spoil.
// That moves corners of its neighbours, so it goes round until nothing changes.
func (d *drafter) protectFaces() {
	for changed := true; changed; {
		changed = false
		for _, f := range d.faces {
			a, b, c, last := d.cornersOf(f)
			if !a.isPacked && !b.isPacked && !c.isPacked && !last.isPacked {
				continue
			}
			switch {
			case isDistorted(a, b, c):
				shareAll(a, b, c)
			case c != last && isDistorted(a, c, last):
				shareAll(a, c, last)
			case d.keepFlat && f.flat && !d.isStoredFlat(f):
				shareFarthest(a, b, c, last)
			default:
				continue
			}
			changed = true
		}
	}
}

func shareAll(corners ...*localVertex) {
	for _, v := range corners {
		v.share()
	}
}

// shareFarthest shares the corner that packing moves most, which is often enough. One of them must be packed.
func shareFarthest(corners ...*localVertex) {
	var farthest *localVertex
	most := -1.0
	for _, v := range corners {
		if moved := geom.Distance(v.wanted, geom.Widen(v.stored)); v.isPacked && moved > most {
			farthest = v
			most = moved
		}
	}
	farthest.share()
}

// isDistorted reports whether packing changes a triangle's normal by half its length, which allows a tilt of 30° at most.
func isDistorted(a, b, c *localVertex) bool {
	if !a.isPacked && !b.isPacked && !c.isPacked {
		return false
	}
	wanted := normal(a.wanted, b.wanted, c.wanted)
	change := r3.Sub(normal(geom.Widen(a.stored), geom.Widen(b.stored), geom.Widen(c.stored)), wanted)
	return 4*dot(change, change) >= dot(wanted, wanted)
}
