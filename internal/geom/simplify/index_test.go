package simplify

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
)

func BenchmarkIndex(b *testing.B) {
	street, _ := scenery.Street(4).Whole()
	faces := newIndex(street)
	b.Run("nearest", func(b *testing.B) {
		for face := 0; b.Loop(); face = (face + 7) % len(street.Triangles) {
			corner, _, _ := street.Corners(face)
			faces.nearest(geom.Lerp(corner, geom.Vec{}, 0.0005), 0.05, nil)
		}
	})
	b.Run("near enough", func(b *testing.B) {
		for face := 0; b.Loop(); face = (face + 7) % len(street.Triangles) {
			corner, _, _ := street.Corners(face)
			faces.nearEnough(int32(max(face-7, 0)), geom.Lerp(corner, geom.Vec{}, 0.0005), 0.02, 0.05, nil)
		}
	})
	b.Run("cast", func(b *testing.B) {
		rays := randomRays(street.Bounds(), 100_000)
		for i := 0; b.Loop(); i++ {
			faces.cast(rays[i%len(rays)], math.MaxFloat64, nil)
		}
	})
}
