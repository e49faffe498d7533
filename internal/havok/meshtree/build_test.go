package meshtree_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

var fine = meshtree.Options{Tolerance: millimetre}

func triangle(a, b, c geom.Vec) geom.Mesh {
	return geom.Mesh{Vertices: []geom.Vec{a, b, c}, Triangles: [][3]uint32{{0, 1, 2}}}
}

func joined(meshes ...geom.Mesh) (all geom.Mesh) {
	for _, m := range meshes {
		all.Append(m)
	}
	return all
}

func TestBuildKeepsEveryTriangle(t *testing.T) {
	ground := terrain(20, 1)
	one := triangle(geom.V(0, 0, 0), geom.V(1, 0, 0), geom.V(0, 1, 1))
	for name, m := range map[string]geom.Mesh{
		"one triangle": one,
		"chair":        solids.Chair(),
		"terrain":      ground,
		"flat":         ground.Transformed(geom.Scaling(geom.V(1, 1, 0))),
		"tiny":         ground.Transformed(geom.Scaling(geom.Splat(1e-6))),
		"far away":     ground.Transformed(geom.Translation(geom.V(5000, -4000, 300))),
		"two-sided":    joined(ground, ground.Flipped()),
		"stacked":      joined(slices.Repeat([]geom.Mesh{one, one.Flipped()}, 200)...),
		"fan":          solids.Globe(600, 2),
		"soup":         soup(solids.Random(1), 2000),
	} {
		t.Run(name, func(t *testing.T) {
			stripes := numbered(m)
			for i := range stripes {
				stripes[i] = stripes[i] / 5 % 3 << 30
			}
			for _, tolerance := range []float64{millimetre, 0.1} {
				for _, values := range [][]uint32{nil, stripes} {
					got := build(t, m, values, meshtree.Options{Tolerance: tolerance})
					wantSameTriangles(t, m, values, got)
					if got.report.MaxError > tolerance || got.report.Pages != 1 {
						t.Errorf("at tolerance %v: %+v", tolerance, got.report)
					}
				}
			}
		})
	}
}

func TestBuildWeldsAndLeavesNoCracks(t *testing.T) {
	torus := solids.Torus(5, 2, 60, 30)
	var split geom.Mesh
	for i := range torus.Triangles {
		split.Append(triangle(torus.Corners(i)))
	}
	for i, p := range split.Vertices {
		if p.Y == 0 && i%2 == 0 {
			split.Vertices[i].Y = math.Copysign(0, -1)
		}
	}
	got := build(t, split, nil, meshtree.Options{Tolerance: 0.1})
	if len(got.tree.Sections) < 2 || !got.Closed() || len(got.Vertices) != len(torus.Vertices) {
		t.Errorf("%d sections, closed %v, %d vertices from %d", len(got.tree.Sections), got.Closed(), len(got.Vertices), len(torus.Vertices))
	}
}

func TestBuildPairsOnlyWhatMatches(t *testing.T) {
	square := terrain(1, 1)
	opposed := geom.Mesh{Vertices: square.Vertices, Triangles: [][3]uint32{square.Triangles[0], square.Flipped().Triangles[1]}}
	ground := terrain(10, 1)
	for name, c := range map[string]struct {
		mesh       geom.Mesh
		values     []uint32
		primitives int
	}{
		"square":     {mesh: square, primitives: 1},
		"two values": {mesh: square, values: []uint32{1, 2}, primitives: 2},
		"opposed":    {mesh: opposed, primitives: 2},
		"ground":     {mesh: ground, primitives: 100},
		"two-sided":  {mesh: joined(ground, ground.Flipped()), primitives: 200},
	} {
		if got := len(build(t, c.mesh, c.values, fine).tree.Primitives) / 4; got != c.primitives {
			t.Errorf("%s: %d primitives, want %d", name, got, c.primitives)
		}
	}
}

func TestBuildDropsDegenerates(t *testing.T) {
	m := joined(
		solids.Box(geom.BoxOf(geom.Vec{}, geom.Splat(100))),
		triangle(geom.V(1, 1, 1), geom.V(1, 1, 1), geom.V(2, 1, 1)),
		triangle(geom.V(1e6, 0, 0), geom.V(2e6, 0, 0), geom.V(4e6, 0, 0)),
		triangle(geom.V(0, 0, 0), geom.V(1e-7, 0, 0), geom.V(0, 5, 0)),
	)
	if got := build(t, m, nil, fine); got.report.Degenerate != 3 || got.tree.Domain.Max[0] != 100 {
		t.Errorf("%+v within %v, want 3 dropped and the box's bounds", got.report, got.tree.Domain)
	}
}

func TestCoarseGridsSpareSmallTriangles(t *testing.T) {
	r := solids.Random(3)
	m := soup(r, 300).Transformed(geom.Scaling(geom.Splat(0.2)))
	m.Append(terrain(3, 30))
	got := build(t, m, numbered(m), meshtree.Options{Tolerance: 10})
	if got.report.Degenerate != 0 || len(got.tree.PackedVertices) == 0 {
		t.Fatalf("%+v with %d packed vertices", got.report, len(got.tree.PackedVertices))
	}
	for i, original := range got.Values {
		if cos := r3.Cos(got.Normal(i), m.Normal(int(original))); !(cos > 0.85) {
			t.Errorf("triangle %d tilted to a cosine of %v", original, cos)
		}
	}
}

