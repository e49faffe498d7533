package meshtree

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// maxChildren follows from a 6-byte node's payload.
const maxChildren = 1 << 23

// BuildCompound returns the tree of 6-byte nodes over a static compound's children. Leaf i holds boxes[i].
func BuildCompound(boxes []geom.Box, order binary.ByteOrder) (nodes []byte, domain Domain, err error) {
	if len(boxes) == 0 {
		return nil, Domain{}, errors.New("a compound needs at least one child")
	}
	if len(boxes) > maxChildren {
		return nil, Domain{}, fmt.Errorf("a compound holds at most %d children, not %d; join some of them", maxChildren, len(boxes))
	}
	for i, b := range boxes {
		if b.Empty() || !DomainOf(b).finite() {
			return nil, Domain{}, fmt.Errorf("child %d of the compound has no finite bounds; check its vertices and its transform", i)
		}
	}
	tree := make([]plainNode, 2*len(boxes)-1)
	for i, n := range bvh.Build(boxes) {
		tree[i] = plainNode{content: DomainOf(n.Box), second: n.Second, leaf: n.Item}
	}
	domain = tree[0].content
	if !domain.finite() {
		return nil, Domain{}, errors.New("the compound's children lie too far apart to store; check their transforms")
	}
	return compoundNodes(order).encode(tree, domain), domain, nil
}

// WalkCompound decodes the nodes of a static compound's tree that a query can reach, parents first.
// When a link leaves the array or meets a node again, it returns an error beside the nodes that remain.
func WalkCompound(nodes []byte, domain Domain, order binary.ByteOrder) ([]BoxNode, error) {
	f := compoundNodes(order)
	if len(nodes)%f.size != 0 {
		return nil, fmt.Errorf("the tree's %d bytes are no whole number of nodes", len(nodes))
	}
	visits, err := new(walker).walk(f, nodes, domain)
	boxes := make([]BoxNode, len(visits))
	for i := range visits {
		boxes[i] = visits[i].boxNode(0)
	}
	return boxes, err
}
