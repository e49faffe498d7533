package fit

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestRefineKeepsTheSurfaceWithinItsBudget(t *testing.T) {
	for name, mesh := range map[string]geom.Mesh{
		"chair":  solids.Chair(),
		"needle": solids.Box(geom.BoxOf(geom.Vec{}, geom.V(100, 0.01, 0.01))),
		"globe":  solids.Globe(500, 3),
	} {
		fine := refine(mesh).mesh
		added := len(fine.Triangles) - len(mesh.Triangles)
		if added < 1000 || added > maxAddedTriangles {
			t.Errorf("%s: %d triangles were added", name, added)
		}
		if !fine.Closed() || math.Abs(fine.Volume()/mesh.Volume()-1) > 1e-9 {
			t.Errorf("%s: closed %v, volume %g, want %g", name, fine.Closed(), fine.Volume(), mesh.Volume())
		}
	}
}

// beam is one metre square, and runs along X.
func beam(from, to float64) geom.Mesh {
	return solids.Box(geom.BoxOf(geom.V(from, 0, 0), geom.V(to, 1, 1)))
}

func TestDistancesBothWays(t *testing.T) {
	solid := func(from, to float64) Part { return Part{Mesh: beam(from, to), Convex: true} }
	rounded := func(from, to float64) Part { return Part{Mesh: beam(from, to), Convex: true, Margin: 0.05} }
	for name, c := range map[string]struct {
		parts                    []Part
		fromModel, fromCollision float64
	}{
		"a fit":                      {parts: []Part{solid(0, 2)}},
		"an invisible wall":          {parts: []Part{solid(0, 2), solid(4, 5)}, fromCollision: 3},
		"a missing end":              {parts: []Part{solid(0, 1.75)}, fromModel: 0.25, fromCollision: 0.25},
		"two halves":                 {parts: []Part{solid(0, 1), solid(1, 2)}},
		"halves that overlap":        {parts: []Part{solid(0, 1.2), solid(0.8, 2)}},
		"halves that margins join":   {parts: []Part{rounded(0, 0.95), rounded(1.05, 2)}, fromModel: 0.05},
		"one part twice, too long":   {parts: []Part{solid(0, 3), solid(0, 3)}, fromModel: 0.5, fromCollision: 1},
		"a mesh, which has no solid": {parts: []Part{{Mesh: beam(0, 1)}, {Mesh: beam(1, 2)}}, fromCollision: 0.5},
	} {
		fromModel, fromCollision, err := Measure(t.Context(), beam(0, 2), c.parts)
		if err != nil {
			t.Fatal(err)
		}
		const oneCutEdge = 0.04
		if math.Abs(fromModel.Largest-c.fromModel) > oneCutEdge || math.Abs(fromCollision.Largest-c.fromCollision) > oneCutEdge {
			t.Errorf("%s: %g m from the model, and %g m from the collision", name, fromModel.Largest, fromCollision.Largest)
		}
	}
}

func TestMeasuringStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := Measure(ctx, beam(0, 1), []Part{{Mesh: beam(0, 1)}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
