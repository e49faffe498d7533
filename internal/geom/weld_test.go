package geom_test

import (
	"math"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestWeldingJoinsBothZerosAndWhatIsNotANumber(t *testing.T) {
	broken := geom.V(math.NaN(), 0, 0)
	m := geom.Mesh{
		Vertices:  []geom.Vec{{}, geom.V(1, 0, 0), broken, geom.V(math.Copysign(0, -1), 0, 0), broken, geom.V(2, 0, 0)},
		Triangles: [][3]uint32{{0, 1, 2}, {3, 4, 5}},
	}
	if got := m.Welded().Triangles; !slices.Equal(got, [][3]uint32{{0, 1, 2}, {0, 2, 3}}) {
		t.Errorf("the triangles are %v", got)
	}
}

func BenchmarkClosed(b *testing.B) {
	closed := solids.Torus(2, 0.7, 300, 100)
	open := geom.Mesh{Vertices: closed.Vertices, Triangles: closed.Triangles[1:]}
	for name, m := range map[string]geom.Mesh{"closed": closed, "open": open} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				m.Closed()
			}
		})
	}
}

func BenchmarkWelded(b *testing.B) {
	m := solids.Torus(2, 0.7, 300, 100)
	b.Run("PointSet", func(b *testing.B) {
		for b.Loop() {
			m.Welded()
		}
	})
	b.Run("map", func(b *testing.B) {
		for b.Loop() {
			numbers := make(map[geom.Vec]int, len(m.Vertices))
			for _, p := range m.Vertices {
				if _, known := numbers[p]; !known {
					numbers[p] = len(numbers)
				}
			}
		}
	})
}
