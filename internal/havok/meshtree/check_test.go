package meshtree_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// last returns the last node of a tree, which is always a leaf.
func last(nodes []byte, size int) []byte { return nodes[len(nodes)-size:] }

func TestCheckFindsEachFault(t *testing.T) {
	type tree = *meshtree.Tree
	sound := build(t, terrain(30, 1), nil, meshtree.Options{Tolerance: 0.1}).tree
	for _, c := range []struct {
		rule, want string
		damage     func(tree)
	}{
		{rule: "containment", want: "of section 1", damage: func(t tree) { last(t.Sections[1].Nodes, 4)[0] = 0xAA }},
		{rule: "containment", want: "of section 2", damage: func(t tree) { t.Sections[2].Offset[2] += 0.01 }},
		{rule: "containment", want: "of section 0", damage: func(t tree) { t.Sections[0].Domain.Max[0] -= 3 * millimetre }},
		{rule: "containment", want: "of section 0", damage: func(t tree) { t.Sections[0].Domain.Min[1] = float32(math.NaN()) }},
		{rule: "containment", want: "over the sections", damage: func(t tree) { t.Nodes[1] = 0x10 }},
		{rule: "containment", want: "not finite", damage: func(t tree) { t.Domain.Max[0] = float32(math.Inf(1)) }},
		{rule: "reachability", want: "section 0 is not in the tree", damage: func(t tree) { t.Nodes = nil }},
		{rule: "reachability", want: "already in the tree", damage: func(t tree) { t.Nodes[4] = 0 }},
		{rule: "reachability", want: "leads to section 200", damage: func(t tree) { last(t.Nodes, 5)[4] = 200 }},
		{rule: "reachability", want: "section 0 twice", damage: func(t tree) { last(t.Nodes, 5)[4] = 0 }},
		{rule: "reachability", want: "not in its tree", damage: func(t tree) { t.Sections[3].Nodes = nil }},
		{rule: "reachability", want: "section 3 is broken", damage: func(t tree) { t.Sections[3].Nodes = t.Sections[3].Nodes[:40] }},
		{rule: "reachability", want: "primitive 0 twice", damage: func(t tree) { last(t.Sections[0].Nodes, 4)[3] = 0 }},
		{rule: "reachability", want: "leads to primitive 127", damage: func(t tree) { last(t.Sections[0].Nodes, 4)[3] = 254 }},
		{rule: "keys", want: "counts", damage: func(t tree) { t.NumPrimitiveKeys *= 2 }},
		{rule: "keys", want: "counts", damage: func(t tree) { t.NumPrimitiveKeys-- }},
		{rule: "keys", want: "highest", damage: func(t tree) { t.MaxKeyValue++ }},
		{rule: "keys", want: "highest", damage: func(t tree) { t.MaxKeyValue-- }},
		{rule: "keys", want: "bits", damage: func(t tree) { t.BitsPerKey++ }},
		{rule: "tables", want: "as its leaf", damage: func(t tree) { t.Sections[1].LeafIndex++ }},
		{rule: "tables", want: "cover", damage: func(t tree) { t.Runs[0].Count-- }},
		{rule: "tables", want: "starts at", damage: func(t tree) { t.Runs[0].Index++ }},
		{rule: "tables", want: "no surfaces", damage: func(t tree) { t.Runs = nil }},
		{rule: "tables", want: "packed vertices", damage: func(t tree) { t.PackedVertices = t.PackedVertices[1:] }},
		{rule: "tables", want: "shared indices", damage: func(t tree) { t.SharedIndices = t.SharedIndices[1:] }},
		{rule: "tables", want: "uses vertex", damage: func(t tree) { t.Sections[0].NumShared-- }},
		{rule: "tables", want: "can't be read", damage: func(t tree) { t.SharedVertices = nil }},
		{rule: "tables", want: "allows 255", damage: func(t tree) { t.Sections[0].NumShared = 255 }},
		{rule: "tables", want: "allows 127", damage: func(t tree) {
			t.Sections = t.Sections[:1]
			t.Sections[0].NumPrimitive = 128
		}},
		{rule: "tables", want: "too many", damage: func(t tree) { t.Sections[0].Nodes = make([]byte, 4000) }},
		{rule: "tables", want: "overlap", damage: func(t tree) { t.Sections[0].NumPrimitive++ }},
	} {
		broken := clone(sound)
		c.damage(broken)
		faults := broken.Check()
		isWanted := func(f meshtree.Fault) bool {
			return f.Rule == c.rule && strings.Contains(f.Message, c.want) && !f.Tolerated
		}
		if !slices.ContainsFunc(faults, isWanted) {
			t.Errorf("want a %s fault with %q, got %v", c.rule, c.want, faults)
		}
	}
}

