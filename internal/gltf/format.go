// Package gltf writes scenes as GLB, and reads the geometry of glTF 2.0 in all its forms.
package gltf

// The binary container.
const (
	magic           = "glTF"
	version         = 2
	jsonChunk       = "JSON"
	binaryChunk     = "BIN\x00"
	headerSize      = 12
	chunkHeaderSize = 8
)

// The component types of an accessor.
const (
	uint16Type = 5123
	uint32Type = 5125
)
