package meshtree_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestCompoundKnownBytes(t *testing.T) {
	boxes := []geom.Box{geom.BoxOf(geom.Vec{}, geom.V(1, 226, 226)), geom.BoxOf(geom.V(101, 4, 0), geom.V(226, 217, 226))}
	want := []byte{0, 0, 0, 0x80, 0, 1, 0x0F, 0, 0, 0, 0, 0, 0xA0, 0x23, 0, 0, 0, 1}
	if nodes, _, err := meshtree.BuildCompound(boxes, binary.BigEndian); err != nil || !bytes.Equal(nodes, want) {
		t.Errorf("got % X, %v; want % X", nodes, err, want)
	}
}

func TestCompoundHoldsEveryChild(t *testing.T) {
	for _, n := range []int{1, 300, 70_000} {
		m := soup(solids.Random(6), n)
		boxes := make([]geom.Box, n)
		for i := range boxes {
			boxes[i] = geom.BoxOf(m.Corners(i))
		}
		nodes, domain, err := meshtree.BuildCompound(boxes, binary.LittleEndian)
		if err != nil {
			t.Fatal(err)
		}
		walked, err := meshtree.WalkCompound(nodes, domain, binary.LittleEndian)
		if err != nil {
			t.Fatal(err)
		}
		held := map[int]bool{}
		for _, node := range walked {
			if node.Leaf >= 0 && node.Box.Overhang(boxes[node.Leaf]) <= 0 {
				held[node.Leaf] = true
			}
		}
		if len(held) != n || len(walked) != 2*n-1 {
			t.Errorf("%d nodes hold %d of %d children", len(walked), len(held), n)
		}
	}
}

func TestCompoundRefuses(t *testing.T) {
	for _, boxes := range [][]geom.Box{
		nil,
		{geom.EmptyBox()},
		{geom.BoxOf(geom.Splat(math.Inf(1)))},
		{geom.BoxOf(geom.Splat(3e38)), geom.BoxOf(geom.Splat(-3e38))},
	} {
		if _, _, err := meshtree.BuildCompound(boxes, binary.LittleEndian); err == nil {
			t.Errorf("built a tree over %v", boxes)
		}
	}
	for _, nodes := range [][]byte{{0, 0, 0}, {0, 0, 0, 0x80, 1, 0}, {0, 0, 0, 0x80, 0, 0, 0, 0, 0, 0, 0, 0}} {
		if _, err := meshtree.WalkCompound(nodes, meshtree.Domain{}, binary.LittleEndian); err == nil {
			t.Errorf("walked % X", nodes)
		}
	}
}
