package bvh

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// gridSize is the number of steps along the longest side of all the boxes.
const gridSize = 1 << 29

// cell is an item with its box on the grid. Cells only choose the splits.
type cell struct {
	bounds
	item int32
}

// bounds is a box in whole numbers, whose minima and maxima need no branches.
type bounds struct{ min, max point }

type point struct{ x, y, z int32 }

func (c bounds) union(o *bounds) bounds {
	return bounds{
		point{min(c.min.x, o.min.x), min(c.min.y, o.min.y), min(c.min.z, o.min.z)},
		point{max(c.max.x, o.max.x), max(c.max.y, o.max.y), max(c.max.z, o.max.z)},
	}
}

// halfArea rounds each product, so that platforms with fused multiply-add build the same tree.
func (c bounds) halfArea() float32 {
	x, y, z := float32(c.max.x-c.min.x), float32(c.max.y-c.min.y), float32(c.max.z-c.min.z)
	return float32(x*(y+z)) + float32(y*z)
}

// snap puts the boxes on the grid. Every cell is at least one step thick, so that points on a line still have an area.
// A box that is empty or not finite lands in a corner.
func snap(boxes []geom.Box) []cell {
	usable := func(b *geom.Box) bool { return !b.Empty() && geom.Finite(b.Min) && geom.Finite(b.Max) }
	all := geom.EmptyBox()
	for i := range boxes {
		if usable(&boxes[i]) {
			all = all.Union(boxes[i])
		}
	}
	scale := gridSize / max(geom.Largest(all.Size()), 1e-100)
	onGrid := func(v geom.Vec, extra int32) point {
		v = r3.Scale(scale, r3.Sub(v, all.Min))
		return point{int32(v.X) + extra, int32(v.Y) + extra, int32(v.Z) + extra}
	}
	cells := make([]cell, len(boxes))
	for i := range boxes {
		cells[i].item = int32(i)
		if b := &boxes[i]; usable(b) {
			cells[i].bounds = bounds{onGrid(b.Min, 0), onGrid(b.Max, 1)}
		}
	}
	return cells
}

// sortByCenter returns the cells in the order of their centres along an axis, and of index where those are equal.
func sortByCenter(cells []cell, axis int) []cell {
	keys := make([]uint64, len(cells))
	for i, c := range cells {
		center := [3]int32{c.min.x + c.max.x, c.min.y + c.max.y, c.min.z + c.max.z}[axis]
		keys[i] = uint64(center)<<32 | uint64(i)
	}
	sorted := make([]cell, len(cells))
	for i, key := range sortKeys(keys) {
		sorted[i] = cells[uint32(key)]
	}
	return sorted
}

// sortKeys sorts keys whose low halves already ascend. On large inputs a radix sort is several times faster than slices.Sort.
func sortKeys(keys []uint64) []uint64 {
	const digitBits = 11
	const digits = 1 << digitBits
	if len(keys) < digits/4 {
		slices.Sort(keys)
		return keys
	}
	spare := make([]uint64, len(keys))
	for shift := 32; shift < 64; shift += digitBits {
		var next [digits]int32
		for _, key := range keys {
			next[key>>shift%digits]++
		}
		var start int32
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, key := range keys {
			digit := key >> shift % digits
			spare[next[digit]] = key
			next[digit]++
		}
		keys, spare = spare, keys
	}
	return keys
}
