package edit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// reference is a mesh that others are compared with, however their vertices were split, reordered and rounded.
type reference struct {
	geom.Mesh
	precision float64
	cells     map[[3]int64]int32 // the last vertex in each cell of a grid
	previous  []int32            // for each vertex the one before it in its cell, or -1
	spot      []int32            // for each vertex the first of those that can't be told from it
}

// cellWidths is the width of a cell in precisions. Most searches then stay within one cell.
const cellWidths = 16

func newReference(m geom.Mesh, precision float64) *reference {
	n := len(m.Vertices)
	r := &reference{m, precision, make(map[[3]int64]int32, n), make([]int32, n), make([]int32, n)}
	for i, p := range m.Vertices {
		r.spot[i] = int32(i)
		near := r.nearest(p, 2*precision)
		if near >= 0 {
			if r.spot[i] = r.spot[near]; m.Vertices[near] == p {
				continue
			}
		}
		last, ok := r.cells[r.cellOf(p)]
		if r.previous[i], r.cells[r.cellOf(p)] = last, int32(i); !ok {
			r.previous[i] = -1
		}
	}
	return r
}

func (r *reference) cellOf(p geom.Vec) (cell [3]int64) {
	for k, x := range geom.Array(p) {
		// Round coordinates are common, so the borders are kept off them.
		cell[k] = int64(math.Floor(x/(cellWidths*r.precision) + 0.5))
	}
	return cell
}

// nearest returns the closest vertex that is within some distance of p on every axis, or -1.
func (r *reference) nearest(p geom.Vec, within float64) int {
	best, low, high := -1, r.cellOf(r3.Sub(p, geom.Splat(within))), r.cellOf(r3.Add(p, geom.Splat(within)))
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				i, ok := r.cells[[3]int64{x, y, z}]
				for ; ok && i >= 0; i = r.previous[i] {
					if d := geom.Largest(r3.Sub(r.Vertices[i], p)); d <= within {
						best, within = int(i), d
					}
				}
			}
		}
	}
	return best
}

// match returns, for each point, the vertex that it is a rounding of, or -1.
func (r *reference) match(points []geom.Vec) []int {
	matched := make([]int, len(points))
	for i, p := range points {
		matched[i] = r.nearest(p, r.precision)
	}
	return matched
}

// samePoints reports whether matched points are all of the reference's vertices, and no others.
func (r *reference) samePoints(matched []int) bool {
	if slices.Contains(matched, -1) {
		return false
	}
	hit := make([]bool, len(r.Vertices))
	for _, v := range matched {
		hit[r.spot[v]] = true
	}
	for _, t := range r.Triangles {
		if !hit[r.spot[t[0]]] || !hit[r.spot[t[1]]] || !hit[r.spot[t[2]]] {
			return false
		}
	}
	return true
}

// face names a triangle by its corners' spots, starting with the least.
type face [3]int32

// faceOf returns the face of a triangle whose vertices were matched, or with matched nil of one of the reference's own.
// Ok is false when a corner is new.
func (r *reference) faceOf(t [3]uint32, matched []int) (f face, ok bool) {
	for k, v := range t {
		at := int(v)
		if matched != nil {
			at = matched[v]
		}
		if at < 0 {
			return face{}, false
		}
		f[k] = r.spot[at]
	}
	for f[0] > f[1] || f[0] > f[2] {
		f = face{f[1], f[2], f[0]}
	}
	return f, true
}

// collapsed faces are not compared, because Blender deletes them.
func (f face) collapsed() bool { return f[0] == f[1] || f[1] == f[2] || f[0] == f[2] }

// sameFaces reports whether some triangles are exactly the reference's, with the same surfaces.
func (r *reference) sameFaces(own []scene.Surface, triangles [][3]uint32, matched []int, surfaces []scene.Surface) bool {
	type key struct {
		face
		scene.Surface
	}
	if slices.Contains(matched, -1) {
		return false
	}
	balance := make(map[key]int, len(triangles))
	count := func(triangles [][3]uint32, matched []int, surfaces []scene.Surface, sign int) {
		for i, t := range triangles {
			if f, _ := r.faceOf(t, matched); !f.collapsed() {
				k := key{face: f}
				if surfaces != nil {
					k.Surface = surfaces[i]
				}
				if balance[k] += sign; balance[k] == 0 {
					delete(balance, k)
				}
			}
		}
	}
	count(r.Triangles, nil, own, 1)
	count(triangles, matched, surfaces, -1)
	return len(balance) == 0
}
