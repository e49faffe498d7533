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

func boxesOf(n int, box func(i float64) geom.Box) []geom.Box {
	boxes := make([]geom.Box, n)
	for i := range boxes {
		boxes[i] = box(float64(i))
	}
	return boxes
}

// scattered returns boxes of very different sizes, as a building's triangles have.
func scattered(n int) []geom.Box {
	r := solids.Random(1)
	return boxesOf(n, func(float64) geom.Box {
		corner := randomPoint(r, 100)
		return geom.BoxOf(corner, r3.Add(corner, randomPoint(r, math.Pow(100, r.Float64()))))
	})
}

// optimized returns the optimised tree with its boxes.
func optimized(boxes []geom.Box) []bvh.Node {
	links := bvh.Optimized(boxes)
	nodes := make([]bvh.Node, len(links))
	for i, link := range slices.Backward(links) {
		nodes[i] = bvh.Node{Second: link.Second, Item: link.Item}
		if link.Second == 0 {
			nodes[i].Box = boxes[link.Item]
		} else {
			nodes[i].Box = nodes[i+1].Box.Union(nodes[link.Second].Box)
		}
	}
	return nodes
}

var builders = map[string]func([]geom.Box) []bvh.Node{"Build": bvh.Build, "Optimized": optimized}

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

func TestDepthIsBounded(t *testing.T) {
	unit := geom.BoxOf(geom.Vec{}).Grow(1)
	onALine := func(i float64) geom.Box { return geom.BoxOf(geom.V(i, 0, 0)) }
	nested := func(i float64) geom.Box { return geom.BoxOf(geom.Vec{}, geom.Splat(math.Pow(1.35, i))) }
	chained := func(i float64) geom.Box { return geom.BoxOf(geom.Splat(math.Pow(2, i))) }
	for name, c := range map[string]struct {
		boxes []geom.Box
		spare int
	}{
		"one":       {boxes: scattered(1)},
		"two":       {boxes: scattered(2)},
		"scattered": {boxes: scattered(10_000), spare: 12},
		"identical": {boxes: slices.Repeat([]geom.Box{unit}, 5000)},
		"one point": {boxes: make([]geom.Box, 999)},
		"on a line": {boxes: boxesOf(1024, onALine), spare: 1},
		"nested":    {boxes: boxesOf(64, nested), spare: 12},
		"chain":     {boxes: boxesOf(28, chained), spare: 12},
		"unbounded": {boxes: append(scattered(20), geom.EmptyBox(), unit.Grow(math.Inf(1))), spare: 12},
	} {
		for builder, build := range builders {
			t.Run(builder+"/"+name, func(t *testing.T) {
				depth := depthOf(t, build(c.boxes), c.boxes)
				most := bits.Len(uint(len(c.boxes)-1)) + c.spare
				if depth > most {
					t.Errorf("depth %d, want at most %d", depth, most)
				}
			})
		}
	}
}

func TestNoBoxesGiveNoNodes(t *testing.T) {
	for name, build := range builders {
		if nodes := build(nil); len(nodes) != 0 {
			t.Errorf("%s gave %d nodes", name, len(nodes))
		}
	}
}

func TestBuildSplitsAtTheGap(t *testing.T) {
	boxes := scattered(100)
	for i := range 7 {
		boxes[i*13] = boxes[i*13].Transformed(geom.Translation(geom.V(0, 5000, 0)))
	}
	nodes := bvh.Build(boxes)
	if nodes[0].Second != 2*93 || nodes[1].Box.Max.Y > 200 {
		t.Errorf("the root's first child has %d items within %v, want the 93 near the origin", nodes[0].Second/2, nodes[1].Box)
	}
}

func innerArea(nodes []bvh.Node) (sum float64) {
	for _, node := range nodes {
		if node.Second != 0 {
			sum += node.Box.Area()
		}
	}
	return sum
}

func TestOptimizedTreesHaveLessArea(t *testing.T) {
	boxes := scattered(2000)
	ratio := innerArea(optimized(boxes)) / innerArea(bvh.Build(boxes))
	if ratio > 0.97 {
		t.Errorf("the optimised tree has %.3f times the area, want at most 0.97", ratio)
	}
}

func TestTreesIgnoreCoreCount(t *testing.T) {
	boxes := scattered(30_000)
	before := runtime.GOMAXPROCS(0)
	defer runtime.GOMAXPROCS(before)
	for name, build := range builders {
		runtime.GOMAXPROCS(1)
		alone := build(boxes)
		runtime.GOMAXPROCS(5)
		if !slices.Equal(alone, build(boxes)) {
			t.Errorf("%s: five cores built another tree than one", name)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	boxes := scattered(100_000)
	for name, build := range builders {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				build(boxes)
			}
			b.ReportMetric(float64(b.N*len(boxes))/b.Elapsed().Seconds(), "boxes/s")
		})
	}
}
