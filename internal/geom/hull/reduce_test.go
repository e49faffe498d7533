package hull_test

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func prism(sides int) []geom.Vec {
	var points []geom.Vec
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points = append(points, geom.V(cos, sin, 0), geom.V(cos, sin, 1))
	}
	return points
}

func TestReduceMeetsItsLimitsAndKeepsTheShape(t *testing.T) {
	ball := onSphere(solids.Random(1), 2000)
	dome := solids.Globe(100, 20).Vertices
	for i := range dome {
		dome[i].Z = max(dome[i].Z, 0)
	}
	for name, c := range map[string]struct {
		points []geom.Vec
		limits hull.Limits
		lost   float64
	}{
		"vertices":    {ball, hull.Limits{Vertices: 252}, 0.035},
		"faces":       {ball, hull.Limits{Faces: 128}, 0.12},
		"tetrahedron": {ball, hull.Limits{Vertices: 1, Faces: 1, FaceVertices: 1}, 1.1},
		"prism":       {prism(200), hull.Limits{Vertices: 252, Faces: 255, FaceVertices: 32}, 0.02},
		"dome":        {dome, hull.Limits{Vertices: 252, FaceVertices: 16}, 0.06},
		"triangles":   {prism(6), hull.Limits{FaceVertices: 3}, 1.1},
	} {
		t.Run(name, func(t *testing.T) {
			full := mustHull(t, c.points)
			h, lost := full.Reduce(c.limits)
			check(t, h, c.points)
			over := func(n, limit, least int) bool { return limit > 0 && n > max(limit, least) }
			if over(len(h.Vertices), c.limits.Vertices, 4) || over(len(h.Faces), c.limits.Faces, 4) {
				t.Errorf("%d vertices and %d faces", len(h.Vertices), len(h.Faces))
			}
			for _, face := range h.Faces {
				if over(len(face), c.limits.FaceVertices, 3) {
					t.Errorf("a face has %d vertices", len(face))
				}
			}
			if want := outside(h, full.Vertices); math.Abs(lost-want) > 1e-9 || lost > c.lost {
				t.Errorf("reported %v lost, measured %v, allowed %v", lost, want, c.lost)
			}
		})
	}
}

func TestReduceLeavesASmallHullAlone(t *testing.T) {
	h := mustHull(t, prism(4))
	if same, lost := h.Reduce(hull.Limits{Vertices: 8, Faces: 6, FaceVertices: 4}); same != h || lost != 0 {
		t.Errorf("got %v, losing %v", same, lost)
	}
}

func TestDepth(t *testing.T) {
	// All of this triangle's corners are on the cube, and its middle is the cube's.
	slice := geom.Mesh{Vertices: []geom.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {Y: 1}}, Triangles: [][3]uint32{{0, 1, 2}}}
	slice.Append(solids.Box(geom.Box{Min: geom.Splat(-1), Max: geom.Splat(1)}))
	for name, c := range map[string]struct {
		mesh  geom.Mesh
		depth float64
	}{
		"convex":            {solids.Subdivided(solids.Globe(16, 8)), 0},
		"in a face":         {slice, 1},
		"along an edge":     {solids.Ell(), 0.5},
		"along a long edge": {solids.Ell().Transformed(geom.Scaling(geom.V(1, 5, 1))), math.Sqrt2 / 2},
		"torus":             {solids.Torus(1, 0.25, 48, 12), 0.25},
	} {
		for seed := range uint64(5) {
			m := c.mesh.Transformed(solids.Pose(solids.Random(seed), 50))
			if got := mustHull(t, m.Vertices).Depth(m); math.Abs(got-c.depth) > 0.0015*c.depth {
				t.Errorf("%s: got %v, want %v", name, got, c.depth)
			}
		}
	}
	if got := mustHull(t, prism(3)).Depth(geom.Mesh{}); got != 0 {
		t.Errorf("no triangles: got %v", got)
	}
}

func TestDistanceMatchesTheNearestTriangle(t *testing.T) {
	r := solids.Random(6)
	for i := range 500 {
		points := onLattice(r, 20)
		p := geom.V(6*r.Float64()-1, 4*r.Float64()-0.5, 3*r.Float64()-0.5)
		if got, want := hull.Distance(p, points), outside(mustHull(t, points), []geom.Vec{p}); math.Abs(got-want) > 1e-7 {
			t.Fatalf("case %d: got %v, want %v", i, got, want)
		}
	}
}

func TestOfPlanesGivesBackAHull(t *testing.T) {
	for _, points := range [][]geom.Vec{prism(7), solids.Globe(8, 4).Vertices, onSphere(solids.Random(7), 40)} {
		h := mustHull(t, solids.Pose(solids.Random(8), 30).Points(points))
		again, err := hull.OfPlanes(h.Planes, h.Mesh().Bounds().Center())
		if err != nil {
			t.Fatal(err)
		}
		if d := max(outside(h, again.Vertices), outside(again, h.Vertices)); d > 1e-6 {
			t.Errorf("the hulls are %v apart", d)
		}
	}
}

func BenchmarkDepth(b *testing.B) {
	for name, m := range map[string]geom.Mesh{"torus": solids.Torus(1, 0.25, 250, 100), "globe": solids.Globe(250, 101)} {
		h := mustHull(b, m.Vertices)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				h.Depth(m)
			}
		})
	}
}

func BenchmarkReduce(b *testing.B) {
	h := mustHull(b, solids.Globe(250, 101).Vertices)
	for b.Loop() {
		h.Reduce(hull.Limits{Vertices: 252, Faces: 255, FaceVertices: 64})
	}
}
