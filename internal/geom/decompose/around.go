package decompose

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
)

// around returns at most count points whose hull holds another, the volume that this adds, and how far they lie outside.
// It keeps the corners that matter most, and moves them away from the middle until their faces have passed those that it dropped.
func around(exact *hull.Hull, count int) (points []geom.Vec, swelling, shift float64) {
	// In a thin slab, a corner that is dropped for being a little too high would push the far ones a long way out.
	fromRound := roundFrame(exact)
	round := fromRound.Inverse().Points(exact.Vertices)
	whole, err := hull.Of(round)
	if err != nil {
		return exact.Vertices, 0, 0
	}
	reduced, _ := whole.Reduce(hull.Limits{Vertices: count})
	middle := mass.OfHull(reduced, 0).Center
	kept := reduced.Mesh()
	for v, nearness := range nearnesses(blendsOf(round, kept, middle), len(kept.Vertices)) {
		moved := fromRound.Point(geom.Lerp(middle, kept.Vertices[v], 1/nearness))
		points = append(points, moved)
		shift = max(shift, geom.Distance(moved, fromRound.Point(kept.Vertices[v])))
	}
	swollen, err := hull.Of(points)
	if err != nil {
		return exact.Vertices, 0, 0
	}
	return swollen.Vertices, swollen.Mesh().Volume() - exact.Mesh().Volume(), shift
}

// roundFrame returns a frame in which a hull is about as long as it is wide and high.
func roundFrame(h *hull.Hull) geom.Affine {
	axes := primitive.PrincipalAxes(h.Vertices)
	return axes.Mul(geom.Scaling(axes.Inverse().Bounds(h.Vertices).Size()))
}

// blend is a point as a sum of the three corners of the face that it lies beyond, all seen from the middle.
type blend struct {
	corners [3]uint32
	weights [3]float64
}

// reach is at most 1 if the point is inside, once each corner's distance is divided by its nearness.
func (b *blend) reach(nearness []float64) (sum float64) {
	for k, v := range b.corners {
		sum += b.weights[k] * nearness[v]
	}
	return sum
}

func blendsOf(points []geom.Vec, kept geom.Mesh, middle geom.Vec) []blend {
	toWeights := make([]geom.Affine, len(kept.Triangles))
	for i := range toWeights {
		a, b, c := kept.Corners(i)
		toWeights[i] = geom.Affine{X: r3.Sub(a, middle), Y: r3.Sub(b, middle), Z: r3.Sub(c, middle), T: middle}.Inverse()
	}
	blends := make([]blend, len(points))
	for i, p := range points {
		// Only the right face has no negative weight.
		best := math.Inf(-1)
		for face := range toWeights {
			w := toWeights[face].Point(p)
			if least := min(w.X, w.Y, w.Z); least > best {
				best = least
				blends[i] = blend{corners: kept.Triangles[face], weights: geom.Array(geom.Max(w, geom.Vec{}))}
			}
		}
	}
	return blends
}

// nearnesses moves the corners out for each point that is still outside, the farthest first and the nearest corner most.
func nearnesses(blends []blend, corners int) []float64 {
	nearness := slices.Repeat([]float64{1}, corners)
	slices.SortStableFunc(blends, func(a, b blend) int { return cmp.Compare(b.reach(nearness), a.reach(nearness)) })
	for _, b := range blends {
		beyond := b.reach(nearness) - 1
		if beyond <= 0 {
			continue
		}
		spread := r3.Norm2(geom.V(b.weights[0], b.weights[1], b.weights[2]))
		for k, v := range b.corners {
			nearness[v] -= beyond * b.weights[k] / spread
		}
	}
	return nearness
}
