package shape

import (
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// MeshTree returns the tree of a mesh's node, or nil for any other.
func (m *Model) MeshTree(n *Node) *meshtree.Tree {
	if l := m.leafOf(n.value); l != nil && l.mesh != nil {
		return l.mesh.tree
	}
	return nil
}

// MeshCounts holds what a compressed mesh has besides triangles.
type MeshCounts struct{ Sections, SharedVertices, DeadPrimitives, ConvexPieces, ConnectivityLinks int }

// MeshCounts returns the counts of a mesh's node, or zeros for any other.
func (m *Model) MeshCounts(n *Node) MeshCounts {
	l := m.leafOf(n.value)
	if l == nil || l.mesh == nil {
		return MeshCounts{}
	}
	return MeshCounts{len(l.mesh.tree.Sections), len(l.mesh.tree.SharedVertices), l.mesh.Dead, l.mesh.ConvexPieces, l.mesh.links}
}

// Trees returns the search tree of every placed mesh and compound, as far as each can be walked.
func (m *Model) Trees() (trees []scene.Tree) {
	boxesOf := map[*object.Item][]scene.TreeBox{}
	for _, root := range m.Roots {
		for n := range root.Each {
			boxes, known := boxesOf[n.value.Item]
			if !known {
				_ = object.Try(func() { boxes = m.treeBoxes(n) }) // Check reports what can't be read
				boxesOf[n.value.Item] = boxes
			}
			if len(boxes) > 0 {
				trees = append(trees, scene.Tree{Node: n.Name(), World: n.World, Boxes: boxes})
			}
		}
	}
	return trees
}

func (m *Model) treeBoxes(n *Node) (boxes []scene.TreeBox) {
	var nodes []meshtree.BoxNode
	switch m.partOf(n.value).family.(type) {
	case meshFamily:
		if tree := m.MeshTree(n); tree != nil {
			nodes = tree.Boxes()
		}
	case list:
		nodes = []meshtree.BoxNode{{Box: centredBox(n.value)}}
	case staticCompound:
		nodes, _ = staticNodes(n.value.Get("tree"))
	case compound:
		nodes = []meshtree.BoxNode{{Box: aabb(n.value.Get("aabb"))}}
		if trees := treesOf(n.value.Find("boundingVolumeData")); trees.static.Valid() {
			nodes, _ = staticNodes(trees.static)
		} else if trees.dynamic.Valid() {
			walked, _ := walkDynamicTree(trees.dynamic)
			for _, w := range walked[min(1, len(walked)):] {
				nodes = append(nodes, meshtree.BoxNode{Box: w.box, Depth: w.depth})
			}
		}
	}
	for _, node := range nodes {
		if !node.Box.Empty() {
			boxes = append(boxes, scene.TreeBox{Box: node.Box, Depth: node.Depth})
		}
	}
	return boxes
}
