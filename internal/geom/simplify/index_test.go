package simplify

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
)

// offFace returns a ray that leaves the middle of a face at a slant.
func offFace(faces *index, face int32) ray {
	t := faces.triangle(face)
	return ray{from: t.center(), along: unit(r3.Add(unit(t.normal()), geom.V(0.1, 0.2, 0.3)))}
}

func TestLookingOutwardFindsWhatLookingFromTheRootDoes(t *testing.T) {
	const reach = 0.5
	garden, _ := scenery.Garden(1).Whole()
	faces := newIndex(garden)
	hits := 0
	for face := int32(0); int(face) < len(garden.Triangles); face += 11 {
		others := func(f int32) bool { return f != face }
		r := offFace(faces, face)
		_, want := faces.cast(r, reach, others)
		if _, got := faces.castFrom(face, r, reach, nil); got != want {
			t.Fatalf("the ray from face %d ends after %g, not %g", face, got, want)
		}
		if want < reach {
			hits++
		}
		p := r.at(reach / 2)
		want = faces.distance2(faces.nearest(p, reach, nil), p)
		if got := faces.distance2(faces.nearEnough(face, p, 0, reach, nil), p); math.Abs(got-want) > 1e-12 {
			t.Fatalf("the face nearest to %v has a squared distance of %g, not %g", p, got, want)
		}
	}
	if hits == 0 {
		t.Error("no ray met a face")
	}
}

func TestAnIndexOfHeirsFindsWhatANewOneDoes(t *testing.T) {
	garden, _ := scenery.Garden(1).Whole()
	heirs := garden.Transformed(geom.Scaling(geom.V(1, 1.1, 2)))
	heirs.Triangles = nil
	var origins []int32
	for face := 0; face < len(garden.Triangles); face += 3 {
		heirs.Triangles = append(heirs.Triangles, garden.Triangles[face])
		origins = append(origins, int32(face))
	}
	pruned := newIndex(garden).indexOfHeirs(heirs, origins)
	built := newIndex(heirs)
	if len(pruned.nodes) != len(built.nodes) {
		t.Errorf("%d nodes, not %d", len(pruned.nodes), len(built.nodes))
	}
	for _, r := range randomRays(heirs.Bounds(), 2000) {
		_, want := built.cast(r, math.MaxFloat64, nil)
		if _, got := pruned.cast(r, math.MaxFloat64, nil); got != want {
			t.Fatalf("%v ends after %g, not %g", r, got, want)
		}
	}
}

func BenchmarkIndex(b *testing.B) {
	street, _ := scenery.Street(4).Whole()
	faces := newIndex(street)
	b.Run("nearest", func(b *testing.B) {
		for face := 0; b.Loop(); face = (face + 7) % len(street.Triangles) {
			corner, _, _ := street.Corners(face)
			faces.nearest(geom.Lerp(corner, geom.Vec{}, 0.0005), 0.05, nil)
		}
	})
	b.Run("near enough", func(b *testing.B) {
		for face := 0; b.Loop(); face = (face + 7) % len(street.Triangles) {
			corner, _, _ := street.Corners(face)
			faces.nearEnough(int32(max(face-7, 0)), geom.Lerp(corner, geom.Vec{}, 0.0005), 0.02, 0.05, nil)
		}
	})
	const shortReach = 0.2
	b.Run("short cast", func(b *testing.B) {
		for face := int32(0); b.Loop(); face = (face + 7) % int32(len(street.Triangles)) {
			faces.cast(offFace(faces, face), shortReach, func(f int32) bool { return f != face })
		}
	})
	b.Run("short cast from its face", func(b *testing.B) {
		for face := int32(0); b.Loop(); face = (face + 7) % int32(len(street.Triangles)) {
			faces.castFrom(face, offFace(faces, face), shortReach, nil)
		}
	})
	b.Run("cast", func(b *testing.B) {
		rays := randomRays(street.Bounds(), 100_000)
		for i := 0; b.Loop(); i++ {
			faces.cast(rays[i%len(rays)], math.MaxFloat64, nil)
		}
	})
}
