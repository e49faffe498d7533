// Package meshtree decodes, checks and builds Havok's compressed mesh tree. It knows no file format.
package meshtree

// Tree is a compressed mesh with its fields unpacked, the same for every version and byte order.
type Tree struct {
	Nodes            []byte // the tree over the sections, 5 bytes a node
	Domain           Domain
	NumPrimitiveKeys int
	BitsPerKey       int
	MaxKeyValue      uint32
	Sections         []Section
	Primitives       []byte // 4 vertex indices each
	SharedIndices    []uint16
	PackedVertices   []uint32
	SharedVertices   []uint64
	Runs             []Run
}

// Section is a group of at most 127 primitives with a tree and a vertex grid of its own.
type Section struct {
	Nodes  []byte // the tree over its primitives, 4 bytes a node
	Domain Domain
	// Offset and Step are the packed grid, which Havok calls codecParms.
	Offset, Step [3]float32

	FirstPacked, NumPacked       int
	FirstShared, NumShared       int // NumShared is -1 from 2018, when files stopped storing it
	FirstPrimitive, NumPrimitive int
	FirstRun, NumRun             int

	LeafIndex int
	Page      int
}

// Run gives Count primitives of a section, starting at Index, one value.
type Run struct {
	Value        uint32
	Index, Count uint8
}
