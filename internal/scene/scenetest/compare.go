package scenetest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Deviation returns how far any corner of a model lies from its place in the scene. Both must be on the same axes.
// Objects and triangles may come in any order. It is an error when names, counts or materials differ.
func Deviation(s *scene.Scene, m *scene.Model) (float64, error) {
	shapes := s.Decoded()
	if len(m.Objects) != len(shapes) {
		return 0, fmt.Errorf("got %d objects, want %d", len(m.Objects), len(shapes))
	}
	worst := 0.0
	for _, shape := range shapes {
		i := slices.IndexFunc(m.Objects, func(o *scene.Object) bool { return o.Name == shape.Name })
		if i < 0 {
			return 0, fmt.Errorf("no object is named %s", shape.Name)
		}
		distance, err := shapeDeviation(shape, m.Objects[i])
		if err != nil {
			return 0, fmt.Errorf("%s: %w", shape.Name, err)
		}
		worst = max(worst, distance)
	}
	return worst, nil
}

func shapeDeviation(shape *scene.Shape, o *scene.Object) (float64, error) {
	want := shape.WorldMesh()
	if len(o.Triangles) != len(want.Triangles) {
		return 0, fmt.Errorf("got %d triangles, want %d", len(o.Triangles), len(want.Triangles))
	}
	worst := 0.0
	taken := make([]bool, len(o.Triangles))
	for i := range want.Triangles {
		material := shape.Surfaces[shape.Geometry.SurfaceIndex(i)].Name()
		nearest := -1
		least := math.Inf(1)
		for k := range o.Triangles {
			if taken[k] || o.Materials[o.MaterialOf[k]] != material {
				continue
			}
			distance := triangleDistance(want, i, o.Mesh, k)
			if distance < least {
				nearest = k
				least = distance
			}
		}
		if nearest < 0 {
			return 0, fmt.Errorf("too few triangles have the material %s", material)
		}
		taken[nearest] = true
		worst = max(worst, least)
	}
	return worst, nil
}

// triangleDistance lets a triangle start at any corner, but not face the other way.
func triangleDistance(m geom.Mesh, i int, other geom.Mesh, k int) float64 {
	a, b, c := m.Corners(i)
	p, q, r := other.Corners(k)
	least := math.Inf(1)
	for range 3 {
		least = min(least, max(geom.Distance(a, p), geom.Distance(b, q), geom.Distance(c, r)))
		p, q, r = q, r, p
	}
	return least
}

// Summary describes a model in one line, as in "hull_3 8v 12t surface_1; Cube 4v 0t". No material shows as "-".
func Summary(m *scene.Model) string {
	var objects []string
	for _, o := range m.Objects {
		text := fmt.Sprintf("%s %dv %dt", o.Name, len(o.Vertices), len(o.Triangles))
		for _, material := range o.Materials {
			text += " " + cmp.Or(material, "-")
		}
		objects = append(objects, text)
	}
	return strings.Join(objects, "; ")
}

// CheckModel fails a test when a model breaks what scene.Object promises.
func CheckModel(tb testing.TB, m *scene.Model) {
	tb.Helper()
	for _, o := range m.Objects {
		used := map[uint32]bool{}
		for _, t := range o.Triangles {
			if int(max(t[0], t[1], t[2])) >= len(o.Vertices) {
				tb.Fatalf("%q: triangle %v is out of range", o.Name, t)
			}
			for _, vertex := range t {
				used[vertex] = true
			}
		}
		if len(o.Vertices) == 0 || len(used) > 0 && len(used) != len(o.Vertices) {
			tb.Errorf("%q uses %d of %d vertices", o.Name, len(used), len(o.Vertices))
		}
		if slices.ContainsFunc(o.Vertices, func(v geom.Vec) bool { return !geom.Finite(v) }) {
			tb.Errorf("%q has a vertex that is not finite", o.Name)
		}
		if len(o.MaterialOf) != len(o.Triangles) || len(o.MaterialOf) > 0 && int(slices.Max(o.MaterialOf)) >= len(o.Materials) {
			tb.Errorf("%q has %d triangles, but indices %v into %d materials", o.Name, len(o.Triangles), o.MaterialOf, len(o.Materials))
		}
		for _, text := range slices.Concat([]string{o.Name}, o.Materials, m.Warnings) {
			if words.Printable(text) != text {
				tb.Errorf("%q is not plain text", text)
			}
		}
	}
}
