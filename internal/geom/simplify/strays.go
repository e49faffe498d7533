package simplify

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// strayShare is the part of a model's diagonal by which a ray may miss without being stray.
	strayShare = 1.0 / 300
	// reportedRays is the number of rays behind Result.Strays.
	reportedRays = 20000
	// raysPerWorker is the smallest number of rays that is worth a second processor.
	raysPerWorker = 1000
)

// Strays returns the share of stray rays among those that hit a model. Rays start anywhere in the model's box, run in any
// direction, and see both sides of a face. A stray one ends on the collision more than a 300th of the model's diagonal from
// where it hits the model, or hits only one of the two. The rays are the same on every call.
func Strays(model, collision geom.Mesh, rays int) float64 {
	return strays(newIndex(model), newIndex(collision), rays)
}

func strays(model, collision *index, count int) float64 {
	if len(model.nodes) == 0 {
		return 0
	}
	box := model.nodes[0].Box
	slack := strayShare * box.Diagonal()
	// Rays that start in a flat model's own plane would measure nothing.
	thickening := r3.Scale(0.5, geom.Max(r3.Sub(geom.Splat(slack), box.Size()), geom.Vec{}))
	rays := randomRays(geom.Box{Min: r3.Sub(box.Min, thickening), Max: r3.Add(box.Max, thickening)}, count)
	hits := make([]bool, count)
	astray := make([]bool, count)
	parallel.Ranges(count, raysPerWorker, func(start, end int) {
		for i := start; i < end; i++ {
			face, wanted := model.cast(rays[i], math.MaxFloat64, nil)
			_, got := collision.cast(rays[i], math.MaxFloat64, nil)
			hits[i] = face != none
			astray[i] = math.Abs(got-wanted) > slack
		}
	})
	return float64(countTrue(astray)) / float64(max(countTrue(hits), 1))
}

func randomRays(box geom.Box, count int) []ray {
	random := rand.New(rand.NewPCG(1, 1))
	size := box.Size()
	rays := make([]ray, count)
	for i := range rays {
		offset := geom.V(size.X*random.Float64(), size.Y*random.Float64(), size.Z*random.Float64())
		along := geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
		rays[i] = ray{from: r3.Add(box.Min, offset), along: unit(along)}
	}
	return rays
}

func countTrue(values []bool) (count int) {
	for _, value := range values {
		if value {
			count++
		}
	}
	return count
}