func TestCheckCountsRepeatsAndGivesThePlace(t *testing.T) {
	tree := build(t, terrain(10, 1), nil, fine).tree
	tree.Sections[0].Nodes = nil
	faults := tree.Check()
	if len(faults) != 1 || !strings.HasSuffix(faults[0].Message, "(the first of 100)") || faults[0].Box.Empty() || faults[0].Box.Diagonal() > 3 {
		t.Fatalf("got %v, want one fault that counts 100 and marks one quad", faults)
	}
	if len(faults[0].Places) != 100 {
		t.Errorf("the fault has %d places", len(faults[0].Places))
	}
}

func TestCheckAcceptsDeadPrimitivesAndUncountedSharedIndices(t *testing.T) {
	tree := build(t, terrain(20, 1), nil, fine).tree
	copy(last(tree.Primitives, 4), []byte{0xDE, 0xAD, 0xDE, 0xAD})
	tree.Sections[0].NumShared = -1
	if faults := tree.Check(); len(faults) > 0 {
		t.Error(faults)
	}
}

func TestCheckToleratesWhatQuantisingExplains(t *testing.T) {
	ground := terrain(30, 1)
	coarse := build(t, ground, nil, meshtree.Options{Tolerance: 0.1}).tree
	coarse.Sections[0].Domain.Max[0] -= millimetre
	triangles := build(t, ground, numbered(ground), fine).tree
	triangles.NumPrimitiveKeys += 2
	small := build(t, terrain(30, 0.05), nil, fine).tree
	small.Sections[0].Domain.Max[0] -= millimetre
	for name, c := range map[string]struct {
		tree      *meshtree.Tree
		tolerated bool
	}{
		"a box short by under one step": {tree: coarse, tolerated: true},
		"keys of halves that died":      {tree: triangles, tolerated: true},
		"a box short by several steps":  {tree: small},
	} {
		faults := c.tree.Check()
		serious := slices.ContainsFunc(faults, func(f meshtree.Fault) bool { return !f.Tolerated })
		if len(faults) == 0 || serious == c.tolerated {
			t.Errorf("%s: got %v", name, faults)
		}
	}
}

func TestRandomDamage(t *testing.T) {
	sound := build(t, terrain(16, 1), nil, meshtree.Options{Tolerance: 0.01}).tree
	r := solids.Random(5)
	for round := range 2000 {
		tree := clone(sound)
		for range 1 + r.IntN(3) {
			s := &tree.Sections[r.IntN(len(tree.Sections))]
			if bytes := [][]byte{tree.Nodes, tree.Primitives, s.Nodes, nil}[r.IntN(4)]; bytes != nil {
				bytes[r.IntN(len(bytes))] = byte(r.Uint32())
				continue
			}
			fields := []*int{&s.FirstPacked, &s.NumPacked, &s.FirstShared, &s.NumShared, &s.FirstPrimitive, &s.NumPrimitive, &s.FirstRun, &s.NumRun, &s.Page}
			*fields[r.IntN(len(fields))] = int(int32(r.Uint32())) >> r.IntN(32)
		}
		faults := tree.Check()
		boxes := tree.Boxes()
		decoded, err := tree.Decode()
		if err != nil && len(faults) == 0 {
			t.Fatalf("round %d: Check passed a tree that Decode refuses: %v", round, err)
		}
		if err == nil {
			flat := tree.FlatQuadsByOrder()
			faults = append(faults, decoded.CheckHints(meshtree.Hints{FlatQuads: flat, Interior: flat})...)
		}
		if len(faults) > 20 || len(boxes) > len(sound.Boxes()) {
			t.Fatalf("round %d: %d faults and %d boxes", round, len(faults), len(boxes))
		}
	}
}
