package decompose

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// damagedThing returns a small solid that may be squashed flat, wound both ways, or short of faces.
func damagedThing(random *rand.Rand) geom.Mesh {
	things := []geom.Mesh{solids.Ell(), solids.Staircase(3), solids.Globe(8, 5), solids.Torus(1, 0.3, 6, 4), frontWall(), pipe(6, 0.5, 2)}
	sizes := []float64{0, 1e-4, 0.1, 1, 1, 3}
	size := func() float64 { return sizes[random.IntN(len(sizes))] }
	m := things[random.IntN(len(things))].Transformed(geom.Scaling(geom.V(size(), size(), 1)))
	if random.IntN(2) == 0 {
		m = partlyFlipped(m, random.Uint64())
	}
	if random.IntN(2) == 0 {
		m.Triangles = slices.Clone(m.Triangles[:1+random.IntN(len(m.Triangles))])
	}
	if random.IntN(2) == 0 {
		m = m.Transformed(solids.Pose(random, 3))
	}
	return m
}

func TestDamagedScenesOfAnySizeAreCovered(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := solids.Random(seed)
			scale := math.Pow(10, float64(random.IntN(6)-2))
			place := geom.Translation(geom.V(float64(random.IntN(2))*100*scale, 0, 0)).Mul(geom.Scaling(geom.Splat(scale)))
			objects := make([]geom.Mesh, 1+random.IntN(4))
			for i := range objects {
				objects[i] = damagedThing(random).Transformed(place)
			}
			o := Options{MaxHulls: 1 + random.IntN(8), MaxError: float64(random.IntN(2)) * 0.1 * scale}
			hulls := hullsOf(t, mustCover(t, o, objects...))
			checkSurface(t, joined(objects...), hulls)
			if len(hulls) > o.MaxHulls {
				t.Errorf("%d hulls, with %d allowed", len(hulls), o.MaxHulls)
			}
		})
	}
}
