package shape

import (
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

const staticNodeSize = 6

// walkStaticTree returns each leaf of a tree of 6-byte nodes. Each node's box lies inside its parent's.
func walkStaticTree(tree object.Value) (leaves []keyedBox, err error) {
	nodes, err := staticNodes(tree)
	for _, n := range nodes {
		if n.Leaf >= 0 {
			leaves = append(leaves, keyedBox{key: n.Leaf, box: n.Box})
		}
	}
	return leaves, err
}

func staticNodes(tree object.Value) ([]meshtree.BoxNode, error) {
	return meshtree.WalkCompound(tree.Get("nodes").Bytes(staticNodeSize), domain(tree.Get("domain")), tree.Item.Order())
}

// writeStaticTree builds a tree whose leaves are the boxes' places, so the parent must have no empty slots.
func writeStaticTree(tree object.Value, leaves []keyedBox) {
	if len(leaves) == 0 || leaves[len(leaves)-1].key != len(leaves)-1 {
		object.Fail("it has empty slots, and hkxkit can't build its kind of tree around them")
	}
	nodes, box, err := meshtree.BuildCompound(boxesOf(leaves), tree.Item.Order())
	if err != nil {
		object.Fail("%w", err)
	}
	tree.Get("nodes").SetBytes(staticNodeSize, nodes)
	setDomain(tree.Get("domain"), box)
}
