package simplify

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func randomCases(count int) (triangles []triangle, points []geom.Vec) {
	random := solids.Random(1)
	// A coarse grid gives many triangles without area, and many points on their sides.
	point := func() geom.Vec {
		return geom.V(float64(random.IntN(4)), float64(random.IntN(4)), float64(random.IntN(3)))
	}
	for range count {
		triangles = append(triangles, triangle{point(), point(), point()})
		points = append(points, point())
	}
	return triangles, points
}

func toNearestPoint(t *triangle, p geom.Vec) float64 {
	return geom.Distance(p, geom.NearestOnTriangle(p, t[0], t[1], t[2]))
}

func TestTheDistanceIsThatToTheNearestPoint(t *testing.T) {
	triangles, points := randomCases(20000)
	for i, p := range points {
		got := math.Sqrt(triangles[i].distance2(p))
		if want := toNearestPoint(&triangles[i], p); math.Abs(got-want) > 1e-9 {
			t.Fatalf("%v to %v: %g, not %g", p, triangles[i], got, want)
		}
	}
}

func BenchmarkDistance(b *testing.B) {
	triangles, points := randomCases(1024)
	for name, measure := range map[string]func(*triangle, geom.Vec) float64{"direct": (*triangle).distance2, "by the nearest point": toNearestPoint} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				measure(&triangles[i%len(points)], points[i%len(points)])
			}
		})
	}
}

// Each case fails or passes by a narrow margin, and at a point that is no corner.
func TestTheProofSeesEveryPointOfATriangle(t *testing.T) {
	// A frame around a hole of 0.2 by 0.2.
	frame := geom.Mesh{Vertices: []geom.Vec{
		{X: -5, Y: -5}, {X: 5, Y: -5}, {X: 5, Y: 5}, {X: -5, Y: 5}, {X: 1, Y: 1}, {X: 1.2, Y: 1}, {X: 1.2, Y: 1.2}, {X: 1, Y: 1.2},
	}}
	for i := range 4 {
		frame.AddPolygon(i, (i+1)%4, 4+(i+1)%4, 4+i)
	}
	over := triangle{{X: -4, Y: -4}, {X: 4, Y: -1}, {X: 1, Y: 4}}
	for bound, want := range map[float64]bool{0.099: false, 0.104: true} {
		p := prover{target: newIndex(frame), bound: bound, likely: none}
		if got := p.proves(over, func(int32) bool { return true }); got != want {
			t.Errorf("within %g: %v", bound, got)
		}
	}
}
