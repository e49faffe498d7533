package decompose

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func mustCover(tb testing.TB, o Options, objects ...geom.Mesh) *Result {
	tb.Helper()
	result, err := Cover(tb.Context(), objects, o)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// hullsOf makes flat hulls a millimetre thick, as a file would have them.
func hullsOf(tb testing.TB, result *Result) (hulls []*hull.Hull) {
	tb.Helper()
	for _, found := range result.Hulls {
		h, err := hull.Of(hull.Thicken(found.Points, 0.001))
		if err != nil {
			tb.Fatal(err)
		}
		hulls = append(hulls, h)
	}
	return hulls
}

func mustDecompose(tb testing.TB, m geom.Mesh, maxHulls int) []*hull.Hull {
	tb.Helper()
	hulls := hullsOf(tb, mustCover(tb, Options{MaxHulls: maxHulls}, m))
	if len(hulls) == 0 || len(hulls) > maxHulls {
		tb.Fatalf("%d hulls, with %d allowed", len(hulls), maxHulls)
	}
	return hulls
}

func covers(hulls []*hull.Hull, p geom.Vec, margin float64) bool {
	return slices.ContainsFunc(hulls, func(h *hull.Hull) bool {
		return !slices.ContainsFunc(h.Planes, func(plane geom.Plane) bool { return plane.Distance(p) > margin })
	})
}

func volumeOf(hulls []*hull.Hull) (sum float64) {
	for _, h := range hulls {
		sum += h.Mesh().Volume()
	}
	return sum
}

// checkSurface tests that the hulls are small enough, and hold all of the surface.
func checkSurface(t *testing.T, m geom.Mesh, hulls []*hull.Hull) {
	t.Helper()
	for _, h := range hulls {
		if len(h.Vertices) > mostVertices {
			t.Errorf("a hull has %d vertices", len(h.Vertices))
		}
	}
	r, margin := solids.Random(1), 4*hull.Rounding(m.Vertices)
	for n := range max(len(m.Triangles), 2000) {
		a, b, c := m.Corners(n % len(m.Triangles))
		if p := geom.Lerp(a, geom.Lerp(b, c, r.Float64()), r.Float64()); !covers(hulls, p, margin) || !covers(hulls, a, margin) {
			t.Fatalf("triangle %d is bare at %v", n%len(m.Triangles), p)
		}
	}
}

// fill shoots upright rays through a mesh. It returns the volume inside, overlaps counting once, and the part of it in the hulls.
func fill(m geom.Mesh, hulls []*hull.Hull) (volume, covered float64) {
	const rays, samples = 1600, 6
	bounds, r := m.Bounds(), solids.Random(2)
	size := bounds.Size()
	for n := range rays {
		foot := r3.Add(bounds.Min, geom.V(size.X*(float64(n%40)+r.Float64())/40, size.Y*(float64(n/40)+r.Float64())/40, 0))
		hits, depth := hitsAbove(m, foot), 0.0
		for i := 1; i < len(hits); i++ {
			if depth += hits[i-1][1]; depth <= 0 {
				continue
			}
			span := hits[i][0] - hits[i-1][0]
			for range samples {
				if volume += span; covers(hulls, geom.V(foot.X, foot.Y, hits[i-1][0]+span*r.Float64()), 0) {
					covered += span
				}
			}
		}
	}
	return volume * size.X * size.Y / rays / samples, covered / volume
}

// hitsAbove returns the heights at which an upright line meets the mesh, each with 1 for going in and −1 for going out.
func hitsAbove(m geom.Mesh, foot geom.Vec) (hits [][2]float64) {
	for i := range m.Triangles {
		a, b, c := m.Corners(i)
		turn := func(p, q geom.Vec) float64 { return (p.X-foot.X)*(q.Y-foot.Y) - (p.Y-foot.Y)*(q.X-foot.X) }
		if u, v, w := turn(b, c), turn(c, a), turn(a, b); u*v > 0 && u*w > 0 {
			hits = append(hits, [2]float64{(u*a.Z + v*b.Z + w*c.Z) / (u + v + w), -math.Copysign(1, u)})
		}
	}
	slices.SortFunc(hits, func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) })
	return hits
}

func checkFit(t *testing.T, m geom.Mesh, hulls []*hull.Hull, volume, most float64) {
	t.Helper()
	checkSurface(t, m, hulls)
	_, covered := fill(m, hulls)
	ratio := volumeOf(hulls) / volume
	t.Logf("%d hulls cover %.2f%% in %.3f times the volume", len(hulls), 100*covered, ratio)
	if covered < 0.999 || ratio > most {
		t.Errorf("want 99.9%% in at most %v times", most)
	}
}

// posed returns m somewhere else, as float32 would store it. Pose 0 is where it is.
func posed(m geom.Mesh, seed uint64) (geom.Mesh, geom.Affine) {
	pose := geom.Identity()
	if seed > 0 {
		pose = solids.Pose(solids.Random(seed), 10)
	}
	m = m.Transformed(pose)
	for i, v := range m.Vertices {
		m.Vertices[i] = geom.Widen(geom.Narrow(v))
	}
	return m, pose
}

