package geom_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestSeparate(t *testing.T) {
	m := geom.Mesh{
		Vertices:  []geom.Vec{geom.V(9, 9, 9), geom.V(0, 0, 0), geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(1, 1, 0)},
		Triangles: [][3]uint32{{1, 2, 3}, {3, 2, 1}, {2, 4, 3}, {2, 3, 1}, {4, 4, 2}},
	}
	want := [][3]uint32{{0, 1, 2}, {3, 4, 5}, {1, 6, 2}, {7, 8, 9}, {10, 11, 12}}
	var s geom.Separator
	for range 2 { // the second round finds the memory of the first
		sources, got := s.Separate(m)
		if !slices.Equal(got, want) || len(sources) != 13 {
			t.Fatalf("got %v on %d vertices, want %v on 13", got, len(sources), want)
		}
		for i, triangle := range m.Triangles {
			for k, v := range triangle {
				if sources[want[i][k]] != v {
					t.Errorf("corner %d of triangle %d moved", k, i)
				}
			}
		}
	}
}

// Few vertices make many triangles share their lowest corner, and many repeat.
func TestSeparateFindsExactlyTheRepeats(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s geom.Separator
	for range 200 {
		m := geom.Mesh{Vertices: make([]geom.Vec, 3+random.IntN(30)), Triangles: make([][3]uint32, random.IntN(2000))}
		distinct := map[[3]uint32]bool{}
		used := map[uint32]bool{}
		repeats := 0
		for i := range m.Triangles {
			picked := random.Perm(len(m.Vertices))
			corners := [3]uint32{uint32(picked[0]), uint32(picked[1]), uint32(picked[2])}
			m.Triangles[i] = corners
			slices.Sort(corners[:])
			if distinct[corners] {
				repeats++
			}
			distinct[corners] = true
			used[corners[0]] = true
			used[corners[1]] = true
			used[corners[2]] = true
		}
		if sources, _ := s.Separate(m); len(sources) != len(used)+3*repeats {
			t.Fatalf("got %d vertices, want %d and three for each of %d repeats", len(sources), len(used), repeats)
		}
	}
}

// BenchmarkSeparate sets all of its work beside what a map takes only to find the repeats.
func BenchmarkSeparate(b *testing.B) {
	m := solids.Torus(1, 0.25, 400, 100)
	b.Run("table", func(b *testing.B) {
		var s geom.Separator
		for b.Loop() {
			s.Separate(m)
		}
	})
	b.Run("map", func(b *testing.B) {
		for b.Loop() {
			seen := make(map[[3]uint32]bool, len(m.Triangles))
			for _, corners := range m.Triangles {
				slices.Sort(corners[:])
				seen[corners] = true
			}
		}
	})
}
