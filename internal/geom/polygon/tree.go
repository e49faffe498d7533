package polygon

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// tree holds the corners that are not convex, which alone can lie inside an ear.
type tree struct {
	box       r2.Box
	corners   []int // in a leaf
	low, high *tree
}

func (c *clipper) newTree(corners []int) *tree {
	const leafSize = 8
	inf := math.Inf(1)
	t := &tree{box: r2.Box{Min: r2.Vec{X: inf, Y: inf}, Max: r2.Vec{X: -inf, Y: -inf}}}
	for _, i := range corners {
		p := c.corners[i].at
		t.box.Min = r2.Vec{X: min(t.box.Min.X, p.X), Y: min(t.box.Min.Y, p.Y)}
		t.box.Max = r2.Vec{X: max(t.box.Max.X, p.X), Y: max(t.box.Max.Y, p.Y)}
	}
	if len(corners) <= leafSize {
		t.corners = corners
		return t
	}
	axis := r2.Vec{X: 1}
	if size := t.box.Size(); size.Y > size.X {
		axis = r2.Vec{Y: 1}
	}
	slices.SortFunc(corners, func(i, k int) int { return cmp.Compare(r2.Dot(c.corners[i].at, axis), r2.Dot(c.corners[k].at, axis)) })
	t.low = c.newTree(corners[:len(corners)/2])
	t.high = c.newTree(corners[len(corners)/2:])
	return t
}

// blocked reports whether a corner of t lies in the ear or on its edge.
// One on the ear's own corners doesn't count: a cut that leads to a hole passes each of its ends twice.
func (c *clipper) blocked(t *tree, ear [3]r2.Vec) bool {
	c.steps++
	if apart(t.box, ear) {
		return false
	}
	if t.low != nil {
		return c.blocked(t.low, ear) || c.blocked(t.high, ear)
	}
	return slices.ContainsFunc(t.corners, func(i int) bool {
		p := c.corners[i].at
		return c.corners[i].blocks && !slices.Contains(ear[:], p) &&
			turn(ear[0], ear[1], p) >= 0 && turn(ear[1], ear[2], p) >= 0 && turn(ear[2], ear[0], p) >= 0
	})
}

// apart reports whether an axis or one of the triangle's edges separates it from the box.
func apart(box r2.Box, t [3]r2.Vec) bool {
	if box.Min.X > max(t[0].X, t[1].X, t[2].X) || box.Max.X < min(t[0].X, t[1].X, t[2].X) ||
		box.Min.Y > max(t[0].Y, t[1].Y, t[2].Y) || box.Max.Y < min(t[0].Y, t[1].Y, t[2].Y) {
		return true
	}
	for k, from := range t {
		to := t[(k+1)%3]
		leftmost := box.Min
		if to.Y < from.Y {
			leftmost.X = box.Max.X
		}
		if to.X > from.X {
			leftmost.Y = box.Max.Y
		}
		if turn(from, to, leftmost) < 0 {
			return true
		}
	}
	return false
}
