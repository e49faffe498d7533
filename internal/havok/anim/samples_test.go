package anim_test

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/havok/anim"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
)

func readRig(tb testing.TB, data []byte) *anim.Rig {
	tb.Helper()
	f, err := resource.Open(data, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return anim.ReadRig(f.Graph)
}

func floats(t *testing.T, text string) []float32 {
	t.Helper()
	var numbers []float32
	for word := range strings.FieldsSeq(text) {
		x, err := strconv.ParseFloat(word, 32)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, float32(x))
	}
	return numbers
}

func number(t *testing.T, text string) float64 { return float64(floats(t, text)[0]) }

// sampleClips opens each sample once.
type sampleClips map[string][]*scene.Clip

func (known sampleClips) of(t *testing.T, row map[string]string) *scene.Clip {
	t.Helper()
	name := row["file"]
	if known[name] == nil {
		rig := readRig(t, animtest.Sample(t, name))
		if len(rig.Warnings) > 0 {
			t.Errorf("%s: %q", name, rig.Warnings)
		}
		known[name] = rig.Clips
	}
	return known[name][int(number(t, row["animation"]))]
}

func TestEveryExpectedTransform(t *testing.T) {
	clips := sampleClips{}
	for _, row := range animtest.Table(t, "expected.tsv") {
		clip := clips.of(t, row)
		transforms, _ := animtest.Keys(t, clip, clip.FrameAt(number(t, row["frame"])*clip.Duration/float64(clip.Frames-1)))
		got := transforms[int(number(t, row["track"]))]
		scaleTolerance := 0.001
		if row["computed_by"] == "uncompressed original" {
			scaleTolerance = 0.004
		}
		translationFits := row["translation"] == "-" || animtest.Apart(got.Translation[:], floats(t, row["translation"])) <= number(t, row["translation_tolerance"])
		rotationFits := row["rotation"] == "-" || animtest.Degrees(got.Rotation, [4]float32(floats(t, row["rotation"]))) <= number(t, row["degrees_tolerance"])
		scaleFits := row["scale"] == "-" || animtest.Apart(got.Scale[:], floats(t, row["scale"])) <= scaleTolerance
		if !translationFits || !rotationFits || !scaleFits {
			t.Errorf("got %v for %v", got, row)
		}
	}
}

func TestEverySummary(t *testing.T) {
	clips := sampleClips{}
	codecs := map[string]scene.Codec{
		"hkaInterleavedUncompressedAnimation": scene.Interleaved, "hkaSplineCompressedAnimation": scene.Spline,
		"hkaDeltaCompressedAnimation": scene.Delta, "hkaWaveletCompressedAnimation": scene.Wavelet,
	}
	hints := map[scene.Blend]int{scene.Replace: 0, scene.AddInParent: 1, scene.AddInBoneSpace: 2}
	spell := func(numbers ...float32) string {
		var words []string
		for _, x := range numbers {
			words = append(words, fmt.Sprintf("%.7g", x))
		}
		return strings.Join(words, " ")
	}
	for _, row := range animtest.Table(t, "summary.tsv") {
		clip := clips.of(t, row)
		got := map[string]any{
			"duration": spell(float32(clip.Duration)), "frames": clip.Frames, "tracks": clip.Tracks, "blend_hint": hints[clip.Binding.Blend],
			"bound_tracks": len(clip.Binding.Bones), "annotations": len(clip.Annotations),
			"floats_at_frame_0": "-", "motion_samples": 0, "last_motion_sample": "-", "first_annotation": "-",
		}
		if _, values := animtest.Keys(t, clip, 0); len(values) > 0 {
			got["floats_at_frame_0"] = spell(values...)
		}
		if motion := clip.RootMotion; motion != nil {
			last := motion.At(motion.Duration)
			got["motion_samples"] = len(motion.Samples)
			got["last_motion_sample"] = spell(last[:]...)
		}
		if len(clip.Annotations) > 0 {
			first := clip.Annotations[0]
			got["first_annotation"] = fmt.Sprintf("%d %.6g %s", first.Track, first.Time, first.Text)
		}
		for column, value := range got {
			if fmt.Sprint(value) != row[column] {
				t.Errorf("%s: %s is %v, want %s", row["file"], column, value, row[column])
			}
		}
		if clip.Codec != codecs[row["class"]] {
			t.Errorf("%s: the codec of a %s is %s", row["file"], row["class"], clip.Codec)
		}
	}
}

func TestSamplesAreWrittenBackByteForByte(t *testing.T) {
	for _, name := range animtest.SampleNames(t) {
		data := animtest.Sample(t, name)
		f, err := resource.Open(bytes.Clone(data), nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		written, err := f.Bytes()
		if err != nil || !bytes.Equal(written, data) || len(f.Graph.Problems) > 0 {
			t.Errorf("%s: written otherwise: %v, %v", name, err, f.Graph.Problems)
		}
	}
}

// Havok's tools wrote one run in every codec, so each can be held to the uncompressed one at every key.
func TestEveryKeyOfTheRunIsNearTheOriginal(t *testing.T) {
	original := readRig(t, animtest.Sample(t, "allosaur/run-interleaved-550-4001.hkx")).Clips[0]
	skeleton := readRig(t, animtest.Sample(t, "allosaur/skeleton-2014_1-8101.hkx")).Skeletons[0].Scene
	for name, loss := range map[string]struct{ degrees, distance float64 }{
		"delta-2010_2-4101":          {degrees: 0.035, distance: 0.014},
		"spline32-660-4011":          {degrees: 0.73, distance: 0.002},
		"spline40-2012_2-4001":       {degrees: 0.18, distance: 0.002},
		"spline48-710-8001":          {degrees: 0.17, distance: 0.35},
		"additive-2014_1":            {degrees: 0.23, distance: 0.01},
		"additive-deprecated-2010_2": {degrees: 0.23, distance: 0.3}, // its rotation, and so its loss, turns offsets of 80 units
	} {
		player, _, err := scene.NewPlayer(readRig(t, animtest.Sample(t, "allosaur/run-"+name+".hkx")).Clips[0], skeleton)
		if err != nil {
			t.Fatal(err)
		}
		var degrees, distance float64
		got := make([]scene.Transform, len(skeleton.Bones))
		for frame := range original.Frames {
			want, _ := animtest.Keys(t, original, float64(frame))
			player.Pose(float64(frame), got, nil)
			for i := range want {
				degrees = math.Max(degrees, animtest.Degrees(got[i].Rotation, want[i].Rotation))
				distance = math.Max(distance, animtest.Apart(got[i].Translation[:], want[i].Translation[:]))
			}
		}
		t.Logf("%s: %.3f degrees, %.4f units", name, degrees, distance)
		if !(degrees <= loss.degrees && distance <= loss.distance) {
			t.Errorf("%s is off by %g degrees and %g units, want at most %+v", name, degrees, distance, loss)
		}
	}
}
