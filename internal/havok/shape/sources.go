package shape

import (
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// This file tells which fields a fact of the scene comes from, so that a comparison of two files needn't report both.

// Records returns the node's shape, and its entry in the list or compound that holds it, or else the zero Value.
func (n *Node) Records() [2]object.Value {
	records := [2]object.Value{n.value}
	if n.Parent != nil && n.Parent.Scene.Shape == nil {
		if g, ok := classOf(n.Parent.value.Type).(compoundClass); ok {
			records[1] = g.entries(n.Parent.value).Index(n.index)
		}
	}
	return records
}

// TreeFields returns the search trees, boxes, planes and tables of a shape or a parent, which a rebuild replaces.
func (n *Node) TreeFields() []object.Value {
	if isConvex(n.value) {
		return n.value.Present("vertices", "rotatedVertices", "planes", "planeEquations", "faces", "indices", "connectivity", "aabbCenter", "aabbHalfExtents", "a", "b")
	}
	return n.value.Present("tree", "data", "triangleIsInterior", "quadIsFlat", "aabb", "aabbCenter", "aabbHalfExtents", "boundingVolumeData")
}

// SurfaceFields returns the field that gives a convex shape its surface.
func (n *Node) SurfaceFields() []object.Value {
	for above := n; above != nil; above = above.Parent {
		if tag := above.Records()[1].Present("shapeTag"); tag != nil {
			return tag
		}
	}
	return n.value.Present("userData")
}

// FilterFields returns the fields of the entries above a shape that can give it its filter.
func (n *Node) FilterFields() (fields []object.Value) {
	for ; n != nil; n = n.Parent {
		fields = append(fields, n.Records()[1].Present("filterInfo", "collisionFilterInfo")...)
	}
	return fields
}

// AuthoredFields names the fields of a shape or an entry that don't follow from any geometry.
var AuthoredFields = []string{"userData", "destructionTag", "childFilterInfoMask", "shapeTagCodecInfo"}
