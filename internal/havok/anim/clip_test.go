package anim_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/havok/anim"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/packfile"
	"github.com/hkxkit/hkxkit/internal/havok/packxml"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
)

var (
	oldCodecs = []scene.Codec{scene.Interleaved, scene.Spline, scene.Delta, scene.Wavelet}
	newCodecs = []scene.Codec{scene.Interleaved, scene.Spline, scene.Lossless}
)

func TestEveryCodecInEveryVersionAndLayout(t *testing.T) {
	for version, codecs := range map[string][]scene.Codec{
		"Havok-5.0.0-r1": oldCodecs, "Havok-5.1.0-r1": oldCodecs, "Havok-5.5.0-r1": oldCodecs, "Havok-6.1.0-r1": oldCodecs,
		"Havok-7.0.0-r1": oldCodecs, "hk_2010.2.0-r1": oldCodecs, "hk_2011.1.0-r1": newCodecs, "hk_2012.1.0-r1": newCodecs, "hk_2014.1.0-r1": newCodecs,
	} {
		for platform := range 8 {
			rules := layout.Rules{PointerSize: 4 << (platform & 1), ReusePadding: platform&2 != 0}
			b := animtest.NewFor(version, rules, platform&4 != 0)
			for _, codec := range codecs {
				b.AddClip(codec)
			}
			t.Run(fmt.Sprint(version, "/", platform), func(t *testing.T) {
				rig := readRig(t, b.Bytes())
				if len(rig.Clips) != len(codecs) || len(rig.Warnings) > 0 {
					t.Fatalf("got %d clips and the warnings %q", len(rig.Clips), rig.Warnings)
				}
				for i, clip := range rig.Clips {
					checkFacts(t, clip, codecs[i])
					sampler, err := clip.Decode()
					if err != nil {
						t.Fatal(err)
					}
					if hasFloats := version >= "Havok-5.5"; hasFloats != (clip.FloatTracks == animtest.FloatTracks) {
						t.Errorf("it has %d float tracks", clip.FloatTracks)
					}
					animtest.CheckWave(t, sampler, clip.FloatTracks, animtest.Loss{Distance: 0.001, Degrees: 0.08})
				}
			})
		}
	}
}

func checkFacts(t *testing.T, clip *scene.Clip, codec scene.Codec) {
	t.Helper()
	if clip.Codec != codec || clip.Tracks != animtest.Tracks || float32(clip.Duration) != animtest.Duration {
		t.Errorf("a %s clip is %+v", codec, clip)
	}
	if want := []scene.Annotation{{Time: animtest.AnnotationTime, Text: animtest.AnnotationText}}; !slices.Equal(clip.Annotations, want) {
		t.Errorf("its annotations are %v", clip.Annotations)
	}
	if got := clip.RootMotion.At(clip.Duration / 2); got != [4]float32{1: animtest.WalkedDistance / 2.0, 3: animtest.TurnedAngle / 2} {
		t.Errorf("half of its motion is %v", got)
	}
}

func TestSkeletonsOfHavok50NeedNoFloatSlots(t *testing.T) {
	b := animtest.NewFor("Havok-5.0.0-r1", layout.Rules{PointerSize: 4}, false)
	skeleton := b.Object("hkaSkeleton?")
	skeleton.Get("name").SetText("old")
	b.Container.Get("skeletons").Append().Link(skeleton.Item)
	if rig := readRig(t, b.Bytes()); len(rig.Skeletons) != 1 || rig.Skeletons[0].Scene.Name != "old" {
		t.Errorf("got %+v", rig)
	}
}

func TestClipsThatCannotBeDecodedKeepTheirFacts(t *testing.T) {
	for _, codec := range []scene.Codec{scene.Quantized, scene.Predictive} {
		clip := readRig(t, animtest.ClipFile(codec)).Clips[0]
		checkFacts(t, clip, codec)
		if _, err := clip.Decode(); !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), clip.Class) {
			t.Errorf("%s: got %v, want a refusal that names the class", codec, err)
		}
	}
	renamed := bytes.ReplaceAll(animtest.ClipFile(scene.Spline), []byte("hkaSpline"), []byte("gameOwned"))
	clip := readRig(t, renamed).Clips[0]
	if _, err := clip.Decode(); err == nil || clip.Codec != scene.UnknownCodec || clip.Tracks != animtest.Tracks || clip.Class != "gameOwnedCompressedAnimation" {
		t.Errorf("a game's own class gives %+v and %v", clip, err)
	}
}

