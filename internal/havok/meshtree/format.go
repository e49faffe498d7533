package meshtree

import "math/bits"

// The format's limits. Full sections reach neither the end of a 24-bit first index nor the last of 256 pages.
const (
	maxSections   = 1 << 15 // a 5-byte node's payload
	maxPrimitives = 127     // in a section
	maxVertices   = 255     // in a section
	// byteValues sizes a table that any one-byte count or index fits, even a damaged one.
	byteValues = 1 << 8
)

// PageSize is how many shared vertices a page holds.
const PageSize = 1 << 16

// primitive is four vertex indices (a, b, c, d) of a section: the triangle abc, and also acd when c and d differ.
type primitive [4]uint8

const primitiveBytes = len(primitive{})

var deadPrimitive = primitive{0xDE, 0xAD, 0xDE, 0xAD}

func (t *Tree) primitive(s *Section, i int) primitive {
	return primitive(t.Primitives[primitiveBytes*(s.FirstPrimitive+i):])
}

func (t *Tree) primitiveCount() int { return len(t.Primitives) / primitiveBytes }

// triangles is 0 for a dead primitive and for a convex piece.
func (p primitive) triangles() int {
	switch p[3] {
	case p[1]:
		return 0
	case p[2]:
		return 1
	}
	return 2
}

// marksFlat reports whether p is a quad whose order says that it is flat and convex.
func (p primitive) marksFlat() bool { return p.triangles() == 2 && p[1] > p[3] }

// turned returns a quad of the same two triangles, with the other answer to marksFlat.
func (p primitive) turned() primitive { return primitive{p[2], p[3], p[0], p[1]} }

// A shape key holds, from its low end, the half of a quad, the primitive and the section.
const (
	keyPrimitiveShift = 1
	keySectionShift   = 8
)

// key returns the key of a primitive's first triangle. That of its second is one more.
func key(section, primitive int) uint32 {
	return uint32(section<<keySectionShift | primitive<<keyPrimitiveShift)
}

// primitiveOf returns a number for the primitive that a key belongs to, which is its bit among the flat quads.
func primitiveOf(key uint32) uint32 { return key >> keyPrimitiveShift }

func isSecondHalf(key uint32) bool { return key&1 != 0 }

func keyBits(highest uint32) int { return bits.Len32(highest + 1) }

// within reports whether count elements from first lie in an array of the given length.
func within(first, count, length int) bool {
	return count == 0 || count > 0 && first >= 0 && first <= length-count
}
