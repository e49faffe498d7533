package bvh_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func randomPoint(r *rand.Rand, reach float64) geom.Vec {
	return r3.Scale(reach*r.Float64(), solids.Direction(r))
}

func boxesOf(n int, box func(i int) geom.Box) []geom.Box {
	boxes := make([]geom.Box, n)
	for i := range boxes {
		boxes[i] = box(i)
	}
	return boxes
}

func scattered(n int) []geom.Box {
	r := solids.Random(1)
	return boxesOf(n, func(int) geom.Box { return geom.BoxOf(randomPoint(r, 100)).Grow(r.Float64()) })
}

// depthOf checks a tree's order, boxes and items.
func depthOf(t *testing.T, nodes []bvh.Node, boxes []geom.Box) int {
	t.Helper()
	seen := make([]bool, len(boxes))
	var visit func(at int32) (end int32, depth int)
	visit = func(at int32) (int32, int) {
		n := nodes[at]
		if n.Second == 0 {
			if seen[n.Item] || n.Box != boxes[n.Item] {
				t.Fatalf("leaf %d repeats item %d or has another box", at, n.Item)
			}
			seen[n.Item] = true
			return at + 1, 0
		}
		middle, first := visit(at + 1)
		if middle != n.Second || n.Box != nodes[at+1].Box.Union(nodes[middle].Box) {
			t.Fatalf("node %d is out of order or doesn't fit its children", at)
		}
		end, second := visit(middle)
		return end, 1 + max(first, second)
	}
	end, depth := visit(0)
	if int(end) != len(nodes) || slices.Contains(seen, false) {
		t.Fatal("the tree leaves out nodes or items")
	}
	return depth
}

func TestBuildBoundsDepth(t *testing.T) {
	unit := geom.BoxOf(geom.Vec{}).Grow(1)
	for name, c := range map[string]struct {
		boxes []geom.Box
		spare int
	}{
		"one":       {scattered(1), 0},
		"two":       {scattered(2), 0},
		"scattered": {scattered(10_000), 12},
		"identical": {boxesOf(5000, func(int) geom.Box { return unit }), 0},
		"one point": {boxesOf(999, func(int) geom.Box { return geom.Box{} }), 0},
		"on a line": {boxesOf(1024, func(i int) geom.Box { return geom.BoxOf(geom.V(float64(i), 0, 0)) }), 1},
		"nested":    {boxesOf(64, func(i int) geom.Box { return geom.BoxOf(geom.Vec{}, geom.Splat(math.Pow(1.35, float64(i)))) }), 12},
		"chain":     {boxesOf(28, func(i int) geom.Box { return geom.BoxOf(geom.Splat(math.Pow(2, float64(i)))) }), 12},
		"unbounded": {append(scattered(20), geom.EmptyBox(), unit.Grow(math.Inf(1))), 12},
	} {
		t.Run(name, func(t *testing.T) {
			if depth, most := depthOf(t, bvh.Build(c.boxes), c.boxes), bits.Len(uint(len(c.boxes)-1))+c.spare; depth > most {
				t.Errorf("depth %d, want at most %d", depth, most)
			}
		})
	}
	if nodes := bvh.Build(nil); len(nodes) != 0 {
		t.Errorf("no boxes gave %d nodes", len(nodes))
	}
}

func TestBuildSplitsAtTheGap(t *testing.T) {
	boxes := scattered(100)
	for i := range 7 {
		boxes[i*13] = boxes[i*13].Transformed(geom.Translation(geom.V(0, 5000, 0)))
	}
	if nodes := bvh.Build(boxes); nodes[0].Second != 2*93 || nodes[1].Box.Max.Y > 200 {
		t.Errorf("the root's first child has %d items within %v, want the 93 near the origin", nodes[0].Second/2, nodes[1].Box)
	}
}

func TestBuildIgnoresCoreCount(t *testing.T) {
	boxes := scattered(30_000)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := bvh.Build(boxes)
	runtime.GOMAXPROCS(5)
	if !slices.Equal(alone, bvh.Build(boxes)) {
		t.Error("five cores built another tree than one")
	}
}

func TestNearestOnOneTriangle(t *testing.T) {
	right := []geom.Vec{geom.V(0, 0, 0), geom.V(2, 0, 0), geom.V(0, 2, 0)}
	for name, c := range map[string]struct {
		corners  []geom.Vec
		from, to geom.Vec
	}{
		"face":   {right, geom.V(0.5, 0.5, -3), geom.V(0.5, 0.5, 0)},
		"edge":   {right, geom.V(2, 2, 1), geom.V(1, 1, 0)},
		"corner": {right, geom.V(5, -1, 1), geom.V(2, 0, 0)},
		"line":   {[]geom.Vec{geom.V(0, 0, 0), geom.V(1, 0, 0), geom.V(4, 0, 0)}, geom.V(3, 1, 0), geom.V(3, 0, 0)},
		"point":  {[]geom.Vec{geom.Splat(1), geom.Splat(1), geom.Splat(1)}, geom.V(3, 1, 0), geom.Splat(1)},
	} {
		triangle, point, distance := bvh.NewSurface(geom.Mesh{Vertices: c.corners, Triangles: [][3]uint32{{0, 1, 2}}}).Nearest(c.from)
		if triangle != 0 || geom.Distance(point, c.to) > 1e-12 || math.Abs(distance-geom.Distance(c.from, c.to)) > 1e-12 {
			t.Errorf("%s: triangle %d at %v, %v away; want %v", name, triangle, point, distance, c.to)
		}
	}
	if triangle, _, distance := bvh.NewSurface(geom.Mesh{}).Nearest(geom.Vec{}); triangle != -1 || !math.IsInf(distance, 1) {
		t.Errorf("an empty mesh gave triangle %d, %v away", triangle, distance)
	}
}

func TestNearestMatchesBruteForce(t *testing.T) {
	m := solids.Torus(2, 0.7, 24, 12)
	alone := make([]*bvh.Surface, len(m.Triangles))
	for i := range alone {
		alone[i] = bvh.NewSurface(geom.Mesh{Vertices: m.Vertices, Triangles: m.Triangles[i : i+1]})
	}
	surface, r := bvh.NewSurface(m), solids.Random(2)
	for range 300 {
		p, want := randomPoint(r, 5), math.Inf(1)
		for _, s := range alone {
			_, _, d := s.Nearest(p)
			want = min(want, d)
		}
		triangle, _, got := surface.Nearest(p)
		if _, _, own := alone[triangle].Nearest(p); math.Abs(got-want) > 1e-12 || own != got {
			t.Fatalf("from %v: %v away, triangle %d is %v away, want %v", p, got, triangle, own, want)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	boxes := scattered(100_000)
	for b.Loop() {
		bvh.Build(boxes)
	}
	b.ReportMetric(float64(b.N*len(boxes))/b.Elapsed().Seconds(), "boxes/s")
}