func TestClipsFollowTheContainersList(t *testing.T) {
	b := animtest.New()
	spline, _ := b.AddClip(scene.Spline)
	b.AddClip(scene.Delta)
	_, third := b.AddClip(scene.Wavelet)
	b.AddClip(scene.Interleaved)
	// The spline is listed twice, with two bindings, and the last clip is only bound.
	b.Container.Get("animations").Index(2).Link(spline.Item)
	b.Container.Get("animations").Resize(3)
	third.Get("animation").Link(spline.Item)
	third.Get("blendHint").SetInt(2)
	var got []string
	for _, clip := range readRig(t, b.Bytes()).Clips {
		got = append(got, fmt.Sprint(clip.Number, " ", clip.Codec, " ", clip.Binding.Blend))
	}
	if want := []string{"0 spline normal", "1 delta normal", "2 spline additive", "3 interleaved normal"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnAnimationThatIsListedOftenCostsNoMore(t *testing.T) {
	b := animtest.New()
	spline, _ := b.AddClip(scene.Spline)
	wide, _ := b.AddClip(scene.Spline)
	wide.Get("numberOfTransformTracks").SetInt(30_000)
	b.Container.Get("animations").Append().Link(spline.Item)
	for range 1000 {
		b.Container.Get("animations").Append().Link(wide.Item)
	}
	clips := readRig(t, b.Bytes()).Clips
	first, _ := clips[0].Decode()
	again, _ := clips[2].Decode()
	if first == nil || first != again {
		t.Error("the second listing was decoded anew")
	}
	if _, err := clips[len(clips)-1].Decode(); err == nil || !strings.Contains(err.Error(), "which is the limit") {
		t.Errorf("30 million tracks give %v, want the limit", err)
	}
}

func TestADamagedClipLeavesTheSkeleton(t *testing.T) {
	for want, damage := range map[string]func(animation, binding object.Value){
		"claims to last NaN":    func(animation, _ object.Value) { animation.Get("duration").SetFloat(math.NaN()) },
		"of -1 tracks":          func(animation, _ object.Value) { animation.Get("numberOfTransformTracks").SetInt(-1) },
		"claims 9 blocks":       func(animation, _ object.Value) { animation.Get("numBlocks").SetInt(9) },
		"data ends at 64":       func(animation, _ object.Value) { animation.Get("data").Resize(64) },
		"blend hint 7":          func(_, binding object.Value) { binding.Get("blendHint").SetInt(7) },
		"its binding lists 2":   func(_, binding object.Value) { binding.Get("transformTrackToBoneIndices").Resize(2) },
		"doesn't match its des": func(animation, _ object.Value) { animation.Get("data").Resize(0xABC) },
	} {
		b := animtest.New()
		b.AddSkeleton(animtest.SkeletonName, 5)
		damage(b.AddClip(scene.Spline))
		// An array that claims far more than the file holds.
		data := bytes.Replace(b.Bytes(), binary.LittleEndian.AppendUint64(nil, 0x80000ABC_00000ABC), []byte{0, 0, 0, 0x7F, 0, 0, 0, 0xFF}, 1)
		rig := readRig(t, data)
		_, err := rig.Clips[0].Decode()
		if !errors.Is(err, fault.ErrDamaged) || !strings.Contains(err.Error(), want) || len(rig.Skeletons) != 1 {
			t.Errorf("got %v and %d skeletons, want %q and 1", err, len(rig.Skeletons), want)
		}
	}
}

func TestDamagedRootMotionCostsAWarning(t *testing.T) {
	b := animtest.New()
	animation, _ := b.AddClip(scene.Spline)
	animation.Get("extractedMotion").Deref().Get("up").SetLane(0, float32(math.Inf(1)))
	rig := readRig(t, b.Bytes())
	_, err := rig.Clips[0].Decode()
	if err != nil || rig.Clips[0].RootMotion != nil || len(rig.Warnings) != 1 {
		t.Errorf("got %v and the warnings %q", err, rig.Warnings)
	}
}

func FuzzFile(f *testing.F) {
	for _, codec := range append(oldCodecs, scene.Lossless) {
		b := animtest.New()
		b.AddSkeleton(animtest.SkeletonName, 5)
		b.AddClip(codec)
		f.Add(b.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if !bytes.HasPrefix(data, []byte("\x57\xE0\xE0\x57\x10\xC0\xC0\x10")) {
			return
		}
		file, err := resource.Open(data, nil)
		if err != nil || file.Packfile == nil {
			return
		}
		checkXML(t, file.Packfile)
		for _, clip := range anim.ReadRig(file.Graph).Clips {
			player, _, err := scene.NewPlayer(clip.OnOwnTracks())
			if err != nil {
				continue
			}
			pose := make([]scene.Transform, clip.Tracks)
			player.Pose(clip.FrameAt(clip.Duration/3), pose, make([]float32, clip.FloatTracks))
			if slices.ContainsFunc(pose, func(key scene.Transform) bool { return !key.Affine().Finite() }) {
				t.Fatalf("the pose %v is not all numbers", pose)
			}
		}
	})
}

func checkXML(t *testing.T, f *packfile.File) {
	text, err := packxml.Write(f)
	if err == nil && bytes.ContainsFunc(text, func(r rune) bool { return r > '~' || r < '\t' }) {
		t.Fatal("the XML is not plain ASCII")
	}
}
