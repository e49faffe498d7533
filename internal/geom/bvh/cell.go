package bvh

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// gridSize is the number of steps along the longest side of all the boxes.
const gridSize = 1 << 29

// leastSize keeps the scale finite when all boxes are one point.
const leastSize = 1e-100

// cell is an item with its box on the grid. Cells only choose the shape of the tree.
type cell struct {
	bounds bounds
	item   int32
}

// bounds is a box in whole numbers, whose minima and maxima need no branches.
type bounds struct{ min, max point }

type point struct{ x, y, z int32 }

func (b bounds) union(other bounds) bounds {
	return bounds{
		min: point{x: min(b.min.x, other.min.x), y: min(b.min.y, other.min.y), z: min(b.min.z, other.min.z)},
		max: point{x: max(b.max.x, other.max.x), y: max(b.max.y, other.max.y), z: max(b.max.z, other.max.z)},
	}
}

// halfArea rounds each product, so that platforms with fused multiply-add build the same tree.
func (b bounds) halfArea() float32 {
	x, y, z := float32(b.max.x-b.min.x), float32(b.max.y-b.min.y), float32(b.max.z-b.min.z)
	return float32(x*(y+z)) + float32(y*z)
}

func (b bounds) twiceCenter(axis int) int32 {
	switch axis {
	case 0:
		return b.min.x + b.max.x
	case 1:
		return b.min.y + b.max.y
	}
	return b.min.z + b.max.z
}

func usable(b *geom.Box) bool { return !b.Empty() && geom.Finite(b.Min) && geom.Finite(b.Max) }

// snap puts the boxes on the grid. Every cell is at least one step thick, so that points on a line still have an area.
// A box that is empty or not finite lands in a corner.
func snap(boxes []geom.Box) []cell {
	all := geom.EmptyBox()
	for i := range boxes {
		if usable(&boxes[i]) {
			all = all.Union(boxes[i])
		}
	}
	scale := gridSize / max(geom.Largest(all.Size()), leastSize)
	onGrid := func(v geom.Vec, extra int32) point {
		v = r3.Scale(scale, r3.Sub(v, all.Min))
		return point{x: int32(v.X) + extra, y: int32(v.Y) + extra, z: int32(v.Z) + extra}
	}
	cells := make([]cell, len(boxes))
	for i := range boxes {
		cells[i].item = int32(i)
		if box := &boxes[i]; usable(box) {
			cells[i].bounds = bounds{min: onGrid(box.Min, 0), max: onGrid(box.Max, 1)}
		}
	}
	return cells
}

// sortByCenter returns the cells in the order of their centres along an axis, and of index where those are equal.
func sortByCenter(cells []cell, axis int) []cell {
	order := ascending(len(cells), func(i int) uint32 { return uint32(cells[i].bounds.twiceCenter(axis)) })
	sorted := make([]cell, len(cells))
	for i, entry := range order {
		sorted[i] = cells[entry.index()]
	}
	return sorted
}
