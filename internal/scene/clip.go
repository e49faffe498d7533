package scene

import "math"

// Codec is the way in which a clip stores its keys.
type Codec string

// The codecs. Those from Quantized on can't be decoded.
const (
	Interleaved   Codec = "interleaved"
	Spline        Codec = "spline"
	Delta         Codec = "delta"
	Wavelet       Codec = "wavelet"
	Lossless      Codec = "lossless"
	Quantized     Codec = "quantized"
	Predictive    Codec = "predictive"
	Mirrored      Codec = "mirrored"
	ReferencePose Codec = "reference pose"
	UnknownCodec  Codec = "unknown"
)

// Blend says how a clip's transforms meet the pose under them.
type Blend string

// The ways of blending.
const (
	Replace        Blend = "normal"
	AddInParent    Blend = "additive in parent" // the clip's transform is applied after the pose's
	AddInBoneSpace Blend = "additive"           // the clip's transform is applied before the pose's
)

// Clip is one animation. Its frames are evenly spaced, and the last is at Duration.
type Clip struct {
	Number      int
	Class       string
	Codec       Codec
	Duration    float64 // in seconds
	Frames      int     // 0 when it is not known
	Tracks      int
	FloatTracks int
	TrackNames  []string // empty, or one for each track; many games leave them blank
	Annotations []Annotation
	Binding     Binding
	RootMotion  *RootMotion // nil when there is none

	// Decode unpacks the keys. Its error says why that can't be done, and doesn't name the clip.
	Decode func() (Sampler, error)
}

// Sampler is a decoded clip. Any number of goroutines may use it.
type Sampler interface {
	// Sample fills in one value for each track. The frame lies within the clip, and may have a fraction.
	Sample(frame float64, transforms []Transform, floats []float32)
}

// Annotation is a text at a time of a clip, such as FootLeft.
type Annotation struct {
	Track int
	Time  float64
	Text  string
}

// Binding says what a clip's tracks drive.
type Binding struct {
	SkeletonName string
	Bones        []int // by track; when it is empty, track i drives bone i
	FloatSlots   []int // likewise
	Blend        Blend
}

// BoneOf returns the number of the bone that a track drives, which is negative when it drives none.
func (b Binding) BoneOf(track int) int { return mapped(b.Bones, track) }

// SlotOf returns the number of the skeleton's float slot that a float track drives.
func (b Binding) SlotOf(track int) int { return mapped(b.FloatSlots, track) }

func mapped(indices []int, i int) int {
	if len(indices) == 0 {
		return i
	}
	return indices[i]
}

// TrackName returns the name that the file gives a track, or "".
func (c *Clip) TrackName(track int) string {
	if track >= len(c.TrackNames) {
		return ""
	}
	return c.TrackNames[track]
}

// FrameRate returns the frames in a second, which need not be a whole number. It is 0 for a single frame.
func (c *Clip) FrameRate() float64 {
	if c.Frames < 2 || c.Duration <= 0 {
		return 0
	}
	return float64(c.Frames-1) / c.Duration
}

// FrameAt returns the frame, with its fraction, at a time. Before the start it is the first, and after the end the last.
func (c *Clip) FrameAt(seconds float64) float64 { return positionAt(seconds, c.Duration, c.Frames) }

// positionAt returns where a time lies among samples that are spread evenly over a duration.
func positionAt(seconds, duration float64, samples int) float64 {
	if samples < 2 || duration <= 0 || seconds <= 0 || math.IsNaN(seconds) {
		return 0
	}
	position := min(seconds/duration, 1) * float64(samples-1)

	// Two blocks of a spline can disagree on the frame that they share, so rounding must not choose between them.
	// A time that was a float32 is rounded the more, the later it is.
	rounding := max(1e-4, 2e-7*position)
	whole := math.Round(position)
	if math.Abs(position-whole) < rounding {
		return whole
	}
	return position
}

// RootMotion is the movement that was taken out of a clip's root, and that the game gives to the whole character.
type RootMotion struct {
	Up       [3]float32
	Forward  [3]float32
	Duration float64
	// Samples are spread evenly over Duration, and there is at least one. Each is an offset from the start,
	// and an angle about Up in radians.
	Samples [][4]float32
}

// At returns the offset and the angle at a time.
func (m *RootMotion) At(seconds float64) [4]float32 {
	position := positionAt(seconds, m.Duration, len(m.Samples))
	i := int(position)
	sample := m.Samples[i]
	for lane, next := range m.Samples[min(i+1, len(m.Samples)-1)] {
		sample[lane] += float32(position-float64(i)) * (next - sample[lane])
	}
	return sample
}

// TransformAt returns where the character is at a time.
func (m *RootMotion) TransformAt(seconds float64) Transform {
	sample := m.At(seconds)
	place := Unmoved
	place.Translation = [3]float32(sample[:3])
	up := Normalized([4]float32{m.Up[0], m.Up[1], m.Up[2], 0})
	sin, cos := math.Sincos(float64(sample[3]) / 2)
	place.Rotation = Normalized([4]float32{up[0] * float32(sin), up[1] * float32(sin), up[2] * float32(sin), float32(cos)})
	return place
}
