package shape

import (
	"fmt"
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// A dynamic tree's node is a box. Its minimum's w lane carries the parent, and its maximum's holds two 16-bit numbers:
// both children, or 0 and an instance. Node 0 stands for none.

const childLane = 7

func childrenOfNode(node object.Value) (first, second int) {
	word := node.Word(childLane)
	return int(word & math.MaxUint16), int(word >> 16)
}

func setChildrenOfNode(node object.Value, first, second int) {
	node.SetWord(childLane, uint32(second<<16|first))
}

// dynamicNode is a node as a query meets it.
type dynamicNode struct {
	index, depth, parent int
	instance             int // -1 for an inner node
	box                  geom.Box
}

func walkDynamicTree(tree object.Value) (walked []dynamicNode, err error) {
	nodes := tree.Get("nodes")
	seen := make([]bool, nodes.Len())
	for stack := []dynamicNode{{index: tree.Get("root").Int(), box: everywhere}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if at.index <= 0 || at.index >= len(seen) || seen[at.index] {
			return walked, fmt.Errorf("its node %d is missing or is reached twice", at.index)
		}
		seen[at.index] = true
		node := nodes.Index(at.index)
		if carried(node, 0) != at.parent {
			return walked, fmt.Errorf("its node %d names %d as its parent, not %d", at.index, carried(node, 0), at.parent)
		}
		first, second := childrenOfNode(node)
		at.box = intersection(at.box, aabb(node))
		at.instance = second
		if first != 0 {
			at.instance = -1
			for _, index := range []int{second, first} {
				stack = append(stack, dynamicNode{index: index, depth: at.depth + 1, parent: at.index, box: at.box})
			}
		}
		walked = append(walked, at)
	}
	return walked, nil
}

func checkDynamicTree(c *checker, tree, instances object.Value, want []keyedBox) {
	if len(want) == 0 && tree.Get("root").Int() == 0 {
		return
	}
	nodes, err := walkDynamicTree(tree)
	var found []keyedBox
	misled := -1
	for _, n := range nodes {
		if n.instance < 0 {
			continue
		}
		found = append(found, keyedBox{key: n.instance, box: n.box})
		if n.instance < instances.Len() && carried(instances.Index(n.instance).Get("transform"), leafRow) != n.index {
			misled = n.instance
		}
	}
	c.checkLeaves("tree", "child", found, err, want, 0)
	if err != nil {
		return
	}
	if misled >= 0 {
		c.fault(ruleTables, geom.EmptyBox(), "child %d names another node than its own leaf", misled)
	}
	if stated := tree.Get("numLeaves").Int(); stated != len(found) {
		c.fault(ruleTables, geom.EmptyBox(), "the tree counts %d leaves and has %d", stated, len(found))
	}
}

func writeDynamicTree(tree object.Value, leaves []keyedBox, noteLeaf func(instance, node int)) {
	built := bvh.Build(boxesOf(leaves))
	nodes := tree.Get("nodes")
	// The first node stands for none, and the last is the one free node.
	nodes.Reset(len(built) + 2)
	setCarried(nodes.Index(1), 0, 0)
	for i, b := range built {
		index := i + 1
		second := int(b.Second) + 1
		node := nodes.Index(index)
		setAabb(node, b.Box)
		if b.Second == 0 {
			setChildrenOfNode(node, 0, leaves[b.Item].key)
			noteLeaf(leaves[b.Item].key, index)
			continue
		}
		setChildrenOfNode(node, index+1, second)
		setCarried(nodes.Index(index+1), 0, index)
		setCarried(nodes.Index(second), 0, index)
	}
	tree.Get("root").SetInt(1)
	tree.Get("firstFree").SetInt(len(built) + 1)
	tree.Get("numLeaves").SetInt(len(leaves))
	tree.SetIfPresent("path", 0)
}
