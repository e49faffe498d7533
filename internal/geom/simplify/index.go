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
	return indexOver(mesh, bvh.Build(boxes))
}

func indexOver(mesh geom.Mesh, nodes []bvh.Node) *index {
	x := &index{mesh: mesh, nodes: nodes, leafOf: make([]int32, len(mesh.Triangles))}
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

func (x *index) siblingOf(node int32) int32 {
	parent := x.parentOf[node]
	if node == parent+1 {
		return x.nodes[parent].Second
	}
	return parent + 1
}

// branch is a child of a node, and how near anything in it can be.
type branch struct {
	node     int32
	distance float64
}

func nearerFirst(first, second branch) (near, far branch) {
	if second.distance < first.distance {
		return second, first
	}
	return first, second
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
