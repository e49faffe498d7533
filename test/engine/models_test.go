package engine

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// grid returns columns × rows squares, of two triangles each.
func grid(columns, rows int, vertexAt func(column, row float64) geom.Vec) (m geom.Mesh) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			m.Vertices = append(m.Vertices, vertexAt(float64(column), float64(row)))
			if last := len(m.Vertices) - 1; column > 0 && row > 0 {
				m.AddPolygon(last-columns-2, last-columns-1, last, last-1)
			}
		}
	}
	return m
}

// terrain is bumpy hills, with vertices about a metre apart.
func terrain(columns, rows int) geom.Mesh {
	r := solids.Random(7)
	return grid(columns, rows, func(x, y float64) geom.Vec {
		return geom.V(x+r.Float64()/2, y+r.Float64()/2, 6*math.Sin(x/17)*math.Cos(y/23)+0.3*r.Float64())
	})
}

// flatFloor is 30 m long and 10 m wide, in squares of half a metre.
func flatFloor() geom.Mesh {
	return grid(60, 20, func(x, y float64) geom.Vec { return geom.V(x/2, y/2-5, 0) })
}

// city is towers of very different sizes on level ground. Half of them are turned.
func city(towers int) geom.Mesh {
	r := solids.Random(7)
	side := 8 * math.Sqrt(float64(towers))
	m := grid(20, 20, func(x, y float64) geom.Vec { return geom.V(x*side/20, y*side/20, 0) })
	for i := range towers {
		foot := geom.V(side*r.Float64(), side*r.Float64(), 0)
		width := 0.2 + 8*math.Pow(r.Float64(), 3)
		height := 0.5 + 40*math.Pow(r.Float64(), 4)
		turn := float64(i%2) * r.Float64()
		m.Append(grid(4, 3, func(corner, storey float64) geom.Vec {
			sin, cos := math.Sincos(turn + (math.Mod(corner, 4)+0.5)*math.Pi/2)
			reach := width
			if storey == 3 {
				reach /= 4
			}
			return geom.V(foot.X+reach*cos, foot.Y+reach*sin, height*storey/3)
		}))
	}
	return m
}

func modelOf(m geom.Mesh) *hkxkit.Model {
	object := hkxkit.Object{Name: "model", Triangles: m.Triangles}
	for _, vertex := range m.Vertices {
		object.Vertices = append(object.Vertices, geom.Array(vertex))
	}
	return &hkxkit.Model{Name: "model", Objects: []hkxkit.Object{object}, RawAxes: true}
}

func parse(tb testing.TB, data []byte) *hkxkit.File {
	tb.Helper()
	f, err := hkxkit.Parse("fixture.hkx", data, hkxkit.OpenOptions{})
	check(tb, err)
	return f
}

func bench(tb testing.TB, version string) *hkxkit.File { return parse(tb, fixture.Bench(version)) }

func sample(tb testing.TB, name string) *hkxkit.File {
	tb.Helper()
	f, err := hkxkit.Open(samples.Path(tb, name), hkxkit.OpenOptions{})
	check(tb, err)
	return f
}

func build(tb testing.TB, m geom.Mesh, donor *hkxkit.File, options hkxkit.BuildOptions) *hkxkit.File {
	tb.Helper()
	built, _, err := hkxkit.BuildFrom(tb.Context(), donor, options, modelOf(m))
	check(tb, err)
	return built
}

// builtMesh returns what hkx build makes of a model for Watch Dogs 2.
func builtMesh(tb testing.TB, m geom.Mesh) storedMesh {
	tb.Helper()
	return largestMesh(tb, reread(tb, build(tb, m, bench(tb, fixture.WatchDogs2), hkxkit.BuildOptions{As: hkxkit.KindMesh})))
}

// rebuilt returns what hkx repair --all makes of a file.
func rebuilt(tb testing.TB, f *hkxkit.File) *hkxkit.File {
	tb.Helper()
	repaired, _, err := f.Repair(hkxkit.RepairOptions{All: true})
	check(tb, err)
	return repaired
}

// injected returns a file after each of its vertices was moved in an exported model.
func injected(tb testing.TB, f *hkxkit.File, move func(geom.Vec) geom.Vec) *hkxkit.File {
	tb.Helper()
	model := f.Model()
	for _, object := range model.Objects {
		for i, vertex := range object.Vertices {
			object.Vertices[i] = geom.Array(move(xyz(vertex).vec()))
		}
	}
	edited, report, err := f.InjectModel(tb.Context(), model, hkxkit.InjectOptions{})
	check(tb, err)
	if len(report.Changes) == 0 {
		tb.Fatal("the edit changed nothing")
	}
	return edited
}

func bend(p geom.Vec) geom.Vec { return geom.V(1.3*p.X, p.Y+0.2*p.Z, p.Z+0.2*math.Sin(p.X)) }
