package meshtree_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestWeldingHoldsEachEdgesAngle(t *testing.T) {
	const surface = 0x0203
	box := solids.Box(geom.BoxOf(geom.Vec{}, geom.Splat(1)))
	sheet := floor(1, level)
	for name, c := range map[string]struct {
		mesh geom.Mesh
		want map[uint32]int // how many edges have each code
	}{
		"box":       {mesh: box, want: map[uint32]int{15: 12, 22: 24}},
		"room":      {mesh: box.Flipped(), want: map[uint32]int{15: 12, 8: 24}},
		"sheet":     {mesh: sheet, want: map[uint32]int{15: 6}},
		"two-sided": {mesh: joined(sheet, sheet.Flipped()), want: map[uint32]int{15: 4, 30: 8}},
	} {
		values := slices.Repeat([]uint32{surface}, len(c.mesh.Triangles))
		got := build(t, c.mesh, values, meshtree.Options{Tolerance: millimetre, Welding: true})
		codes := map[uint32]int{}
		for _, value := range got.Values {
			if value&0xFFFF != surface {
				t.Errorf("%s: the value %#x has lost its surface", name, value)
			}
			for edge := range 3 {
				codes[value>>(16+5*edge)&31]++
			}
		}
		if !maps.Equal(codes, c.want) {
			t.Errorf("%s: the edges have the codes %v, want %v", name, codes, c.want)
		}
	}
}

func TestWeldingAgreement(t *testing.T) {
	got := build(t, terrain(20, 0.2), nil, meshtree.Options{Tolerance: 0.01, Welding: true})
	if !got.HasWelding() || got.WeldingAgreement() != 1 {
		t.Errorf("a built tree agrees with the rule on %v of its triangles", got.WeldingAgreement())
	}
	for i := range len(got.Values) / 4 {
		got.Values[i] ^= 1 << 16
	}
	if share := got.WeldingAgreement(); share != 0.75 {
		t.Errorf("with a quarter changed, the agreement is %v", share)
	}
}
