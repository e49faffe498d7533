package codec

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// table is a clip with a key at every frame, which is what all codecs but the spline decode to.
// A channel is one number over time, and a row holds every channel at one frame.
type table struct {
	frames   int
	channels int
	rows     []float32
	tracks   []track
	floats   []lane
	impliedW bool // a rotation's w of 2 or -2 stands for the rest of the unit length
}

// lane says where one number of a track comes from.
type lane struct {
	moves    bool
	channel  int32
	constant float32
}

type track struct {
	translation [3]lane
	rotation    [4]lane
	scale       [3]lane
}

func constantLane(x float32) lane { return lane{constant: x} }

func movingLane(channel int) lane { return lane{moves: true, channel: int32(channel)} }

// newTable returns a table in which nothing moves yet. The size must have been checked.
func newTable(size Size) *table {
	one := constantLane(1)
	unmoved := track{rotation: [4]lane{3: one}, scale: [3]lane{one, one, one}}
	return &table{frames: size.Frames, tracks: slices.Repeat([]track{unmoved}, size.Tracks), floats: make([]lane, size.FloatTracks)}
}

// addChannel returns the lane of one more channel.
func (t *table) addChannel() lane {
	t.channels++
	return movingLane(t.channels - 1)
}

// makeRows makes room for the keys of the channels that were added.
func (t *table) makeRows() error {
	if t.channels > limit.ClipNumbers/t.frames {
		return errTooManyNumbers
	}
	t.rows = make([]float32, t.frames*t.channels)
	return nil
}

func (t *table) row(frame int) []float32 { return t.rows[frame*t.channels:][:t.channels] }

// checked returns the table once its rows are filled.
func (t *table) checked() (scene.Sampler, error) {
	for _, x := range t.rows {
		if !Sane(x) {
			return nil, errNotANumber
		}
	}
	return t, nil
}

// Sample implements scene.Sampler.
func (t *table) Sample(frame float64, transforms []scene.Transform, floats []float32) {
	first := int(frame)
	fraction := float32(frame - float64(first))
	before := t.row(first)
	after := t.row(min(first+1, t.frames-1))
	for i := range t.tracks {
		transforms[i] = t.transform(&t.tracks[i], before)
		if fraction > 0 {
			transforms[i] = between(transforms[i], t.transform(&t.tracks[i], after), fraction)
		}
	}
	for i, l := range t.floats {
		floats[i] = lerp(l.in(before), l.in(after), fraction)
	}
}

func (l lane) in(row []float32) float32 {
	if l.moves {
		return row[l.channel]
	}
	return l.constant
}

func (t *table) transform(source *track, row []float32) scene.Transform {
	var key scene.Transform
	for i := range key.Translation {
		key.Translation[i] = source.translation[i].in(row)
		key.Scale[i] = source.scale[i].in(row)
	}
	for i := range key.Rotation {
		key.Rotation[i] = source.rotation[i].in(row)
	}

	// No true w is near 2, and a quantised 2 is not exact.
	const markedW = 1.5
	q := &key.Rotation
	if t.impliedW && q[3] > markedW {
		q[3] = restOfUnit(q[0], q[1], q[2])
	}
	if t.impliedW && q[3] < -markedW {
		q[3] = -restOfUnit(q[0], q[1], q[2])
	}
	key.Rotation = scene.Normalized(*q)
	return key
}

func lerp(a, b, fraction float32) float32 { return a + fraction*(b-a) }

// between blends two keys linearly, and their rotations along the shorter arc.
func between(a, b scene.Transform, fraction float32) scene.Transform {
	for i := range a.Translation {
		a.Translation[i] = lerp(a.Translation[i], b.Translation[i], fraction)
		a.Scale[i] = lerp(a.Scale[i], b.Scale[i], fraction)
	}
	sign := float32(1)
	if scene.Dot(a.Rotation, b.Rotation) < 0 {
		sign = -1
	}
	for i := range a.Rotation {
		a.Rotation[i] = lerp(a.Rotation[i], sign*b.Rotation[i], fraction)
	}
	a.Rotation = scene.Normalized(a.Rotation)
	return a
}
