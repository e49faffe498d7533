package shape

import (
	"fmt"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// An hkcdSimdTree has four boxes a node. Node 0 is empty and node 1 the root. From 2018 a flag says whether a node's data
// are keys or nodes. Before that, the data are inferred to be value<<1 | leaf, which is trusted only where the file bears it out.

const (
	simdLanes = 4
	simdRoot  = 1
)

var (
	simdBounds = [6]string{"lx", "ly", "lz", "hx", "hy", "hz"}
	farthest   = float64(math.Float32frombits(0x7F7FFFEE))
	emptyLane  = geom.Box{Min: geom.Splat(farthest), Max: geom.Splat(-farthest)}
)

func hasLeafFlag(tree object.Value) bool { return tree.Get("nodes").Type.Elem.Field("isLeaf") != nil }

func laneBox(node object.Value, lane int) geom.Box {
	var x [6]float64
	for k, name := range simdBounds {
		x[k] = float64(node.Get(name).Lane(lane))
	}
	return geom.Box{Min: geom.V(x[0], x[1], x[2]), Max: geom.V(x[3], x[4], x[5])}
}

func simdIsFilled(tree object.Value) bool {
	nodes := tree.Get("nodes")
	return nodes.Len() > simdRoot && slices.ContainsFunc([]int{0, 1, 2, 3}, func(lane int) bool { return !laneBox(nodes.Index(simdRoot), lane).Empty() })
}

// walkSimd returns each leaf with the space in which a query can reach it.
func walkSimd(tree object.Value) (leaves []keyedBox, err error) {
	nodes, flagged := tree.Get("nodes"), hasLeafFlag(tree)
	seen := make([]bool, nodes.Len())
	for stack := []keyedBox{{simdRoot, everywhere}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if at.key < simdRoot || at.key >= len(seen) || seen[at.key] {
			return nil, fmt.Errorf("its node %d is missing or is reached twice", at.key)
		}
		seen[at.key] = true
		node := nodes.Index(at.key)
		for lane := range simdLanes {
			box := laneBox(node, lane)
			if box.Empty() {
				continue
			}
			data := int(node.Get("data").Word(lane))
			next, isLeaf := keyedBox{data >> 1, intersection(box, at.box)}, data&1 != 0
			if flagged {
				next.key, isLeaf = data, node.Get("isLeaf").Uint() != 0
			}
			if isLeaf {
				leaves = append(leaves, next)
			} else {
				stack = append(stack, next)
			}
		}
	}
	return leaves, nil
}

// confirmsMarks reports whether the inferred rule finds exactly the wanted leaves in a tree without flags.
func confirmsMarks(tree object.Value, want []keyedBox) bool {
	if !simdIsFilled(tree) {
		return false
	}
	found, err := walkSimd(tree)
	slices.SortFunc(found, func(a, b keyedBox) int { return a.key - b.key })
	return err == nil && slices.EqualFunc(found, want, func(a, b keyedBox) bool { return a.key == b.key })
}

func checkSimd(c *checker, tree object.Value, noun string, want []keyedBox, spare int, required bool) {
	switch count := tree.Get("nodes").Len(); {
	case count <= simdRoot:
		c.fault(ruleTables, geom.EmptyBox(), "the simd tree has %d nodes, and even an empty one needs 2", count)
	case !required && !simdIsFilled(tree):
	case !hasLeafFlag(tree) && !confirmsMarks(tree, want):
		c.unchecked("its simd tree doesn't follow the rule that is inferred for this version")
	default:
		found, err := walkSimd(tree)
		c.checkLeaves("simd tree", noun, found, err, want, spare)
	}
}

// writeSimd rebuilds the tree over some leaves, or over none.
func writeSimd(tree object.Value, leaves []keyedBox) {
	binary := bvh.Build(boxesOf(leaves))
	// Each row is one node of ours, as the nodes of the binary tree that fill its lanes.
	rows := [][]int{nil, nil}
	if len(leaves) > 0 {
		rows[simdRoot] = spread(binary, 0)
	}
	firstChild := make([]int, 0, len(leaves))
	for i := 0; i < len(rows); i++ {
		if firstChild = append(firstChild, len(rows)); !allLeaves(binary, rows[i]) {
			for _, index := range rows[i] {
				rows = append(rows, spread(binary, index))
			}
		}
	}
	nodes := tree.Get("nodes")
	nodes.Reset(len(rows))
	for i, node := range nodes.Each {
		isLeaf := len(rows[i]) > 0 && allLeaves(binary, rows[i])
		for lane := range simdLanes {
			entry := keyedBox{-1, emptyLane}
			if lane < len(rows[i]) {
				if entry = (keyedBox{firstChild[i] + lane, binary[rows[i][lane]].Box}); isLeaf {
					entry.key = leaves[binary[rows[i][lane]].Item].key
				}
			}
			writeLane(node, lane, entry, isLeaf)
		}
	}
	tree.SetIfPresent("isCompact", 1)
}

func writeLane(node object.Value, lane int, entry keyedBox, isLeaf bool) {
	stored := storedBox(entry.box)
	for k, x := range append(stored.Min[:], stored.Max[:]...) {
		node.Get(simdBounds[k]).SetLane(lane, x)
	}
	mark := 0
	if isLeaf {
		mark = 1
	}
	switch flag := node.Find("isLeaf"); {
	case flag.Valid() && (isLeaf || entry.key >= 0):
		flag.SetInt(mark)
		node.Get("data").SetWord(lane, uint32(entry.key))
	case !flag.Valid() && entry.key >= 0:
		node.Get("data").SetWord(lane, uint32(entry.key<<1|mark))
	}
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
		parts[widest]++
	}
	return parts
}

func allLeaves(binary []bvh.Node, indices []int) bool {
	return !slices.ContainsFunc(indices, func(i int) bool { return binary[i].Second != 0 })
}
