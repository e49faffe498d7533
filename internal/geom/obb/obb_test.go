package obb_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/geom/obb"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestItFindsWhatUprightBoxesFind(t *testing.T) {
	collapsed := geom.Mesh{Vertices: []geom.Vec{{X: 1}, {X: 2}}, Triangles: [][3]uint32{{0, 0, 0}, {0, 1, 1}}}
	random := solids.Random(1)
	for _, m := range []geom.Mesh{solids.Fan(500), solids.Torus(1, 0.3, 24, 12), collapsed} {
		upright := bvh.NewSurface(m)
		oriented := obb.New(m)
		for range 300 {
			p := r3.Scale(2*random.Float64(), solids.Direction(random))
			_, _, want := upright.Nearest(p)
			a, b, c := m.Corners(oriented.Nearest(p))
			if got := geom.Distance(p, geom.NearestOnTriangle(p, a, b, c)); math.Abs(got-want) > 1e-12 {
				t.Fatalf("from %v: found a triangle at %g, and the nearest is at %g", p, got, want)
			}
		}
	}
	if got := obb.New(geom.Mesh{}).Nearest(geom.Vec{}); got != -1 {
		t.Errorf("an empty mesh gave triangle %d", got)
	}
}

func BenchmarkNearestOnAFan(b *testing.B) {
	fan := solids.Fan(10_000)
	eachMiddle := func(nearest func(geom.Vec)) {
		for _, rim := range fan.Vertices {
			nearest(r3.Scale(2.0/3, rim))
		}
	}
	b.Run("upright", func(b *testing.B) {
		for b.Loop() {
			search := bvh.NewSurface(fan)
			eachMiddle(func(p geom.Vec) { search.Nearest(p) })
		}
	})
	b.Run("oriented", func(b *testing.B) {
		for b.Loop() {
			search := obb.New(fan)
			eachMiddle(func(p geom.Vec) { search.Nearest(p) })
		}
	})
}
