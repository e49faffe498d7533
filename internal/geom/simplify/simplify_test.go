package simplify_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/simplify"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestEveryDoorwayAndStairStaysPassable(t *testing.T) {
	house := scenery.House(2)
	street := scenery.Street(1)
	for _, c := range []struct {
		name    string
		model   *scenery.Model
		options simplify.Options
	}{
		{"house", house, simplify.Options{MaxTriangles: 5000}},
		{"house", house, simplify.Options{MaxTriangles: 1000}},
		{"house", house, simplify.Options{MaxError: 0.05}},
		{"house", house, simplify.Options{MaxError: 0.25}},
		{"street", street, simplify.Options{MaxTriangles: 4000}},
		{"street", street, simplify.Options{MaxError: 0.6}},
	} {
		t.Run(fmt.Sprint(c.name, c.options), func(t *testing.T) {
			whole, objectOf := c.model.Whole()
			collision := run(t, c.options, simplify.Mesh{Geometry: whole, Surfaces: objectOf}).Meshes[0].Geometry
			if count := len(collision.Triangles); count > len(whole.Triangles)/3 || c.options.MaxTriangles > 0 && count > c.options.MaxTriangles {
				t.Errorf("%d of %d triangles are left", count, len(whole.Triangles))
			}
			for _, fault := range c.model.Faults(collision) {
				t.Error(fault)
			}
		})
	}
}

func TestAHouseInALargeLevelStillStopsAndCarriesAPerson(t *testing.T) {
	estate := scenery.Estate(2)
	// A wall may lean a little at this scale, but no gap in it may let a person through.
	const halfAPerson = 0.35
	for i := range estate.Barriers {
		estate.Barriers[i].Reach = halfAPerson
	}
	whole, _ := estate.Whole()
	result := run(t, simplify.Options{MaxTriangles: 2500}, simplify.Mesh{Geometry: whole})
	if faults := estate.Faults(result.Meshes[0].Geometry); faults != nil || result.Cramped {
		t.Errorf("cramped: %v; %q", result.Cramped, faults)
	}
	if result = run(t, simplify.Options{MaxTriangles: 400}, simplify.Mesh{Geometry: whole}); !result.Cramped {
		t.Error("400 triangles are said to be enough")
	}
}

func TestAFrontOfManyPiecesGetsNoHoles(t *testing.T) {
	street, _ := scenery.Street(1).Whole()
	result := run(t, simplify.Options{MaxTriangles: 4800}, simplify.Mesh{Geometry: street})
	if result.Cramped {
		t.Fatal("the budget is said to be too small")
	}
	front := geom.Mesh{Vertices: street.Vertices}
	for face, corners := range street.Triangles {
		box := geom.BoxOf(street.Corners(face))
		isWallOrPane := math.Abs(box.Center().Y) > 7.8 && math.Abs(box.Center().Y) < 8.2 && min(box.Size().X, box.Size().Z) > 0.8
		if isWallOrPane {
			front.Triangles = append(front.Triangles, corners)
		}
	}
	if widest := farthest(front, result.Meshes[0].Geometry); len(front.Triangles) == 0 || widest > 0.35 {
		t.Errorf("a point of its %d triangles lies %g from the collision", len(front.Triangles), widest)
	}
}

func TestADoorwayOutlastsItsCost(t *testing.T) {
	// In a wall of 300 m, closing the doorway would be the cheapest step by far.
	wall := geom.Mesh{Vertices: []geom.Vec{
		{X: -150}, {X: -0.45}, {X: -0.45, Z: 2.1}, {X: 0.45, Z: 2.1}, {X: 0.45}, {X: 150}, {X: 150, Z: 30}, {X: -150, Z: 30},
	}}
	wall.Triangles = [][3]uint32{{0, 1, 2}, {0, 2, 7}, {2, 3, 7}, {3, 6, 7}, {3, 5, 6}, {3, 4, 5}}
	model := together(wall, sheet(geom.V(-160, -160, 0), 320, 4))
	doorway := scenery.Model{Walks: []scenery.Walk{{Name: "the doorway", From: geom.V(0, -1, 0), To: geom.V(0, 1, 0)}}}
	for _, o := range []simplify.Options{{MaxTriangles: 4}, {MaxError: 3}} {
		if faults := doorway.Faults(lighter(t, model, o)); faults != nil {
			t.Error(o, faults)
		}
	}
}

