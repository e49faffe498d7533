package edit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// noVertex stands where the index of a vertex would, when there is none.
const noVertex = -1

// reference is a mesh that others are compared with, however their vertices were split, reordered and rounded.
type reference struct {
	mesh      geom.Mesh
	precision float64
	cells     map[cell]int32 // the last vertex in each cell of a grid
	previous  []int32        // for each vertex the one before it in its cell, or noVertex
	welded    []int32        // for each vertex the first of those that can't be told from it
}

type cell [3]int64

// cellWidths is the width of a cell in precisions. Most searches then stay within one cell.
const cellWidths = 16

func newReference(m geom.Mesh, precision float64) *reference {
	count := len(m.Vertices)
	r := &reference{mesh: m, precision: precision, cells: make(map[cell]int32, count), previous: make([]int32, count), welded: make([]int32, count)}
	for i, p := range m.Vertices {
		near := r.nearest(p, 2*precision)
		r.welded[i] = int32(i)
		if near != noVertex {
			r.welded[i] = r.welded[near]
		}
		if near == noVertex || m.Vertices[near] != p {
			home := r.cellOf(p)
			r.previous[i] = r.lastIn(home)
			r.cells[home] = int32(i)
		}
	}
	return r
}

func (r *reference) cellOf(p geom.Vec) (c cell) {
	for k, x := range geom.Array(p) {
		// Round coordinates are common, so the borders are kept off them.
		c[k] = int64(math.Floor(x/(cellWidths*r.precision) + 0.5))
	}
	return c
}

func (r *reference) lastIn(c cell) int32 {
	if last, ok := r.cells[c]; ok {
		return last
	}
	return noVertex
}

// nearest returns the closest vertex that is within some distance of p on every axis, or noVertex.
func (r *reference) nearest(p geom.Vec, within float64) int {
	best := noVertex
	low := r.cellOf(r3.Sub(p, geom.Splat(within)))
	high := r.cellOf(r3.Add(p, geom.Splat(within)))
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				for i := r.lastIn(cell{x, y, z}); i != noVertex; i = r.previous[i] {
					distance := geom.Largest(r3.Sub(r.mesh.Vertices[i], p))
					if distance <= within {
						best = int(i)
						within = distance
					}
				}
			}
		}
	}
	return best
}

// match returns, for each point, the vertex that it is a rounding of, or noVertex.
func (r *reference) match(points []geom.Vec) []int {
	matched := make([]int, len(points))
	for i, p := range points {
		matched[i] = r.nearest(p, r.precision)
	}
	return matched
}

// samePoints reports whether matched points are all of the reference's vertices, and no others.
func (r *reference) samePoints(matched []int) bool {
	if slices.Contains(matched, noVertex) {
		return false
	}
	hit := make([]bool, len(r.mesh.Vertices))
	for _, v := range matched {
		hit[r.welded[v]] = true
	}
	for _, t := range r.mesh.Triangles {
		if !hit[r.welded[t[0]]] || !hit[r.welded[t[1]]] || !hit[r.welded[t[2]]] {
			return false
		}
	}
	return true
}

// face names a triangle by its welded corners, starting with the least.
type face [3]int32

// faceOf returns the face of a triangle whose vertices were matched, or with matched nil of one of the reference's own.
// Ok is false when a corner is new.
func (r *reference) faceOf(t [3]uint32, matched []int) (f face, ok bool) {
	for k, v := range t {
		at := int(v)
		if matched != nil {
			at = matched[v]
		}
		if at == noVertex {
			return face{}, false
		}
		f[k] = r.welded[at]
	}
	for f[0] > f[1] || f[0] > f[2] {
		f = face{f[1], f[2], f[0]}
	}
	return f, true
}

// collapsed faces are not compared, because Blender deletes them.
func (f face) collapsed() bool { return f[0] == f[1] || f[1] == f[2] || f[0] == f[2] }

// sameFaces reports whether some triangles are exactly the reference's, with the same surfaces unless both lists of those are nil.
func (r *reference) sameFaces(own []scene.Surface, triangles [][3]uint32, matched []int, surfaces []scene.Surface) bool {
	if slices.Contains(matched, noVertex) {
		return false
	}
	type paintedFace struct {
		face    face
		surface scene.Surface
	}
	balance := make(map[paintedFace]int, len(triangles))
	count := func(triangles [][3]uint32, matched []int, surfaces []scene.Surface, sign int) {
		for i, t := range triangles {
			f, _ := r.faceOf(t, matched)
			if f.collapsed() {
				continue
			}
			key := paintedFace{face: f}
			if surfaces != nil {
				key.surface = surfaces[i]
			}
			balance[key] += sign
			if balance[key] == 0 {
				delete(balance, key)
			}
		}
	}
	count(r.mesh.Triangles, nil, own, 1)
	count(triangles, matched, surfaces, -1)
	return len(balance) == 0
}
