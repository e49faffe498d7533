package raster

import (
	"math"
	"slices"
)

// point is a place on a canvas, whose samples lie at whole coordinates.
type point struct{ x, y, nearness float64 }

// slope is how a triangle's nearness changes from one sample to the next, across and down.
type slope [2]float32

// canvas keeps the nearest triangle at each sample.
type canvas struct {
	width, height int
	nearness      []float32 // 0 where nothing is drawn
	ids           []int32
}

func (c *canvas) reset(width, height int) {
	c.width, c.height = width, height
	c.nearness, c.ids = zeroed(c.nearness, width*height), zeroed(c.ids, width*height)
}

func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// fill draws a triangle from either side, and reports whether it took any sample.
func (c *canvas) fill(top, middle, bottom point, id int32) (s slope, visible bool) {
	if middle.y < top.y {
		top, middle = middle, top
	}
	if bottom.y < middle.y {
		middle, bottom = bottom, middle
	}
	if middle.y < top.y {
		top, middle = middle, top
	}
	ux, uy, vx, vy := middle.x-top.x, middle.y-top.y, bottom.x-top.x, bottom.y-top.y
	area := ux*vy - uy*vx
	firstRow, endRow := span(top.y, bottom.y, c.height)
	if firstRow >= endRow || !(math.Abs(area) > 1e-9) {
		return s, false
	}
	un, vn := middle.nearness-top.nearness, bottom.nearness-top.nearness
	across, down := (un*vy-vn*uy)/area, (vn*ux-un*vx)/area
	for row := firstRow; row < endRow; row++ {
		y := float64(row)
		from, to := middle, bottom
		if y < middle.y {
			from, to = top, middle
		}
		left, right := crossing(top, bottom, y), crossing(from, to, y)
		if right < left {
			left, right = right, left
		}
		first, end := span(left, right, c.width)
		if first < end {
			start := top.nearness + across*(float64(first)-top.x) + down*(y-top.y)
			visible = c.fillRun(row*c.width+first, end-first, start, across, id) || visible
		}
	}
	return slope{float32(across), float32(down)}, visible
}

func (c *canvas) fillRun(first, count int, nearness, step float64, id int32) (visible bool) {
	// Without a margin, rounding would speckle faces that lie on one another.
	const margin = 1 + 2e-6
	run, ids := c.nearness[first:first+count], c.ids[first:first+count]
	for i, old := range run {
		if n := float32(nearness); n > old*margin {
			run[i], ids[i], visible = n, id, true
		}
		nearness += step
	}
	return visible
}

// crossing returns where an edge meets a row. Both triangles of an edge get the same answer, so no gap opens between them.
func crossing(from, to point, y float64) float64 {
	return from.x + (to.x-from.x)*(y-from.y)/(to.y-from.y)
}

// span returns the samples from low up to, and without, high. It is empty when either is not a number.
func span(low, high float64, size int) (first, end int) {
	if !(low < float64(size) && high > 0) {
		return 0, 0
	}
	first, end = 0, size
	if low > 0 {
		first = int(math.Ceil(low))
	}
	if high < float64(size) {
		end = int(math.Ceil(high))
	}
	return first, end
}