func TestTheErrorIsABoundInBothDirections(t *testing.T) {
	house, _ := scenery.House(1).Whole()
	garden, _ := scenery.Garden(1).Whole()
	farAway := geom.Translation(geom.V(3000, -2000, 100))
	for _, c := range []struct {
		name  string
		model geom.Mesh
		bound float64
	}{
		{"house", house, 0.02},
		{"house", house, 0.3},
		{"garden", garden, 0.1},
		{"torus", solids.Torus(1, 0.3, 80, 30).Transformed(farAway), 0.004},
		{"arch", solids.Subdivided(solids.Subdivided(solids.Arch())), 0.05},
	} {
		t.Run(fmt.Sprint(c.name, c.bound), func(t *testing.T) {
			result := run(t, simplify.Options{MaxError: c.bound}, simplify.Mesh{Geometry: c.model})
			collision := result.Meshes[0].Geometry
			if 4*len(collision.Triangles) > 3*len(c.model.Triangles) {
				t.Errorf("%d of %d triangles are left", len(collision.Triangles), len(c.model.Triangles))
			}
			if bare := farthest(result.Touchable, collision); bare > c.bound {
				t.Errorf("the model lies up to %g from the collision", bare)
			}
			if jutting := farthest(collision, c.model); jutting > c.bound {
				t.Errorf("the collision lies up to %g from the model", jutting)
			}
		})
	}
}

func TestTheErrorHoldsBeforeTheBudget(t *testing.T) {
	torus := solids.Torus(1, 0.3, 60, 24)
	tight := lighter(t, torus, simplify.Options{MaxTriangles: 50, MaxError: 0.02})
	if len(tight.Triangles) <= 50 || farthest(torus, tight) > 0.02 {
		t.Errorf("%d triangles, up to %g away", len(tight.Triangles), farthest(torus, tight))
	}
	loose := lighter(t, torus, simplify.Options{MaxTriangles: 1500, MaxError: 0.02})
	if count := len(loose.Triangles); count > 1500 || count < 1400 {
		t.Errorf("%d triangles for a budget of 1500", count)
	}
}

func TestSeamsAndJunctionsAreWelded(t *testing.T) {
	// The squares meet in T-junctions, and every vertex is off by rounding.
	floor := together(sheet(geom.V(0, 0, 2), 3, 7), sheet(geom.V(3, 0, 2), 3, 4), sheet(geom.V(0, 3, 2), 3, 1), sheet(geom.V(3, 3, 2), 3, 9))
	random := solids.Random(1)
	for i, v := range floor.Vertices {
		floor.Vertices[i] = r3.Add(v, r3.Scale(1e-5, solids.Direction(random)))
	}
	for _, o := range []simplify.Options{{MaxTriangles: 2}, {MaxError: 0.01}} {
		merged := lighter(t, floor, o)
		if len(merged.Triangles) != 2 || math.Abs(merged.Area()-36) > 0.01 || merged.Bounds().Size().Z > 1e-3 {
			t.Errorf("%v: %d triangles of %g m² in %v", o, len(merged.Triangles), merged.Area(), merged.Bounds())
		}
	}
}

func TestAClosedShapeGetsNoCracks(t *testing.T) {
	for _, o := range []simplify.Options{{MaxTriangles: 300}, {MaxError: 0.03}} {
		if result := lighter(t, solids.Torus(1, 0.3, 60, 24), o); !result.Closed() || result.Volume() <= 0 {
			t.Errorf("%v: it is open, or inside out", o)
		}
	}
}

