package engine

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func builtHulls(t *testing.T, m geom.Mesh, as string, radius float64) []storedHull {
	t.Helper()
	options := hkxkit.BuildOptions{As: as, ModelOptions: hkxkit.ModelOptions{Radius: &radius}}
	return hullsOf(t, reread(t, build(t, m, bench(t, fixture.WatchDogs2), options)))
}

func wantHullsToAgree(t *testing.T, e *engine, name string, hulls []storedHull) {
	t.Helper()
	for i, h := range hulls {
		if verdict := e.judgeHull(h); !verdict.passed() {
			t.Errorf("%s, hull %d: %+v", name, i, verdict)
		}
	}
	t.Logf("%s: %d hulls", name, len(hulls))
}

func TestBuiltAndInjectedHulls(t *testing.T) {
	e := start(t)
	wantHullsToAgree(t, e, "arch", builtHulls(t, solids.Arch(), hkxkit.AsHulls, 0.01))
	wantHullsToAgree(t, e, "chair", builtHulls(t, solids.Chair(), hkxkit.AsHulls, 0.005))
	wantHullsToAgree(t, e, "a globe, reduced", builtHulls(t, solids.Globe(40, 20), hkxkit.KindHull, 0.01))
	wantHullsToAgree(t, e, "bench", hullsOf(t, reread(t, injected(t, bench(t, fixture.WatchDogs2), bend))))
}

func TestRealHullsAsTheyAreAndEdited(t *testing.T) {
	const name = "real/fallout4/BOSRadarDish.hkx"
	e := start(t)
	wantHullsToAgree(t, e, "Havok's", hullsOf(t, documenttest.Sample(t, name)))
	wantHullsToAgree(t, e, "edited", hullsOf(t, reread(t, injected(t, sample(t, name), bend))))
}

func TestStoredVolumesAreTheEngines(t *testing.T) {
	e := start(t)
	blade := geom.Mesh{Vertices: []geom.Vec{geom.V(0, 0, 0), geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0.3, 0.3, 0.01)}}
	plate := solids.Box(geom.BoxOf(geom.Vec{}, geom.V(0.5, 0.3, 0.002)))
	hulls := slices.Concat(
		builtHulls(t, solids.Arch(), hkxkit.AsHulls, 0.01),
		builtHulls(t, solids.Torus(0.1, 0.01, 16, 6), hkxkit.AsHulls, 0.01),
		builtHulls(t, blade, hkxkit.KindHull, 0.01),
		builtHulls(t, plate, hkxkit.KindHull, 0.05),
	)
	var ratios []float64
	for _, h := range hulls {
		ratios = append(ratios, h.volume/ask[float64](e, "volume", fields{"shape": e.loadHull(h)}))
	}
	t.Logf("%d hulls store %.3f to %.3f times the engine's volume", len(ratios), slices.Min(ratios), slices.Max(ratios))
	if slices.Min(ratios) < 1/1.03 || slices.Max(ratios) > 1.03 {
		t.Errorf("want all within a factor of 1.03, got %.3f", ratios)
	}
}

// The distances show that bodies would sink in too, which is why this stays a fault in an hknp hull.
func TestShiftedPlanesFail(t *testing.T) {
	h := builtHulls(t, solids.Globe(8, 6), hkxkit.KindHull, 0.01)[0]
	for i := range h.Planes {
		h.Planes[i][3] += 0.05
	}
	j := start(t).newHullJudge(h)
	rays, distances := j.rays(200), j.distances(200)
	if rays.failed < rays.tried/2 || distances.failed == 0 {
		t.Errorf("rays %+v, distances %+v", rays, distances)
	}
}

func TestTheTimeLimitEndsAHang(t *testing.T) {
	e := start(t)
	h := builtHulls(t, solids.Globe(20, 10), hkxkit.KindHull, 0.01)[0]
	for _, link := range h.FaceLinks {
		clear(link)
	}
	r := solids.Random(1)
	drop := simulation{Ground: e.ground(-2), Gravity: gravity, SettleSteps: 400}
	shape := e.loadHull(h)
	for range 8 {
		drop.Bodies = append(drop.Bodies, bodyAt(shape, solids.Pose(r, 0.1)))
	}
	e.timeLimit = time.Second
	var frames [][]pose
	if err := e.try("simulate", drop, &frames); !errors.Is(err, errHung) {
		t.Errorf("a hull with wrong links gave %v", err)
	}
}
