package animtest

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// Every generated clip is the same wave of an arm. Between them, its tracks have parts that move, that are constant,
// and that are the default.
const (
	Tracks      = 4
	FloatTracks = 3
	Frames      = 31
	Duration    = 1.1 // so that the frame rate is not whole
)

// BoneNames names the skeleton's bones. Each is the child of the one before, and the last has no track.
var BoneNames = []string{"shoulder", "elbow", "wrist", "hand", "finger"}

// FloatSlots names the skeleton's float slots.
var FloatSlots = []string{"grip", "visible", "unused"}

func turn(x, y, z, angle float64) [4]float32 {
	sin, cos := math.Sincos(angle / 2)
	k := sin / math.Sqrt(x*x+y*y+z*z)
	return [4]float32{float32(k * x), float32(k * y), float32(k * z), float32(cos)}
}

// Key returns a track's transform at a frame, which may have a fraction.
func Key(track int, frame float64) scene.Transform {
	key := scene.Unmoved
	phase := frame / (Frames - 1)
	switch track {
	case 0:
		key.Translation = [3]float32{float32(phase), 0.25, float32(1 + 0.2*math.Sin(3*phase))}
		key.Rotation = turn(1, -2, 3, 5*phase)
	case 1:
		key.Translation = [3]float32{0.5, 0, 0.125}
		key.Rotation = turn(-3, 1, 0.5, 4)
	case 3:
		key.Translation = [3]float32{0, 0.25, 0}
		key.Rotation = turn(0.5, 3, -1, 1-2.5*phase)
		key.Scale = [3]float32{1, float32(1 + phase/2), 2}
	}
	return key
}

// Float returns a float track's value at a frame.
func Float(track int, frame float64) float32 {
	return [FloatTracks]float32{float32(math.Cos(frame / 15)), 0.75, 0}[track]
}

// lane is one number of a track over time.
type lane func(frame float64) float32

func (l lane) moves() bool { return l(0) != l(7) }

// part is a translation, a rotation, a scale or a float.
type part struct {
	lanes    []lane
	defaults []float32
}

func (p part) isDefault() bool {
	for i, l := range p.lanes {
		if l.moves() || l(0) != p.defaults[i] {
			return false
		}
	}
	return true
}

func (p part) moves() bool {
	for _, l := range p.lanes {
		if l.moves() {
			return true
		}
	}
	return false
}

func (p part) at(frame float64) []float32 {
	values := make([]float32, len(p.lanes))
	for i, l := range p.lanes {
		values[i] = l(frame)
	}
	return values
}

// The places of the parts of a track.
const (
	translation = iota
	rotation
	scale
)

func partsOf(track int) [3]part {
	split := func(key scene.Transform) [3][]float32 {
		return [3][]float32{translation: key.Translation[:], rotation: key.Rotation[:], scale: key.Scale[:]}
	}
	var parts [3]part
	for p, defaults := range split(scene.Unmoved) {
		parts[p].defaults = defaults
		for i := range defaults {
			parts[p].lanes = append(parts[p].lanes, func(frame float64) float32 { return split(Key(track, frame))[p][i] })
		}
	}
	return parts
}

func floatPart(track int) part {
	return part{lanes: []lane{func(frame float64) float32 { return Float(track, frame) }}, defaults: []float32{0}}
}
