package layout_test

import (
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

var reused64 = layout.Rules{PointerSize: 8, ReusePadding: true}

// The samples have few of these platforms, and no lossless or quantized clip and no file of Havok 5.0 at all.
func TestAnimationSizesAndOffsets(t *testing.T) {
	for _, c := range []struct {
		version, name string
		want          [3]int // with 4-byte pointers, 8-byte ones, and those with reused padding
	}{
		{version: "Havok-5.0.0-r1", name: "hkaSkeletalAnimation.extractedMotion", want: [3]int{20, 32, 24}},
		{version: "Havok-5.1.0-r1", name: "hkaInterleavedSkeletalAnimation", want: [3]int{40, 72, 64}},
		{version: "Havok-5.1.0-r1", name: "hkaAnimationBinding.blendHint", want: [3]int{12, 20, 20}},
		{version: "Havok-5.5.0-r1", name: "hkaAnimationBinding.blendHint", want: [3]int{20, 36, 36}},
		{version: "Havok-5.5.0-r1", name: "hkaSplineSkeletalAnimation.data", want: [3]int{112, 152, 144}},
		{version: "Havok-5.5.0-r1", name: "hkaDeltaCompressedSkeletalAnimation.dataBuffer", want: [3]int{96, 120, 112}},
		{version: "Havok-5.5.0-r1", name: "hkaWaveletSkeletalAnimation.dataBuffer", want: [3]int{88, 112, 104}},
		{version: "Havok-6.0.0-r1", name: "hkaDeltaCompressedAnimation", want: [3]int{112, 144, 136}},
		{version: "Havok-6.6.0-r1", name: "hkaWaveletCompressedAnimation.blockIndexIdx", want: [3]int{80, 100, 96}},
		{version: "Havok-6.6.0-r1", name: "hkaAnimationBinding", want: [3]int{28, 48, 48}},
		{version: "Havok-7.0.0-r1", name: "hkaWaveletCompressedAnimation.dataBuffer", want: [3]int{100, 120, 120}},
		{version: "hk_2010.2.0-r1", name: "hkaQuantizedAnimation", want: [3]int{60, 88, 88}},
		{version: "hk_2011.1.0-r1", name: "hkaDefaultAnimatedReferenceFrame.up", want: [3]int{16, 16, 16}},
		{version: "hk_2012.1.0-r1", name: "hkaDefaultAnimatedReferenceFrame.up", want: [3]int{16, 32, 16}},
		{version: "hk_2012.1.0-r1", name: "hkaAnimationBinding.blendHint", want: [3]int{52, 80, 80}},
		{version: "hk_2014.1.0-r1", name: "hkaLosslessCompressedAnimation.numFrames", want: [3]int{160, 216, 216}},
	} {
		for i, rules := range []layout.Rules{bits32, bits64, reused64} {
			if got := measure(layout.Shared(c.version, rules), c.name); got != c.want[i] {
				t.Errorf("%s, %+v: %s is %d, want %d", c.version, rules, c.name, got, c.want[i])
			}
		}
	}
}

func TestXMLSpellingsMoveNoLink(t *testing.T) {
	for version, names := range map[string][]string{
		"Havok-5.5.0-r1": {"hkRootLevelContainerNamedVariant", "hkaSplineSkeletalAnimation"},
		"hk_2010.2.0-r1": {"hkpRigidBody", "hkpRagdollConstraintData", "hkpLimitedHingeConstraintData"},
		"hk_2013.1.0-r1": {"hkaSkeleton", "hkpRigidBody"},
	} {
		for _, rules := range []layout.Rules{bits32, bits64, reused64} {
			for _, name := range names {
				plain := layout.Shared(version, rules).Class(name)
				spelled := layout.ForXML(version, rules).Class(name)
				if plain.Size != spelled.Size || lastLink(t, plain) != lastLink(t, spelled) {
					t.Errorf("%s, %+v: %s differs in XML", version, rules, name)
				}
			}
		}
	}
}

func lastLink(t *testing.T, class *object.Type) int32 {
	t.Helper()
	slots, err := class.Slots()
	if err != nil {
		t.Fatal(err)
	}
	return slots[len(slots)-1].Offset
}

func TestOnlyAnimationIsOptional(t *testing.T) {
	set := layout.Shared("hk_2010.2.0-r1", bits64)
	for name, want := range map[string]bool{"hkaSplineCompressedAnimation": true, "hkaAnnotationTrack": true, "hkaSkeleton": false, "hkpListShape": false, "nonsense": false} {
		if set.Optional(name) != want {
			t.Errorf("%s: optional is not %v", name, want)
		}
	}
}
