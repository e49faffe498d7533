package simplify

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/simplify"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
)

// rays is ten times what a report uses, so that chance decides no comparison.
const rays = 200000

// contest is a model, and the budgets at which it is tried.
type contest struct {
	name    string
	load    func(testing.TB) geom.Mesh
	budgets []int
}

var contests = []contest{
	sample("dungeon.obj", 750, 1500, 3000),
	sample("track.glb", 5000, 15000, 30000),
	sample("car.glb", 500, 1000, 3000),
	sample("bunny.obj", 200, 1000),
	sample("teapot.obj", 200, 1000),
	sample("chair.obj", 80),
	sample("cup.obj", 100, 140),
	generated("house", scenery.House, 6, 2000, 5000, 15000),
	generated("office", scenery.Office, 7, 2000, 5000, 15000),
	generated("street", scenery.Street, 4, 2000, 5000, 15000),
	generated("garden", scenery.Garden, 5, 2000, 5000, 15000),
	generated("foliage", scenery.Foliage, 5, 2000, 5000, 20000, 60000),
}

func sample(name string, budgets ...int) contest {
	return contest{name: name, budgets: budgets, load: func(tb testing.TB) (whole geom.Mesh) {
		model, err := format.ParseModel(name, samples.Read(tb, "../data/models/"+name))
		if err != nil {
			tb.Fatal(err)
		}
		for _, o := range model.Objects {
			whole.Append(o.Transformed(scene.ModelAxes(false).Inverse()))
		}
		return whole
	}}
}

func generated(name string, model func(detail int) *scenery.Model, detail int, budgets ...int) contest {
	return contest{name: name, budgets: budgets, load: func(testing.TB) geom.Mesh {
		whole, _ := model(detail).Whole()
		return whole
	}}
}

// flatMesh is a mesh as peer.js reads and writes it.
type flatMesh struct {
	Mode      string    `json:"mode"`
	Positions []float32 `json:"positions"`
	Indices   []uint32  `json:"indices"`
}

func flatten(m geom.Mesh) (flat flatMesh) {
	for _, v := range m.Vertices {
		flat.Positions = append(flat.Positions, float32(v.X), float32(v.Y), float32(v.Z))
	}
	for _, t := range m.Triangles {
		flat.Indices = append(flat.Indices, t[:]...)
	}
	return flat
}

func (f flatMesh) mesh() (m geom.Mesh) {
	for i := 0; i < len(f.Positions); i += 3 {
		m.Vertices = append(m.Vertices, geom.Widen([3]float32(f.Positions[i:])))
	}
	for i := 0; i < len(f.Indices); i += 3 {
		m.Triangles = append(m.Triangles, [3]uint32(f.Indices[i:]))
	}
	return m
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// peerStrays gives meshoptimizer the welded model, and returns the stray rays of whichever mode has the fewest.
func peerStrays(tb testing.TB, model geom.Mesh, budget int) float64 {
	node, err := exec.LookPath("node")
	if _, absent := os.Stat("testdata/node_modules/meshoptimizer"); err != nil || absent != nil {
		samples.Missing(tb, "node, and npm ci in test/simplify/testdata")
	}
	in := filepath.Join(tb.TempDir(), "in.json")
	out := filepath.Join(tb.TempDir(), "out.json")
	text, err := json.Marshal(flatten(model.Welded()))
	check(tb, err)
	check(tb, os.WriteFile(in, text, 0o600))
	if printed, err := exec.CommandContext(tb.Context(), node, "testdata/peer.js", in, strconv.Itoa(budget), out).CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, printed)
	}
	text, err = os.ReadFile(out)
	check(tb, err)
	var results []flatMesh
	check(tb, json.Unmarshal(text, &results))
	fewest := math.Inf(1)
	for i, result := range results {
		// The first mode counts even where it misses the budget, so that there is always a figure.
		if i == 0 || len(result.Indices) <= 3*budget {
			fewest = min(fewest, simplify.Strays(model, result.mesh(), rays))
		}
	}
	return fewest
}

func ownStrays(tb testing.TB, model geom.Mesh, budget int) float64 {
	result, err := simplify.Simplify(tb.Context(), []simplify.Mesh{{Geometry: model}}, simplify.Options{MaxTriangles: budget})
	check(tb, err)
	if count := simplify.Triangles(result.Meshes); count > budget {
		tb.Errorf("%d triangles for a budget of %d", count, budget)
	}
	return simplify.Strays(model, result.Meshes[0].Geometry, rays)
}

func TestFewerStrayRaysThanMeshoptimizer(t *testing.T) {
	tried := []contest{sample("dungeon.obj", 1500), sample("car.glb", 1000), generated("house", scenery.House, 2, 2000)}
	product := 1.0
	for _, c := range tried {
		model := c.load(t)
		ratio := ownStrays(t, model, c.budgets[0]) / peerStrays(t, model, c.budgets[0])
		if !(ratio <= 1) {
			t.Errorf("%s has %.2f times meshoptimizer's stray rays", c.name, ratio)
		}
		product *= ratio
	}
	if mean := math.Pow(product, 1/float64(len(tried))); !(mean <= 0.7) {
		t.Errorf("%.2f times meshoptimizer's stray rays in the geometric mean", mean)
	}
}

// BenchmarkStrays reports stray rays, not time. Run it with -benchtime 1x.
func BenchmarkStrays(b *testing.B) {
	var ratios []float64
	for _, c := range contests {
		for _, budget := range c.budgets {
			b.Run(fmt.Sprint(c.name, "/", budget), func(b *testing.B) {
				model := c.load(b)
				var own, peer float64
				for b.Loop() {
					own = ownStrays(b, model, budget)
					peer = peerStrays(b, model, budget)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(len(model.Triangles)), "triangles")
				b.ReportMetric(100*own, "%hkx")
				b.ReportMetric(100*peer, "%meshoptimizer")
				b.ReportMetric(own/peer, "ratio")
				ratios = append(ratios, own/peer)
			})
		}
	}
	b.Run("geometric mean", func(b *testing.B) {
		logs := 0.0
		for _, ratio := range ratios {
			logs += math.Log(ratio)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(math.Exp(logs/float64(len(ratios))), "ratio")
	})
}