func box(x0, y0, z0, x1, y1, z1 float64) geom.Mesh {
	return solids.Box(geom.BoxOf(geom.V(x0, y0, z0), geom.V(x1, y1, z1)))
}

func floorless(m geom.Mesh) geom.Mesh {
	open := geom.Mesh{Vertices: m.Vertices}
	for i, t := range m.Triangles {
		if m.Normal(i).Z >= 0 {
			open.Triangles = append(open.Triangles, t)
		}
	}
	return open
}

func joined(parts ...geom.Mesh) (m geom.Mesh) {
	for _, part := range parts {
		m.Append(part)
	}
	return m
}

func TestSolidsInAnyPose(t *testing.T) {
	for name, c := range map[string]struct {
		mesh   geom.Mesh
		hulls  int
		ratio  float64
		hollow geom.Vec
	}{
		"torus":      {solids.Torus(1, 0.25, 48, 12), 16, 1.1, geom.V(0.5, 0, 0)},
		"staircase":  {solids.Staircase(8), 9, 1.01, geom.V(0.25, 0, 0.25)},
		"chair":      {solids.Chair(), 7, 1.01, geom.V(0, 0, 0.4)},
		"fine chair": {solids.Subdivided(solids.Subdivided(solids.Chair())), 7, 1.01, geom.V(0, 0, 0.4)},
		"arch":       {solids.Arch(), 16, 1.001, geom.V(0, 0, 2.4)},
		"ell":        {solids.Ell(), 2, 1.001, geom.V(1.1, 0.5, 1.1)},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(3) {
				m, pose := posed(c.mesh, seed)
				hulls := mustDecompose(t, m, 16)
				checkFit(t, m, hulls, m.Volume(), c.ratio)
				if len(hulls) > c.hulls || covers(hulls, pose.Point(c.hollow), 0) {
					t.Errorf("pose %d: want at most %d hulls, and the hollow free", seed, c.hulls)
				}
			}
		})
	}
}

func TestConvexMeshKeepsItsOwnHull(t *testing.T) {
	m, _ := posed(solids.Globe(16, 12), 1)
	if hulls := mustDecompose(t, m, 16); len(hulls) != 1 || len(hulls[0].Vertices) != len(m.Vertices) {
		t.Errorf("got %d hulls, the first with %d vertices", len(hulls), len(hulls[0].Vertices))
	}
}

func TestFewHullsStillCoverEverything(t *testing.T) {
	m, last := solids.Torus(1, 0.25, 24, 8), math.Inf(1)
	for _, most := range []int{1, 4, 8} {
		hulls := mustDecompose(t, m, most)
		checkFit(t, m, hulls, m.Volume(), last)
		last = 0.95 * volumeOf(hulls) / m.Volume()
	}
}

// Cuts from all sides meet in the middle of a ball with spikes, far from any surface.
func TestThickCoreIsFilled(t *testing.T) {
	m := solids.Globe(12, 8)
	for i := 0; i < len(m.Vertices); i += 5 {
		m.Vertices[i] = r3.Scale(1.8, m.Vertices[i])
	}
	checkFit(t, m, mustDecompose(t, m, 16), m.Volume(), 1.25)
}

// scattered gives each triangle corners of its own, a trifle off.
func scattered(m geom.Mesh) (soup geom.Mesh) {
	random := solids.Random(6)
	for _, t := range m.Triangles {
		for _, v := range t {
			soup.Vertices = append(soup.Vertices, r3.Add(m.Vertices[v], r3.Scale(2e-6, solids.Direction(random))))
		}
		soup.AddPolygon(len(soup.Vertices)-3, len(soup.Vertices)-2, len(soup.Vertices)-1)
	}
	return soup
}

func TestUntidyMeshes(t *testing.T) {
	ell, bar := solids.Ell(), box(-2, -0.5, -0.5, 2, 0.5, 0.5)
	cross := joined(bar, box(-0.5, -2, -0.4, 0.5, 2, 0.4))
	apart := box(4, 0, 0, 5, 1, 1)
	for name, c := range map[string]struct {
		mesh, solid geom.Mesh
		hulls       int
		volume      float64
	}{
		"inside out":      {ell.Flipped(), ell, 2, 3},
		"part inside out": {joined(ell.Flipped(), apart), joined(ell, apart), 3, 4},
		"open":            {floorless(ell), ell, 2, 3},
		"open crate":      {floorless(bar), bar, 1, 4},
		"unwelded":        {scattered(ell), ell, 2, 3},
		"doubled":         {joined(ell, ell), ell, 2, 3},
		"crossing":        {cross, cross, 2, 7.2},
		"nested":          {joined(bar, box(0, 0, 0, 0.2, 0.2, 0.2)), bar, 1, 4},
	} {
		t.Run(name, func(t *testing.T) {
			m, _ := posed(c.mesh, 1)
			solid, _ := posed(c.solid, 1)
			hulls := mustDecompose(t, m, 16)
			checkFit(t, solid, hulls, c.volume, 1.01)
			if len(hulls) > c.hulls {
				t.Errorf("want at most %d hulls", c.hulls)
			}
		})
	}
}

