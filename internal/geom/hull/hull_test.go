package hull_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func mustHull(tb testing.TB, points []geom.Vec) *hull.Hull {
	tb.Helper()
	h, err := hull.Of(points)
	if err != nil {
		tb.Fatal(err)
	}
	return h
}

func checkTopology(t *testing.T, h *hull.Hull) {
	t.Helper()
	edges := map[[2]int]int{}
	degree := make([]int, len(h.Vertices))
	for _, face := range h.Faces {
		for k, v := range face {
			edges[[2]int{v, face[(k+1)%len(face)]}]++
			degree[v]++
		}
	}
	for e, n := range edges {
		if n != 1 || edges[[2]int{e[1], e[0]}] != 1 {
			t.Fatalf("edge %v has no single twin", e)
		}
	}
	if slices.Min(degree) < 3 || len(h.Vertices)-len(edges)/2+len(h.Faces) != 2 {
		t.Fatalf("%d vertices, %d edges and %d faces, least degree %d", len(h.Vertices), len(edges)/2, len(h.Faces), slices.Min(degree))
	}
}

// check tests everything that a hull promises, apart from how near it is to the points.
func check(t *testing.T, h *hull.Hull, points []geom.Vec) {
	t.Helper()
	checkTopology(t, h)
	if !slices.IsSorted(h.Source) || !slices.Equal(h.Vertices, hull.Pick(points, h.Source)) {
		t.Fatal("the vertices are not the input's, in its order")
	}
	for i, face := range h.Faces {
		plane := h.Planes[i]
		top := math.Inf(-1)
		for _, v := range h.Vertices {
			top = max(top, plane.Distance(v))
		}
		if top != 0 && !(math.Abs(top) < 1e-15*geom.BoxOf(points...).Reach()) {
			t.Fatalf("the highest vertex is %g in front of plane %d", top, i)
		}
		for k := range face {
			a := h.Vertices[face[k]]
			b := h.Vertices[face[(k+1)%len(face)]]
			c := h.Vertices[face[(k+2)%len(face)]]
			if r3.Dot(r3.Cross(r3.Sub(b, a), r3.Sub(c, b)), plane.Normal) <= 0 {
				t.Fatalf("face %d is not convex", i)
			}
			if d := plane.Distance(a); d < -5*h.Tolerance() {
				t.Fatalf("face %d has a vertex %g inside, at tolerance %g", i, -d, h.Tolerance())
			}
		}
	}
}

// outside returns how far the farthest of the points is from the hull, by trying every triangle.
func outside(h *hull.Hull, points []geom.Vec) float64 {
	m := h.Mesh()
	worst := 0.0
	for _, p := range points {
		if !slices.ContainsFunc(h.Planes, func(plane geom.Plane) bool { return plane.Distance(p) > 0 }) {
			continue
		}
		nearest := math.Inf(1)
		for i := range m.Triangles {
			a, b, c := m.Corners(i)
			nearest = min(nearest, geom.Distance(p, geom.NearestOnTriangle(p, a, b, c)))
		}
		worst = max(worst, nearest)
	}
	return worst
}

func cloud(n int, point func() geom.Vec) []geom.Vec {
	points := make([]geom.Vec, n)
	for i := range points {
		points[i] = point()
	}
	return points
}

func onSphere(r *rand.Rand, n int) []geom.Vec {
	return cloud(n, func() geom.Vec { return solids.Direction(r) })
}

func inCube(r *rand.Rand, n int) []geom.Vec {
	return cloud(n, func() geom.Vec { return geom.V(r.Float64(), r.Float64(), r.Float64()) })
}

// onLattice is full of duplicate, collinear and coplanar points.
func onLattice(r *rand.Rand, n int) []geom.Vec {
	return cloud(n, func() geom.Vec { return geom.V(float64(r.IntN(5)), float64(r.IntN(4)), float64(r.IntN(3))) })
}

func TestRoundedShapesKeepTheirCornersAndFaces(t *testing.T) {
	for name, c := range map[string]struct {
		mesh            geom.Mesh
		vertices, faces int
	}{
		"box":      {solids.Box(geom.BoxOf(geom.Vec{}, geom.V(1, 2, 0.5))), 8, 6},
		"plank":    {solids.Box(geom.BoxOf(geom.Vec{}, geom.V(10, 0.3, 0.05))), 8, 6},
		"cylinder": {primitive.Cylinder{B: geom.V(0, 0, 2), Radius: 1}.Mesh(), 32, 18},
		"sphere":   {primitive.Sphere{Radius: 2}.Mesh(), 114, 128},
	} {
		t.Run(name, func(t *testing.T) {
			r := solids.Random(1)
			meshes := []geom.Mesh{c.mesh, solids.Subdivided(c.mesh), solids.Subdivided(solids.Subdivided(c.mesh))}
			for i := range 6000 / c.vertices {
				distance := []float64{0, 3, 100, 3000}[i%4]
				points := solids.Exported(r, solids.Pose(r, distance).Points(meshes[i%3].Vertices))
				h := mustHull(t, points)
				check(t, h, points)
				if len(h.Vertices) != c.vertices || len(h.Faces) != c.faces {
					t.Fatalf("case %d has %d vertices and %d faces", i, len(h.Vertices), len(h.Faces))
				}
			}
		})
	}
}

