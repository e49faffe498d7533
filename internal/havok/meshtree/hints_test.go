package meshtree_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// floor returns side × side squares of half a metre, with the height that a function gives each vertex.
func floor(side int, height func(x, y float64) float64) geom.Mesh {
	m := terrain(side, 1)
	for i := range m.Vertices {
		x, y := float64(i%(side+1))/2, float64(i/(side+1))/2
		m.Vertices[i] = geom.V(x, y, height(x, y))
	}
	return m
}

func level(_, _ float64) float64 { return 0 }

// quadsOf returns the corners of each quad in their written order, by the key of its first triangle.
func quadsOf(d *meshtree.Decoded) map[uint32][4]geom.Vec {
	quads := map[uint32][4]geom.Vec{}
	for i, key := range d.Keys {
		if key&1 != 0 {
			a, b, c := d.Corners(i - 1)
			quads[key-1] = [4]geom.Vec{a, b, c, d.Vertices[d.Triangles[i][2]]}
		}
	}
	return quads
}

// measure returns how far the last corner lies from the plane of the others, and the sine of the sharpest turn to the right.
func measure(q [4]geom.Vec) (bend, leastTurn float64) {
	up := r3.Unit(r3.Cross(r3.Sub(q[1], q[0]), r3.Sub(q[2], q[0])))
	leastTurn = 1
	for k := range 4 {
		in := r3.Unit(r3.Sub(q[(k+1)%4], q[k]))
		out := r3.Unit(r3.Sub(q[(k+2)%4], q[(k+1)%4]))
		leastTurn = min(leastTurn, r3.Dot(r3.Cross(in, out), up))
	}
	return math.Abs(r3.Dot(up, r3.Sub(q[3], q[0]))), leastTurn
}

// wantTruthfulOrder returns how many quads are marked flat, and how many there are.
func wantTruthfulOrder(t *testing.T, got built) (flat, all int) {
	t.Helper()
	marks := got.tree.FlatQuadsByOrder()
	for key, q := range quadsOf(got.Decoded) {
		bend, turn := measure(q)
		otherBend, _ := measure([4]geom.Vec{q[2], q[3], q[0], q[1]})
		bend = max(bend, otherBend)
		marked := marks.Has(key / 2)
		if marked && (bend > millimetre+1e-9 || turn <= 0) || !marked && bend < millimetre-1e-9 && turn > 0.01 {
			t.Fatalf("quad %d is bent by %v, its least turn is %v, and its mark is %v", key, bend, turn, marked)
		}
		if marked {
			flat++
		}
		all++
	}
	return flat, all
}

func TestOrderSaysWhichQuadsAreFlatAndConvex(t *testing.T) {
	r := solids.Random(1)
	rough := floor(40, func(_, _ float64) float64 { return 2 * millimetre * r.Float64() })
	dented := floor(40, level)
	for i, p := range dented.Vertices {
		dented.Vertices[i] = r3.Add(p, geom.V(0.4*r.Float64(), 0.4*r.Float64(), 0))
	}
	for name, m := range map[string]geom.Mesh{"rough": rough, "dented": dented, "hills": terrain(40, 0.3)} {
		for _, tolerance := range []float64{millimetre, 0.1} {
			posed := m.Transformed(solids.Pose(r, 50))
			flat, all := wantTruthfulOrder(t, build(t, posed, nil, meshtree.Options{Tolerance: tolerance}))
			if flat == 0 || flat == all {
				t.Errorf("%s: %d of %d quads are flat, want some of each kind", name, flat, all)
			}
		}
	}
}

func TestQuantisingLeavesARampFlat(t *testing.T) {
	ramp := floor(60, level).Transformed(solids.Pose(solids.Random(2), 20))
	got := build(t, ramp, nil, fine)
	flat, all := wantTruthfulOrder(t, got)
	if flat != all || len(got.tree.PackedVertices) < len(ramp.Vertices)/5 {
		t.Errorf("%d of %d quads are flat, with %d packed vertices", flat, all, len(got.tree.PackedVertices))
	}
}

func TestPairingPrefersAFlatQuad(t *testing.T) {
	// The middle triangle's box overlaps best with that of the neighbour that is bent by a centimetre.
	m := geom.Mesh{
		Vertices:  []geom.Vec{geom.V(0, 0, 0), geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(1, 1, 0.01), geom.V(0.5, -0.5, 0)},
		Triangles: [][3]uint32{{0, 1, 2}, {1, 3, 2}, {0, 4, 1}},
	}
	if flat, all := wantTruthfulOrder(t, build(t, m, nil, fine)); flat != 1 || all != 1 {
		t.Errorf("%d of %d quads are flat, want the one", flat, all)
	}
}

func countMarks(d *meshtree.Decoded, marks meshtree.BitField) (count int) {
	for _, key := range d.Keys {
		if marks.Has(key) {
			count++
		}
	}
	return count
}

