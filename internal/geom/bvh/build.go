// Package bvh builds bounding volume hierarchies and finds nearest points with them.
package bvh

import (
	"math/bits"
	"sync"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Node is one box of a tree. Nodes are stored in pre-order, so an inner node's first child is the next node.
type Node struct {
	Box    geom.Box
	Second int32 // the index of the second child, or 0 in a leaf
	Item   int32 // a leaf's index among the boxes that the tree was built from, or -1
}

const (
	// spareDepth is how much deeper than a balanced tree a tree may grow.
	spareDepth = 12
	// forkSize is the smallest number of items that is worth a goroutine.
	forkSize = 4096
)

// Build returns a tree with one leaf for each box, split by the surface area heuristic. The first node is the root.
// The result depends on the boxes alone, and is at most 12 levels deeper than a balanced tree.
func Build(boxes []geom.Box) []Node {
	n := len(boxes)
	if n == 0 {
		return nil
	}
	b := builder{
		boxes:   boxes,
		nodes:   make([]Node, 2*n-1),
		costs:   make([]float32, n),
		spill:   make([]cell, n),
		inFirst: make([]uint8, n),
	}
	cells := snap(boxes)
	var sorting sync.WaitGroup
	for axis := range b.sorted {
		if n < forkSize {
			b.sorted[axis] = sortByCenter(cells, axis)
		} else {
			sorting.Go(func() { b.sorted[axis] = sortByCenter(cells, axis) })
		}
	}
	sorting.Wait()
	b.subtree(0, 0, n, bits.Len(uint(n-1))+spareDepth)
	return b.nodes
}

// builder keeps the items sorted along every axis, so that each level tries every split in linear time.
// A subtree touches only its own range of each slice, and its own items, so subtrees need no locks.
type builder struct {
	boxes   []geom.Box
	nodes   []Node
	sorted  [3][]cell // whole cells, not indices, so that sweeps read memory in order
	costs   []float32
	spill   []cell
	inFirst []uint8 // per item, 1 when it goes to the first child
}

// subtree builds the items from..to into the nodes that start at index at, with at most depth levels below that.
func (b *builder) subtree(at, from, to, depth int) {
	if to-from == 1 {
		item := b.sorted[0][from].item
		b.nodes[at] = Node{Box: b.boxes[item], Item: item}
		return
	}
	middle := from + 1
	if to-from > 2 {
		var axis int
		axis, middle = b.bestSplit(from, to, depth)
		b.partition(axis, from, middle, to)
	}
	second := at + 2*(middle-from)
	if min(middle-from, to-middle) < forkSize {
		b.subtree(at+1, from, middle, depth-1)
		b.subtree(second, middle, to, depth-1)
	} else {
		b.fork(at, from, middle, to, depth-1)
	}
	b.nodes[at] = Node{Box: b.nodes[at+1].Box.Union(b.nodes[second].Box), Second: int32(second), Item: -1}
}

func (b *builder) fork(parent, from, middle, to, depth int) {
	var first sync.WaitGroup
	first.Go(func() { b.subtree(parent+1, from, middle, depth) })
	b.subtree(parent+2*(middle-from), middle, to, depth)
	first.Wait()
}

// bestSplit returns the cheapest split whose halves both fit the depth that is left.
func (b *builder) bestSplit(from, to, depth int) (axis, middle int) {
	n := to - from
	most := min(n-1, 1<<min(depth-1, 30))
	costs := b.costs[from:to]
	var best float32
	for k := range b.sorted {
		sweep(b.sorted[k][from:to], costs)
		if k == 0 {
			// The median wins ties, rounding included, so that equal boxes make a balanced tree.
			middle, best = n/2, costs[n/2]*(1-1e-6)
		}
		for i := n - most; i <= most; i++ {
			if costs[i] < best {
				axis, middle, best = k, i, costs[i]
			}
		}
	}
	return axis, from + middle
}

// sweep sets costs[i] to the cost of splitting the items before index i.
func sweep(cells []cell, costs []float32) {
	n := len(cells)
	costs = costs[:n]
	around := cells[n-1].bounds
	for i := n - 1; i > 0; i-- {
		around = around.union(&cells[i].bounds)
		costs[i] = around.halfArea() * float32(n-i)
	}
	around = cells[0].bounds
	for i := 1; i < n; i++ {
		costs[i] += float32(around.halfArea() * float32(i))
		around = around.union(&cells[i].bounds)
	}
}

// partition repeats on the other two axes a split of the items along one, keeping their order.
func (b *builder) partition(axis, from, middle, to int) {
	for i := from; i < middle; i++ {
		b.inFirst[b.sorted[axis][i].item] = 1
	}
	for i := middle; i < to; i++ {
		b.inFirst[b.sorted[axis][i].item] = 0
	}
	spill := b.spill[from:to]
	for _, other := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
		cells := b.sorted[other][from:to]
		kept := 0
		for i, c := range cells {
			// Writing to both sides is faster than a branch that can't be predicted.
			cells[kept], spill[i-kept] = c, c
			kept += int(b.inFirst[c.item])
		}
		copy(cells[kept:], spill)
	}
}
