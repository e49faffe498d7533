// Package tagfile reads and writes Havok's container of 2015 and later. It knows nothing of shapes.
package tagfile

import (
	"encoding/binary"
	"fmt"
)

const (
	chunkHeader = 8
	leafBit     = 1 << 30
	sizeMask    = leafBit - 1
)

// Chunk is one named part of a tagfile. Only chunks that we look into have Children; the rest keep their bytes.
type Chunk struct {
	Name     string
	Flags    uint32 // the top two bits of the size word
	Data     []byte
	Children []Chunk
}

// Leaf returns a chunk that holds bytes.
func Leaf(name string, data []byte) Chunk { return Chunk{Name: name, Flags: leafBit, Data: data} }

// readChunk reads the chunk at the start of data, and returns its size.
func readChunk(data []byte, offset, depth int) (Chunk, int, error) {
	if len(data) < chunkHeader {
		return Chunk{}, 0, fmt.Errorf("a chunk at offset %d is cut short", offset)
	}
	word := binary.BigEndian.Uint32(data)
	chunk := Chunk{Name: string(data[4:8]), Flags: word &^ sizeMask}
	size := int(word & sizeMask)
	if size < chunkHeader || size > len(data) {
		return Chunk{}, 0, fmt.Errorf("chunk %q at offset %d should have %d bytes, but %d are left", chunk.Name, offset, size, len(data))
	}
	chunk.Data = data[chunkHeader:size:size]
	if depth == 0 || depth == 1 && (chunk.Name == "TYPE" || chunk.Name == "INDX") {
		const maxChunks = 256
		chunk.Children = []Chunk{} // not nil, which would mean that it holds bytes
		for at := chunkHeader; at < size; {
			child, n, err := readChunk(data[at:size], offset+at, depth+1)
			if err != nil {
				return Chunk{}, 0, err
			}
			chunk.Children = append(chunk.Children, child)
			if len(chunk.Children) > maxChunks {
				return Chunk{}, 0, fmt.Errorf("chunk %q has more than %d parts", chunk.Name, maxChunks)
			}
			at += n
		}
	}
	return chunk, size, nil
}

// Child returns the first child with any of the names, or nil. It can be called on nil.
func (c *Chunk) Child(names ...string) *Chunk {
	if c == nil {
		return nil
	}
	for i := range c.Children {
		for _, name := range names {
			if c.Children[i].Name == name {
				return &c.Children[i]
			}
		}
	}
	return nil
}

// payload returns the chunk's bytes, or none for a chunk that is absent.
func (c *Chunk) payload() []byte {
	if c == nil {
		return nil
	}
	return c.Data
}

// Append adds the chunk as a file stores it.
func (c *Chunk) Append(out []byte) []byte {
	start := len(out)
	out = append(append(out, 0, 0, 0, 0), c.Name...)
	if c.Children == nil {
		out = append(out, c.Data...)
	}
	for i := range c.Children {
		out = c.Children[i].Append(out)
	}
	binary.BigEndian.PutUint32(out[start:], c.Flags|uint32(len(out)-start))
	return out
}
