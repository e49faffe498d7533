// Package gltf writes scenes as GLB, and reads the geometry of glTF 2.0 in all its forms.
package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// The component types of an accessor.
const (
	int8Type    = 5120
	uint8Type   = 5121
	int16Type   = 5122
	uint16Type  = 5123
	uint32Type  = 5125
	float32Type = 5126
)

// The modes of a primitive. Those below are points and lines.
const (
	triangleList  = 4
	triangleStrip = 5
	triangleFan   = 6
)

// document is the part of glTF's JSON that places geometry.
type document struct {
	Asset              struct{ Version string }
	ExtensionsRequired array[string]
	Scene              natural
	Scenes             array[struct{ Nodes array[natural] }]
	Nodes              array[*node]
	Meshes             array[json.RawMessage] // decoded one at a time, so that their primitives can be counted on the way
	Materials          array[struct{ Name string }]
	Accessors          array[*accessor]
	BufferViews        array[bufferView]
	Buffers            array[struct{ URI string }]
}

type node struct {
	Name                                 string
	Children                             array[natural]
	Mesh, Skin                           *natural
	Matrix, Translation, Rotation, Scale array[float64]
	Weights                              array[float64]
	Extensions                           struct {
		Instancing *struct{} `json:"EXT_mesh_gpu_instancing"`
	}
}

type mesh struct {
	Name       string
	Primitives array[primitive]
	Weights    array[float64]
}

type primitive struct {
	Attributes              struct{ Position *natural }
	Indices, Material, Mode *natural
}

type accessor struct {
	location
	Type       string
	Count      natural
	Normalized bool
	Sparse     *struct {
		Count           natural
		Indices, Values location
	}
}

type location struct {
	BufferView                *natural
	ByteOffset, ComponentType natural
}

type bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride natural }

// natural is an index, a count or a size. Products of two fit an int64. glTF allows 3.0 for 3.
type natural int32

func (n *natural) UnmarshalJSON(data []byte) error {
	x, err := strconv.ParseFloat(string(data), 64)
	if err != nil || x < 0 || x > math.MaxInt32 || x != math.Trunc(x) {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.20q", data), Type: reflect.TypeFor[natural]()}
	}
	*n = natural(x)
	return nil
}

// Each placed shape may bring its own positions, normals, texture coordinates and indices.
const maxElements = 4 * limit.PlacedShapes

var errTooManyParts = fmt.Errorf("the model has more than %d objects, or %d parts of them; export only the collision", limit.PlacedShapes, maxElements)

// array is counted before it is decoded, because two bytes of JSON can ask for a hundred of memory.
type array[T any] []T

func (a *array[T]) UnmarshalJSON(data []byte) error {
	most := maxElements
	if _, isNodes := any(a).(*array[*node]); isNodes {
		most = limit.PlacedShapes
	}
	if bytes.Count(data, []byte{','}) >= most && countElements(data) > most {
		return errTooManyParts
	}
	return json.Unmarshal(data, (*[]T)(a))
}

// countElements returns the length of a JSON array that is valid and not empty.
func countElements(data []byte) int {
	count, depth, inString := 1, 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == ',' && depth == 1:
			count++
		}
	}
	return count
}
