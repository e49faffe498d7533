package solids

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
)

func TestSolidsAreClosedAndHaveTheirVolume(t *testing.T) {
	// polygon is the area of a regular polygon inside the unit circle.
	polygon := func(n float64) float64 { return n / 2 * math.Sin(2*math.Pi/n) }
	for name, c := range map[string]struct {
		mesh   geom.Mesh
		volume float64
	}{
		"box":        {Box(geom.BoxOf(geom.V(1, 2, 3), geom.V(2, 4, 6))), 6},
		"torus":      {Torus(1, 0.25, 48, 12), 2 * polygon(48) * polygon(12) / 16},
		"staircase":  {Staircase(5), 15 * 0.3 * 0.2},
		"chair":      {Chair(), 4*0.05*0.05*0.42 + 0.45*0.45*0.05 + 0.45*0.05*0.43},
		"ell":        {Ell(), 3},
		"arch":       {Arch(), 0.5 * (2*0.4*1.5 + polygon(24)/2*(1.4*1.4-1))},
		"octahedron": {Globe(4, 2), 4.0 / 3},
		"globe":      {Globe(4, 3), 1.5 + 0.5},
		"subdivided": {Subdivided(Ell()), 3},
	} {
		if !c.mesh.Closed() || len(c.mesh.Welded().Vertices) != len(c.mesh.Vertices) {
			t.Errorf("%s is open or has spare vertices", name)
		}
		if got := c.mesh.Volume(); math.Abs(got-c.volume) > 1e-12 {
			t.Errorf("%s has volume %v, want %v", name, got, c.volume)
		}
	}
}
