package meshtree

// plainNode is a node of a tree that is yet to be encoded, in pre-order.
type plainNode struct {
	content Domain
	second  int32 // the index of the second child, or 0 in a leaf
	leaf    int32
}

// refit gives every inner node the bounds of its leaves.
func refit(tree []plainNode) {
	for i := len(tree) - 1; i >= 0; i-- {
		if node := &tree[i]; node.second != 0 {
			node.content = tree[i+1].content
			node.content.include(&tree[node.second].content)
		}
	}
}

// encode returns the nodes of a fitted tree. Each box is cut from its parent's decoded box, so rounding never adds up.
func (f nodeFormat) encode(tree []plainNode, domain Domain) []byte {
	nodes := make([]byte, len(tree)*f.size)
	f.encodeFrom(nodes, tree, 0, domain)
	return nodes
}

// encodeFrom writes the subtree that starts at an index, within its parent's box.
func (f nodeFormat) encodeFrom(nodes []byte, tree []plainNode, at int, box Domain) {
	plain := &tree[at]
	node := nodes[at*f.size:]
	box.shrinkAround(&plain.content, node)
	if plain.second == 0 {
		f.putLink(node, int(plain.leaf), false)
		return
	}
	f.putLink(node, (int(plain.second)-at)/2, true)
	f.encodeFrom(nodes, tree, at+1, box)
	f.encodeFrom(nodes, tree, int(plain.second), box)
}