func TestAwkwardPointsGiveSoundHulls(t *testing.T) {
	r := solids.Random(2)
	for i := range 1500 {
		points := []func(*rand.Rand, int) []geom.Vec{onSphere, inCube, onLattice}[i%3](r, 20+r.IntN(100))
		squash := []geom.Vec{geom.Splat(1), geom.V(1, 1, 1e-4), geom.V(1, 1e-3, 1e-3), geom.Splat(1e-4), geom.Splat(1e4)}[r.IntN(5)]
		points = solids.Pose(r, float64(r.IntN(3))).Mul(geom.Scaling(squash)).Points(points)
		noise := hull.Rounding(points) * []float64{0, 0.3, 1, 3, 10}[r.IntN(5)]
		for k, p := range points {
			points[k] = r3.Add(p, r3.Scale(noise, solids.Direction(r)))
		}
		h := mustHull(t, points)
		check(t, h, points)
		if d := outside(h, points); d > 4*h.Tolerance() {
			t.Fatalf("case %d leaves a point %g outside, at tolerance %g", i, d, h.Tolerance())
		}
		if !reflect.DeepEqual(h, mustHull(t, points)) {
			t.Fatalf("case %d differs between runs", i)
		}
	}
}

func TestManyPointsOnASphere(t *testing.T) {
	h := mustHull(t, onSphere(solids.Random(3), 100_000))
	checkTopology(t, h)
	if volume := h.Mesh().Volume(); len(h.Vertices) < 95_000 || math.Abs(volume-4*math.Pi/3) > 1e-3 {
		t.Errorf("%d vertices and volume %v", len(h.Vertices), volume)
	}
}

func TestWithinTakesTheGivenTolerance(t *testing.T) {
	points := append(geom.BoxOf(geom.Vec{}, geom.Splat(1)).Corners(), geom.V(0.5, 0.5, 1.001))
	for tolerance, want := range map[float64]int{0: 9, 0.0009: 9, 0.0011: 8} {
		if h, err := hull.Within(points, tolerance); err != nil || len(h.Vertices) != want {
			t.Errorf("tolerance %v: got %v, %v; want %d vertices", tolerance, h, err, want)
		}
	}
}

func TestFlatPointsAreRefusedUntilThickened(t *testing.T) {
	r := solids.Random(4)
	for name, c := range map[string]struct {
		points []geom.Vec
		volume float64
	}{
		"point":    {[]geom.Vec{{}}, 0.001},
		"repeated": {make([]geom.Vec, 9), 0.001},
		"line":     {[]geom.Vec{{}, {X: 1}, {X: 2}, {X: 3}}, 0.03},
		"triangle": {[]geom.Vec{{}, {X: 1}, {Y: 1}}, 0.05},
		"square":   {[]geom.Vec{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 0.3, Y: 0.4}}, 0.1},
	} {
		for range 50 {
			points := solids.Exported(r, solids.Pose(r, 20).Points(c.points))
			if _, err := hull.Of(points); !errors.Is(err, hull.ErrFlat) {
				t.Fatalf("%s: got %v", name, err)
			}
			h := mustHull(t, hull.Thicken(points, 0.1))
			shift := geom.Distance(geom.BoxOf(h.Vertices...).Center(), geom.BoxOf(points...).Center())
			if volume := h.Mesh().Volume(); math.Abs(volume-c.volume) > 1e-5 || shift > 1e-5 {
				t.Fatalf("%s: volume %v, centre moved by %v", name, volume, shift)
			}
			mustHull(t, hull.Thicken(points, 0))
		}
	}
	if solid := inCube(r, 9); !slices.Equal(hull.Thicken(solid, 1), solid) {
		t.Error("Thicken changed points that span a volume")
	}
}

func TestBadPointsAreRefused(t *testing.T) {
	if _, err := hull.Of(hull.Thicken(nil, 1)); !errors.Is(err, hull.ErrFlat) {
		t.Errorf("no points: got %v", err)
	}
	for _, bad := range []float64{math.NaN(), math.Inf(1), 1e300} {
		if _, err := hull.Of(append(inCube(solids.Random(5), 9), geom.V(0, bad, 0))); !errors.Is(err, hull.ErrNotFinite) {
			t.Errorf("%v: got %v", bad, err)
		}
	}
}

func BenchmarkOf(b *testing.B) {
	for _, c := range []struct {
		name   string
		points []geom.Vec
	}{
		{"box", geom.BoxOf(geom.Vec{}, geom.Splat(1)).Corners()},
		{"sphere32", onSphere(solids.Random(1), 32)},
		{"sphere100000", onSphere(solids.Random(1), 100_000)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				mustHull(b, c.points)
			}
		})
	}
}
