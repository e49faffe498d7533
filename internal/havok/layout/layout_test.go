package layout_test

import (
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

var (
	bits32 = layout.Rules{PointerSize: 4}
	bits64 = layout.Rules{PointerSize: 8}
)

// measure returns the size of a class, or the offset of a field given as class.path.
func measure(set *layout.Set, name string) int {
	class, path, isField := strings.Cut(name, ".")
	v := object.Value{Item: &object.Item{}, Type: set.Class(class)}
	if v.Type == nil || isField && !v.Has(path) {
		return -1
	}
	if isField {
		return v.Get(path).Offset
	}
	return v.Type.Size
}

func TestKnownSizesAndOffsets(t *testing.T) {
	const hinge, ragdoll, data = "hkpLimitedHingeConstraintData", "hkpRagdollConstraintData", "hknpCompressedMeshShapeData"
	for _, c := range []struct {
		version string
		rules   layout.Rules
		want    map[string]int
	}{
		{"hk_2014.2.0-r1", bits32, map[string]int{
			"hkpRigidBody": 544, "hkpBvCompressedMeshShape": 224, "hkpBvCompressedMeshShapeTree": 144, "hkpStaticCompoundShape": 112,
			"hkpStaticCompoundShapeInstance": 64, "hkpListShape": 112, "hkpConvexVerticesShape": 112,
			hinge: 288, "hkpAngLimitConstraintAtom": 32, "hkpAngLimitConstraintAtom.minAngle": 8, "hkpAngLimitConstraintAtom.maxAngle": 0xC,
		}},
		{"hk_2010.2.0-r1", bits64, map[string]int{
			hinge: 272, hinge + ".atoms.angMotor": 0xC0, hinge + ".atoms.angFriction": 0xD8, hinge + ".atoms.angLimit": 0xE4,
			ragdoll: 384, ragdoll + ".atoms.ragdollMotors": 0xC0, ragdoll + ".atoms.angFriction": 0x120,
			ragdoll + ".atoms.twistLimit": 0x12C, ragdoll + ".atoms.coneLimit": 0x140, ragdoll + ".atoms.planesLimit": 0x154,
		}},
		{"hk_2012.2.0-r1", bits64, map[string]int{
			"hkpBvCompressedMeshShapeTree": 160, "hkpBvCompressedMeshShapeTree.sections": 0x40, "hkpBvCompressedMeshShapeTree.packedVertices": 0x70,
			"hkcdStaticMeshTreeBaseSection": 96, "hkcdStaticMeshTreeBaseSection.codecParms": 0x30, "hkcdStaticMeshTreeBaseSection.leafIndex": 0x5A,
		}},
		{"20150100", bits64, map[string]int{
			"hkReferencedObject": 16, "hknpShape.flags": 0x10, "hknpShape.type": 0x12, "hknpCompressedMeshShape.data": 0x70,
			data: 256, data + ".meshTree": 0x10, data + ".simdTree.nodes": 0xB8, data + ".connectivity": 0xC8,
			"hknpShapeInstance": 128, "hknpCompoundShape": 224,
		}},
		{"20170200", bits64, map[string]int{
			"hkReferencedObject": 32, "hknpShape.flags": 0x20, "hknpCompressedMeshShape": 144, "hknpCompressedMeshShape.data": 0x50,
			"hknpCompressedMeshShape.triangleIsInterior": 0x58, "hkcdSimdTreeNode": 112,
			data: 256, data + ".meshTree": 0x20, data + ".simdTree.nodes": 0xC0, data + ".connectivity": 0xD0,
			"hknpShapeInstance": 112, "hknpCompoundShape": 192,
		}},
	} {
		for name, want := range c.want {
			if got := measure(layout.Shared(c.version, c.rules), name); got != want {
				t.Errorf("%s, %d-byte pointers: %s is %#x, want %#x", c.version, c.rules.PointerSize, name, got, want)
			}
		}
	}
}

func TestWhatMovesInABodyOf2010(t *testing.T) {
	older := layout.Shared("hk_2010.2.0-r1", bits64)
	newer := layout.Shared("hk_2014.1.0-r1", bits64)
	for path, want := range map[string]int{"collidable.shape": 0, "material": 8, "spuCollisionCallback": 8, "motion.motionState.transform": 0} {
		a := measure(older, "hkpRigidBody."+path)
		b := measure(newer, "hkpRigidBody."+path)
		if b < 0 || a-b != want {
			t.Errorf("%s is at %#x in 2010 and %#x in 2014, want a difference of %d", path, a, b, want)
		}
	}
}

func TestPlacementRules(t *testing.T) {
	const classes = "Empty\nFirst : Empty\n\tn int32\nBase vtables=1\n\tflag bool\nChild : Base\n\tn int16\n\twide uint8 align16\n\tlist []Child\n"
	for rules, want := range map[layout.Rules]map[string]int{
		bits64:                               {"Empty": 1, "First.n": 0, "Base": 16, "Child.n": 16, "Child.wide": 32, "Child.list": 40, "Child": 64},
		bits32:                               {"Base": 8, "Child.n": 8, "Child.wide": 16, "Child.list": 20, "Child": 32},
		{PointerSize: 8, ReusePadding: true}: {"Base": 16, "Child.n": 10, "Child.wide": 16, "Child": 48},
	} {
		set := layout.New("", rules, classes)
		for name, n := range want {
			if got := measure(set, name); got != n {
				t.Errorf("%+v: %s is %d, want %d", rules, name, got, n)
			}
		}
	}
}

func TestUnknownVersionsHaveNoClasses(t *testing.T) {
	for _, version := range []string{"", "nonsense", "20160200", "20180100"} {
		if layout.Shared(version, bits64).Class("hkRootLevelContainer") != nil {
			t.Errorf("%q has classes", version)
		}
	}
}

func TestSignaturesAreNeverGuessed(t *testing.T) {
	const version, hinge = "hk_2012.2.0-r1", "hkpLimitedHingeConstraintData"
	set := layout.Shared(version, bits64)
	if signature, ok := set.Signature(version, "hkpConvexVerticesShape"); !ok || signature != 0xFFAFC3AA {
		t.Errorf("the signature of a convex shape is %#x, %v", signature, ok)
	}
	if signature, ok := set.Signature("hk_2013.1.0-r1", "hkpConvexVerticesShape"); ok {
		t.Errorf("a version that was never seen has the signature %#x", signature)
	}
	known := set.Match(hinge, 0x51EA603A)
	other := set.Match(hinge, 1)
	if known.Partial || !other.Partial || other.Field("atoms").Type.Field("angLimit") != nil {
		t.Error("a hinge must have its limits under the known signature, and only there")
	}
}