func TestInteriorTriangles(t *testing.T) {
	const inner = 8 * 8 // of the 10 × 10 squares
	// A step of one square, so that rounding can't bend the slope. It has a valley at its foot, and a ridge on top.
	step := floor(10, func(x, _ float64) float64 { return min(max(x-2, 0), 0.5) })
	// Only the last row of squares rises.
	valley := floor(10, func(x, _ float64) float64 { return max(x-4.5, 0) })
	sheet := floor(10, level)
	box := solids.Box(geom.BoxOf(geom.Vec{}, geom.Splat(1)))
	for name, c := range map[string]struct {
		mesh            geom.Mesh
		engineKnowsFlat bool
		want            int
	}{
		"floor":             {mesh: sheet, engineKnowsFlat: true, want: inner},
		"floor in halves":   {mesh: sheet, want: 2 * inner},
		"valley":            {mesh: valley, engineKnowsFlat: true, want: inner},
		"ridge":             {mesh: step, engineKnowsFlat: true, want: inner - 2*8},
		"two-sided":         {mesh: joined(sheet, sheet.Flipped())},
		"box":               {mesh: box},
		"room":              {mesh: box.Flipped(), engineKnowsFlat: true, want: 6},
		"back to back only": {mesh: geom.Mesh{Vertices: box.Vertices, Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 1}}}},
	} {
		// With every vertex shared, equal heights stay equal.
		got := build(t, c.mesh, nil, meshtree.Options{})
		hints := meshtree.Hints{FlatQuads: got.tree.FlatQuadsByOrder()}
		hints.Interior = got.InteriorTriangles(hints.FlatQuads, c.engineKnowsFlat)
		if count := countMarks(got.Decoded, hints.Interior); count != c.want {
			t.Errorf("%s: %d triangles are interior, want %d", name, count, c.want)
		}
		if faults := got.CheckHints(hints); len(faults) > 0 {
			t.Errorf("%s: %v", name, faults)
		}
	}
}

// On a small or thin model, a quad that is flat to within a millimetre can still have a steep ridge for a diagonal.
func TestWrittenHintsPassTheCheck(t *testing.T) {
	models := []geom.Mesh{
		terrain(12, 0.1),
		solids.Subdivided(solids.Subdivided(solids.Ell())),
		solids.Subdivided(solids.Staircase(5)).Flipped(),
		solids.Globe(16, 8).Flipped(),
		solids.Torus(1, 0.3, 16, 8),
		solids.Fan(200),
	}
	for seed := range uint64(180) {
		r := solids.Random(seed)
		factor := func() float64 { return math.Pow(10, 4*r.Float64()-3) }
		stretch := geom.Scaling(geom.V(factor(), factor(), factor()))
		m := models[int(seed)%len(models)].Transformed(solids.Pose(r, 100*factor()).Mul(stretch))
		got := build(t, m, nil, meshtree.Options{Tolerance: factor() / 100})
		for _, engineKnowsFlat := range []bool{false, true} {
			hints := meshtree.Hints{FlatQuads: got.tree.FlatQuadsByOrder()}
			hints.Interior = got.InteriorTriangles(hints.FlatQuads, engineKnowsFlat)
			if faults := got.CheckHints(hints); len(faults) > 0 {
				t.Errorf("seed %d: %s", seed, faults[0].Message)
			}
		}
	}
}

func TestCheckHintsFindsEachLie(t *testing.T) {
	everything := meshtree.BitField(slices.Repeat([]uint32{math.MaxUint32}, 100))
	arrowhead := geom.Mesh{
		Vertices:  []geom.Vec{geom.V(0.55, 0.55, 0), geom.V(1, 0, 0), geom.V(1, 1, 0), geom.V(0, 1, 0)},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}},
	}
	for name, c := range map[string]struct {
		mesh  geom.Mesh
		hints meshtree.Hints
		want  string
	}{
		"bent":   {mesh: terrain(5, 10), hints: meshtree.Hints{FlatQuads: everything}, want: "marked flat and convex"},
		"reflex": {mesh: arrowhead, hints: meshtree.Hints{FlatQuads: everything}, want: "marked flat and convex"},
		"rim":    {mesh: floor(3, level), hints: meshtree.Hints{Interior: everything}, want: "open edge"},
		"ridge":  {mesh: solids.Box(geom.BoxOf(geom.Vec{}, geom.Splat(1))), hints: meshtree.Hints{Interior: everything}, want: "ridge of 90°"},
	} {
		faults := build(t, c.mesh, nil, fine).CheckHints(c.hints)
		if len(faults) != 1 || faults[0].Rule != "hints" || !strings.Contains(faults[0].Message, c.want) || len(faults[0].Places) == 0 {
			t.Errorf("%s: got %v, want one fault with %q", name, faults, c.want)
		}
	}
}
