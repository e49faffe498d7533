package anim

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/havok/anim/codec"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// readClip reads a clip's facts, and leaves its keys until they are asked for. The binding may be missing.
func (r *Rig) readClip(animation, binding object.Value) {
	class := classOf(animation)
	clip := &scene.Clip{Number: len(r.Clips), Class: animation.Item.Type.Name, Codec: class.codec, Binding: scene.Binding{Blend: scene.Replace}}
	r.Clips = append(r.Clips, clip)
	err := object.Try(func() {
		r.readCounts(clip, animation, class)
		if binding.Valid() {
			clip.Binding = r.readBinding(binding, clip)
		}
	})
	if err != nil {
		damage := damaged(err)
		r.warn("clip %d: %v", clip.Number, damage)
		clip.Decode = func() (scene.Sampler, error) { return nil, damage }
		return
	}
	size := codec.Size{Frames: clip.Frames, Tracks: clip.Tracks, FloatTracks: clip.FloatTracks}
	if r.decoders[animation.Item] == nil {
		r.decoders[animation.Item] = sync.OnceValues(func() (scene.Sampler, error) { return class.decodeKeys(animation, size) })
	}
	clip.Decode = r.decoders[animation.Item]
	if animation.Type != animation.Item.Type {
		return // the arrays of an unknown class have no lengths
	}
	if err := object.Try(func() { r.readAnnotations(clip, animation.Get("annotationTracks")) }); err != nil {
		r.warn("clip %d: its annotations can't be read and are left out: %v", clip.Number, err)
	}
	if err := object.Try(func() { clip.RootMotion = r.readRootMotion(animation.Get("extractedMotion").Deref()) }); err != nil {
		r.warn("clip %d: its root motion can't be read and is left out: %v", clip.Number, err)
	}
}

// Undecodable decodes every clip, and says why for each that fails, unless the rig's warnings already do.
func (r *Rig) Undecodable() []string {
	var failures []string
	for _, clip := range r.Clips {
		_, err := clip.Decode()
		if err == nil {
			continue
		}
		failure := fmt.Sprintf("clip %d: %v", clip.Number, err)
		if !slices.Contains(r.Warnings, failure) {
			failures = append(failures, failure)
		}
	}
	return failures
}

// damaged gives a kind and a remedy to an error in a clip's data, unless it has a kind of its own.
func damaged(err error) error {
	if errors.Is(err, fault.ErrRefused) || errors.Is(err, fault.ErrTooLarge) {
		return fmt.Errorf("it can't be decoded: %w", err)
	}
	return fault.Errorf(fault.ErrDamaged, "it is damaged: %w; unpack the file again, or go back to a copy from before it was edited", err)
}

func (r *Rig) readCounts(clip *scene.Clip, animation object.Value, class codecClass) {
	size := codec.Size{Frames: 1, Tracks: animation.Get("numberOfTransformTracks").Int()}
	if floatTracks := animation.Find("numberOfFloatTracks"); floatTracks.Valid() {
		size.FloatTracks = floatTracks.Int()
	}
	if err := size.Check(); err != nil {
		object.Fail("%w", err)
	}
	r.clipBudget.spend(size.Tracks + size.FloatTracks)
	clip.Tracks = size.Tracks
	clip.FloatTracks = size.FloatTracks
	clip.Duration = seconds(animation.Get("duration"))
	if class.frames != nil {
		clip.Frames = max(class.frames(animation, size), 0)
	}
}

func seconds(v object.Value) float64 {
	duration := v.Float()
	if duration < 0 || !codec.Sane(float32(duration)) {
		object.Fail("it claims to last %g seconds", duration)
	}
	return duration
}

// blends is indexed by Havok's blend hint: NORMAL, ADDITIVE_DEPRECATED and ADDITIVE.
var blends = []scene.Blend{scene.Replace, scene.AddInParent, scene.AddInBoneSpace}

func (r *Rig) readBinding(v object.Value, clip *scene.Clip) scene.Binding {
	hint := v.Get("blendHint").Int()
	if hint < 0 || hint >= len(blends) {
		object.Fail("its binding has the unknown blend hint %d", hint)
	}
	binding := scene.Binding{
		SkeletonName: v.Find("originalSkeletonName").Text(),
		Bones:        r.readIndices(v.Get("transformTrackToBoneIndices")),
		FloatSlots:   r.readIndices(v.Find("floatTrackToFloatSlotIndices")),
		Blend:        blends[hint],
	}
	if n := len(binding.Bones); n > 0 && n < clip.Tracks {
		object.Fail("it has %d tracks, but its binding lists %d", clip.Tracks, n)
	}
	if n := len(binding.FloatSlots); n > 0 && n < clip.FloatTracks {
		object.Fail("it has %d float tracks, but its binding lists %d", clip.FloatTracks, n)
	}
	return binding
}

func (r *Rig) readIndices(array object.Value) []int {
	r.clipBudget.spend(array.Len())
	indices := make([]int, array.Len())
	for i, index := range array.Each {
		indices[i] = index.Int()
	}
	return indices
}

// Text counts against the budget too, since every track can share one long string.
func (r *Rig) readText(v object.Value) string {
	const bytesInEntry = 32
	text := v.Text()
	r.clipBudget.spend(1 + len(text)/bytesInEntry)
	return text
}

func (r *Rig) readAnnotations(clip *scene.Clip, tracks object.Value) {
	r.clipBudget.spend(tracks.Len())
	var annotations []scene.Annotation
	names := make([]string, 0, tracks.Len())
	for i, element := range tracks.Each {
		track := inPlace(element)
		name := track.Find("trackName")
		if !name.Valid() {
			name = track.Get("name") // as Havok 5 calls it
		}
		names = append(names, r.readText(name))
		for _, annotation := range track.Get("annotations").Each {
			time := annotation.Get("time").Float()
			if math.IsNaN(time) || math.IsInf(time, 0) {
				object.Fail("one has a time that is not a number")
			}
			annotations = append(annotations, scene.Annotation{Track: i, Time: time, Text: r.readText(annotation.Get("text"))})
		}
	}
	clip.TrackNames = names[:min(len(names), clip.Tracks)]
	clip.Annotations = annotations
}

func (r *Rig) readRootMotion(frame object.Value) *scene.RootMotion {
	if !frame.Valid() {
		return nil
	}
	if !frame.Is("hkaDefaultAnimatedReferenceFrame") {
		object.Fail("the class %s is not known", frame.Type.Name)
	}
	samples := frame.Get("referenceFrameSamples")
	if samples.Len() == 0 {
		return nil
	}
	r.clipBudget.spend(samples.Len())
	motion := &scene.RootMotion{
		Up:       [3]float32(saneLanes(frame.Get("up"), 3)),
		Forward:  [3]float32(saneLanes(frame.Get("forward"), 3)),
		Duration: seconds(frame.Get("duration")),
		Samples:  make([][4]float32, samples.Len()),
	}
	for i, sample := range samples.Each {
		motion.Samples[i] = [4]float32(saneLanes(sample, 4))
	}
	return motion
}

func saneLanes(vector object.Value, count int) []float32 {
	lanes := make([]float32, count)
	for i := range lanes {
		lanes[i] = vector.Lane(i)
		if !codec.Sane(lanes[i]) {
			object.Fail("it has a vector that is not a number")
		}
	}
	return lanes
}