func TestOnlyWhatNothingCanTouchIsBuried(t *testing.T) {
	crate := box(geom.Splat(-2), geom.Splat(2))
	open := geom.Mesh{Vertices: crate.Vertices, Triangles: crate.Triangles[:10]}
	for name, c := range map[string]struct {
		model  geom.Mesh
		buried int
	}{
		"inside a solid":         {together(crate, ball(geom.Vec{}, 0.5)), 1},
		"sticking out":           {together(crate, ball(geom.V(1.8, 0, 0), 0.5)), 0},
		"inside an open box":     {together(open, ball(geom.Vec{}, 0.5)), 0},
		"inside a room":          {together(crate.Flipped(), ball(geom.Vec{}, 0.5)), 0},
		"standing in a shell":    {together(crate, ball(geom.V(0, 0, -1.45), 0.5)), 0},
		"between double walls":   {together(box(geom.Splat(-2.3), geom.Splat(2.3)), crate.Flipped(), ball(geom.Vec{}, 0.5)), 0},
		"in the hole of a torus": {together(solids.Torus(2, 0.6, 20, 10), ball(geom.Vec{}, 0.5)), 0},
	} {
		result := run(t, simplify.Options{MaxError: 0.03}, simplify.Mesh{Geometry: c.model})
		kept := farthest(c.model, result.Meshes[0].Geometry) <= 0.03
		if result.Buried != c.buried || kept != (c.buried == 0) {
			t.Errorf("%s: %d parts are buried, and all is kept: %v", name, result.Buried, kept)
		}
	}
}

func TestClutterBelowTheErrorIsDropped(t *testing.T) {
	model := together(sheet(geom.Vec{}, 10, 5), box(geom.V(0.5, 0.5, 0), geom.V(1.5, 1.5, 1)))
	for i := range 20 {
		model.Append(ball(geom.V(3.1+0.3*float64(i), 5, 0.015), 0.015))
	}
	result := run(t, simplify.Options{MaxError: 0.05}, simplify.Mesh{Geometry: model})
	if count := simplify.Triangles(result.Meshes); result.Clutter != 20 || count != 14 {
		t.Errorf("%d parts were dropped, and %d triangles are left", result.Clutter, count)
	}
}

func TestBordersBetweenSurfacesStayWithinTheError(t *testing.T) {
	const bound = 0.1
	floor := simplify.Mesh{Geometry: sheet(geom.V(-3, -3, 0), 6, 60)}
	for face := range floor.Geometry.Triangles {
		corner, _, _ := floor.Geometry.Corners(face)
		floor.Surfaces = append(floor.Surfaces, 7*uint32(min(r3.Norm(corner)/2, 1)))
	}
	for _, o := range []simplify.Options{{MaxError: bound}, {MaxTriangles: 200}} {
		result := run(t, o, floor).Meshes[0]
		if len(result.Geometry.Triangles) > 200 {
			t.Errorf("%v: %d triangles", o, len(result.Geometry.Triangles))
		}
		for _, surface := range []uint32{0, 7} {
			was := withSurface(floor, surface)
			is := withSurface(result, surface)
			if moved := max(farthest(was, is), farthest(is, was)); moved > bound {
				t.Errorf("%v: the border of surface %d moved by %g", o, surface, moved)
			}
		}
	}
}

func TestMeshesShareTheBudgetAndStayApart(t *testing.T) {
	large := ball(geom.Vec{}, 2)
	small := ball(geom.V(0, 0, 1), 0.01)
	flat := sheet(geom.V(-2, -2, -2), 4, 20)
	result := run(t, simplify.Options{MaxTriangles: 200}, simplify.Mesh{Geometry: large}, simplify.Mesh{Geometry: small}, simplify.Mesh{Geometry: flat})
	var counts []int
	for _, m := range result.Meshes {
		counts = append(counts, len(m.Geometry.Triangles))
	}
	if simplify.Triangles(result.Meshes) > 200 || counts[0] < 180 || counts[1] == 0 || counts[2] != 2 {
		t.Errorf("the meshes have %v triangles", counts)
	}
}

