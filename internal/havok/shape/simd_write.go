package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// noTarget is what an empty lane leads to.
const noTarget = -1

// simdNode is a node that is yet to be written.
type simdNode struct {
	lanes      []int // nodes of the binary tree
	firstChild int
}

// writeSimd rebuilds the tree over some leaves, or over none.
func writeSimd(tree object.Value, leaves []keyedBox) {
	binary := bvh.Build(boxesOf(leaves))
	planned := collapse(binary)
	nodes := tree.Get("nodes")
	nodes.Reset(len(planned))
	for i, node := range nodes.Each {
		lanes := planned[i].lanes
		isLeaf := len(lanes) > 0 && allLeaves(binary, lanes)
		for lane := range simdLanes {
			entry := keyedBox{key: noTarget, box: emptyLane}
			if lane < len(lanes) {
				source := binary[lanes[lane]]
				entry = keyedBox{key: planned[i].firstChild + lane, box: source.Box}
				if isLeaf {
					entry.key = leaves[source.Item].key
				}
			}
			writeLane(node, lane, entry, isLeaf)
		}
	}
	tree.SetIfPresent("isCompact", 1)
}

// collapse turns a binary tree into a four-way one, level by level.
func collapse(binary []bvh.Node) []simdNode {
	nodes := make([]simdNode, simdRoot+1)
	if len(binary) > 0 {
		nodes[simdRoot].lanes = spread(binary, 0)
	}
	for i := 0; i < len(nodes); i++ {
		nodes[i].firstChild = len(nodes)
		if allLeaves(binary, nodes[i].lanes) {
			continue
		}
		for _, index := range nodes[i].lanes {
			nodes = append(nodes, simdNode{lanes: spread(binary, index)})
		}
	}
	return nodes
}

// spread opens a subtree's largest boxes until it has four parts, or only leaves.
func spread(binary []bvh.Node, root int) []int {
	parts := []int{root}
	for len(parts) < simdLanes && !allLeaves(binary, parts) {
		widest := -1
		for i, index := range parts {
			if binary[index].Second != 0 && (widest < 0 || binary[index].Box.Area() > binary[parts[widest]].Box.Area()) {
				widest = i
			}
		}
		parts = append(parts, int(binary[parts[widest]].Second))
		parts[widest]++ // to its first child
	}
	return parts
}

func allLeaves(binary []bvh.Node, indices []int) bool {
	return !slices.ContainsFunc(indices, func(i int) bool { return binary[i].Second != 0 })
}

func writeLane(node object.Value, lane int, entry keyedBox, isLeaf bool) {
	stored := storedBox(entry.box)
	for k := range 3 {
		node.Get(simdBounds[k]).SetLane(lane, stored.Min[k])
		node.Get(simdBounds[3+k]).SetLane(lane, stored.Max[k])
	}
	mark := 0
	if isLeaf {
		mark = simdLeafMark
	}
	// An empty lane's data stay 0, except in a node that is flagged as a leaf.
	switch flag := node.Find("isLeaf"); {
	case flag.Valid() && (isLeaf || entry.key != noTarget):
		flag.SetInt(mark)
		node.Get("data").SetWord(lane, uint32(entry.key))
	case !flag.Valid() && entry.key != noTarget:
		node.Get("data").SetWord(lane, uint32(entry.key<<1|mark))
	}
}
