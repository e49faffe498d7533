package meshtree

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// BitField is a table of bits, from the low end of each word.
type BitField []uint32

const wordBits = 32

// NewBitField returns so many clear bits.
func NewBitField(bits int) BitField { return make(BitField, (bits+wordBits-1)/wordBits) }

// Len returns how many bits there is room for.
func (f BitField) Len() int { return len(f) * wordBits }

// Has reports whether a bit is set. Those beyond the end are clear.
func (f BitField) Has(bit uint32) bool {
	return int(bit/wordBits) < len(f) && f[bit/wordBits]>>(bit%wordBits)&1 != 0
}

func (f BitField) set(bit uint32) { f[bit/wordBits] |= 1 << (bit % wordBits) }

// Hints are the promises of an hknp mesh that spare a sliding or rolling body from hitting the edges within a surface.
type Hints struct {
	// FlatQuads has a bit for each primitive, at half its key: the engine may treat that quad as one flat, convex polygon.
	FlatQuads BitField
	// Interior has a bit for each key: nothing can hit that triangle's edges first. A flat quad has its bit under its first key.
	Interior BitField
}

// FlatQuadsByOrder returns the quads whose order of corners says that they are flat and convex.
// That is true of a tree from Build. Of a file's, it is meant only where primitiveStoresIsFlatConvex is set.
// The tree must be one that Decode takes.
func (t *Tree) FlatQuadsByOrder() BitField {
	// A damaged section can have more primitives than its share of the keys.
	flat := NewBitField(int(primitiveOf(key(len(t.Sections), byteValues))))
	for number := range t.Sections {
		s := &t.Sections[number]
		for i := range s.NumPrimitive {
			if t.primitive(s, i).marksFlat() {
				flat.set(primitiveOf(key(number, i)))
			}
		}
	}
	return flat
}

// InteriorTriangles marks the triangles that have, on each edge, one neighbour that goes on flat or rises.
// Havok marks those too, and also one side of most ridges. Half of a flat quad is marked only if the whole qualifies,
// and where the file tells the engine of its flat quads, only the first half, which then stands for both.
func (d *Decoded) InteriorTriangles(flat BitField, engineKnowsFlat bool) BitField {
	if len(d.Keys) == 0 {
		return nil
	}
	var seamless BitField // the quads whose diagonal the engine doesn't see
	if engineKnowsFlat {
		seamless = flat
	}
	exposed := d.exposedTriangles(seamless)
	interior := NewBitField(int(slices.Max(d.Keys)) + 1)
	for i, key := range d.Keys {
		isFlat := flat.Has(primitiveOf(key))
		isSecond := isSecondHalf(key)
		switch {
		case exposed[i]:
		case isFlat && !isSecond && exposed[i+1]:
		case isFlat && isSecond && (engineKnowsFlat || exposed[i-1]):
		default:
			interior.set(key)
		}
	}
	return interior
}

// exposedTriangles reports for each triangle whether it has an edge that a body can hit.
func (d *Decoded) exposedTriangles(seamless BitField) []bool {
	m := d.Welded()
	exposed := make([]bool, len(m.Triangles)+1)
	for sides, crowded := range edgesOf(m) {
		if len(sides) == 2 && !crowded {
			first, second := sides[0].triangle(), sides[1].triangle()
			primitive := primitiveOf(d.Keys[first])
			isDiagonal := primitive == primitiveOf(d.Keys[second]) && seamless.Has(primitive)
			if isDiagonal || exposed[first] && exposed[second] || isSheltered(m, sides[0], sides[1]) {
				continue
			}
		}
		for _, s := range sides {
			exposed[s.triangle()] = true
		}
	}
	return exposed
}

// isSheltered reports whether the edge with these two sides is flat or a valley.
func isSheltered(m geom.Mesh, first, second side) bool {
	if !first.opposes(second, m.Triangles) {
		return false
	}
	angle := dihedralAt(m, first, second)
	return !angle.ridgeOver(leastRidge) && !angle.foldsBack()
}
