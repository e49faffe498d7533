package bvh

import "github.com/hkxkit/hkxkit/internal/geom"

// AnyLeaf reports whether accept takes the item of any leaf whose box, grown by slack, holds the given box.
func AnyLeaf(tree []Node, box geom.Box, slack float64, accept func(item int) bool) bool {
	var below func(index int) bool
	below = func(index int) bool {
		node := tree[index]
		holds := node.Box.Overhang(box) <= slack // and not when either is not a number
		if !holds {
			return false
		}
		if node.Item >= 0 {
			return accept(int(node.Item))
		}
		return below(index+1) || below(int(node.Second))
	}
	return len(tree) > 0 && below(0)
}
