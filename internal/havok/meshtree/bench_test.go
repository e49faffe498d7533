package meshtree_test

import (
	"reflect"
	"strconv"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func reportSpeed(b *testing.B, m geom.Mesh) {
	b.ReportMetric(float64(b.N)*float64(len(m.Triangles))/b.Elapsed().Seconds(), "triangles/s")
}

func BenchmarkDecode(b *testing.B) {
	m := terrain(200, 0.3)
	tree := build(b, m, nil, fine).tree
	for b.Loop() {
		decode(b, tree)
	}
	reportSpeed(b, m)
}

func BenchmarkCheck(b *testing.B) {
	m := terrain(200, 0.3)
	tree := build(b, m, nil, fine).tree
	for b.Loop() {
		tree.Check()
	}
	reportSpeed(b, m)
}

// BenchmarkBuild's B/op counts every allocation, so it bounds the builder's peak memory.
func BenchmarkBuild(b *testing.B) {
	run := func(kind string, m geom.Mesh) {
		b.Run(kind+"/"+strconv.Itoa(len(m.Triangles)), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := meshtree.Build(b.Context(), m, nil, fine); err != nil {
					b.Fatal(err)
				}
			}
			reportSpeed(b, m)
		})
	}
	for _, side := range []int{71, 224, 708} {
		run("terrain", terrain(side, 0.3))
	}
	shuffled := terrain(708, 0.3)
	solids.Random(1).Shuffle(len(shuffled.Triangles), reflect.Swapper(shuffled.Triangles))
	run("shuffled", shuffled)
	// No triangle pairs up or shares a vertex: the most work and memory that a triangle can take.
	run("soup", soup(solids.Random(1), 1_000_000))
}
