package meshtree

import (
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func BenchmarkDistinctPositions(b *testing.B) {
	m := solids.Torus(2, 0.7, 300, 100)
	b.Run("positionSet", func(b *testing.B) {
		for b.Loop() {
			merged(m, func(int) bool { return true })
		}
	})
	b.Run("map", func(b *testing.B) {
		for b.Loop() {
			m.Welded()
		}
	})
}
