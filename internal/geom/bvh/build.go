// Package bvh builds bounding volume hierarchies and finds nearest points with them.
package bvh

import "github.com/hkxkit/hkxkit/internal/geom"

// Node is one box of a tree. Nodes are stored in pre-order, so an inner node's first child is the next node.
type Node struct {
	Box    geom.Box
	Second int32 // the index of the second child, or 0 in a leaf
	Item   int32 // a leaf's index among the boxes that the tree was built from, or -1
}

// Link is a Node without its box.
type Link struct {
	Second int32
	Item   int32
}

const (
	noItem = -1
	// spareDepth is how much deeper than a balanced tree a tree may grow.
	spareDepth = 12
)

// Build returns a tree with one leaf for each box, split by the surface area heuristic. The first node is the root.
// The result depends on the boxes alone, and is at most 12 levels deeper than a balanced tree.
func Build(boxes []geom.Box) []Node {
	if len(boxes) == 0 {
		return nil
	}
	links := split(snap(boxes))
	nodes := make([]Node, len(links))
	for i := len(links) - 1; i >= 0; i-- {
		link := links[i]
		nodes[i] = Node{Second: link.Second, Item: link.Item}
		if link.Second == 0 {
			nodes[i].Box = boxes[link.Item]
		} else {
			nodes[i].Box = nodes[i+1].Box.Union(nodes[link.Second].Box)
		}
	}
	return nodes
}

// Optimized returns a tree that keeps Build's promises and has a smaller summed area, so that a query meets fewer boxes.
// It is for trees that are built once and searched for ever, and whose owner fits the boxes.
func Optimized(boxes []geom.Box) []Link {
	if len(boxes) == 0 {
		return nil
	}
	cells := snap(boxes)
	tree := newLinkedTree(split(cells), cells)
	tree.reinsertLargest()
	return tree.inPreOrder()
}
