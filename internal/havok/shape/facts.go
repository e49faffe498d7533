package shape

import (
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// MeshTree returns the tree of a mesh's node, or nil for any other.
func (h *Hierarchy) MeshTree(n *Node) *meshtree.Tree {
	if l := h.leafOf(n.value); l != nil && l.mesh != nil {
		return l.mesh.tree
	}
	return nil
}

// MeshCounts holds what a compressed mesh has besides triangles.
type MeshCounts struct{ Sections, SharedVertices, DeadPrimitives, ConvexPieces, ConnectivityLinks int }

// MeshCounts returns the counts of a mesh's node, or zeros for any other.
func (h *Hierarchy) MeshCounts(n *Node) MeshCounts {
	l := h.leafOf(n.value)
	if l == nil || l.mesh == nil {
		return MeshCounts{}
	}
	return MeshCounts{
		Sections:          len(l.mesh.tree.Sections),
		SharedVertices:    len(l.mesh.tree.SharedVertices),
		DeadPrimitives:    l.mesh.Dead,
		ConvexPieces:      l.mesh.ConvexPieces,
		ConnectivityLinks: l.mesh.links,
	}
}

// Trees returns the search tree of every placed mesh and compound, as far as each can be walked.
func (h *Hierarchy) Trees() (trees []scene.Tree) {
	boxesOf := map[*object.Item][]scene.TreeBox{}
	for _, root := range h.Roots {
		for n := range root.Each {
			boxes, known := boxesOf[n.value.Item]
			if !known {
				_ = object.Try(func() { boxes = h.treeBoxes(n) }) // Check reports what can't be read
				boxesOf[n.value.Item] = boxes
			}
			if len(boxes) > 0 {
				trees = append(trees, scene.Tree{Node: n.Name(), World: n.World, Boxes: boxes})
			}
		}
	}
	return trees
}

func (h *Hierarchy) treeBoxes(n *Node) (boxes []scene.TreeBox) {
	class := h.partOf(n.value).class
	if class == nil {
		return nil
	}
	for _, node := range class.searchTree(h, n.value) {
		if !node.Box.Empty() {
			boxes = append(boxes, scene.TreeBox{Box: node.Box, Depth: node.Depth})
		}
	}
	return boxes
}
