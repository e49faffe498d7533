package simplify

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// none stands for a face, a vertex or a part that is not there.
const none = -1

func nones(count int) []int32 { return slices.Repeat([]int32{none}, count) }

// treeDepth is more than the depth of any tree that bvh builds.
const treeDepth = 64

// index finds the faces of a mesh by place. It is safe for concurrent use.
type index struct {
	mesh     geom.Mesh
	nodes    []bvh.Node
	parentOf []int32 // for each node
	leafOf   []int32 // for each face
}

// filter says which faces a search may find. A nil filter admits all.
type filter func(face int32) bool

func newIndex(mesh geom.Mesh) *index {
	boxes := make([]geom.Box, len(mesh.Triangles))
	for i := range boxes {
		boxes[i] = geom.BoxOf(mesh.Corners(i))
	}
	x := &index{mesh: mesh, nodes: bvh.Build(boxes), leafOf: make([]int32, len(boxes))}
	x.parentOf = make([]int32, len(x.nodes))
	for at := range int32(len(x.nodes)) {
		if node := &x.nodes[at]; node.Second == 0 {
			x.leafOf[node.Item] = at
		} else {
			x.parentOf[at+1] = at
			x.parentOf[node.Second] = at
		}
	}
	return x
}

func (x *index) triangle(face int32) triangle { return triangleOf(&x.mesh, face) }

// pending is a node that a search has yet to visit, and how near it can be.
type pending struct {
	node     int32
	distance float64
}

// cast returns the first face that a ray meets within reach, from either side. Without one it returns none and the reach.
func (x *index) cast(r ray, reach float64, admits filter) (face int32, distance float64) {
	face = none
	if len(x.nodes) == 0 {
		return none, reach
	}
	slabs := r.slabs()
	var stack [treeDepth]pending
	for depth := 1; depth > 0; {
		depth--
		next := stack[depth]
		if next.distance > reach {
			continue
		}
		node := &x.nodes[next.node]
		if node.Second != 0 {
			first := pending{node: next.node + 1, distance: slabs.entry(&x.nodes[next.node+1].Box)}
			second := pending{node: node.Second, distance: slabs.entry(&x.nodes[node.Second].Box)}
			depth = pushNearerLast(&stack, depth, first, second, reach)
			continue
		}
		if admits != nil && !admits(node.Item) {
			continue
		}
		corners := x.triangle(node.Item)
		if hit := corners.hit(r); hit < reach {
			face = node.Item
			reach = hit
		}
	}
	return face, reach
}

func pushNearerLast(stack *[treeDepth]pending, depth int, near, far pending, limit float64) int {
	if far.distance < near.distance {
		near, far = far, near
	}
	if far.distance <= limit {
		stack[depth] = far
		depth++
	}
	if near.distance <= limit {
		stack[depth] = near
		depth++
	}
	return depth
}

// walk visits the items of a tree whose boxes, and all boxes above them, are entered.
func walk(nodes []bvh.Node, enters func(*geom.Box) bool, visit func(item int32)) {
	if len(nodes) == 0 {
		return
	}
	var stack [treeDepth]int32
	for depth := 1; depth > 0; {
		depth--
		at := stack[depth]
		node := &nodes[at]
		switch {
		case !enters(&node.Box):
		case node.Second == 0:
			visit(node.Item)
		default:
			stack[depth] = node.Second
			stack[depth+1] = at + 1
			depth += 2
		}
	}
}
