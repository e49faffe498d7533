package primitive_test

import (
	"fmt"
	"hash/crc32"
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

type shape interface {
	Mesh() geom.Mesh
	Misfit(points []geom.Vec) float64
}

// Users keep exported models, and an untouched shape is known by its triangles. These sums must never change.
func TestTessellationsArePinned(t *testing.T) {
	a := geom.V(1, 2, 3)
	b := geom.V(2, 4, 5)
	for _, c := range []struct {
		shape shape
		want  string
	}{
		{primitive.Box{Frame: geom.Compose(a, geom.Quat{1, 2, 3, 4}, geom.Splat(1)), Half: b}, "8 12 fa2051a9"},
		{primitive.Sphere{Center: a, Radius: 2}, "114 224 9d37d26d"},
		{primitive.Capsule{A: a, B: b, Radius: 0.5}, "130 256 8f1385fe"},
		{primitive.Capsule{B: geom.V(1, 0, 0), Radius: 0.5}, "130 256 1a7bf6e4"},
		{primitive.Cylinder{A: a, B: b, Radius: 0.5}, "32 60 53b3e33c"},
	} {
		m := c.shape.Mesh()
		sum := crc32.NewIEEE()
		for _, v := range m.Vertices {
			fmt.Fprintln(sum, int(math.Round(v.X*1e7)), int(math.Round(v.Y*1e7)), int(math.Round(v.Z*1e7)))
		}
		fmt.Fprintln(sum, m.Triangles)
		if got := fmt.Sprintf("%d %d %08x", len(m.Vertices), len(m.Triangles), sum.Sum32()); got != c.want {
			t.Errorf("%T: got %q, want %q", c.shape, got, c.want)
		}
	}
}

func TestMeshesAreClosedOutwardAndOnTheSurface(t *testing.T) {
	pose := solids.Pose(solids.Random(1), 5)
	a := pose.T
	b := pose.Point(geom.V(0, 0, 3))
	back := pose.Inverse()
	for _, c := range []struct {
		shape  shape
		volume float64
		off    func(local geom.Vec) float64
	}{
		{primitive.Box{Frame: pose, Half: geom.Splat(1)}, 8, func(p geom.Vec) float64 { return geom.Distance(geom.Abs(p), geom.Splat(1)) }},
		{primitive.Sphere{Center: a, Radius: 1}, 4 * math.Pi / 3, func(p geom.Vec) float64 { return geom.Distance(p, geom.Vec{}) - 1 }},
		{primitive.Capsule{A: a, B: b, Radius: 1}, 13 * math.Pi / 3, func(p geom.Vec) float64 { return geom.Distance(p, geom.V(0, 0, min(max(p.Z, 0), 3))) - 1 }},
		{primitive.Cylinder{A: a, B: b, Radius: 1}, 3 * math.Pi, func(p geom.Vec) float64 { return math.Hypot(math.Hypot(p.X, p.Y)-1, min(p.Z, 3-p.Z)) }},
	} {
		m := c.shape.Mesh()
		if part := m.Volume() / c.volume; !m.Closed() || len(m.Welded().Vertices) != len(m.Vertices) || part < 0.93 || part > 1+1e-12 {
			t.Errorf("%T is open, unwelded, or has %v of its volume", c.shape, part)
		}
		for _, v := range m.Vertices {
			if off := c.off(back.Point(v)); math.Abs(off) > 1e-12 {
				t.Fatalf("%T has a vertex %v off its surface", c.shape, off)
			}
		}
	}
}

func TestShapesWithoutSizeAreFinite(t *testing.T) {
	x := geom.V(1, 0, 0)
	for _, s := range []shape{
		primitive.Box{}, primitive.Sphere{}, primitive.Capsule{}, primitive.Cylinder{},
		primitive.Capsule{Radius: 1}, primitive.Cylinder{Radius: 1}, primitive.Capsule{B: x}, primitive.Cylinder{B: x},
	} {
		m := s.Mesh()
		if !m.Closed() || !geom.Finite(m.Bounds().Size()) || math.IsNaN(s.Misfit(m.Vertices)) {
			t.Errorf("%#v is open or not a number", s)
		}
	}
}
