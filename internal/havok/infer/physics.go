package infer

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

const positionMotor = 1

// atomTypes holds the number with which each atom of a constraint begins.
var atomTypes = map[string]int{
	"hkpSetLocalTransformsConstraintAtom":   2,
	"hkpSetLocalTranslationsConstraintAtom": 3,
	"hkpBallSocketConstraintAtom":           5,
	"hkp2dAngConstraintAtom":                12,
	"hkpAngLimitConstraintAtom":             14,
	"hkpTwistLimitConstraintAtom":           15,
	"hkpConeLimitConstraintAtom":            16,
	"hkpAngFrictionConstraintAtom":          17,
	"hkpAngMotorConstraintAtom":             18,
	"hkpRagdollMotorConstraintAtom":         19,
	"hkpSetupStabilizationAtom":             23,
}

func isSystem(_ *matcher, v object.Value) bool {
	bodies := v.Get("bodyCinfos")
	return bodies.Len() > 0 && all(bodies, func(body object.Value) bool {
		return isPoint(hkmath.RawVec(body.Get("position"), 0)) && isRotation(body.Get("orientation"))
	})
}

func isRotation(quaternion object.Value) bool {
	return isUnit(math.Hypot(r3.Norm(hkmath.RawVec(quaternion, 0)), float64(quaternion.Lane(3))))
}

func isSkeleton(_ *matcher, v object.Value) bool {
	parents := v.Get("parentIndices")
	bones := v.Get("bones").Len()
	return bones > 0 && parents.Len() == bones && v.Get("referencePose").Len() == bones &&
		all(parents, func(parent object.Value) bool { return parent.Int() >= -1 && parent.Int() < bones })
}

func hasItsAtoms(_ *matcher, v object.Value) bool {
	atoms := v.Get("atoms")
	for i := range atoms.Type.Fields {
		if atom := atoms.Member(&atoms.Type.Fields[i]); atom.Get("type").Int() != atomTypes[atom.Type.Name] {
			return false
		}
	}
	return true
}

func isPositionMotor(_ *matcher, v object.Value) bool { return v.Get("type").Int() == positionMotor }

func isProperties(_ *matcher, v object.Value) bool {
	return all(v.Get("entries"), func(entry object.Value) bool { return entry.Get("object").Target() != nil })
}

func isMassProperties(_ *matcher, v object.Value) bool {
	mass := v.Get("compressedMassProperties")
	return isAmount(mass.Get("mass").Float()) && isAmount(mass.Get("volume").Float())
}

func isMassDistribution(_ *matcher, v object.Value) bool {
	mass := v.Get("massDistribution")
	return isPoint(hkmath.RawVec(mass.Get("centerOfMassAndVolume"), 0)) && isRotation(mass.Get("majorAxisSpace"))
}
