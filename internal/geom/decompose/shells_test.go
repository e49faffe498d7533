package decompose

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// without returns a mesh without the faces that look in some directions.
func without(m geom.Mesh, directions ...geom.Vec) geom.Mesh {
	open := geom.Mesh{Vertices: m.Vertices}
	for i, t := range m.Triangles {
		if !slices.ContainsFunc(directions, func(d geom.Vec) bool { return r3.Cos(m.Normal(i), d) > 0.99 }) {
			open.Triangles = append(open.Triangles, t)
		}
	}
	return open
}

// wall returns an upright rectangle without thickness.
func wall(x0, y0, z0, x1, y1, z1 float64) (m geom.Mesh) {
	m.Vertices = []geom.Vec{geom.V(x0, y0, z0), geom.V(x1, y1, z0), geom.V(x1, y1, z1), geom.V(x0, y0, z1)}
	m.AddPolygon(0, 1, 2, 3)
	return m
}

// frontWall is 6 by 3 m at y = 0, with a doorway around x = 2.5.
func frontWall() geom.Mesh {
	return joined(wall(0, 0, 0, 2, 0, 3), wall(2, 0, 2.1, 3, 0, 3), wall(3, 0, 0, 6, 0, 3))
}

func pipe(sides int, radius, length float64) (m geom.Mesh) {
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		m.Vertices = append(m.Vertices, geom.V(0, radius*cos, radius*sin), geom.V(length, radius*cos, radius*sin))
		next := (i + 1) % sides
		m.AddPolygon(2*i, 2*next, 2*next+1, 2*i+1)
	}
	return m
}

// partlyFlipped turns about half of the faces.
func partlyFlipped(m geom.Mesh, seed uint64) geom.Mesh {
	random := solids.Random(seed)
	m.Triangles = slices.Clone(m.Triangles)
	for i := range m.Triangles {
		if random.IntN(2) == 0 {
			slices.Reverse(m.Triangles[i][:])
		}
	}
	return m
}

func turnedAboutZ(radians float64) geom.Affine {
	sin, cos := math.Sincos(radians / 2)
	return geom.Compose(geom.V(7, -3, 2), geom.Quat{0, 0, sin, cos}, geom.Splat(1))
}

var (
	east  = geom.V(1, 0, 0)
	west  = geom.V(-1, 0, 0)
	south = geom.V(0, -1, 0)
	up    = geom.V(0, 0, 1)
	down  = geom.V(0, 0, -1)
)

func TestOpenShellsStayHollow(t *testing.T) {
	room := box(0, 0, 0, 6, 4, 3)
	middle := geom.V(2.5, 2, 1.5)
	doorway := geom.V(2.5, 0, 1)
	for name, c := range map[string]struct {
		mesh  geom.Mesh
		hulls int
		free  []geom.Vec
	}{
		"tunnel":           {without(room, east, west), 4, []geom.Vec{middle}},
		"floorless tunnel": {without(room, east, west, down), 3, []geom.Vec{middle}},
		"chimney":          {without(room, up, down), 4, []geom.Vec{middle}},
		"garage":           {without(room, east), 5, []geom.Vec{middle}},
		"small duct":       {without(box(0, 0, 0, 2, 0.1, 0.1), east, west), 4, []geom.Vec{geom.V(1, 0.05, 0.05)}},
		"small bin":        {without(box(0, 0, 0, 0.3, 0.3, 0.4), up), 5, []geom.Vec{geom.V(0.15, 0.15, 0.2)}},
		"pipe":             {pipe(12, 0.2, 3), 12, []geom.Vec{geom.V(1.5, 0.15, 0)}},
		"hut":              {joined(without(room, south), frontWall()), 8, []geom.Vec{middle, doorway}},
		"floorless hut":    {joined(without(room, south, down), frontWall()), 7, []geom.Vec{middle, doorway}},
		"lone wall":        {frontWall(), 3, []geom.Vec{doorway}},
	} {
		t.Run(name, func(t *testing.T) {
			twoSided := joined(c.mesh, c.mesh.Flipped())
			for i, m := range []geom.Mesh{c.mesh, c.mesh.Flipped(), partlyFlipped(c.mesh, 1), twoSided} {
				pose := turnedAboutZ(float64(i))
				m = m.Transformed(pose)
				hulls := mustDecompose(t, m, 16)
				checkSurface(t, m, hulls)
				if thickness := volumeOf(hulls) / c.mesh.Area(); len(hulls) != c.hulls || thickness > 0.0011 {
					t.Errorf("winding %d: %d hulls that are %.4f m thick; want %d thin ones", i, len(hulls), thickness, c.hulls)
				}
				for _, p := range c.free {
					if covers(hulls, pose.Point(p), 0) {
						t.Errorf("winding %d: %v is filled", i, p)
					}
				}
			}
		})
	}
}

