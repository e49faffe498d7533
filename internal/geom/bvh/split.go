package bvh

import (
	"math/bits"
	"runtime"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
)

// leastParallelItems is the smallest number of items that is worth sharing between processors.
const leastParallelItems = 4096

func maxDepth(items int) int { return bits.Len(uint(items-1)) + spareDepth }

// splitter keeps the items sorted along every axis, so that each level tries every split in linear time.
// A subtree touches only its own range of each slice, and its own items, so subtrees need no locks.
type splitter struct {
	links   []Link
	sorted  [3][]cell // whole cells, not indices, so that sweeps read memory in order
	costs   []float32
	spill   []cell
	inFirst []uint8 // per item, 1 when it goes to the first child
}

// subtree is a part of the tree that is yet to be built.
type subtree struct {
	root       int // its index among the links
	start, end int // its items, in each sorted slice
	depth      int // how many levels it may have below its root
}

func (s subtree) items() int { return s.end - s.start }

// split builds a tree from the top down, by the surface area heuristic.
func split(cells []cell) []Link {
	count := len(cells)
	s := splitter{
		links:   make([]Link, 2*count-1),
		costs:   make([]float32, count),
		spill:   make([]cell, count),
		inFirst: make([]uint8, count),
	}
	whole := subtree{end: count, depth: maxDepth(count)}
	sortAlong := func(axis int) { s.sorted[axis] = sortByCenter(cells, axis) }
	if count < leastParallelItems {
		for axis := range s.sorted {
			sortAlong(axis)
		}
		s.build(whole)
		return s.links
	}
	parallel.For(len(s.sorted), sortAlong)
	s.buildInParallel(whole)
	return s.links
}

// buildInParallel splits level by level, until the parts are small enough to keep every processor busy to the end.
func (s *splitter) buildInParallel(whole subtree) {
	const partsPerProcessor = 4
	small := max(leastParallelItems, whole.items()/(partsPerProcessor*runtime.GOMAXPROCS(0)))
	for level := []subtree{whole}; len(level) > 0; {
		children := make([][]subtree, len(level))
		parallel.For(len(level), func(i int) {
			if level[i].items() <= small {
				s.build(level[i])
				return
			}
			first, second := s.divide(level[i])
			children[i] = []subtree{first, second}
		})
		level = slices.Concat(children...)
	}
}

func (s *splitter) build(part subtree) {
	if part.items() == 1 {
		s.links[part.root] = Link{Item: s.sorted[0][part.start].item}
		return
	}
	first, second := s.divide(part)
	s.build(first)
	s.build(second)
}

// divide makes the root of a subtree of two or more items, and returns its children.
func (s *splitter) divide(part subtree) (first, second subtree) {
	middle := part.start + 1
	if part.items() > 2 {
		var axis int
		axis, middle = s.bestSplit(part)
		s.partition(part, axis, middle)
	}
	first = subtree{root: part.root + 1, start: part.start, end: middle, depth: part.depth - 1}
	second = subtree{root: part.root + 2*first.items(), start: middle, end: part.end, depth: part.depth - 1}
	s.links[part.root] = Link{Second: int32(second.root), Item: noItem}
	return first, second
}

// bestSplit returns the cheapest split whose halves both fit the depth that is left.
func (s *splitter) bestSplit(part subtree) (axis, middle int) {
	const widestShift = 30 // that any int can take
	const rounding = 1e-6
	count := part.items()
	largestHalf := min(count-1, 1<<min(part.depth-1, widestShift))
	costs := s.costs[part.start:part.end]
	var best float32
	for k := range s.sorted {
		sweep(s.sorted[k][part.start:part.end], costs)
		if k == 0 {
			// The median wins ties, rounding included, so that equal boxes make a balanced tree.
			middle = count / 2
			best = costs[middle] * (1 - rounding)
		}
		for i := count - largestHalf; i <= largestHalf; i++ {
			if costs[i] < best {
				best = costs[i]
				axis = k
				middle = i
			}
		}
	}
	return axis, part.start + middle
}

// sweep sets costs[i] to the cost of splitting the items before index i.
func sweep(cells []cell, costs []float32) {
	count := len(cells)
	costs = costs[:count]
	around := cells[count-1].bounds
	for i := count - 1; i > 0; i-- {
		around = around.union(cells[i].bounds)
		costs[i] = around.halfArea() * float32(count-i)
	}
	around = cells[0].bounds
	for i := 1; i < count; i++ {
		costs[i] += float32(around.halfArea() * float32(i))
		around = around.union(cells[i].bounds)
	}
}

// partition repeats on the other two axes a split of the items along one, keeping their order.
func (s *splitter) partition(part subtree, axis, middle int) {
	inFirst := s.inFirst
	for _, c := range s.sorted[axis][part.start:middle] {
		inFirst[c.item] = 1
	}
	for _, c := range s.sorted[axis][middle:part.end] {
		inFirst[c.item] = 0
	}
	spill := s.spill[part.start:part.end]
	for _, other := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
		cells := s.sorted[other][part.start:part.end]
		kept := 0
		for i, c := range cells {
			// Writing to both sides is faster than a branch that can't be predicted.
			cells[kept] = c
			spill[i-kept] = c
			kept += int(inFirst[c.item])
		}
		copy(cells[kept:], spill)
	}
}
