package gltf

import "encoding/json"

// document is the part of glTF's JSON that places geometry. A field's key is its name with a small first letter,
// unless a tag gives another.
type document struct {
	Asset              asset
	ExtensionsRequired []string
	Scene              natural
	Scenes             []sceneRoots
	Nodes              []*node
	Meshes             []mesh
	Skins              []skin
	Materials          []material
	Accessors          []*accessor
	BufferViews        []bufferView
	Buffers            []buffer
}

// natural is an index, a count or a size. Products of two fit an int64.
type natural int32

type asset struct {
	Version    string
	MinVersion string
}

type sceneRoots struct {
	Name  string
	Nodes []natural
}

type node struct {
	Name        string
	Children    []natural
	Mesh        *natural
	Skin        *natural
	Matrix      *[16]float64
	Translation *[3]float64
	Rotation    *[4]float64
	Scale       *[3]float64
	Weights     []float64
	Extensions  nodeExtensions
	Extras      json.RawMessage
}

type nodeExtensions struct {
	Instancing *struct{} `json:"EXT_mesh_gpu_instancing"`
}

type mesh struct {
	Name       string
	Primitives []primitive
	Weights    []float64
}

type primitive struct {
	Attributes map[string]natural
	Indices    *natural
	Material   *natural
	Mode       *natural
}

type skin struct {
	Joints              []natural
	InverseBindMatrices *natural
}

type material struct{ Name string }

type accessor struct {
	BufferView    *natural
	ByteOffset    natural
	ComponentType natural
	Type          string
	Count         natural
	Normalized    bool
	Sparse        *sparse
}

type sparse struct {
	Count   natural
	Indices location
	Values  location
}

type location struct {
	BufferView    *natural
	ByteOffset    natural
	ComponentType natural
}

type bufferView struct {
	Buffer     natural
	ByteOffset natural
	ByteLength natural
	ByteStride natural
}

type buffer struct {
	URI string `json:"uri"`
}
