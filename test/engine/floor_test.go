package engine

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// hops rolls balls along the floor at 2 to 12 m/s, and returns the highest that each leaves it, in millimetres.
func (e *engine) hops(floor shapeID) []float64 {
	const radius = 0.2
	r := solids.Random(3)
	ball := e.ball(radius)
	balls := make([]body, 200)
	for i := range balls {
		balls[i] = bodyAt(ball, geom.Translation(geom.V(1+r.Float64(), 2*r.Float64()-1, radius)))
		balls[i].Velocity = toXYZ(r3.Scale(2+10*r.Float64(), geom.V(1, 0.2*(r.Float64()-0.5), 0)))
	}
	frames := e.simulate(simulation{Ground: floor, Gravity: gravity, Bodies: balls, SettleSteps: 20, Steps: 120})
	hops := make([]float64, len(balls))
	for _, frame := range frames {
		for i, at := range frame {
			hops[i] = max(hops[i], 1000*(at.Position.vec().Z-frames[0][i].Position.vec().Z))
		}
	}
	return hops
}

func TestOurFloorIsAsSmoothAsTheEnginesOwn(t *testing.T) {
	e := start(t)
	m := builtMesh(t, flatFloor())
	m.form = ownSections
	ours := e.hops(e.loadMesh(m))
	own := e.hops(e.ownMesh(m.geometry))
	m.flatQuads = noFlatQuads
	unhinted := e.hops(e.loadMesh(m))
	t.Logf("median and highest hop in mm: ours %.2f, %.1f; the engine's own %.2f, %.1f; ours without hints %.2f, %.1f",
		median(ours), slices.Max(ours), median(own), slices.Max(own), median(unhinted), slices.Max(unhinted))
	if median(ours) > median(own) {
		t.Error("a ball hops higher on our floor")
	}
	if median(unhinted) < 5*median(own) {
		t.Error("without hints the floor should be far rougher, or this test measures nothing")
	}
}
