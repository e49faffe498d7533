package decompose

import (
	"math"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// farthestOut samples the hulls' faces, and returns the greatest distance of a point outside a closed mesh.
func farthestOut(m geom.Mesh, hulls []*hull.Hull) (farthest float64) {
	surface := bvh.NewSurface(m)
	random := solids.Random(5)
	for _, h := range hulls {
		faces := h.Mesh()
		for n := range 1000 {
			a, b, c := faces.Corners(n % len(faces.Triangles))
			p := geom.Lerp(a, geom.Lerp(b, c, random.Float64()), math.Sqrt(random.Float64()))
			depth := 0.0
			for _, hit := range hitsAbove(m, p) {
				if hit[0] < p.Z {
					depth += hit[1]
				}
			}
			if _, _, distance := surface.Nearest(p); depth == 0 {
				farthest = max(farthest, distance)
			}
		}
	}
	return farthest
}

func TestMaxErrorSaysWhenThereAreHullsEnough(t *testing.T) {
	for name, m := range map[string]geom.Mesh{"torus": solids.Torus(1, 0.25, 24, 8), "arch": solids.Arch()} {
		m, _ = posed(m, 1)
		var counts []int
		for _, allowed := range []float64{3, 0.25, 0.04} {
			result := mustCover(t, Options{MaxHulls: 32, MaxError: allowed}, m)
			hulls := hullsOf(t, result)
			checkSurface(t, m, hulls)
			if farthest := farthestOut(m, hulls); farthest > allowed || result.Error != 0 {
				t.Errorf("%s lies %.3f from its hulls, with %v allowed and %.3f reported", name, farthest, allowed, result.Error)
			}
			counts = append(counts, len(hulls))
		}
		if counts[0] > 4 || counts[1] >= counts[2] || counts[2] > 16 || !slices.IsSorted(counts) {
			t.Errorf("%s takes %v hulls", name, counts)
		}
	}
}

func TestABudgetThatCannotMeetMaxErrorSaysHowFarItIs(t *testing.T) {
	m := solids.Torus(1, 0.25, 24, 8)
	result := mustCover(t, Options{MaxHulls: 3, MaxError: 0.01}, m)
	farthest := farthestOut(m, hullsOf(t, result))
	if len(result.Hulls) != 3 || result.Error < 0.9*farthest || result.Error > 1.3*farthest {
		t.Errorf("%d hulls lie %.3f from the model, and report %.3f", len(result.Hulls), farthest, result.Error)
	}
}

// Every point of the hull is near the model here, but the bottom of the slot is far from the hull.
func TestMaxErrorHoldsBothWays(t *testing.T) {
	slotted := joined(box(0, 0, 0, 1, 1, 1), box(1, 0, 0, 1.02, 1, 0.5), box(1.02, 0, 0, 2, 1, 1))
	for allowed, want := range map[float64]int{0.05: 2, 0.6: 1} {
		if got := len(mustCover(t, Options{MaxHulls: 16, MaxError: allowed}, slotted).Hulls); got != want {
			t.Errorf("within %v: %d hulls, want %d", allowed, got, want)
		}
	}
}

func TestAMissingFloorIsNoError(t *testing.T) {
	result := mustCover(t, Options{MaxHulls: 16, MaxError: 0.01}, floorless(solids.Ell()))
	if len(result.Hulls) != 2 || result.Error != 0 {
		t.Errorf("%d hulls with an error of %v", len(result.Hulls), result.Error)
	}
}
