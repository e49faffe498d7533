package meshtree_test

import (
	"cmp"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
)

// editCorner moves the outermost vertex by each push in turn, rebuilding every time.
// It returns the last tree, and the farthest that any other vertex then lies from where it began.
func editCorner(t *testing.T, tree *meshtree.Tree, opt meshtree.Options, pushes []float64) (last built, drift float64) {
	t.Helper()
	last = built{tree: tree, Decoded: decode(t, tree)}
	began := last.Vertices
	first := slices.MaxFunc(began, func(a, b geom.Vec) int { return cmp.Compare(a.X+a.Y+a.Z, b.X+b.Y+b.Z) })
	corner := first
	for _, push := range pushes {
		m := geom.Mesh{Vertices: slices.Clone(last.Vertices), Triangles: last.Triangles}
		for i, p := range m.Vertices {
			if geom.Distance(p, corner) <= last.report.MaxError {
				m.Vertices[i] = r3.Add(corner, geom.Splat(push))
			}
		}
		corner = r3.Add(corner, geom.Splat(push))
		opt.Previous = last.tree
		last = build(t, m, last.Values, opt)
		if last.report.Pages != 1 || last.report.Degenerate != 0 {
			t.Fatalf("after an edit: %+v", last.report)
		}
	}
	points := geom.Mesh{Vertices: last.Vertices}
	for i := range points.Vertices {
		points.AddPolygon(i, i, i)
	}
	nearest := bvh.NewSurface(points)
	if _, _, off := nearest.Nearest(corner); off > last.report.MaxError {
		t.Fatalf("the edited corner is %v off", off)
	}
	for _, p := range began {
		if _, _, off := nearest.Nearest(p); p != first {
			drift = max(drift, off)
		}
	}
	return last, drift
}

func TestEditsLeaveOtherVerticesAlone(t *testing.T) {
	outward := slices.Repeat([]float64{0.37}, 10)
	toAndFro := slices.Repeat([]float64{0.9, -0.8}, 5)
	for name, c := range map[string]struct {
		spacing float64
		pushes  []float64
		most    float64
	}{
		"within the domain":   {spacing: 1, pushes: slices.Repeat([]float64{-0.01}, 10), most: millimetre / 50},
		"growing the domain":  {spacing: 1, pushes: outward, most: millimetre / 8},
		"to and fro":          {spacing: 1, pushes: toAndFro, most: millimetre / 8},
		"growing a kilometre": {spacing: 25, pushes: slices.Repeat([]float64{9.3}, 10), most: millimetre * 0.75},
	} {
		for _, firstTolerance := range []float64{millimetre, 0.1} {
			start := build(t, terrain(40, c.spacing), nil, meshtree.Options{Tolerance: firstTolerance}).tree
			last, drift := editCorner(t, start, fine, c.pushes)
			t.Logf("%s from tolerance %v: drift %.2g, size ×%.2f", name, firstTolerance, drift, size(last.tree)/size(start))
			if drift > c.most || size(last.tree) > 1.25*size(start) {
				t.Errorf("%s: want a drift of at most %v, and a quarter more bytes", name, c.most)
			}
		}
	}
}

func TestRebuildingMovesNothing(t *testing.T) {
	start := build(t, terrain(40, 3), nil, meshtree.Options{Tolerance: 0.1})
	again := build(t, start.Mesh, nil, meshtree.Options{Tolerance: 0.1, Previous: start.tree})
	if again.tree.Domain != start.tree.Domain || again.report.MaxError > 0.1/1000 {
		t.Errorf("%+v, with the domain %v for %v", again.report, again.tree.Domain, start.tree.Domain)
	}
}

func TestALooseDomainIsReplaced(t *testing.T) {
	ground := terrain(10, 1)
	start := build(t, joined(ground, ground.Transformed(geom.Translation(geom.V(100, 0, 0)))), nil, fine)
	near := geom.Mesh{Vertices: start.Vertices}
	for _, corners := range start.Triangles {
		if start.Vertices[corners[0]].X < 50 {
			near.Triangles = append(near.Triangles, corners)
		}
	}
	if got := build(t, near, nil, meshtree.Options{Tolerance: millimetre, Previous: start.tree}); got.tree.Domain.Max[0] > 11 {
		t.Errorf("the domain still reaches %v", got.tree.Domain.Max)
	}
}
