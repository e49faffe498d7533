package decompose

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func objectsOf(m *scenery.Model) (objects []geom.Mesh) {
	for _, o := range m.Objects {
		objects = append(objects, o.Mesh)
	}
	return objects
}

func facesOf(hulls []*hull.Hull) (faces geom.Mesh) {
	for _, h := range hulls {
		faces.Append(h.Mesh())
	}
	return faces
}

func TestAPersonCanWalkThroughTheHouse(t *testing.T) {
	house := scenery.House(1)
	result := mustCover(t, Options{MaxHulls: 128}, objectsOf(house)...)
	hulls := hullsOf(t, result)
	whole, _ := house.Whole()
	checkSurface(t, whole, hulls)
	// The hulls hold every face, so the barriers stand.
	walks := scenery.Model{Walks: house.Walks}
	for _, fault := range walks.Faults(facesOf(hulls)) {
		t.Error(fault)
	}
	if len(hulls) > 128 || result.Blocked != nil {
		t.Errorf("%d hulls, and a passage blocked at %v", len(hulls), result.Blocked)
	}
}

// By volume, the room under each table is worth ten times the doorway.
func TestADoorwayComesBeforeFurniture(t *testing.T) {
	const thickness = 0.04
	scene := joined(box(0, 0, 0, 2, thickness, 3), box(2, 0, 2.1, 2.9, thickness, 3), box(2.9, 0, 0, 6, thickness, 3))
	for x := 0.0; x < 6; x += 4 {
		scene.Append(joined(box(x, 4, 0.7, x+2, 5, 0.75), box(x, 4, 0, x+0.05, 5, 0.7), box(x+1.95, 4, 0, x+2, 5, 0.7)))
	}
	doorway := geom.V(2.45, thickness/2, 1)
	for budget, open := range map[int]bool{1: false, 5: true, 6: true} {
		result := mustCover(t, Options{MaxHulls: budget}, scene)
		if covers(hullsOf(t, result), doorway, 0) == open || (result.Blocked == nil) != open {
			t.Errorf("%d hulls: want the doorway open: %v; a passage is blocked at %v", budget, open, result.Blocked)
		}
	}
}

func TestStairsBesideAWallAreNoBlock(t *testing.T) {
	const steps, rise, run = 12, 0.18, 0.28
	scene := joined(box(-2, -2, -0.2, 6, 2, 0), box(-2, 1.2, 0, 6, 1.4, 4.5), box(steps*run, 0, 0, 6, 1.2, steps*rise))
	for i := range steps {
		scene.Append(box(run*float64(i), 0, 0, steps*run, 1.2, rise*float64(i+1)))
	}
	walks := scenery.Model{Walks: []scenery.Walk{{Name: "the stairs", From: geom.V(-1, 0.6, 0), To: geom.V(5, 0.6, steps*rise)}}}
	for _, budget := range []int{4, 8, 16} {
		for _, fault := range walks.Faults(facesOf(mustDecompose(t, scene, budget))) {
			t.Errorf("%d hulls: %s", budget, fault)
		}
	}
}

func TestObjectsShareHullsOnlyWhenTheyMust(t *testing.T) {
	objects := []geom.Mesh{box(0, 0, 0, 1, 1, 1), box(1, 0, 0, 2, 1, 1), box(9, 0, 0, 10, 1, 1)}
	for o, want := range map[Options][][]int{
		{MaxHulls: 3}:              {{0}, {1}, {2}},
		{MaxHulls: 2}:              {{0, 1}, {2}},
		{MaxHulls: 2, Apart: true}: {{0}, {1}, {2}},
	} {
		var got [][]int
		for _, h := range mustCover(t, o, objects...).Hulls {
			got = append(got, slices.Sorted(slices.Values(h.Objects)))
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: got %v, want %v", o, got, want)
		}
	}
}

func TestASolidThatIsSplitIntoObjectsIsFilled(t *testing.T) {
	ell := solids.Ell()
	half := len(ell.Triangles) / 2
	first := geom.Mesh{Vertices: ell.Vertices, Triangles: ell.Triangles[:half]}
	second := geom.Mesh{Vertices: ell.Vertices, Triangles: ell.Triangles[half:]}
	checkFit(t, ell, hullsOf(t, mustCover(t, Options{MaxHulls: 16}, first, second)), ell.Volume(), 1.001)
}

func TestThousandsOfCrumbsAreCovered(t *testing.T) {
	random := solids.Random(4)
	var crumbs geom.Mesh
	for range 2 * mostFirstPieces {
		crumbs.Append(box(0, 0, 0, 0.02, 0.02, 0.02).Transformed(solids.Pose(random, 0.8)))
	}
	checkSurface(t, crumbs, mustDecompose(t, crumbs, 8))
}

func TestTheResultIsTheSameOnAnyNumberOfProcessors(t *testing.T) {
	scene := joined(frontWall(), solids.Chair(), solids.Torus(1, 0.25, 12, 6), solids.Staircase(4))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := mustCover(t, Options{MaxHulls: 12}, scene)
	runtime.GOMAXPROCS(5)
	if !reflect.DeepEqual(alone.Hulls, mustCover(t, Options{MaxHulls: 12}, scene).Hulls) {
		t.Error("two runs differ")
	}
}

func TestProgressRisesAndEveryStageCanBeCancelled(t *testing.T) {
	objects := []geom.Mesh{solids.Torus(1, 0.25, 12, 6)}
	var heard []int
	listening := progress.With(t.Context(), func(_ string, done, _ int) { heard = append(heard, done) })
	if _, err := Cover(listening, objects, Options{MaxHulls: 4}); err != nil {
		t.Fatal(err)
	}
	if !slices.IsSorted(heard) || len(slices.Compact(heard)) < 10 || slices.Max(heard) != 100 {
		t.Errorf("heard %v", heard)
	}
	for _, s := range []stage{preparing, dividing, merging, finishing} {
		ctx, cancel := context.WithCancel(t.Context())
		last := 0
		ctx = progress.With(ctx, func(_ string, done, _ int) {
			last = done
			if done >= int(s.from) {
				cancel()
			}
		})
		if _, err := Cover(ctx, objects, Options{MaxHulls: 4}); !errors.Is(err, context.Canceled) || last >= int(s.to) {
			t.Errorf("cancelled at %v%%: it went on to %d%%, and returned %v", s.from, last, err)
		}
		cancel()
	}
}

func BenchmarkInteriorIn128Hulls(b *testing.B) {
	for name, m := range map[string]*scenery.Model{"house": scenery.House(7), "office": scenery.Office(6)} {
		whole, _ := m.Whole()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mustCover(b, Options{MaxHulls: 128}, objectsOf(m)...)
			}
			b.ReportMetric(float64(len(whole.Triangles)), "triangles")
		})
	}
}
