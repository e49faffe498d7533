package meshtree

import "github.com/hkxkit/hkxkit/internal/geom"

// BoxNode is a decoded tree node.
type BoxNode struct {
	Box   geom.Box
	Depth int
	Leaf  int // the number of a section, primitive or compound child; -1 for an inner node
	Index int // the node's index in its own tree
}

func (v *visit) boxNode(rootDepth int) BoxNode {
	return BoxNode{Box: v.box.Box(), Depth: rootDepth + int(v.depth), Leaf: int(v.leaf), Index: int(v.index)}
}

// Boxes returns the nodes that a query can reach, parents first. A leaf of the tree over the sections
// is followed by its section's tree, whose root is one level deeper.
func (t *Tree) Boxes() []BoxNode {
	var top, inner walker
	visits, _ := top.walk(topNodes, t.Nodes, t.Domain) // Check reports broken links
	// A sound tree has under two nodes for each primitive. Sections that share their nodes get no more.
	budget := 2 * t.primitiveCount()
	boxes := make([]BoxNode, 0, len(visits)+budget)
	for _, v := range visits {
		boxes = append(boxes, v.boxNode(0))
		if v.leaf == innerNode || int(v.leaf) >= len(t.Sections) {
			continue
		}
		s := &t.Sections[v.leaf]
		count := len(s.Nodes) / SectionNodeBytes
		if count > budget {
			continue
		}
		budget -= count
		below, _ := inner.walk(sectionNodes, s.Nodes, s.Domain)
		for i := range below {
			boxes = append(boxes, below[i].boxNode(int(v.depth)+1))
		}
	}
	return boxes
}
