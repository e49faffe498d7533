package engine

import (
	"syscall"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// withSplitVertices gives each triangle corners of its own, as an export with flat shading does.
func withSplitVertices(m geom.Mesh) (split geom.Mesh) {
	for i := range m.Triangles {
		a, b, c := m.Corners(i)
		split.Vertices = append(split.Vertices, a, b, c)
		split.AddPolygon(3*i, 3*i+1, 3*i+2)
	}
	return split
}

// BenchmarkMemory reports the most memory that hkx build holds at once, for two million triangles.
func BenchmarkMemory(b *testing.B) {
	for name, model := range map[string]func() geom.Mesh{
		"terrain":        func() geom.Mesh { return terrain(1000, 1000) },
		"split vertices": func() geom.Mesh { return withSplitVertices(terrain(1000, 1000)) },
		"city":           func() geom.Mesh { return city(83_300) },
	} {
		b.Run(name, func(b *testing.B) {
			run := buildCommand(b, model())
			var kibibytes float64
			for b.Loop() {
				kibibytes = max(kibibytes, float64(run().SysUsage().(*syscall.Rusage).Maxrss))
			}
			b.ReportMetric(kibibytes*1024/1e6, "peak-MB")
		})
	}
}
