package scene

import "github.com/hkxkit/hkxkit/internal/geom"

// Model is what an OBJ or glTF file holds, flattened.
type Model struct {
	Objects  []*Object
	Warnings []string // what the reader passed over or had to interpret
}

// Object is one named object of a model. Its mesh is in world space and faces outward, also when a node mirrored it.
// Vertices that no triangle uses are kept only in an object without triangles, which is a cloud of points.
type Object struct {
	Name string
	geom.Mesh
	Materials  []string // "" stands for no material
	MaterialOf []uint32 // per triangle, an index into Materials
}

// Transform moves every object by t.
func (m *Model) Transform(t geom.Affine) {
	for _, o := range m.Objects {
		o.Mesh = o.Transformed(t)
	}
}

// ModelAxes returns the transform from a collision file's axes to a model's: (x, z, −y), or none when raw.
func ModelAxes(raw bool) geom.Affine {
	if raw {
		return geom.Identity()
	}
	return geom.Affine{X: geom.V(1, 0, 0), Y: geom.V(0, 0, -1), Z: geom.V(0, 1, 0)}
}
