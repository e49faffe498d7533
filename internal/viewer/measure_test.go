package viewer

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestRefineKeepsTheSurfaceWithinItsBudget(t *testing.T) {
	for name, m := range map[string]geom.Mesh{
		"chair":  solids.Chair(),
		"needle": solids.Box(geom.BoxOf(geom.Vec{}, geom.V(100, 0.01, 0.01))),
		"globe":  solids.Globe(500, 3),
	} {
		fine := refine(m)
		if added := len(fine.Triangles) - len(m.Triangles); added < 1000 || added > maxAddedTriangles {
			t.Errorf("%s: %d triangles were added", name, added)
		}
		if !fine.Closed() || math.Abs(fine.Volume()/m.Volume()-1) > 1e-9 {
			t.Errorf("%s: closed %v, volume %g, want %g", name, fine.Closed(), fine.Volume(), m.Volume())
		}
	}
}
