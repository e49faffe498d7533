package codec

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// TransformFloats is the length of an hkQsTransform: translation, rotation and scale, in four lanes each.
const TransformFloats = 12

// Interleaved is a clip that stores every key as it is, frame by frame.
type Interleaved struct {
	Size       Size
	Transforms []float32
	Floats     []float32
}

// Decode checks the clip and unpacks it.
func (c Interleaved) Decode() (scene.Sampler, error) {
	size := c.Size
	if err := size.Check(); err != nil {
		return nil, err
	}
	if len(c.Transforms) != size.Frames*size.Tracks*TransformFloats || len(c.Floats) != size.Frames*size.FloatTracks {
		return nil, fmt.Errorf("its %d transforms and %d floats are not whole frames of %d tracks and %d float tracks",
			len(c.Transforms)/TransformFloats, len(c.Floats), size.Tracks, size.FloatTracks)
	}
	t := newTable(size)
	for i := range t.tracks {
		t.addChannels(t.tracks[i].translation[:])
		t.addChannels(t.tracks[i].rotation[:])
		t.addChannels(t.tracks[i].scale[:])
	}
	t.addChannels(t.floats)
	if err := t.makeRows(); err != nil {
		return nil, err
	}
	for frame := range size.Frames {
		row := t.row(frame)[:0]
		for i := range size.Tracks {
			// The fourth lanes of translation and scale are unused, and can hold anything.
			key := c.Transforms[(frame*size.Tracks+i)*TransformFloats:]
			row = append(row, key[0:3]...)
			row = append(row, key[4:11]...)
		}
		copy(t.row(frame)[len(row):], c.Floats[frame*size.FloatTracks:])
	}
	return t.checked()
}

func (t *table) addChannels(lanes []lane) {
	for i := range lanes {
		lanes[i] = t.addChannel()
	}
}
