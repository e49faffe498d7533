package hkxkit

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// The values of [Clip].Codec. Those from CodecQuantized on can't be decoded.
const (
	CodecInterleaved   = string(scene.Interleaved)
	CodecSpline        = string(scene.Spline)
	CodecDelta         = string(scene.Delta)
	CodecWavelet       = string(scene.Wavelet)
	CodecLossless      = string(scene.Lossless)
	CodecQuantized     = string(scene.Quantized)
	CodecPredictive    = string(scene.Predictive)
	CodecMirrored      = string(scene.Mirrored)
	CodecReferencePose = string(scene.ReferencePose)
	CodecUnknown       = string(scene.UnknownCodec)
)

// The values of [Clip].Blend. A [Player] lays an additive clip over the reference pose, in the right order.
const (
	BlendNormal           = string(scene.Replace)
	BlendAdditive         = string(scene.AddInBoneSpace) // in the bone's own space
	BlendAdditiveInParent = string(scene.AddInParent)    // in its parent's space: the only way in Havok 2010, and deprecated in 2014
)

// Clip is one animation of a file. Its fields are a copy of its facts; changing them changes nothing.
type Clip struct {
	Number      int
	Class       string
	Codec       string
	Duration    float64  // in seconds
	Frames      int      // spread evenly, with the last at Duration; 0 when it is not known
	FrameRate   float64  // frames in a second, which need not be a whole number
	Tracks      int      // each moves one bone
	FloatTracks int      // each is one number
	TrackNames  []string // one for each track; most games leave them empty
	Annotations []Annotation
	RootMotion  *RootMotion // nil when there is none

	SkeletonName string // of the skeleton that it was made for; often empty
	TrackBones   []int  // for each track, its bone in that skeleton, or None
	Blend        string

	file   *File
	source *scene.Clip
}

// Annotation is a text at a time of a clip, such as FootLeft.
type Annotation struct {
	Track int
	Time  float64
	Text  string
}

// RootMotion is the movement that was taken out of a clip's root, and that a game gives to the whole character.
type RootMotion struct {
	Up, Forward [3]float32
	Duration    float64
	Samples     [][4]float32 // spread evenly over Duration: an offset from the start, and an angle about Up in radians
}

// Key is the transform of a track or a bone, relative to its parent: it scales, rotates and then translates.
type Key struct {
	Translation [3]float32
	Rotation    [4]float32 // a unit quaternion: x, y, z, w
	Scale       [3]float32
}

// Keys holds the values of a clip's tracks at one time.
type Keys struct {
	Tracks []Key
	Floats []float32

	sampled []scene.Transform
}

// Clips returns the file's animations, in the order of its list. Their keys are decoded when they are first needed.
func (f *File) Clips() []*Clip {
	clips := make([]*Clip, len(f.doc.Scene.Clips))
	for i, source := range f.doc.Scene.Clips {
		clips[i] = f.publicClip(source)
	}
	return clips
}

func (f *File) publicClip(source *scene.Clip) *Clip {
	clip := &Clip{
		Number:       source.Number,
		Class:        source.Class,
		Codec:        string(source.Codec),
		Duration:     source.Duration,
		Frames:       source.Frames,
		FrameRate:    source.FrameRate(),
		Tracks:       source.Tracks,
		FloatTracks:  source.FloatTracks,
		TrackNames:   make([]string, source.Tracks),
		SkeletonName: source.Binding.SkeletonName,
		TrackBones:   make([]int, source.Tracks),
		Blend:        string(source.Binding.Blend),
		file:         f,
		source:       source,
	}
	copy(clip.TrackNames, source.TrackNames)
	for track := range clip.TrackBones {
		clip.TrackBones[track] = max(source.Binding.BoneOf(track), None)
	}
	for _, annotation := range source.Annotations {
		clip.Annotations = append(clip.Annotations, Annotation(annotation))
	}
	if motion := source.RootMotion; motion != nil {
		clip.RootMotion = &RootMotion{Up: motion.Up, Forward: motion.Forward, Duration: motion.Duration, Samples: slices.Clone(motion.Samples)}
	}
	return clip
}

// Sample gives each track's value at a time in seconds, as the file stores it: without a skeleton, blending or root motion.
// Before the start it is the first frame's, and after the end the last's. It reuses the memory that into has.
//
// It fails, at every time alike, with [ErrDamaged] for damaged keys and [ErrRefused] for a codec that can't be decoded.
func (c *Clip) Sample(seconds float64, into *Keys) error {
	sampler, err := c.source.Decode()
	if err != nil {
		return c.named(err)
	}
	into.sampled = resized(into.sampled, c.source.Tracks)
	into.Floats = resized(into.Floats, c.source.FloatTracks)
	sampler.Sample(c.source.FrameAt(seconds), into.sampled, into.Floats)
	into.Tracks = publicKeys(into.Tracks, into.sampled)
	return nil
}

func publicKeys(room []Key, source []scene.Transform) []Key {
	keys := resized(room, len(source))
	for i := range keys {
		keys[i] = Key(source[i])
	}
	return keys
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

func (c *Clip) named(err error) error {
	return c.file.named(fmt.Errorf("clip %d: %w", c.source.Number, err))
}

// Variable is an entry of the environment that Havok's exporter recorded, such as the path of the source scene.
type Variable struct{ Name, Value string }

// Variables returns the file's environment.
func (f *File) Variables() []Variable {
	var variables []Variable
	for _, variable := range f.doc.Scene.Variables {
		variables = append(variables, Variable(variable))
	}
	return variables
}
