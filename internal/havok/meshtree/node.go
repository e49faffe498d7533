package meshtree

import (
	"encoding/binary"
	"math"
)

// nodeFormat is one of the three sizes of tree node. Bytes 0 to 2 always hold the box.
type nodeFormat struct {
	size  int
	order binary.ByteOrder // of a compound node's last two bytes
}

// The sizes of a node, which Havok calls Codec3Axis4, Codec3Axis5 and Codec3Axis6.
const (
	SectionNodeBytes  = 4
	TopNodeBytes      = 5
	compoundNodeBytes = 6
)

var (
	sectionNodes = nodeFormat{size: SectionNodeBytes}
	topNodes     = nodeFormat{size: TopNodeBytes}
)

func compoundNodes(order binary.ByteOrder) nodeFormat {
	return nodeFormat{size: compoundNodeBytes, order: order}
}

// The bit of byte 3 that marks an inner node.
const (
	sectionInnerBit = 0x01
	wideInnerBit    = 0x80
)

// link returns a leaf's number, or half the distance to an inner node's second child.
func (f nodeFormat) link(node []byte) (payload int, inner bool) {
	if f.size == SectionNodeBytes {
		return int(node[3] >> 1), node[3]&sectionInnerBit != 0
	}
	high := int(node[3] &^ wideInnerBit)
	inner = node[3]&wideInnerBit != 0
	if f.size == TopNodeBytes {
		return high<<8 | int(node[4]), inner
	}
	return high<<16 | int(f.order.Uint16(node[4:])), inner
}

func (f nodeFormat) putLink(node []byte, payload int, inner bool) {
	innerBit := byte(wideInnerBit)
	switch f.size {
	case SectionNodeBytes:
		innerBit = sectionInnerBit
		node[3] = byte(payload << 1)
	case TopNodeBytes:
		node[3] = byte(payload >> 8)
		node[4] = byte(payload)
	default:
		node[3] = byte(payload >> 16)
		f.order.PutUint16(node[4:], uint16(payload))
	}
	if inner {
		node[3] |= innerBit
	}
}

// A nibble n moves a side of the parent's box inward by n² of its 226 parts.
const (
	boxParts   = 226
	nibbleBits = 4
	maxNibble  = 1<<nibbleBits - 1
)

func inset(nibble byte, part float32) float32 { return float32(float32(nibble*nibble) * part) }

// part returns the unit of inset along an axis. A box that is inside out has none, so that no child of it holds more than it does.
func (d *Domain) part(axis int) float32 { return max(0, d.Max[axis]-d.Min[axis]) / boxParts }

// shrink turns a parent's box into that of its child node.
func (d *Domain) shrink(node []byte) {
	for k := range 3 {
		part := d.part(k)
		d.Min[k] += inset(node[k]>>nibbleBits, part)
		d.Max[k] -= inset(node[k]&maxNibble, part)
	}
}

// shrinkAround turns a parent's box into the tightest around content that a child can have, and writes that to the child's node.
func (d *Domain) shrinkAround(content *Domain, node []byte) {
	for k := range 3 {
		part := d.part(k)
		low := deepestNibble(d.Min[k], content.Min[k], part)
		high := deepestNibble(-d.Max[k], -content.Max[k], part)
		node[k] = low<<nibbleBits | high
		d.Min[k] += inset(low, part)
		d.Max[k] -= inset(high, part)
	}
}

// deepestNibble returns the nibble that takes a lower side closest to limit without passing it.
func deepestNibble(side, limit, part float32) byte {
	if limit <= side || part <= 0 {
		return 0
	}
	nibble := byte(min(maxNibble, math.Sqrt(float64((limit-side)/part))))
	for nibble > 0 && side+inset(nibble, part) > limit {
		nibble--
	}
	return nibble
}