func TestBuildReportsAnErrorAboveTheTolerance(t *testing.T) {
	m := terrain(20, 2000)
	got := build(t, m, nil, fine)
	wantSameTriangles(t, m, nil, got)
	if e := got.report.MaxError; e <= millimetre || e > 0.025 {
		t.Errorf("40 km of ground moved by %v, want a little over a centimetre", e)
	}
}

func TestMarginGrowsEveryBox(t *testing.T) {
	const margin = 0.05
	m := terrain(20, 1)
	got := build(t, m, numbered(m), meshtree.Options{Tolerance: millimetre, Margin: margin})
	for i, path := range pathsTo(got) {
		padded := geom.BoxOf(got.Corners(i)).Grow(margin)
		if overhang := path.Overhang(padded); overhang > meshtree.Slack(padded) {
			t.Fatalf("the margin of triangle %d sticks out by %v", i, overhang)
		}
	}
}

// pathsTo returns for each triangle the part of space that all boxes above it have in common.
func pathsTo(b built) []geom.Box {
	byKey := map[uint32]geom.Box{}
	var common []geom.Box
	forEachNode(b.tree.Boxes(), func(node meshtree.BoxNode, key uint32, isPrimitive bool) bool {
		box := node.Box
		common = common[:node.Depth]
		if node.Depth > 0 {
			above := common[node.Depth-1]
			box = geom.Box{Min: geom.Max(box.Min, above.Min), Max: geom.Min(box.Max, above.Max)}
		}
		common = append(common, box)
		if isPrimitive {
			byKey[key] = box
		}
		return true
	})
	boxes := make([]geom.Box, len(b.Keys))
	for i, key := range b.Keys {
		boxes[i] = byKey[key&^1]
	}
	return boxes
}

func TestBuildIgnoresCoreCount(t *testing.T) {
	m := joined(terrain(100, 0.4), soup(solids.Random(4), 3000))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := build(t, m, nil, fine)
	runtime.GOMAXPROCS(7)
	if many := build(t, m, nil, fine); !reflect.DeepEqual(alone, many) {
		t.Error("seven cores built another tree than one")
	}
}

func TestSecondPage(t *testing.T) {
	m := terrain(300, 1)
	got := build(t, m, nil, meshtree.Options{})
	last := got.tree.Sections[len(got.tree.Sections)-1]
	if got.report.Pages != 2 || last.Page != 1 {
		t.Fatalf("%+v, with the last section on page %d", got.report, last.Page)
	}
	wantSameTriangles(t, m, nil, got)
	if welded := got.Welded(); len(welded.Vertices) != len(m.Vertices) {
		t.Errorf("%d positions from %d: the pages disagree on a vertex", len(welded.Vertices), len(m.Vertices))
	}
}

func TestSmallerSectionsSaveAPage(t *testing.T) {
	got := build(t, terrain(290, 0.8), nil, fine)
	if perSection := len(got.tree.Primitives) / 4 / len(got.tree.Sections); got.report.Pages != 1 || perSection > 63 || got.report.MaxError > millimetre {
		t.Errorf("%+v, with %d primitives a section", got.report, perSection)
	}
}

func TestBuildStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stages := 0
	ctx = progress.With(ctx, func(string, int, int) {
		stages++
		cancel()
	})
	_, _, err := meshtree.Build(ctx, terrain(5, 1), nil, fine)
	if !errors.Is(err, context.Canceled) || stages != 1 {
		t.Errorf("got %v after %d stages", err, stages)
	}
}

func TestBuildRefuses(t *testing.T) {
	ground := terrain(20, 1)
	with := func(p geom.Vec) geom.Mesh { return triangle(geom.V(-3e38, 0, 0), geom.V(0, 1, 0), p) }
	for _, c := range []struct {
		want   string
		mesh   geom.Mesh
		values []uint32
		opt    meshtree.Options
	}{
		{want: "no triangle"},
		{want: "no triangle", mesh: with(geom.V(0, 1, 0))},
		{want: "no triangle", mesh: triangle(geom.Splat(1e9), geom.V(1e9+1, 1e9, 1e9), geom.V(1e9, 1e9+1, 1e9))},
		{want: "not a number", mesh: with(geom.Splat(math.NaN()))},
		{want: "not a number", mesh: with(geom.Splat(1e39))},
		{want: "too large to store", mesh: with(geom.Splat(3e38))},
		{want: "uses vertex 2", mesh: geom.Mesh{Vertices: make([]geom.Vec, 2), Triangles: [][3]uint32{{0, 1, 2}}}},
		{want: "holds at most", mesh: geom.Mesh{Triangles: make([][3]uint32, 8_400_000)}},
		{want: "surface values", mesh: ground, values: []uint32{1}},
		{want: "tolerance", mesh: ground, opt: meshtree.Options{Tolerance: math.NaN()}},
		{want: "radius", mesh: ground, opt: meshtree.Options{Margin: -1}},
	} {
		if _, _, err := meshtree.Build(t.Context(), c.mesh, c.values, c.opt); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}
