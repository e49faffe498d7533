package meshtree

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// CheckHints returns the promises that the geometry breaks. It allows what Havok allows itself, which is more than we write.
func (d *Decoded) CheckHints(hints Hints) []Fault {
	var faults faultList
	if !hints.FlatQuads.empty() {
		d.checkFlatQuads(&faults, hints.FlatQuads)
	}
	if !hints.Interior.empty() {
		d.checkInterior(&faults, hints.Interior)
	}
	return faults.finish()
}

func (f BitField) empty() bool {
	return !slices.ContainsFunc(f, func(word uint32) bool { return word != 0 })
}

func (d *Decoded) checkFlatQuads(faults *faultList, flat BitField) {
	allowed := havokFlatTolerance + Slack(d.Bounds())
	for i, key := range d.Keys {
		if !flat.Has(primitiveOf(key)) {
			continue
		}
		q, isQuad := d.quadAt(i)
		if !isQuad {
			continue
		}
		if misfit := q.misfit(); misfit > allowed {
			faults.add(scene.RuleHints, DomainOf(geom.BoxOf(q.a, q.b, q.c, q.d)),
				"the quad with key %d is marked flat and convex, but is %s from that, so the engine collides with another surface", key, words.Length(misfit))
		}
	}
}

func (d *Decoded) checkInterior(faults *faultList, interior BitField) {
	m := d.Welded()
	isMarked := func(s side) bool { return interior.Has(d.Keys[s.triangle()]) }
	for sides, crowded := range edgesOf(m) {
		first := sides[0]
		if crowded || len(sides) > 2 || !isMarked(first) {
			continue
		}
		triangle := first.triangle()
		if len(sides) == 1 {
			faults.add(scene.RuleHints, d.boxOf(triangle),
				"the triangle with key %d is marked interior, but has an open edge, which bodies may then pass through", d.Keys[triangle])
			continue
		}
		second := sides[1]
		if !isMarked(second) || !first.opposes(second, m.Triangles) {
			continue
		}
		if angle := dihedralAt(m, first, second); angle.ridgeOver(oneDegree) && !angle.foldsBack() {
			faults.add(scene.RuleHints, d.boxOf(triangle),
				"the triangles with keys %d and %d are both marked interior, but meet in a ridge of %.0f°, which bodies may then pass through",
				d.Keys[triangle], d.Keys[second.triangle()], angle.degrees())
		}
	}
}
