package geom_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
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
		distinct, used, repeats := map[[3]uint32]bool{}, map[uint32]bool{}, 0
		for i := range m.Triangles {
			picked := random.Perm(len(m.Vertices))
			corners := [3]uint32{uint32(picked[0]), uint32(picked[1]), uint32(picked[2])}
			m.Triangles[i] = corners
			slices.Sort(corners[:])
			if distinct[corners] {
				repeats++
			}
			distinct[corners], used[corners[0]], used[corners[1]], used[corners[2]] = true, true, true, true
		}
		if sources, _ := s.Separate(m); len(sources) != len(used)+3*repeats {
			t.Fatalf("got %d vertices, want %d and three for each of %d repeats", len(sources), len(used), repeats)
		}
	}
}
