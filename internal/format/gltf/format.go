// Package gltf writes scenes as GLB, and reads the geometry of glTF 2.0 in all its forms.
package gltf

// The component types of an accessor.
const (
	int8Type    = 5120
	uint8Type   = 5121
	int16Type   = 5122
	uint16Type  = 5123
	uint32Type  = 5125
	float32Type = 5126
)

func componentSize(kind natural) int {
	switch kind {
	case int8Type, uint8Type:
		return 1
	case int16Type, uint16Type:
		return 2
	case uint32Type, float32Type:
		return 4
	}
	return 0
}

// The modes of a primitive. Those below are points and lines.
const (
	triangleList  = 4
	triangleStrip = 5
	triangleFan   = 6
)
