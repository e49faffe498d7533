package polygon_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/polygon"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
)

func flat(xy ...float64) (points []geom.Vec) {
	for p := range slices.Chunk(xy, 2) {
		points = append(points, geom.V(p[0], p[1], 0))
	}
	return points
}

func polar(radius, angle float64) geom.Vec {
	return geom.V(radius*math.Cos(angle), radius*math.Sin(angle), 0)
}

func star(n int) (points []geom.Vec) {
	random := rand.New(rand.NewPCG(uint64(n), 1))
	for i := range n {
		points = append(points, polar(1+9*random.Float64(), 2*math.Pi*float64(i)/float64(n)))
	}
	return points
}

func comb(n int) (points []geom.Vec) {
	for i := n / 4; i > 0; i-- {
		x := 2 * float64(i)
		points = append(points, flat(x+1, 1, x+1, 50, x, 50, x, 1)...)
	}
	return append(points, flat(2, 0, float64(n/4*2+1), 0)...)
}

func spiral(n int) []geom.Vec {
	points := make([]geom.Vec, n)
	for i := range n / 2 {
		angle := float64(i) / 10
		points[i] = polar(5+angle, angle)
		points[n-1-i] = polar(2+angle, angle)
	}
	return points
}

func triangulate(points []geom.Vec) (geom.Mesh, bool) {
	face := make([]uint32, len(points))
	for i := range face {
		face[i] = uint32(i)
	}
	triangles, clean := polygon.Triangulate(nil, points, face)
	return geom.Mesh{Vertices: points, Triangles: triangles}, clean
}

// Triangles that leave the outline, overlap or face backward all add to the area.
func checkCovered(t *testing.T, name string, points []geom.Vec) {
	t.Helper()
	var outline, sum geom.Vec
	for i, p := range points {
		outline = r3.Add(outline, r3.Cross(p, points[(i+1)%len(points)]))
	}
	m, clean := triangulate(points)
	for i := range m.Triangles {
		sum = r3.Add(sum, m.Normal(i))
	}
	want := r3.Norm(outline) / 2
	if !clean || len(m.Triangles) != len(points)-2 || math.Abs(m.Area()-want) > 1e-8*want || geom.Distance(sum, outline) > 1e-8*want {
		t.Errorf("%s: clean is %v, with %d triangles on %d corners and area %v, want %v", name, clean, len(m.Triangles), len(points), m.Area(), want)
	}
}

func TestConcaveFacesAreCovered(t *testing.T) {
	for name, points := range map[string][]geom.Vec{
		"dart":      flat(0, 0, 2, 1, 4, 0, 2, 4),
		"L":         flat(0, 0, 1, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2, 0, 1),
		"keyhole":   flat(0, 0, 4, 0, 4, 4, 0, 4, 0, 0, 1, 1, 1, 3, 3, 3, 3, 1, 1, 1),
		"repeats":   flat(0, 0, 2, 0, 2, 0, 2, 1, 1, 1, 1, 1, 1, 2, 0, 2, 0, 0),
		"two holes": flat(0, 0, 1, 1, 1, 3, 3, 3, 3, 1, 1, 1, 0, 0, 8, 0, 8, 4, 7, 3, 7, 1, 5, 1, 5, 3, 7, 3, 8, 4, 0, 4),
		"star":      star(40), "comb": comb(40), "spiral": spiral(200),
	} {
		for start := range min(len(points), 20) {
			rolled := slices.Concat(points[start:], points[:start])
			checkCovered(t, name, rolled)
			checkCovered(t, name+", turned", scenetest.Turn(geom.V(1, 2, float64(start)), 37*float64(start)).Points(rolled))
		}
	}
}

func TestRandomAndLargeFacesAreCovered(t *testing.T) {
	for n := 4; n < 200; n++ {
		checkCovered(t, "star", star(n))
	}
	for name, outline := range large {
		checkCovered(t, name, outline(20_000))
	}
}

func TestConvexFacesAndBentQuadsAreFans(t *testing.T) {
	for _, points := range [][]geom.Vec{
		flat(0, 0, 2, 0, 3, 1, 2, 2, 0, 2),
		flat(0, 0, 1, 0, 2, 0, 3, 0, 4, 0),
		{geom.V(0, 0, 0), geom.V(1, 0, 0.7), geom.V(1, 1, 0), geom.V(0, 1, 0.7)},
	} {
		want := [][3]uint32{{0, 1, 2}, {0, 2, 3}, {0, 3, 4}}[:len(points)-2]
		if m, clean := triangulate(points); !clean || !slices.Equal(m.Triangles, want) {
			t.Errorf("%v: got %v, clean %v", points, m.Triangles, clean)
		}
	}
}

func TestTangledFacesAreReported(t *testing.T) {
	tangle := star(5000)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(tangle), func(i, k int) { tangle[i], tangle[k] = tangle[k], tangle[i] })
	for _, points := range [][]geom.Vec{flat(0, 0, 1, 1, 1, 0, 0, 1), tangle} {
		if m, clean := triangulate(points); clean || len(m.Triangles) != len(points)-2 {
			t.Errorf("%d corners: got %d triangles, clean %v", len(points), len(m.Triangles), clean)
		}
	}
}

var large = map[string]func(int) []geom.Vec{"star": star, "comb": comb, "spiral": spiral}

func BenchmarkTriangulate(b *testing.B) {
	for name, outline := range large {
		for _, n := range []int{10_000, 100_000} {
			points := outline(n)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					triangulate(points)
				}
			})
		}
	}
}
