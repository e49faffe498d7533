package infer

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// reading is a class that a type number may stand for.
type reading struct {
	class string
	holds test
	// measure, where the built-in layout is in doubt, makes a partial class from the objects' own slots. It may return nil.
	measure func(*layout.Set, *group) *object.Type
}

// test looks at the values of an object whose size and slots fit. It asks only for what tells classes and layouts apart:
// a file with a wrong box or key count must still open, so that it can be verified and repaired.
type test func(*matcher, object.Value) bool

const massPropertiesKey = 0xF100

var (
	meshData     = reading{class: "hknpCompressedMeshShapeData", holds: isMeshData}
	connectivity = reading{class: "hknpConvexPolytopeShape::Connectivity", holds: isConnectivity}
	motors       = []reading{{class: "hkpPositionConstraintMotor", holds: isPositionMotor}}

	shapes = []reading{
		{class: "hknpCompressedMeshShape", holds: isMesh},
		{class: "hknpConvexPolytopeShape", holds: isPolytope},
		{class: "hknpCapsuleShape", holds: isCapsule},
		{class: "hknpSphereShape", holds: isSphere},
		{class: "hknpConvexShape", holds: isPlainConvex},
	}
)

// anchors are, for each version, the classes that their own structure gives away.
var anchors = map[string][]reading{
	"20150100": slices.Concat(shapes, []reading{
		{class: "hknpCompoundShape", holds: isCompound},
		{class: "hknpPhysicsSystemData", holds: isSystem},
		{class: "hknpRagdollData", holds: isSystem},
		{class: "hkaSkeleton", holds: isSkeleton},
		measuredMesh,
	}),
	"20170200": slices.Concat(shapes, []reading{
		{class: "hknpCompoundShape", holds: isCompoundWithEvidentBox},
		measuredMesh, measuredPolytope, measuredCompound,
	}),
}

// pointees are the classes that a pointer can lead to, by the name of its field.
var pointees = map[string][]reading{
	"properties":       {{class: "hkRefCountedProperties", holds: isProperties}},
	"object":           {{class: "hknpShapeMassProperties", holds: isMassProperties}},
	"connectivity":     {connectivity},
	"massDistribution": {{class: "hknpRefMassDistribution", holds: isMassDistribution}},
	"motor":            motors,
	"motors":           motors,
	"boundingVolumeData": {
		{class: "hknpDynamicCompoundShapeData", holds: isDynamicTree},
		{class: "hknpStaticCompoundShapeData", holds: isStaticTree},
	},
	"constraintData": {
		{class: "hkpRagdollConstraintData", holds: hasItsAtoms},
		{class: "hkpLimitedHingeConstraintData", holds: hasItsAtoms},
		{class: "hkpHingeConstraintData", holds: hasItsAtoms},
		{class: "hkpBallAndSocketConstraintData", holds: hasItsAtoms},
	},
}
