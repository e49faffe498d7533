package raster

import "math"

// point is a place on a canvas, whose samples lie at whole coordinates.
type point struct{ x, y, nearness float64 }

func (p point) minus(q point) point {
	return point{x: p.x - q.x, y: p.y - q.y, nearness: p.nearness - q.nearness}
}

// slope is how a triangle's nearness changes from one sample to the next, across and down.
type slope [2]float32

// canvas keeps the nearest triangle at each sample.
type canvas struct {
	width, height int
	nearness      []float32 // 0 where nothing is drawn
	ids           []int32
}

func newCanvas(width, height int) canvas {
	return canvas{width: width, height: height, nearness: make([]float32, width*height), ids: make([]int32, width*height)}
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
	u := middle.minus(top)
	v := bottom.minus(top)
	area := u.x*v.y - u.y*v.x
	firstRow, endRow := span(top.y, bottom.y, c.height)
	if firstRow >= endRow || !(math.Abs(area) > 1e-9) {
		return s, false
	}
	across := (u.nearness*v.y - v.nearness*u.y) / area
	down := (v.nearness*u.x - u.nearness*v.x) / area
	for row := firstRow; row < endRow; row++ {
		y := float64(row)
		from := middle
		to := bottom
		if y < middle.y {
			from = top
			to = middle
		}
		left := crossing(top, bottom, y)
		right := crossing(from, to, y)
		if right < left {
			left, right = right, left
		}
		first, end := span(left, right, c.width)
		if first < end {
			start := top.nearness + across*(float64(first)-top.x) + down*(y-top.y)
			took := c.fillRun(row*c.width+first, end-first, start, across, id)
			visible = visible || took
		}
	}
	return slope{float32(across), float32(down)}, visible
}

func (c *canvas) fillRun(first, count int, nearness, step float64, id int32) (visible bool) {
	// Without a margin, rounding would speckle faces that lie on one another.
	const margin = 1 + 2e-6
	for i := first; i < first+count; i++ {
		if float32(nearness) > c.nearness[i]*margin {
			c.nearness[i] = float32(nearness)
			c.ids[i] = id
			visible = true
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
	end = size
	if low > 0 {
		first = int(math.Ceil(low))
	}
	if high < float64(size) {
		end = int(math.Ceil(high))
	}
	return first, end
}
