package gltf

// The JSON that is written. glTF forbids empty arrays, so each is left out when it is empty.

type outDocument struct {
	Asset       outAsset        `json:"asset"`
	Scene       int             `json:"scene"`
	Scenes      []outScene      `json:"scenes"`
	Nodes       []outNode       `json:"nodes,omitempty"`
	Skins       []outSkin       `json:"skins,omitempty"`
	Animations  []outAnimation  `json:"animations,omitempty"`
	Meshes      []outMesh       `json:"meshes,omitempty"`
	Materials   []outMaterial   `json:"materials,omitempty"`
	Accessors   []outAccessor   `json:"accessors,omitempty"`
	BufferViews []outBufferView `json:"bufferViews,omitempty"`
	Buffers     []outBuffer     `json:"buffers,omitempty"`
}

type outAsset struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
}

type outScene struct {
	Nodes []int `json:"nodes,omitempty"`
}

type outNode struct {
	Name        string       `json:"name"`
	Translation [3]float64   `json:"translation,omitzero"`
	Rotation    [4]float64   `json:"rotation,omitzero"`
	Scale       []float64    `json:"scale,omitempty"`
	Children    []int        `json:"children,omitempty"`
	Mesh        *int         `json:"mesh,omitempty"`
	Extras      *jointExtras `json:"extras,omitempty"`
}

type jointExtras struct {
	Kind   string     `json:"kind"`
	Child  string     `json:"child"`
	Parent string     `json:"parent"`
	Limits []outLimit `json:"limits"`
}

type outLimit struct {
	Name string   `json:"name"`
	Min  *float64 `json:"min,omitempty"`
	Max  *float64 `json:"max,omitempty"`
}

type outSkin struct {
	Name   string `json:"name"`
	Joints []int  `json:"joints"`
}

type outMesh struct {
	Name       string         `json:"name"`
	Primitives []outPrimitive `json:"primitives"`
}

type outPrimitive struct {
	Attributes outAttributes `json:"attributes"`
	Indices    int           `json:"indices"`
	Material   int           `json:"material"`
}

type outAttributes struct {
	Position int `json:"POSITION"`
}

type outMaterial struct {
	Name        string     `json:"name"`
	DoubleSided bool       `json:"doubleSided"`
	Shading     outShading `json:"pbrMetallicRoughness"`
}

type outShading struct {
	BaseColor [4]float64 `json:"baseColorFactor"`
	Metallic  float64    `json:"metallicFactor"`
	Roughness float64    `json:"roughnessFactor"`
}

type outAccessor struct {
	BufferView    int       `json:"bufferView"`
	Type          string    `json:"type"`
	ComponentType int       `json:"componentType"`
	ByteOffset    int       `json:"byteOffset"`
	Count         int       `json:"count"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
}

type outBufferView struct {
	Buffer     int `json:"buffer"`
	Target     int `json:"target,omitempty"`
	ByteStride int `json:"byteStride,omitempty"`
	ByteOffset int `json:"byteOffset,omitempty"`
	ByteLength int `json:"byteLength"`
}

type outBuffer struct {
	ByteLength int `json:"byteLength"`
}