func TestAFurnishedRoomIsNotFilled(t *testing.T) {
	room := box(0, 0, 0, 6, 4, 3)
	table := box(1, 1, 0, 2, 2, 0.8)
	for name, m := range map[string]geom.Mesh{
		"seen from within":      joined(room.Flipped(), table),
		"within an outer shell": joined(room.Flipped(), table, box(-0.3, -0.3, -0.3, 6.3, 4.3, 3.3)),
	} {
		hulls := mustDecompose(t, m, 16)
		checkSurface(t, m, hulls)
		if covers(hulls, geom.V(4, 2, 1.5), 0) || !covers(hulls, geom.V(1.5, 1.5, 0.4), 0) {
			t.Errorf("%s: want the room free, and the table solid", name)
		}
	}
}

func TestALidClosesAPot(t *testing.T) {
	pot := without(box(0, 0, 0, 1, 1, 1), up)
	lid := box(-0.05, -0.05, 1.01, 1.05, 1.05, 1.1)
	if hulls := mustDecompose(t, joined(pot, lid), 16); len(hulls) != 2 || !covers(hulls, geom.Splat(0.5), 0) {
		t.Errorf("got %d hulls; want a solid pot and its lid", len(hulls))
	}
}

func TestMixedWindingChangesNothing(t *testing.T) {
	// The top is cut finer than the sides, so that they meet in T-junctions.
	ell := solids.Ell()
	cracked := joined(without(ell, south), solids.Subdivided(without(ell, east, west, up, down, geom.V(0, 1, 0))))
	mirrored := joined(ell, box(2, 1, 0, 3, 2, 1).Flipped())
	for name, c := range map[string]struct {
		clean, given geom.Mesh
	}{
		"ell":                    {ell, partlyFlipped(ell, 1)},
		"chair":                  {solids.Chair(), partlyFlipped(solids.Chair(), 2)},
		"staircase":              {solids.Staircase(5), partlyFlipped(solids.Staircase(5), 3)},
		"torus":                  {solids.Torus(1, 0.25, 8, 4), partlyFlipped(solids.Torus(1, 0.25, 8, 4), 4)},
		"T-junctions":            {ell, partlyFlipped(cracked, 5)},
		"two-sided":              {ell, joined(ell, ell.Flipped())},
		"touching along an edge": {joined(ell, box(2, 1, 0, 3, 2, 1)), mirrored},
	} {
		t.Run(name, func(t *testing.T) {
			want := mustDecompose(t, c.clean, 16)
			got := mustDecompose(t, c.given, 16)
			checkFit(t, c.clean, got, volumeOf(want), 1.001)
			if len(got) != len(want) {
				t.Errorf("%d hulls; want %d", len(got), len(want))
			}
		})
	}
}

// disc has six decimals, like an OBJ, which turns some of its slivers over.
func disc(corners int) (m geom.Mesh) {
	outline := make([]int, corners)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		m.Vertices = append(m.Vertices, geom.V(math.Round(1e6*cos)/1e6, math.Round(1e6*sin)/1e6, 0))
		outline[i] = i
	}
	m.AddPolygon(outline...)
	return m
}

func TestFlatInputStaysFlat(t *testing.T) {
	for name, m := range map[string]geom.Mesh{"floor": box(-50, -50, 0, 50, 50, 0), "disc": disc(2000)} {
		hulls := mustCover(t, Options{MaxHulls: 16}, m).Hulls
		if len(hulls) != 1 || geom.BoxOf(hulls[0].Points...) != m.Bounds() {
			t.Errorf("%s: %d hulls, the first within %v", name, len(hulls), geom.BoxOf(hulls[0].Points...))
		}
	}
}

func BenchmarkFlatDiscOf100000Corners(b *testing.B) {
	m := disc(100_000)
	for b.Loop() {
		mustCover(b, Options{MaxHulls: 16}, m)
	}
}
