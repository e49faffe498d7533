package meshtree

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// nodeFormat is one of the three sizes of tree node. Bytes 0 to 2 always hold the box.
type nodeFormat struct {
	size  int
	order binary.ByteOrder // of a 6-byte node's last two bytes
}

var (
	sectionNodes = nodeFormat{size: 4}
	topNodes     = nodeFormat{size: 5}
)

func compoundNodes(order binary.ByteOrder) nodeFormat { return nodeFormat{6, order} }

// link returns a leaf's number, or half the distance to an inner node's second child.
func (f nodeFormat) link(node []byte) (payload int, inner bool) {
	switch f.size {
	case 4:
		return int(node[3] >> 1), node[3]&1 != 0
	case 5:
		return int(node[3]&0x7F)<<8 | int(node[4]), node[3]&0x80 != 0
	}
	return int(node[3]&0x7F)<<16 | int(f.order.Uint16(node[4:])), node[3]&0x80 != 0
}

func (f nodeFormat) putLink(node []byte, payload int, inner bool) {
	var mark byte
	if inner {
		mark = 1
	}
	switch f.size {
	case 4:
		node[3] = byte(payload<<1) | mark
	case 5:
		node[3], node[4] = byte(payload>>8)|mark<<7, byte(payload)
	default:
		node[3] = byte(payload>>16) | mark<<7
		f.order.PutUint16(node[4:], uint16(payload))
	}
}

// A nibble n moves a side of the parent's box inward by n² of its 226 parts.
const boxParts = 226

func inset(nibble byte, part float32) float32 { return float32(float32(nibble*nibble) * part) }

// shrink decodes a node's box from its parent's.
func (d *Domain) shrink(node []byte) (box Domain) {
	for k := range 3 {
		part := (d.Max[k] - d.Min[k]) / boxParts
		box.Min[k] = d.Min[k] + inset(node[k]>>4, part)
		box.Max[k] = d.Max[k] - inset(node[k]&15, part)
	}
	return box
}

// putBox writes the tightest box that decodes, from the parent d, to one around content.
func (d *Domain) putBox(node []byte, content *Domain) {
	for k := range 3 {
		part := (d.Max[k] - d.Min[k]) / boxParts
		node[k] = deepestNibble(d.Min[k], content.Min[k], part)<<4 | deepestNibble(-d.Max[k], -content.Max[k], part)
	}
}

// deepestNibble returns the nibble that takes a lower side closest to limit without passing it.
func deepestNibble(side, limit, part float32) byte {
	if limit <= side || part <= 0 {
		return 0
	}
	nibble := byte(min(15, math.Sqrt(float64((limit-side)/part))))
	for nibble > 0 && side+inset(nibble, part) > limit {
		nibble--
	}
	return nibble
}

// visit is a node as a query meets it.
type visit struct {
	box                  Domain
	index, parent, depth int32 // parent counts visits, not nodes, and is -1 at the root
	leaf                 int32 // -1 for an inner node
}

// walker decodes trees, and keeps its memory from one to the next.
type walker struct {
	visits, pending []visit
	seen            []bool
}

// walk returns the nodes that can be reached from the root, parents first. They are valid until the next call.
// It goes on past a link that leaves the array or meets a node again, and returns the first such link as an error.
func (w *walker) walk(f nodeFormat, nodes []byte, domain Domain) (visits []visit, err error) {
	count := len(nodes) / f.size
	if count == 0 {
		return nil, nil
	}
	w.visits = slices.Grow(w.visits[:0], count)
	w.seen = slices.Grow(w.seen[:0], count)[:count]
	clear(w.seen)
	w.seen[0] = true
	w.pending = append(w.pending[:0], visit{box: domain, parent: -1})
	for len(w.pending) > 0 {
		v := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		at := int(v.index)
		node := nodes[at*f.size:]
		payload, inner := f.link(node)
		v.box, v.leaf = v.box.shrink(node), int32(payload)
		if inner {
			v.leaf = -1
			for _, child := range [2]int{at + 2*payload, at + 1} {
				if child < count && !w.seen[child] {
					w.seen[child] = true
					w.pending = append(w.pending, visit{box: v.box, index: int32(child), parent: int32(len(w.visits)), depth: v.depth + 1})
				} else if err == nil {
					err = linkError(at, child, count)
				}
			}
		}
		w.visits = append(w.visits, v)
	}
	return w.visits, err
}

func linkError(from, to, count int) error {
	if to >= count {
		return fmt.Errorf("node %d leads to node %d, but there are only %d", from, to, count)
	}
	return fmt.Errorf("node %d leads to node %d, which is already in the tree", from, to)
}

// branch is a node of a tree that is yet to be encoded, in pre-order.
type branch struct {
	content Domain
	second  int32 // the index of the second child, or 0 in a leaf
	leaf    int32
}

// fit gives every inner node the bounds of its leaves.
func fit(tree []branch) {
	for i := len(tree) - 1; i >= 0; i-- {
		if b := &tree[i]; b.second != 0 {
			b.content = tree[i+1].content
			b.content.include(&tree[b.second].content)
		}
	}
}

// encode returns the nodes of a fitted tree. Each box is cut from its parent's decoded box, so rounding never adds up.
func (f nodeFormat) encode(tree []branch, domain Domain) []byte {
	nodes := make([]byte, len(tree)*f.size)
	f.encodeFrom(nodes, tree, 0, &domain)
	return nodes
}

func (f nodeFormat) encodeFrom(nodes []byte, tree []branch, at int, parent *Domain) {
	b, node := &tree[at], nodes[at*f.size:]
	parent.putBox(node, &b.content)
	if b.second == 0 {
		f.putLink(node, int(b.leaf), false)
		return
	}
	f.putLink(node, (int(b.second)-at)/2, true)
	box := parent.shrink(node)
	f.encodeFrom(nodes, tree, at+1, &box)
	f.encodeFrom(nodes, tree, int(b.second), &box)
}
