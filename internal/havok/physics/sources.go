package physics

import (
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// This file tells which fields a fact of the scene comes from, so that a comparison of two files needn't report both.

// Records returns the body's own record, and an hknp body's material and motion. One that it lacks is the zero Value.
func (b *Body) Records() [3]object.Value {
	return [3]object.Value{b.value, b.entry("materials", "materialId"), b.motionCinfo()}
}

// TieFields returns the fields that name the body and lead to its shape and its other records.
func (b *Body) TieFields() []object.Value {
	return append(b.value.Present("name", "materialId", "motionId"), b.owner.Shape)
}

// SettingFields returns the fields that change with a setting.
func (b *Body) SettingFields(s Setting) []object.Value {
	switch s {
	case Mass:
		return append(b.value.Present("motion.inertiaAndMassInv", "mass"), b.motionCinfo().Present("inverseMass", "massFactor", "inverseInertiaLocal")...)
	case Friction:
		return b.frictions()
	case Restitution:
		return b.material().Present("restitution")
	}
	return []object.Value{b.filter()}
}

// MotionFields returns the fields that say whether the body moves.
func (b *Body) MotionFields() []object.Value { return b.value.Present("motion.type", "motionType") }

// PlacementFields returns the fields that change when the body is moved.
func (b *Body) PlacementFields() []object.Value {
	return append(b.value.Present("motion.motionState.transform", "motion.motionState.sweptTransform", "position", "orientation"),
		b.motionCinfo().Present("centerOfMassWorld", "orientation")...)
}

// SolidFields returns the fields that follow from the body's shape.
func (b *Body) SolidFields() []object.Value {
	return append(b.value.Present("motion.motionState.objectRadius", "motion.motionState.sweptTransform", "motion.inertiaAndMassInv", "massDistribution"),
		b.motionCinfo().Present("centerOfMassWorld", "orientation", "inverseInertiaLocal", "massFactor")...)
}

// TieFields returns the fields that name the joint and lead to its bodies and its data.
func (s JointSource) TieFields() []object.Value {
	return s.Holder.Present("name", "entities", "bodyA", "bodyB", "data", "constraintData")
}

// FrameFields returns the fields that hold the joint's pivot and axes.
func (s JointSource) FrameFields() []object.Value {
	return s.Data.Present("atoms.transforms", "atoms.pivots")
}

// LimitFields returns the fields that hold one of the joint's limits.
func (s JointSource) LimitFields(name string) []object.Value {
	for _, l := range limitAtoms {
		if l.name == name {
			return s.Data.Find(l.path).Present("minAngle", "maxAngle", "isEnabled")
		}
	}
	return nil
}
