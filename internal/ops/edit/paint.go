package edit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// paint is the materials on an object's triangles, and the surfaces that they name.
type paint struct {
	materials  []material
	materialOf []uint32 // for each triangle
}

type material struct {
	name    string         // "" stands for none
	surface *scene.Surface // nil when neither the name nor a rule gives one
	byRule  bool
}

// paintOf reads an object's materials.
func paintOf(o *scene.Object, rules surfaceMap) paint {
	if len(o.MaterialOf) != len(o.Triangles) {
		return unpainted(o, rules)
	}
	p := paint{materials: make([]material, len(o.Materials)), materialOf: o.MaterialOf}
	// A material that no triangle has is left blank, so that nothing is said of it.
	seen := make([]bool, len(o.Materials))
	for _, i := range o.MaterialOf {
		if !seen[i] {
			seen[i] = true
			p.materials[i] = rules.materialNamed(o.Materials[i])
		}
	}
	return p
}

// unpainted is the paint of an object that has no material.
func unpainted(o *scene.Object, rules surfaceMap) paint {
	return paint{materials: []material{rules.materialNamed("")}, materialOf: make([]uint32, len(o.Triangles))}
}

// stated returns the surface that a triangle's material names, or nil.
func (p paint) stated(triangle int) *scene.Surface {
	return p.materials[p.materialOf[triangle]].surface
}

// completed returns each triangle's surface, with a fallback where it names none.
func (p paint) completed(fallback scene.Surface) []scene.Surface {
	surfaces := make([]scene.Surface, len(p.materialOf))
	for i := range surfaces {
		surfaces[i] = *cmp.Or(p.stated(i), &fallback)
	}
	return surfaces
}

// statedAreas leaves out the triangles that name no surface.
func (p paint) statedAreas(m geom.Mesh) areas {
	covered := areas{}
	for i := range p.materialOf {
		if s := p.stated(i); s != nil {
			covered.add(m, i, *s)
		}
	}
	return covered
}

func (p paint) hasFilter() bool {
	return slices.ContainsFunc(p.materials, func(m material) bool { return m.surface != nil && m.surface.HasFilter })
}

// unmapped returns the names of the materials that give no surface.
func (p paint) unmapped() (names []string) {
	for _, m := range p.materials {
		if m.surface == nil && m.name != "" {
			names = append(names, m.name)
		}
	}
	return names
}

// SurfaceUse says which materials got a surface, and why. A material that is named after its surface is not listed.
type SurfaceUse struct {
	Surface   uint64
	Reason    string
	Materials []string // "" stands for faces without one
}

// The reasons of a SurfaceUse.
const (
	ByRule       = "mapped"   // by the option Surfaces
	FromDonor    = "donor"    // the material names no surface that the donor can hold
	FromOldShape = "old"      // it names none, and the shape that it replaces or stands beside had this one
	ByMajority   = "majority" // a convex shape has one surface, and this covers most of it
)

// surfaceTally collects what became of the materials.
type surfaceTally struct {
	fallbackReason string
	materials      map[outcome]map[string]bool
}

type outcome struct {
	surface uint64
	reason  string
}

func newSurfaceTally(fallbackReason string) *surfaceTally {
	return &surfaceTally{fallbackReason: fallbackReason, materials: map[outcome]map[string]bool{}}
}

// count records the surfaces that the materials of a piece got. A decomposed piece has those of its hulls.
func (t *surfaceTally) count(p *piece, hulls []*piece) {
	type use struct {
		material uint32
		surface  uint64
	}
	uses := map[use]bool{}
	var previous use
	for triangle, i := range p.paint.materialOf {
		u := use{material: i, surface: p.surface.Value}
		if p.kind == scene.Mesh {
			u.surface = p.surfaces[triangle].Value
		}
		if triangle == 0 || u != previous {
			uses[u] = true
		}
		previous = u
	}
	for u := range uses {
		m := p.paint.materials[u.material]
		wanted := cmp.Or(m.surface, &p.fallback).Value
		got := u.surface
		if slices.ContainsFunc(hulls, func(h *piece) bool { return h.surface.Value == wanted }) {
			got = wanted
		}
		switch {
		case p.kind != scene.Mesh && got != wanted:
			t.add(outcome{surface: got, reason: ByMajority}, m.name)
		case m.surface == nil:
			t.add(outcome{surface: got, reason: t.fallbackReason}, m.name)
		case m.byRule:
			t.add(outcome{surface: got, reason: ByRule}, m.name)
		}
	}
}

func (t *surfaceTally) add(o outcome, material string) {
	if t.materials[o] == nil {
		t.materials[o] = map[string]bool{}
	}
	t.materials[o][material] = true
}

// replace records that a surface could not be stored, and that the fallback took its place.
func (t *surfaceTally) replace(surface, fallback uint64) {
	for _, reason := range []string{ByRule, ByMajority} {
		lost := outcome{surface: surface, reason: reason}
		for material := range t.materials[lost] {
			t.add(outcome{surface: fallback, reason: t.fallbackReason}, material)
		}
		delete(t.materials, lost)
	}
}

// uses lists what the user chose first, and then what fell to other surfaces.
func (t *surfaceTally) uses() (uses []SurfaceUse) {
	for o, materials := range t.materials {
		uses = append(uses, SurfaceUse{Surface: o.surface, Reason: o.reason, Materials: slices.Sorted(maps.Keys(materials))})
	}
	order := []string{ByRule, ByMajority, t.fallbackReason}
	slices.SortFunc(uses, func(a, b SurfaceUse) int {
		return cmp.Or(slices.Index(order, a.Reason)-slices.Index(order, b.Reason), cmp.Compare(a.Surface, b.Surface))
	})
	return uses
}
