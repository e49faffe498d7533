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
		{"containment", "of section 1", func(t tree) { last(t.Sections[1].Nodes, 4)[0] = 0xAA }},
		{"containment", "of section 2", func(t tree) { t.Sections[2].Offset[2] += 0.01 }},
		{"containment", "of section 0", func(t tree) { t.Sections[0].Domain.Max[0] -= millimetre }},
		{"containment", "of section 0", func(t tree) { t.Sections[0].Domain.Min[1] = float32(math.NaN()) }},
		{"containment", "over the sections", func(t tree) { t.Nodes[1] = 0x10 }},
		{"containment", "not finite", func(t tree) { t.Domain.Max[0] = float32(math.Inf(1)) }},
		{"reachability", "section 0 is not in the tree", func(t tree) { t.Nodes = nil }},
		{"reachability", "already in the tree", func(t tree) { t.Nodes[4] = 0 }},
		{"reachability", "leads to section 200", func(t tree) { last(t.Nodes, 5)[4] = 200 }},
		{"reachability", "section 0 twice", func(t tree) { last(t.Nodes, 5)[4] = 0 }},
		{"reachability", "not in its tree", func(t tree) { t.Sections[3].Nodes = nil }},
		{"reachability", "section 3 is broken", func(t tree) { t.Sections[3].Nodes = t.Sections[3].Nodes[:40] }},
		{"reachability", "primitive 0 twice", func(t tree) { last(t.Sections[0].Nodes, 4)[3] = 0 }},
		{"reachability", "leads to primitive 127", func(t tree) { last(t.Sections[0].Nodes, 4)[3] = 254 }},
		{"keys", "counts", func(t tree) { t.NumPrimitiveKeys++ }},
		{"keys", "counts", func(t tree) { t.NumPrimitiveKeys-- }},
		{"keys", "highest", func(t tree) { t.MaxKeyValue++ }},
		{"keys", "highest", func(t tree) { t.MaxKeyValue-- }},
		{"keys", "bits", func(t tree) { t.BitsPerKey++ }},
		{"tables", "as its leaf", func(t tree) { t.Sections[1].LeafIndex++ }},
		{"tables", "cover", func(t tree) { t.Runs[0].Count-- }},
		{"tables", "starts at", func(t tree) { t.Runs[0].Index++ }},
		{"tables", "no surfaces", func(t tree) { t.Runs = nil }},
		{"tables", "packed vertices", func(t tree) { t.PackedVertices = t.PackedVertices[1:] }},
		{"tables", "shared indices", func(t tree) { t.SharedIndices = t.SharedIndices[1:] }},
		{"tables", "uses vertex", func(t tree) { t.Sections[0].NumShared-- }},
		{"tables", "can't be read", func(t tree) { t.SharedVertices = nil }},
		{"tables", "allows 255", func(t tree) { t.Sections[0].NumShared = 255 }},
		{"tables", "allows 127", func(t tree) { t.Sections = t.Sections[:1]; t.Sections[0].NumPrimitive = 128 }},
		{"tables", "too many", func(t tree) { t.Sections[0].Nodes = make([]byte, 4000) }},
		{"tables", "overlap", func(t tree) { t.Sections[0].NumPrimitive++ }},
	} {
		broken := clone(sound)
		c.damage(broken)
		faults := broken.Check()
		if !slices.ContainsFunc(faults, func(f meshtree.Fault) bool { return f.Rule == c.rule && strings.Contains(f.Message, c.want) }) {
			t.Errorf("want a %s fault with %q, got %v", c.rule, c.want, faults)
		}
	}
}

func TestCheckCountsRepeatsAndGivesThePlace(t *testing.T) {
	tree := build(t, terrain(10, 1), nil, fine).tree
	tree.Sections[0].Nodes = nil
	faults := tree.Check()
	if len(faults) != 1 || !strings.HasSuffix(faults[0].Message, "(the first of 100)") || faults[0].Box.Empty() || faults[0].Box.Diagonal() > 3 {
		t.Errorf("got %v, want one fault that counts 100 and marks one quad", faults)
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
		faults, boxes := tree.Check(), tree.Boxes()
		if _, err := tree.Decode(); err != nil && len(faults) == 0 {
			t.Fatalf("round %d: Check passed a tree that Decode refuses: %v", round, err)
		}
		if len(faults) > 20 || len(boxes) > len(sound.Boxes()) {
			t.Fatalf("round %d: %d faults and %d boxes", round, len(faults), len(boxes))
		}
	}
}
