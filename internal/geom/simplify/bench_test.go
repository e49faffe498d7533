package simplify_test

import (
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom/simplify"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
)

func measure(b *testing.B, name string, model *scenery.Model, o simplify.Options) {
	b.Run(name, func(b *testing.B) {
		whole, _ := model.Whole()
		b.ReportAllocs()
		var left int
		for b.Loop() {
			left = len(lighter(b, whole, o).Triangles)
		}
		b.ReportMetric(float64(len(whole.Triangles)), "before")
		b.ReportMetric(float64(left), "after")
	})
}

// BenchmarkSimplify is for profiles. Those of test/simplify time the whole command.
func BenchmarkSimplify(b *testing.B) {
	for _, c := range []struct {
		name  string
		model *scenery.Model
	}{
		{"house", scenery.House(7)},
		{"street", scenery.Street(4)},
		{"garden", scenery.Garden(5)},
		{"foliage", scenery.Foliage(5)},
	} {
		measure(b, c.name+"/budget", c.model, simplify.Options{MaxTriangles: 5000})
		measure(b, c.name+"/large budget", c.model, simplify.Options{MaxTriangles: 50000})
		measure(b, c.name+"/error", c.model, simplify.Options{MaxError: 0.05})
	}
}
