package bvh_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestNearestOnOneTriangle(t *testing.T) {
	right := []geom.Vec{geom.V(0, 0, 0), geom.V(2, 0, 0), geom.V(0, 2, 0)}
	line := []geom.Vec{geom.V(0, 0, 0), geom.V(1, 0, 0), geom.V(4, 0, 0)}
	dot := []geom.Vec{geom.Splat(1), geom.Splat(1), geom.Splat(1)}
	for name, c := range map[string]struct {
		corners  []geom.Vec
		from, to geom.Vec
	}{
		"face":   {corners: right, from: geom.V(0.5, 0.5, -3), to: geom.V(0.5, 0.5, 0)},
		"edge":   {corners: right, from: geom.V(2, 2, 1), to: geom.V(1, 1, 0)},
		"corner": {corners: right, from: geom.V(5, -1, 1), to: geom.V(2, 0, 0)},
		"line":   {corners: line, from: geom.V(3, 1, 0), to: geom.V(3, 0, 0)},
		"point":  {corners: dot, from: geom.V(3, 1, 0), to: geom.Splat(1)},
	} {
		surface := bvh.NewSurface(geom.Mesh{Vertices: c.corners, Triangles: [][3]uint32{{0, 1, 2}}})
		triangle, point, distance := surface.Nearest(c.from)
		if triangle != 0 || geom.Distance(point, c.to) > 1e-12 || math.Abs(distance-geom.Distance(c.from, c.to)) > 1e-12 {
			t.Errorf("%s: triangle %d at %v, %v away; want %v", name, triangle, point, distance, c.to)
		}
	}
}

func TestNothingIsNearOnAnEmptyMesh(t *testing.T) {
	triangle, _, distance := bvh.NewSurface(geom.Mesh{}).Nearest(geom.Vec{})
	if triangle != -1 || !math.IsInf(distance, 1) {
		t.Errorf("got triangle %d, %v away", triangle, distance)
	}
}

func distanceTo(m geom.Mesh, triangle int, p geom.Vec) float64 {
	a, b, c := m.Corners(triangle)
	return geom.Distance(p, geom.NearestOnTriangle(p, a, b, c))
}

func TestNearestMatchesBruteForce(t *testing.T) {
	torus := solids.Torus(2, 0.7, 24, 12)
	withOutlier := torus.Transformed(geom.Translation(geom.V(1e6, 0, 0)))
	withOutlier.Append(torus)
	stacked := geom.Mesh{Vertices: torus.Vertices, Triangles: slices.Repeat(torus.Triangles[:2], 50)}
	r := solids.Random(2)
	for name, m := range map[string]geom.Mesh{"torus": torus, "with an outlier": withOutlier, "stacked": stacked} {
		surface := bvh.NewSurface(m)
		for range 200 {
			p := randomPoint(r, 5)
			want := math.Inf(1)
			for i := range m.Triangles {
				want = min(want, distanceTo(m, i, p))
			}
			triangle, _, got := surface.Nearest(p)
			if math.Abs(got-want) > 1e-12 || math.Abs(distanceTo(m, triangle, p)-got) > 1e-12 {
				t.Fatalf("%s: from %v, triangle %d at %v, want %v", name, p, triangle, got, want)
			}
			if _, _, expecting := surface.NearestExpecting(p, 0.5); expecting != got {
				t.Fatalf("%s: from %v, the distance is %v, but %v when it is expected to be small", name, p, got, expecting)
			}
		}
	}
}

func BenchmarkSurface(b *testing.B) {
	m := solids.Torus(2, 0.7, 300, 100)
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			bvh.NewSurface(m)
		}
	})
	surface := bvh.NewSurface(m)
	r := solids.Random(1)
	closeBy := func() geom.Vec { return r3.Add(m.Vertices[r.IntN(len(m.Vertices))], randomPoint(r, 0.001)) }
	b.Run("Nearest", func(b *testing.B) {
		for b.Loop() {
			surface.Nearest(closeBy())
		}
	})
	b.Run("NearestExpecting", func(b *testing.B) {
		for b.Loop() {
			surface.NearestExpecting(closeBy(), 0.001)
		}
	})
}
