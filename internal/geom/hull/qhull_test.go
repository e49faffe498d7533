package hull_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

type verdict struct {
	corners      map[geom.Vec]bool
	faces        int
	area, volume float64
}

func qconvex(t *testing.T, points []geom.Vec) verdict {
	t.Helper()
	var in bytes.Buffer
	fmt.Fprintln(&in, 3, len(points))
	for _, p := range points {
		fmt.Fprintln(&in, p.X, p.Y, p.Z)
	}
	// FS gives "0 2 area volume", Fx the count and indices of the corners, and i starts with the count of faces.
	cmd := exec.CommandContext(t.Context(), "qconvex", "FS", "Fx", "i")
	cmd.Stdin = &in
	text, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	out := bytes.NewReader(text)
	scan := func(into ...any) {
		if _, err := fmt.Fscan(out, into...); err != nil {
			t.Fatalf("%v in %s", err, text)
		}
	}
	v := verdict{corners: map[geom.Vec]bool{}}
	var count, index int
	scan(&count, &count, &v.area, &v.volume, &count)
	for range count {
		scan(&index)
		v.corners[points[index]] = true
	}
	scan(&v.faces)
	return v
}

func TestAgreesWithQhull(t *testing.T) {
	if _, err := exec.LookPath("qconvex"); err != nil {
		samples.Missing(t, "qconvex")
	}
	r := solids.Random(9)
	for i := range 150 {
		points := []func(*rand.Rand, int) []geom.Vec{onSphere, inCube, onLattice}[i%3](r, 12+r.IntN(150))
		points = append(points, points[:r.IntN(10)]...)
		want := qconvex(t, points)

		exact, err := hull.Within(points, 0)
		if err != nil {
			t.Fatal(err)
		}
		if len(exact.Vertices) != len(want.corners) || len(exact.Faces) != want.faces {
			t.Fatalf("case %d: %d vertices and %d faces, want %d and %d", i, len(exact.Vertices), len(exact.Faces), len(want.corners), want.faces)
		}
		for _, v := range exact.Vertices {
			if !want.corners[v] {
				t.Fatalf("case %d: %v is no corner", i, v)
			}
		}

		rough, err := hull.Rough(points, 0)
		if err != nil {
			t.Fatal(err)
		}
		rounded := mustHull(t, solids.Exported(r, solids.Pose(r, 2).Points(points)))
		for _, m := range []geom.Mesh{exact.Mesh(), rough, rounded.Mesh()} {
			if !m.Closed() || math.Abs(m.Volume()/want.volume-1) > 1e-5 || math.Abs(m.Area()/want.area-1) > 1e-5 {
				t.Fatalf("case %d: volume %v and area %v, want %v and %v", i, m.Volume(), m.Area(), want.volume, want.area)
			}
		}
	}
}
