package obj_test

import (
	"bytes"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/format/obj"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
)

func written(tb testing.TB, s *scene.Scene, mtlName string, rawAxes bool) string {
	tb.Helper()
	var out strings.Builder
	if err := obj.Write(&out, s, mtlName, rawAxes); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func TestWriteText(t *testing.T) {
	g := &scene.Geometry{Kind: scene.Mesh}
	g.Vertices = []geom.Vec{geom.V(0, 0.1, 2), geom.V(5000.0001234, 0, 0), geom.V(1e-5, 1e-17, 0)}
	g.AddPolygon(0, 1, 2)
	s := scenetest.New(scenetest.Shape(g, geom.Identity(), 4))
	const want = "mtllib my\uFFFDcar.mtl\no mesh_0\nv 0 2 -0.1\nv 5000.000123 0 0\nv 0.00001 0 0\nusemtl surface_4\nf 1 2 3\n"
	if _, got, _ := strings.Cut(written(t, s, "my\ncar.mtl", false), "\n"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := written(t, s, "", true); strings.Contains(got, "mtllib") || !strings.Contains(got, "v 0 0.1 2\n") {
		t.Errorf("on raw axes and without materials, got %q", got)
	}
	g.Vertices[0].X = math.NaN()
	if err := obj.Write(io.Discard, s, "", false); err == nil || !strings.Contains(err.Error(), "mesh_0") {
		t.Errorf("for a damaged vertex, got %v", err)
	}
}

func TestScenesReadBack(t *testing.T) {
	for name, s := range scenetest.All() {
		if len(s.Decoded()) == 0 {
			continue
		}
		for _, raw := range []bool{false, true} {
			m := read(t, written(t, s, "x.mtl", raw))
			m.Transform(scene.ModelAxes(raw).Inverse())
			if off, err := scenetest.Deviation(s, m); err != nil || off > 2e-6 || len(m.Warnings) > 0 {
				t.Errorf("%s: off by %g, error %v, warnings %q", name, off, err, m.Warnings)
			}
		}
	}
}

func TestWriteMaterials(t *testing.T) {
	var out bytes.Buffer
	if err := obj.WriteMaterials(&out, scenetest.Coincident()); err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`newmtl (.*)\nKd (.*)`).FindAllStringSubmatch(out.String(), -1)
	if len(got) != 2 || got[0][1] != "surface_7" || got[1][1] != "surface_7_filter_9" || got[0][2] == got[1][2] {
		t.Errorf("got %q", got)
	}
}
