package simplify_test

import (
	"fmt"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/simplify"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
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

func BenchmarkSimplify(b *testing.B) {
	for _, c := range []struct {
		name  string
		model func() geom.Mesh
	}{
		{"house", copies(scenery.House, 7, 1)},
		{"street", copies(scenery.Street, 4, 1)},
		{"garden", copies(scenery.Garden, 5, 1)},
		{"foliage", copies(scenery.Foliage, 5, 1)},
	} {
		measure(b, c.name+"/budget", c.model, simplify.Options{MaxTriangles: 5000})
		measure(b, c.name+"/large budget", c.model, simplify.Options{MaxTriangles: 50000})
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
