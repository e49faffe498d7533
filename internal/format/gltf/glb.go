package gltf

import (
	"encoding/binary"
	"fmt"
)

// A GLB is a header, a chunk of JSON, and perhaps a chunk of binary data.
const (
	glbMagic        = "glTF"
	glbVersion      = 2
	jsonChunk       = "JSON"
	binaryChunk     = "BIN\x00"
	headerSize      = 12
	chunkHeaderSize = 8
	alignment       = 4
)

// splitGLB returns a GLB's JSON, and its binary chunk if it has one.
func splitGLB(data []byte) (text, blob []byte, err error) {
	if len(data) < headerSize {
		return nil, nil, damaged("the GLB is cut short in its header")
	}
	version := binary.LittleEndian.Uint32(data[4:])
	if version != glbVersion {
		return nil, nil, fmt.Errorf("this is GLB version %d; export the model as glTF 2.0", version)
	}
	size := int64(binary.LittleEndian.Uint32(data[8:]))
	if size > int64(len(data)) {
		return nil, nil, damaged("the GLB is cut short, at %d of %d bytes", len(data), size)
	}
	rest := data[headerSize:max(size, headerSize)]
	for len(rest) >= chunkHeaderSize {
		length := int64(binary.LittleEndian.Uint32(rest))
		kind := string(rest[4:chunkHeaderSize])
		rest = rest[chunkHeaderSize:]
		if length > int64(len(rest)) {
			return nil, nil, damaged("a chunk of the GLB claims %d bytes, but %d are left", length, len(rest))
		}
		switch {
		case kind == jsonChunk && text == nil:
			text = rest[:length]
		case kind == binaryChunk && blob == nil:
			blob = rest[:length]
		}
		rest = rest[length:]
	}
	if text == nil {
		return nil, nil, damaged("the GLB has no JSON chunk")
	}
	return text, blob, nil
}

// joinGLB returns the JSON, and the views one after another as the binary chunk. Each part of a view is aligned.
// The limit on triangles keeps a file below the format's 4 GB.
func joinGLB(text []byte, views []*outView) []byte {
	blobSize := 0
	for _, view := range views {
		blobSize += view.size
	}
	size := headerSize + chunkHeaderSize + aligned(len(text))
	if blobSize > 0 {
		size += chunkHeaderSize + blobSize
	}

	file := make([]byte, 0, size)
	file = append(file, glbMagic...)
	file = binary.LittleEndian.AppendUint32(file, glbVersion)
	file = binary.LittleEndian.AppendUint32(file, uint32(size))
	file = appendChunkHeader(file, aligned(len(text)), jsonChunk)
	file = pad(append(file, text...), ' ')
	if blobSize > 0 {
		file = appendChunkHeader(file, blobSize, binaryChunk)
	}
	for _, view := range views {
		for _, part := range view.parts {
			file = pad(append(file, part...), 0)
		}
	}
	return file
}

func appendChunkHeader(file []byte, size int, kind string) []byte {
	file = binary.LittleEndian.AppendUint32(file, uint32(size))
	return append(file, kind...)
}

// aligned rounds a size up to the next multiple of the alignment.
func aligned(size int) int { return (size + alignment - 1) / alignment * alignment }

// pad fills data up to an aligned size.
func pad(data []byte, filler byte) []byte {
	for len(data)%alignment != 0 {
		data = append(data, filler)
	}
	return data
}
