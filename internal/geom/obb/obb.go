// Package obb finds the nearest triangle of a mesh with a tree of oriented bounding boxes, which are turned to lie along the triangles.
// It takes longer to build than bvh.Surface, and stays quick on long slivers such as a fan's, whose upright boxes all overlap.
package obb

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Tree is the boxes around one mesh.
type Tree struct {
	mesh geom.Mesh
	root *node
}

type node struct {
	toBox       geom.Affine // a rotation
	box         geom.Box
	left, right *node
	triangles   []centred // of a leaf
}

type centred struct {
	triangle int
	centre   geom.Vec
}

const trianglesInLeaf = 8

// New indexes m, which must not change afterwards.
func New(m geom.Mesh) *Tree {
	triangles := make([]centred, len(m.Triangles))
	for i := range triangles {
		a, b, c := m.Corners(i)
		triangles[i] = centred{triangle: i, centre: r3.Scale(1.0/3, r3.Add(a, r3.Add(b, c)))}
	}
	tree := &Tree{mesh: m}
	if len(triangles) > 0 {
		tree.root = tree.build(triangles)
	}
	return tree
}

func (tree *Tree) build(triangles []centred) *node {
	sortAlongWidestAxis(triangles)
	middle := len(triangles) / 2
	n := &node{toBox: frameAlong(tree.mesh.Corners(triangles[middle].triangle)).Inverse(), box: geom.EmptyBox()}
	for _, t := range triangles {
		for _, v := range tree.mesh.Triangles[t.triangle] {
			n.box = n.box.Extend(n.toBox.Direction(tree.mesh.Vertices[v]))
		}
	}
	if len(triangles) <= trianglesInLeaf {
		n.triangles = triangles
		return n
	}
	n.left = tree.build(triangles[:middle])
	n.right = tree.build(triangles[middle:])
	return n
}

func sortAlongWidestAxis(triangles []centred) {
	bounds := geom.EmptyBox()
	for _, t := range triangles {
		bounds = bounds.Extend(t.centre)
	}
	size := geom.Array(bounds.Size())
	axis := max(slices.Index(size[:], geom.Largest(bounds.Size())), 0)
	slices.SortFunc(triangles, func(a, b centred) int {
		return cmp.Compare(geom.Array(a.centre)[axis], geom.Array(b.centre)[axis])
	})
}

// frameAlong returns the rotation whose X runs along a triangle's longest edge and whose Z is its normal, or the identity if it has none.
func frameAlong(a, b, c geom.Vec) geom.Affine {
	edges := []geom.Vec{r3.Sub(b, a), r3.Sub(c, b), r3.Sub(a, c)}
	x := r3.Unit(slices.MaxFunc(edges, func(u, v geom.Vec) int { return cmp.Compare(r3.Norm2(u), r3.Norm2(v)) }))
	y := r3.Unit(r3.Cross(r3.Cross(edges[0], edges[1]), x))
	frame := geom.Affine{X: x, Y: y, Z: r3.Cross(x, y)}
	if !frame.Finite() {
		return geom.Identity()
	}
	return frame
}

// Nearest returns the triangle that lies closest to p, or -1 when the mesh is empty or p is not finite.
func (tree *Tree) Nearest(p geom.Vec) int {
	q := search{mesh: tree.mesh, from: p, triangle: -1, distance2: math.Inf(1)}
	if tree.root != nil && geom.Finite(p) {
		q.visit(tree.root)
	}
	return q.triangle
}

// search is one query and the best that it has found.
type search struct {
	mesh      geom.Mesh
	from      geom.Vec
	triangle  int
	distance2 float64
}

func (q *search) visit(n *node) {
	for _, t := range n.triangles {
		a, b, c := q.mesh.Corners(t.triangle)
		distance2 := r3.Norm2(r3.Sub(geom.NearestOnTriangle(q.from, a, b, c), q.from))
		if distance2 < q.distance2 {
			q.triangle = t.triangle
			q.distance2 = distance2
		}
	}
	if n.left == nil {
		return
	}
	near := n.left
	far := n.right
	toNear := near.distance2(q.from)
	toFar := far.distance2(q.from)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear < q.distance2 {
		q.visit(near)
	}
	if toFar < q.distance2 {
		q.visit(far)
	}
}

func (n *node) distance2(p geom.Vec) float64 {
	p = n.toBox.Direction(p)
	return r3.Norm2(r3.Sub(p, geom.Max(n.box.Min, geom.Min(n.box.Max, p))))
}