// Cuts that meet in a hole could hollow the solid out, and the search would take that for a gain.
func TestStairsWithoutAFloorStaySolid(t *testing.T) {
	stairs := solids.Staircase(6)
	for seed := range uint64(12) {
		open, _ := posed(floorless(stairs), seed)
		solid, pose := posed(stairs, seed)
		if pose.Z.Z < -level {
			continue // upside down, they are a trough
		}
		hulls := mustDecompose(t, open, 16)
		checkFit(t, solid, hulls, stairs.Volume(), 1.01)
		if len(hulls) > 8 {
			t.Errorf("pose %d: %d hulls for 6 steps", seed, len(hulls))
		}
	}
}

// The hull of both is smaller than the two together, and yet fills their corners.
func TestOverlappingPartsKeepTheirOwnHulls(t *testing.T) {
	hulls := mustDecompose(t, joined(box(0, 0, 0, 1, 1, 1), box(0.2, 0.2, 0.2, 1.2, 1.2, 1.2)), 16)
	if len(hulls) != 2 {
		t.Errorf("%d hulls", len(hulls))
	}
}

func TestAHullOfTooManyVerticesStillHoldsEverything(t *testing.T) {
	for name, stretch := range map[string]geom.Vec{"ball": geom.Splat(1), "lens": geom.V(1, 0.6, 0.01)} {
		t.Run(name, func(t *testing.T) {
			m, _ := posed(solids.Globe(60, 30).Transformed(geom.Scaling(stretch)), 1)
			checkFit(t, m, mustDecompose(t, m, 1), m.Volume(), 1.03)
		})
	}
}

func TestMeshesWithoutVolume(t *testing.T) {
	floor, wall := box(0, 0, 0, 2, 1, 0), box(0, 0, 0, 0, 1, 2)
	for name, c := range map[string]struct {
		mesh  geom.Mesh
		hulls int
	}{
		"point":  {box(1, 1, 1, 1, 1, 1), 1},
		"line":   {box(0, 0, 0, 1, 0, 0), 1},
		"square": {floor, 1},
		"folded": {joined(floor, wall), 2},
		"ell":    {solids.Ell().Transformed(geom.Scaling(geom.V(1, 0, 1))), 2},
	} {
		for seed := range uint64(3) {
			m, _ := posed(c.mesh, seed)
			hulls := mustDecompose(t, m, 16)
			checkSurface(t, m, hulls)
			if len(hulls) != c.hulls || volumeOf(hulls) > 0.04 {
				t.Errorf("%s in pose %d: %d hulls of volume %v, want %d thin ones", name, seed, len(hulls), volumeOf(hulls), c.hulls)
			}
		}
	}
}

func TestTriangleSoupIsCoveredTheSameEveryTime(t *testing.T) {
	r := solids.Random(3)
	var m geom.Mesh
	for range 30 {
		m.Append(geom.Mesh{Vertices: solids.Pose(r, 2*r.Float64()).Points([]geom.Vec{{}, {X: 1}, {Y: 1}}), Triangles: [][3]uint32{{0, 1, 2}}})
	}
	hulls := mustDecompose(t, m, 8)
	checkSurface(t, m, hulls)
	if !reflect.DeepEqual(hulls, mustDecompose(t, m, 8)) {
		t.Error("two runs differ")
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		mesh geom.Mesh
		most int
	}{
		"no hulls":     {solids.Ell(), 0},
		"no faces":     {geom.Mesh{Vertices: solids.Ell().Vertices}, 4},
		"not a number": {box(0, 0, 0, 1, 1, math.NaN()), 4},
		"infinite":     {box(0, 0, 0, 1, 1, math.Inf(1)), 4},
	} {
		if _, err := Cover(t.Context(), []geom.Mesh{c.mesh}, Options{MaxHulls: c.most}); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func BenchmarkConvex50000Triangles(b *testing.B) {
	torus := solids.Torus(1, 0.25, 250, 100)
	rock := solids.Globe(250, 101)
	for i, v := range rock.Vertices {
		rock.Vertices[i] = r3.Scale(1+0.3*math.Sin(5*v.X)*math.Cos(4*v.Y+3*v.Z), v)
	}
	open := geom.Mesh{Vertices: torus.Vertices, Triangles: torus.Triangles[1:]}
	for name, m := range map[string]geom.Mesh{"torus": torus, "open torus": open, "rock": rock} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(volumeOf(mustDecompose(b, m, 16))/m.Volume(), "volume-ratio")
			}
		})
	}
}
