package shape

import (
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// This file tells which fields a fact of the scene comes from, so that a comparison of two files needn't report both.

// present returns the fields of v that its version has.
func present(v object.Value, paths ...string) (fields []object.Value) {
	for _, path := range paths {
		if field := v.Find(path); field.Valid() {
			fields = append(fields, field)
		}
	}
	return fields
}

// Records returns the body's own record, and an hknp body's material and motion. One that it lacks is the zero Value.
func (b *Body) Records() [3]object.Value {
	return [3]object.Value{b.value, b.entry("materials", "materialId"), b.motionCinfo()}
}

// TieFields returns the fields that name the body and lead to its shape and its other records.
func (b *Body) TieFields() []object.Value {
	return append(present(b.value, "name", "materialId", "motionId"), b.slot)
}

// SettingFields returns the fields that change with a setting.
func (b *Body) SettingFields(s Setting) []object.Value {
	switch s {
	case Mass:
		return append(present(b.value, "motion.inertiaAndMassInv", "mass"), present(b.motionCinfo(), "inverseMass", "massFactor", "inverseInertiaLocal")...)
	case Friction:
		return b.frictions()
	case Restitution:
		return present(b.material(), "restitution")
	}
	return []object.Value{b.filter()}
}

// MotionFields returns the fields that say whether the body moves.
func (b *Body) MotionFields() []object.Value { return present(b.value, "motion.type", "motionType") }

// PlacementFields returns the fields that change when the body is moved.
func (b *Body) PlacementFields() []object.Value {
	return append(present(b.value, "motion.motionState.transform", "motion.motionState.sweptTransform", "position", "orientation"),
		present(b.motionCinfo(), "centerOfMassWorld", "orientation")...)
}

// SolidFields returns the fields that follow from the body's shape.
func (b *Body) SolidFields() []object.Value {
	return append(present(b.value, "motion.motionState.objectRadius", "motion.motionState.sweptTransform", "motion.inertiaAndMassInv", "massDistribution"),
		present(b.motionCinfo(), "centerOfMassWorld", "orientation", "inverseInertiaLocal", "massFactor")...)
}

// Records returns the node's shape, and its entry in the list or compound that holds it, or else the zero Value.
func (n *Node) Records() [2]object.Value {
	records := [2]object.Value{n.value}
	if n.Parent != nil && n.Parent.Scene.Shape == nil {
		if g, ok := familyOf(n.Parent.value.Type).(group); ok {
			records[1] = g.entries(n.Parent.value).Index(n.index)
		}
	}
	return records
}

// TreeFields returns the search trees, boxes, planes and tables of a shape or a container, which a rebuild replaces.
func (n *Node) TreeFields() []object.Value {
	if isConvex(n.value) {
		return present(n.value, "vertices", "rotatedVertices", "planes", "planeEquations", "faces", "indices", "connectivity", "aabbCenter", "aabbHalfExtents", "a", "b")
	}
	return present(n.value, "tree", "data", "triangleIsInterior", "quadIsFlat", "aabb", "aabbCenter", "aabbHalfExtents", "boundingVolumeData")
}

// SurfaceFields returns the field that gives a convex shape its surface.
func (n *Node) SurfaceFields() []object.Value {
	for above := n; above != nil; above = above.Parent {
		if tag := present(above.Records()[1], "shapeTag"); tag != nil {
			return tag
		}
	}
	return present(n.value, "userData")
}

// FilterFields returns the fields of the entries above a shape that can give it its filter.
func (n *Node) FilterFields() (fields []object.Value) {
	for ; n != nil; n = n.Parent {
		fields = append(fields, present(n.Records()[1], "filterInfo", "collisionFilterInfo")...)
	}
	return fields
}

// AuthoredFields names the fields of a shape or an entry that don't follow from any geometry.
var AuthoredFields = []string{"userData", "destructionTag", "childFilterInfoMask", "shapeTagCodecInfo"}

// JointSource is one stored copy of a joint: the record that names it and its bodies, and its constraint data.
type JointSource struct{ Holder, Data object.Value }

// JointSources returns the copies of each of the scene's joints.
func (m *Model) JointSources() [][]JointSource {
	return (&Model{Scene: &scene.Scene{}, Bodies: m.Bodies, graph: m.graph}).readRig()
}

// TieFields returns the fields that name the joint and lead to its bodies and its data.
func (s JointSource) TieFields() []object.Value {
	return present(s.Holder, "name", "entities", "bodyA", "bodyB", "data", "constraintData")
}

// FrameFields returns the fields that hold the joint's pivot and axes.
func (s JointSource) FrameFields() []object.Value {
	return present(s.Data, "atoms.transforms", "atoms.pivots")
}

// LimitFields returns the fields that hold one of the joint's limits.
func (s JointSource) LimitFields(name string) []object.Value {
	for _, l := range limitAtoms {
		if l.name == name {
			return present(s.Data.Find(l.path), "minAngle", "maxAngle", "isEnabled")
		}
	}
	return nil
}
