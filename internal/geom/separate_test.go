package geom_test

import (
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
