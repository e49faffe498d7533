package tagfile

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Create returns a tagfile around a graph of new objects. Description is a chunk from Describe or Refer.
func Create(version string, description Chunk, types Types, graph *object.Graph) *File {
	index := Chunk{Name: "INDX", Children: []Chunk{Leaf("ITEM", nil), Leaf("PTCH", nil)}}
	root := Chunk{Name: "TAG0", Children: []Chunk{Leaf("SDKV", []byte(version)), Leaf("DATA", nil), description, index}}
	return &File{Chunks: root, Version: version, Types: types, Graph: graph}
}

// Refer returns the chunk that names a compendium.
func Refer(signature Signature) Chunk {
	const zeros = 16
	return Leaf("TCRF", append(signature[:], make([]byte, zeros)...))
}

// Bytes serialises a compendium.
func (c *Compendium) Bytes() []byte {
	var ids []byte
	for _, s := range c.Signatures {
		ids = append(ids, s[:]...)
	}
	root := Chunk{Name: "TCM0", Children: []Chunk{Leaf("TCID", ids), Describe(c.Types)}}
	return root.Append(nil)
}

// nameTable numbers names in order of first use.
type nameTable []string

func (names *nameTable) index(name string) int {
	if !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
	return slices.Index(*names, name)
}

func (names nameTable) bytes() (out []byte) {
	for _, name := range names {
		out = append(append(out, name...), 0)
	}
	return out
}

// Describe returns the chunk that describes types. Each must have its index as its Number.
func Describe(types Types) Chunk {
	var typeNames, fieldNames nameTable
	var bodies []byte
	names := appendVarints(nil, len(types))
	for _, t := range types[1:] {
		names = appendVarints(names, typeNames.index(t.Name), len(t.Params))
		for _, p := range t.Params {
			names = appendVarints(names, typeNames.index(p.Name), numberOf(p.Type)+int(p.Number))
		}
		bodies = appendVarints(bodies, t.Number, numberOf(t.Parent), hasFormat|hasElem|hasSize|hasFields,
			formatOf(t), numberOf(t.Elem), t.Size, t.Align, len(t.Fields))
		for _, f := range t.Fields {
			flags := 0
			if f.Unsaved {
				flags = fieldUnsaved
			}
			bodies = appendVarints(bodies, fieldNames.index(f.Name), flags, f.Offset, f.Type.Number)
		}
	}
	return Chunk{Name: "TYPE", Children: []Chunk{
		Leaf("TSTR", padded(typeNames.bytes(), 0)),
		Leaf("TNAM", padded(names, 0)),
		Leaf("FSTR", padded(fieldNames.bytes(), 0)),
		Leaf("TBOD", padded(bodies, 0)),
		Leaf("TPAD", nil),
	}}
}

func numberOf(t *object.Type) int {
	if t == nil {
		return 0
	}
	return t.Number
}

func formatOf(t *object.Type) int {
	if t.Kind == object.Inline {
		return slices.Index(kinds[:], object.Array) | formatInline | t.Len<<formatLengthShift
	}
	format := slices.Index(kinds[:], t.Kind)
	if t.Signed {
		format |= formatSigned
	}
	return format
}
