package scene

import (
	"encoding/json"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Model is what a 3D model holds.
type Model struct {
	Objects []*Object
	// Nodes is the hierarchy, with parents before their children and nodes without a mesh too. An OBJ has none.
	Nodes []*ModelNode
	// Empty has the names of what the model lists with no geometry in it or below it, such as an object whose faces
	// were deleted, or a joint.
	Empty    []string
	Warnings []string // what the reader passed over or had to interpret
	GameAxes bool     // its format has a collision file's axes, and is never Y-up
}

// ModelNode is one node of a model's hierarchy.
type ModelNode struct {
	Name   string
	Parent *ModelNode      // nil for a root
	World  geom.Affine     // from the node's space to that of the objects' meshes
	Extras json.RawMessage // the node's custom properties, or nil
}

// Object is one named object of a model. Its mesh is in world space and faces outward, also when a node mirrored it.
// Vertices that no triangle uses are kept only in an object without triangles, which is a cloud of points.
type Object struct {
	Name string
	geom.Mesh
	Materials  []string   // "" stands for no material
	MaterialOf []uint32   // per triangle, an index into Materials
	Node       *ModelNode // nil in a model without a hierarchy

	// InheritsMaterial is set for an OBJ's object that names no material, and so has that of the object before it.
	// Blender writes an object without a material in this way.
	InheritsMaterial bool
}

// Transform moves every object and node by t. A node's own axes are left as they are, so its World becomes t × World.
// The nodes are replaced, not changed, since a copy of the model may share them.
func (m *Model) Transform(t geom.Affine) {
	movedOf := map[*ModelNode]*ModelNode{}
	var nodes []*ModelNode
	for _, n := range m.Nodes {
		moved := *n
		moved.Parent = movedOf[n.Parent]
		moved.World = t.Mul(n.World)
		movedOf[n] = &moved
		nodes = append(nodes, &moved)
	}
	m.Nodes = nodes
	for _, o := range m.Objects {
		o.Mesh = o.Transformed(t)
		o.Node = movedOf[o.Node]
	}
}

// ModelAxes returns the transform from a collision file's axes to a model's: (x, z, −y), or none when raw.
func ModelAxes(raw bool) geom.Affine {
	if raw {
		return geom.Identity()
	}
	return geom.Affine{X: geom.V(1, 0, 0), Y: geom.V(0, 0, -1), Z: geom.V(0, 1, 0)}
}