func TestLeavesThatAreLeftKeepTheirSize(t *testing.T) {
	const budget = 2000
	leaves, _ := scenery.Foliage(1).Whole()
	want := leaves.Area() * budget / float64(len(leaves.Triangles))
	if got := lighter(t, leaves, simplify.Options{MaxTriangles: budget}).Area(); got > 1.1*want {
		t.Errorf("they have an area of %g, not %g", got, want)
	}
}

func TestAMeshWithinTheBudgetStaysExact(t *testing.T) {
	arch := solids.Subdivided(solids.Arch())
	if !reflect.DeepEqual(lighter(t, arch, simplify.Options{MaxTriangles: len(arch.Triangles)}), arch) {
		t.Error("it changed")
	}
}

func TestItReportsProgressAndStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = progress.With(ctx, func(_ string, done, total int) {
		if done > total/2 {
			cancel()
		}
	})
	meshes := []simplify.Mesh{{Geometry: solids.Torus(1, 0.3, 100, 40)}}
	if _, err := simplify.Simplify(ctx, meshes, simplify.Options{MaxTriangles: 100}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// The corners come from a small grid, so that faces repeat, overlap, share edges in numbers and have no area.
func TestTangledSoupsKeepTheLimits(t *testing.T) {
	for seed := range uint64(60) {
		random := solids.Random(seed)
		var model geom.Mesh
		for range 3 + random.IntN(25) {
			model.Vertices = append(model.Vertices, geom.V(float64(random.IntN(5)), float64(random.IntN(5)), float64(random.IntN(1+int(seed%4)))))
		}
		pick := func() uint32 { return random.Uint32N(uint32(len(model.Vertices))) }
		for range 1 + random.IntN(60) {
			model.Triangles = append(model.Triangles, [3]uint32{pick(), pick(), pick()})
		}
		if result := lighter(t, model, simplify.Options{MaxTriangles: 5}); len(result.Triangles) == 0 || !geom.Finite(result.Bounds().Size()) {
			t.Fatalf("seed %d: %v", seed, result)
		}
		result := lighter(t, model, simplify.Options{MaxError: 0.4})
		if seed%10 == 1 && model.Area() > 0 && farthest(result, model) > 0.4 {
			t.Errorf("seed %d: up to %g away", seed, farthest(result, model))
		}
	}
}

func TestStraysCountsRaysThatEndElsewhere(t *testing.T) {
	crate := box(geom.Splat(-1), geom.Splat(1))
	slack := crate.Bounds().Diagonal() / 300
	lidless := geom.Mesh{Vertices: crate.Vertices, Triangles: crate.Triangles[:10]}
	grown := box(geom.Splat(-1-slack/2), geom.Splat(1+slack/2))
	for name, c := range map[string]struct {
		collision geom.Mesh
		low, high float64
	}{
		"itself, inside out": {crate.Flipped(), 0, 0},
		"nothing":            {geom.Mesh{}, 1, 1},
		"without a side":     {lidless, 0.155, 0.18},
		"half a slack away":  {grown, 0.15, 0.25},
	} {
		if got := simplify.Strays(crate, c.collision, 20000); got < c.low || got > c.high {
			t.Errorf("%s: %g", name, got)
		}
	}
}

func TestAClosedStoreyGetsNoCracks(t *testing.T) {
	office, _ := scenery.Office(2).Whole()
	for _, o := range []simplify.Options{{MaxTriangles: 3000}, {MaxTriangles: 800}, {MaxError: 0.05}, {MaxError: 0.25}} {
		// It is turned, so that no wall lies along an axis.
		turn := geom.Compose(geom.V(50, -20, 3), geom.Quat{0, 0, 0.28, 0.96}, geom.Splat(1))
		collision := lighter(t, office.Transformed(turn), o).Transformed(turn.Inverse())
		indoors := geom.Box{Min: geom.V(0.5, 0.5, 0.3), Max: geom.V(23.5, 13.5, 2.7)}
		if leaks := simplify.Leaks(collision, indoors, 100000); leaks > 0 {
			t.Errorf("%v: %d rays get out", o, leaks)
		}
	}
}
