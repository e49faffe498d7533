package decompose

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// visitOverlapping visits the items of a tree whose boxes meet a box, for as long as visit returns true.
func visitOverlapping(tree []bvh.Node, box geom.Box, visit func(item int32) bool) {
	var below func(number int32) bool
	below = func(number int32) bool {
		node := &tree[number]
		switch {
		case !geom.Overlap(&node.Box, &box):
			return true
		case node.Second == 0:
			return visit(node.Item)
		}
		return below(number+1) && below(node.Second)
	}
	if len(tree) > 0 {
		below(0)
	}
}
