package hkxkit_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
)

// openWave opens a generated clip, after a change to it, in a folder with other files.
func openWave(t *testing.T, change func(b *animtest.Builder, animation, binding object.Value), beside map[string][]byte) *hkxkit.File {
	t.Helper()
	b := animtest.New()
	animation, binding := b.AddClip(scene.Interleaved)
	if change != nil {
		change(b, animation, binding)
	}
	folder := fstest.MapFS{"wave.hkx": {Data: b.Bytes()}}
	for name, data := range beside {
		folder[name] = &fstest.MapFile{Data: data}
	}
	f, err := hkxkit.OpenFS(folder, "wave.hkx", hkxkit.OpenOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func playFirst(t *testing.T, f *hkxkit.File) *hkxkit.Player {
	t.Helper()
	player, err := f.Clips()[0].Play(hkxkit.PlayOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return player
}

func armBeside() map[string][]byte {
	return map[string][]byte{"skeleton.hkx": animtest.SkeletonFile(animtest.SkeletonName, len(animtest.BoneNames))}
}

func sameKey(got hkxkit.Key, want scene.Transform) bool {
	return animtest.Apart(got.Translation[:], want.Translation[:]) < 1e-3 && animtest.Degrees(got.Rotation, want.Rotation) < 0.05 &&
		animtest.Apart(got.Scale[:], want.Scale[:]) < 1e-3
}

func TestAClipIsSampledAtAnyTime(t *testing.T) {
	clip := openWave(t, nil, nil).Clips()[0]
	const last = animtest.Frames - 1
	var keys hkxkit.Keys
	for seconds, frame := range map[float64]float64{
		-5: 0, 0.3: 0.3 / animtest.Duration * last, animtest.Duration: last, math.Inf(1): last, math.NaN(): 0,
	} {
		if err := clip.Sample(seconds, &keys); err != nil {
			t.Fatal(err)
		}
		if !sameKey(keys.Tracks[0], animtest.Key(0, frame)) || math.Abs(float64(keys.Floats[0]-animtest.Float(0, frame))) > 1e-3 {
			t.Errorf("at %g s it is %v, want frame %g", seconds, keys, frame)
		}
	}
}

func TestWhereASkeletonComesFrom(t *testing.T) {
	arm := animtest.SkeletonFile(animtest.SkeletonName, 5)
	stranger := animtest.SkeletonFile("leg", 4)
	ragdoll := animtest.SkeletonFile(animtest.SkeletonName, 2)
	for name, c := range map[string]struct {
		change        func(b *animtest.Builder, animation, binding object.Value)
		beside        map[string][]byte
		file, warning string
	}{
		"beside, by its name": {beside: map[string][]byte{"a.hkx": stranger, "b.HKX": arm, "broken.hkx": {1}}, file: "b.HKX"},
		"not the ragdoll's":   {beside: map[string][]byte{"skeleton.hkx": ragdoll, "z.hkx": arm}, file: "z.hkx"},
		"its own file first": {
			change: func(b *animtest.Builder, _, _ object.Value) {
				b.AddSkeleton(animtest.SkeletonName, 2)
				b.AddSkeleton(animtest.SkeletonName, 5)
			},
			beside: armBeside(), file: "wave.hkx",
		},
		"its own, under another name": {
			change: func(b *animtest.Builder, _, _ object.Value) { b.AddSkeleton("leg", 4) },
			file:   "wave.hkx", warning: `made for the skeleton "arm", not for "leg"`,
		},
		"never a stranger": {beside: map[string][]byte{"skeleton.hkx": stranger}, warning: `no file beside it holds its skeleton "arm"`},
		"never without a name": {
			change: func(_ *animtest.Builder, _, binding object.Value) { binding.Get("originalSkeletonName").Link(nil) },
			beside: armBeside(), warning: "perhaps skeleton.hkx, which has 5 bones",
		},
	} {
		player := playFirst(t, openWave(t, c.change, c.beside))
		warnings := strings.Join(player.Warnings, "\n")
		if player.SkeletonFile != c.file || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s: got %q with the warnings %q", name, player.SkeletonFile, warnings)
		}
		if c.file == "" && player.Skeleton.Bones[3].Name != "track_3" {
			t.Errorf("%s: the bones are %v", name, player.Skeleton.Bones)
		}
	}
}

func TestTooManyTracksAreRefused(t *testing.T) {
	f := openWave(t, nil, map[string][]byte{"skeleton.hkx": animtest.SkeletonFile(animtest.SkeletonName, 3)})
	_, err := f.Clips()[0].Play(hkxkit.PlayOptions{})
	if !errors.Is(err, hkxkit.ErrRefused) || !strings.Contains(err.Error(), `wave.hkx: clip 0: its 4 tracks don't fit the skeleton "arm", which has 3 bones`) {
		t.Errorf("got %v", err)
	}
}

func TestTracksDriveTheBonesThatTheBindingLists(t *testing.T) {
	player := playFirst(t, openWave(t, func(_ *animtest.Builder, _, binding object.Value) {
		object.SetWords(binding.Get("transformTrackToBoneIndices"), []uint16{4, 0xFFFF, 99, 1})
		object.SetWords(binding.Get("floatTrackToFloatSlotIndices"), []uint16{2, 0, 7})
	}, armBeside()))
	pose := player.Pose(animtest.Duration)
	const last = animtest.Frames - 1
	for bone, want := range []scene.Transform{animtest.Reference, animtest.Key(3, last), animtest.Reference, animtest.Reference, animtest.Key(0, last)} {
		if !sameKey(pose.Bones[bone], want) {
			t.Errorf("bone %d is %v, want %v", bone, pose.Bones[bone], want)
		}
	}
	if len(player.Warnings) != 1 || !slices.Equal(player.FloatNames, []string{"unused", "grip", "float_2"}) {
		t.Errorf("got the warnings %q and the floats %q", player.Warnings, player.FloatNames)
	}
	// The first bone stands half a metre along X from a root that has walked along Y and turned about Z.
	sin, cos := math.Sincos(animtest.TurnedAngle)
	if got := pose.World[0].Origin; math.Hypot(got[0]-cos/2, got[1]-animtest.WalkedDistance-sin/2) > 1e-5 {
		t.Errorf("the first bone is at %v", got)
	}
}

func TestBothOrdersOfAdding(t *testing.T) {
	// At its end, track 3 is a quarter along Y. The reference pose is a half along X, turned by half a radian about Z.
	key := animtest.Key(3, animtest.Frames-1)
	inBoneSpace := [3]float32{float32(0.5 - math.Sin(0.5)/4), float32(math.Cos(0.5) / 4), 0}
	key.Scale = scene.Unmoved.Scale
	inParent := key.Affine().Mul(animtest.Reference.Affine()).T
	for hint, want := range map[int][3]float32{1: {float32(inParent.X), float32(inParent.Y), float32(inParent.Z)}, 2: inBoneSpace} {
		f := openWave(t, func(_ *animtest.Builder, _, binding object.Value) { binding.Get("blendHint").SetInt(hint) }, armBeside())
		pose := playFirst(t, f).Pose(animtest.Duration)
		if got := pose.Bones[3].Translation; animtest.Apart(got[:], want[:]) > 1e-5 || !sameKey(pose.Bones[2], animtest.Reference) {
			t.Errorf("with the hint %d the pose is %v, want bone 3 at %v", hint, pose.Bones, want)
		}
	}
}

// animatedModel is what the tests read of a GLB.
type animatedModel struct {
	Nodes []struct {
		Name     string
		Children []int
	}
	Accessors  []struct{ Count int }
	Animations []struct {
		Name     string
		Samplers []struct{ Output int }
		Channels []struct {
			Sampler int
			Target  struct {
				Node int
				Path string
			}
		}
		Extras struct {
			Annotations []hkxkit.Annotation
			FloatTracks []struct {
				Name          string
				Times, Values []float64
			}
		}
	}
}

func exportClips(t *testing.T, f *hkxkit.File, options hkxkit.ExportOptions) animatedModel {
	t.Helper()
	var glb bytes.Buffer
	if err := f.ExportTo(&glb, "glb", options); err != nil {
		t.Fatal(err)
	}
	const lengthAt, textAt = 12, 20
	var model animatedModel
	if err := json.Unmarshal(glb.Bytes()[textAt:][:binary.LittleEndian.Uint32(glb.Bytes()[lengthAt:])], &model); err != nil {
		t.Fatal(err)
	}
	return model
}

// keyCounts returns the number of keys in each channel of the first animation.
func (m animatedModel) keyCounts() map[string]int {
	counts := map[string]int{}
	for _, channel := range m.Animations[0].Channels {
		counts[m.Nodes[channel.Target.Node].Name+" "+channel.Target.Path] = m.Accessors[m.Animations[0].Samplers[channel.Sampler].Output].Count
	}
	return counts
}

func TestTheKeysOfAnExport(t *testing.T) {
	f := openWave(t, nil, armBeside())
	for options, want := range map[hkxkit.ExportOptions]map[string]int{
		{}: {
			"shoulder rotation": animtest.Frames, "shoulder scale": 1, "elbow rotation": 1, "hand scale": animtest.Frames,
			"finger rotation": 0, "root_motion rotation": animtest.Frames,
		},
		{FPS: 10}:            {"shoulder rotation": 12, "elbow rotation": 1, "root_motion translation": 12},
		{FPS: 4}:             {"shoulder rotation": 6},
		{NoRootMotion: true}: {"shoulder rotation": animtest.Frames, "root_motion translation": 0},
	} {
		got := exportClips(t, f, options).keyCounts()
		for channel, keys := range want {
			if got[channel] != keys {
				t.Errorf("%+v: %s has %d keys, want %d", options, channel, got[channel], keys)
			}
		}
	}
	animation := exportClips(t, f, hkxkit.ExportOptions{}).Animations[0]
	extras := animation.Extras
	if animation.Name != "wave" || !slices.Equal(extras.Annotations, f.Clips()[0].Annotations) {
		t.Errorf("%s has the annotations %v", animation.Name, extras.Annotations)
	}
	if grip := extras.FloatTracks[0]; grip.Name != "grip" || len(grip.Values) != animtest.Frames || fmt.Sprint(extras.FloatTracks[1]) != "{visible [0] [0.75]}" {
		t.Errorf("the float tracks are %v", extras.FloatTracks)
	}
}

func TestABadClipIsLeftOutOfAnExportThatHasOthers(t *testing.T) {
	f := openWave(t, func(b *animtest.Builder, _, _ object.Value) { b.AddClip(scene.Quantized) }, armBeside())
	plan, err := f.PlanExport("x.glb", hkxkit.ExportOptions{})
	if err != nil || plan.Clips != 1 || len(plan.Warnings) != 1 || !strings.HasPrefix(plan.Warnings[0], "left out clip 1: it can't be decoded") {
		t.Errorf("got %+v and %v", plan, err)
	}
}

func TestAnExportIsSizedBeforeItIsMade(t *testing.T) {
	f := openWave(t, func(_ *animtest.Builder, animation, _ object.Value) { animation.Get("duration").SetFloat(1e12) }, nil)
	if err := f.ExportTo(&bytes.Buffer{}, "glb", hkxkit.ExportOptions{FPS: 30}); !errors.Is(err, hkxkit.ErrTooLarge) {
		t.Errorf("got %v, want the limit", err)
	}
}

// BenchmarkOpenAndSampleEveryFrame reads a clip of 94 tracks and 826 frames from disk, and samples all of it.
func BenchmarkOpenAndSampleEveryFrame(b *testing.B) {
	path := animtest.SamplePath(b, "fallout4/CoughingAfterCryo.hkx")
	b.ReportAllocs()
	for b.Loop() {
		f, err := hkxkit.Open(path, hkxkit.OpenOptions{})
		if err != nil {
			b.Fatal(err)
		}
		clip := f.Clips()[0]
		var keys hkxkit.Keys
		for frame := range clip.Frames {
			if err := clip.Sample(float64(frame)/clip.FrameRate, &keys); err != nil {
				b.Fatal(err)
			}
		}
	}
}
