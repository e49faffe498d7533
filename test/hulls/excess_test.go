package hulls

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/decompose"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// contests gives the excess of CoACD 1.0.14 on each model, as BenchmarkExcess measures it, rounded down.
var contests = []struct {
	name string
	peer float64
}{{"cup", 0.042}, {"chair", 0.55}, {"bunny", 0.28}, {"teapot", 0.087}}

// raysAcross is the number of rays along each side of the model.
const raysAcross = 300

// crossing is where a ray along Z enters (1) or leaves (-1) the model or a hull.
type crossing struct {
	z            float64
	model, hulls int
}

// excessOf returns the volume that is in some hull and outside the model, and the reverse, both over the model's own.
// The rays run sideways through a model with Y up, and so past the holes in its top and its underside.
func excessOf(tb testing.TB, model geom.Mesh, hulls [][]geom.Vec) (excess, missed float64) {
	var covering geom.Mesh
	for _, points := range hulls {
		h, err := hull.Of(hull.Thicken(points, 0))
		check(tb, err)
		covering.Append(h.Mesh())
	}
	bounds := model.Bounds().Union(covering.Bounds())
	rays := make([][]crossing, raysAcross*raysAcross)
	shoot(model, bounds, func(ray int, z float64, way int) { rays[ray] = append(rays[ray], crossing{z: z, model: way}) })
	shoot(covering, bounds, func(ray int, z float64, way int) { rays[ray] = append(rays[ray], crossing{z: z, hulls: way}) })
	own := 0.0
	for _, crossings := range rays {
		slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.z, b.z) })
		var depth crossing
		for i := 1; i < len(crossings); i++ {
			depth.model += crossings[i-1].model
			depth.hulls += crossings[i-1].hulls
			span := crossings[i].z - crossings[i-1].z
			switch {
			case depth.model > 0 && depth.hulls > 0:
				own += span
			case depth.model > 0:
				own += span
				missed += span
			case depth.hulls > 0:
				excess += span
			}
		}
	}
	return excess / own, missed / own
}

// shoot visits the points at which a grid of rays over some bounds meets a mesh.
func shoot(m geom.Mesh, bounds geom.Box, visit func(ray int, z float64, way int)) {
	// Odd offsets keep the rays off the edges of a regular model.
	const offsetX, offsetY = 1 / math.Pi, 1 / math.E
	step := r3.Scale(1.0/raysAcross, bounds.Size())
	onGrid := func(p geom.Vec) geom.Vec {
		return geom.V((p.X-bounds.Min.X)/step.X-offsetX, (p.Y-bounds.Min.Y)/step.Y-offsetY, p.Z)
	}
	for _, t := range m.Triangles {
		a, b, c := onGrid(m.Vertices[t[0]]), onGrid(m.Vertices[t[1]]), onGrid(m.Vertices[t[2]])
		box := geom.BoxOf(a, b, c)
		for y := math.Ceil(box.Min.Y); y <= box.Max.Y; y++ {
			for x := math.Ceil(box.Min.X); x <= box.Max.X; x++ {
				turn := func(p, q geom.Vec) float64 { return (p.X-x)*(q.Y-y) - (p.Y-y)*(q.X-x) }
				u, v, w := turn(b, c), turn(c, a), turn(a, b)
				if u*v > 0 && u*w > 0 {
					visit(int(y)*raysAcross+int(x), (u*a.Z+v*b.Z+w*c.Z)/(u+v+w), -int(math.Copysign(1, u)))
				}
			}
		}
	}
}

// ownHulls covers a model that has Y up, as a build does.
func ownHulls(tb testing.TB, model geom.Mesh) (hulls [][]geom.Vec) {
	toModel := scene.ModelAxes(false)
	result, err := decompose.Cover(tb.Context(), []geom.Mesh{model.Transformed(toModel.Inverse())}, decompose.Options{MaxHulls: budget})
	check(tb, err)
	for _, h := range result.Hulls {
		hulls = append(hulls, toModel.Points(h.Points))
	}
	return hulls
}

func TestTheMeasureOnBoxes(t *testing.T) {
	model, err := hull.Of(geom.BoxOf(geom.V(0, 0, 0), geom.V(1, 1, 1)).Corners())
	check(t, err)
	shifted := geom.BoxOf(geom.V(0.25, 0, 0), geom.V(1.5, 1, 1)).Corners()
	excess, missed := excessOf(t, model.Mesh(), [][]geom.Vec{shifted, shifted})
	if math.Abs(excess-0.5) > 0.01 || math.Abs(missed-0.25) > 0.01 {
		t.Errorf("an excess of %.3f and %.3f missed; want 0.5 and 0.25", excess, missed)
	}
}

func TestLessExcessThanCoACD(t *testing.T) {
	for _, c := range contests {
		model := load(t, c.name)
		hulls := ownHulls(t, model)
		excess, missed := excessOf(t, model, hulls)
		if len(hulls) > budget || !(excess <= c.peer) || missed > 0.002 {
			t.Errorf("%s: %d hulls have an excess of %.4f and miss %.4f; CoACD's excess is %.4f", c.name, len(hulls), excess, missed, c.peer)
		}
	}
}

// BenchmarkExcess sets hkx beside CoACD, each on one processor.
func BenchmarkExcess(b *testing.B) {
	for _, c := range contests {
		b.Run(c.name, func(b *testing.B) {
			model := load(b, c.name)
			peer := peerCover(b, c.name, model)
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			var own [][]geom.Vec
			for b.Loop() {
				own = ownHulls(b, model)
			}
			seconds := b.Elapsed().Seconds() / float64(b.N)
			excess, _ := excessOf(b, model, own)
			peerExcess, peerMissed := excessOf(b, model, peer.Hulls)
			b.ReportMetric(float64(len(own)), "hulls")
			b.ReportMetric(100*excess, "%hkx")
			b.ReportMetric(100*peerExcess, "%CoACD")
			b.ReportMetric(100*peerMissed, "%CoACD-missed")
			b.ReportMetric(peer.Seconds, "s-CoACD")
			b.ReportMetric(seconds/peer.Seconds, "time-ratio")
		})
	}
}
