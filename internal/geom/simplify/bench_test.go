package simplify_test

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/simplify"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func measure(b *testing.B, name string, model func() geom.Mesh, o simplify.Options) {
	b.Run(name, func(b *testing.B) {
		whole := model()
		b.ReportAllocs()
		var left int
		for b.Loop() {
			left = len(lighter(b, whole, o).Triangles)
		}
		b.ReportMetric(float64(len(whole.Triangles)), "before")
		b.ReportMetric(float64(left), "after")
	})
}

// copies returns so many of a model, side by side.
func copies(model func(detail int) *scenery.Model, detail, count int) func() geom.Mesh {
	return func() (all geom.Mesh) {
		one, _ := model(detail).Whole()
		spacing := one.Bounds().Size()
		for i := range count {
			all.Append(one.Transformed(geom.Translation(geom.V(spacing.X*float64(i%3), spacing.Y*float64(i/3), 0))))
		}
		return all
	}
}

// foliage returns 100,000 leaves in 200 bushes. It is the worst case, with a part for every two triangles.
func foliage() (leaves geom.Mesh) {
	const bushes, leavesEach, leafSize = 200, 500, 0.08
	random := solids.Random(1)
	for range bushes {
		bush := geom.V(40*random.Float64(), 40*random.Float64(), 1)
		for range leavesEach {
			stem := r3.Add(bush, r3.Scale(random.Float64(), solids.Direction(random)))
			along, across := geom.Perpendiculars(solids.Direction(random))
			tip := r3.Add(stem, r3.Scale(leafSize, along))
			side := r3.Scale(leafSize, across)
			leaf := geom.Mesh{Vertices: []geom.Vec{stem, tip, r3.Add(tip, side), r3.Add(stem, side)}}
			leaf.AddPolygon(0, 1, 2, 3)
			leaves.Append(leaf)
		}
	}
	return leaves
}

func BenchmarkSimplify(b *testing.B) {
	for _, c := range []struct {
		name  string
		model func() geom.Mesh
	}{
		{"house", copies(scenery.House, 7, 1)},
		{"street", copies(scenery.Street, 4, 1)},
		{"garden", copies(scenery.Garden, 5, 1)},
		{"foliage", foliage},
	} {
		measure(b, c.name+"/budget", c.model, simplify.Options{MaxTriangles: 5000})
		measure(b, c.name+"/error", c.model, simplify.Options{MaxError: 0.05})
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, count := range []int{1, 10} {
		houses := copies(scenery.House, 7, count)
		measure(b, fmt.Sprint(count, "/budget"), houses, simplify.Options{MaxTriangles: 5000 * count})
		measure(b, fmt.Sprint(count, "/error"), houses, simplify.Options{MaxError: 0.05})
	}
}
