package solids

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Random returns a generator that gives the same numbers for the same seed.
func Random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Direction returns a random unit vector.
func Direction(r *rand.Rand) geom.Vec {
	return r3.Unit(geom.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()))
}

// Pose returns a random turn, followed by a move of the given distance.
func Pose(r *rand.Rand, distance float64) geom.Affine {
	turn := geom.Quat{r.NormFloat64(), r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}
	return geom.Compose(r3.Scale(distance, Direction(r)), turn, geom.Splat(1))
}

// Exported returns the points as a modelling program might write them: shuffled, some repeated,
// and rounded to float32 and then, half of the time, to six decimals.
func Exported(r *rand.Rand, points []geom.Vec) []geom.Vec {
	var exported []geom.Vec
	asText := r.IntN(2) == 0
	for _, p := range points {
		p = geom.Widen(geom.Narrow(p))
		if asText {
			p = geom.V(math.Round(p.X*1e6)/1e6, math.Round(p.Y*1e6)/1e6, math.Round(p.Z*1e6)/1e6)
		}
		for range 1 + r.IntN(3) {
			exported = append(exported, p)
		}
	}
	r.Shuffle(len(exported), func(i, j int) { exported[i], exported[j] = exported[j], exported[i] })
	return exported
}
