package meshtree_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
)

func TestDecodeKnownBytes(t *testing.T) {
	tree := &meshtree.Tree{
		Domain: meshtree.Domain{Max: [3]float32{1<<21 - 1, 2 * (1<<21 - 1), 1<<22 - 1}},
		Sections: []meshtree.Section{
			{Offset: [3]float32{10, 20, 30}, Step: [3]float32{1, 0.5, 4}, NumPacked: 3, NumShared: -1, NumPrimitive: 3, NumRun: 1},
			{FirstShared: 1, NumShared: -1, FirstPrimitive: 3, NumPrimitive: 1, FirstRun: 1, NumRun: 1},
		},
		Primitives:     []byte{0xDE, 0xAD, 0xDE, 0xAD, 0, 1, 2, 3, 0, 1, 2, 1, 0, 1, 2, 2},
		PackedVertices: []uint32{0, 2047 | 2<<11, 1023 << 22},
		SharedIndices:  []uint16{3, 3, 0, 1},
		SharedVertices: []uint64{0, 7, 99, 1 | 2<<21 | 3<<42},
		Runs:           []meshtree.Run{{Value: 5, Index: 1, Count: 2}, {Value: 6, Count: 1}},
	}
	want := &meshtree.Decoded{
		Mesh: geom.Mesh{
			Vertices:  []geom.Vec{geom.V(10, 20, 30), geom.V(2057, 21, 30), geom.V(10, 20, 4122), geom.V(1, 4, 3), {}, geom.V(7, 0, 0)},
			Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}, {3, 4, 5}},
		},
		Values: []uint32{5, 5, 6}, Keys: []uint32{2, 3, 256}, SectionOf: []uint16{0, 0, 1},
		Dead: 1, ConvexPieces: 1, Step: 4,
	}
	if got := decode(t, tree); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestDecodeNeedsNoTrees(t *testing.T) {
	sound := build(t, terrain(20, 1), nil, fine)
	bare := clone(sound.tree)
	bare.Nodes = nil
	bare.NumPrimitiveKeys = 0
	bare.MaxKeyValue = 0
	bare.BitsPerKey = 0
	for i := range bare.Sections {
		s := &bare.Sections[i]
		s.Nodes = nil
		s.Domain = meshtree.Domain{}
		s.LeafIndex = 0
		s.NumShared = -1
		s.NumRun = 0
	}
	if !reflect.DeepEqual(decode(t, bare), sound.Decoded) {
		t.Error("the geometry differs without trees and counts")
	}
}

func TestDecodeRefuses(t *testing.T) {
	sound := build(t, terrain(20, 1), nil, meshtree.Options{Tolerance: 0.1}).tree
	for want, damage := range map[string]func(*meshtree.Tree){
		"primitives from": func(t *meshtree.Tree) { t.Sections[1].FirstPrimitive = math.MaxInt },
		"overlap":         func(t *meshtree.Tree) { t.Sections = slices.Repeat(t.Sections, 100) },
		"sections":        func(t *meshtree.Tree) { t.Sections = make([]meshtree.Section, 40_000) },
		"packed vertex":   func(t *meshtree.Tree) { t.PackedVertices = t.PackedVertices[:5] },
		"shared index":    func(t *meshtree.Tree) { t.SharedIndices = nil },
		"shared vertex":   func(t *meshtree.Tree) { t.Sections[0].Page = 1 },
		"surface runs":    func(t *meshtree.Tree) { t.Runs = nil },
		"finite":          func(t *meshtree.Tree) { t.Sections[0].Step[1] = float32(math.Inf(1)) },
	} {
		tree := clone(sound)
		damage(tree)
		if _, err := tree.Decode(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
