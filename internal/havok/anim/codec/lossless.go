package codec

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// Lossless is a clip that stores exact keys, and only once those that never change.
type Lossless struct {
	Size         Size
	Translations Pools
	Rotations    Pools
	Scales       Pools
	Floats       []float32
}

// Pools holds one part of every track of a lossless clip.
type Pools struct {
	Static  []float32
	Dynamic []float32 // frame by frame
	// TypeAndOffsets has one entry for each rotation, and four for each translation or scale, of which the last is unused.
	TypeAndOffsets []uint16
}

// The type in the low bits of an entry. The rest is an index into its pool.
const (
	typeClear = iota
	typeStatic
	typeDynamic

	typeBits = 2
	typeMask = 1<<typeBits - 1
)

const lanesInVector = 4

// Decode checks the clip and unpacks it.
func (c Lossless) Decode() (scene.Sampler, error) {
	size := c.Size
	if err := size.Check(); err != nil {
		return nil, err
	}
	if len(c.Floats) != size.Frames*size.FloatTracks {
		return nil, fmt.Errorf("its %d floats are not %d frames of %d float tracks", len(c.Floats), size.Frames, size.FloatTracks)
	}
	t := newTable(size)
	parts := []losslessPart{
		{name: "translations", pools: c.Translations, width: 1, lanesOf: func(k *track) []lane { return k.translation[:] }},
		{name: "rotations", pools: c.Rotations, width: lanesInVector, lanesOf: func(k *track) []lane { return k.rotation[:] }},
		{name: "scales", pools: c.Scales, width: 1, lanesOf: func(k *track) []lane { return k.scale[:] }},
	}
	for i := range parts {
		if err := parts[i].addTo(t); err != nil {
			return nil, fmt.Errorf("among its %s, %w", parts[i].name, err)
		}
	}
	t.addChannels(t.floats)
	if err := t.makeRows(); err != nil {
		return nil, err
	}
	for frame := 0; frame < size.Frames && t.channels > 0; frame++ {
		row := t.row(frame)
		for _, p := range parts {
			copy(row[p.firstChannel:][:p.channels], p.pools.Dynamic[frame*p.channels:])
		}
		copy(row[t.channels-size.FloatTracks:], c.Floats[frame*size.FloatTracks:])
	}
	return t.checked()
}

type losslessPart struct {
	name    string
	pools   Pools
	width   int // how many lanes an entry stands for
	lanesOf func(*track) []lane

	firstChannel int
	channels     int
}

// addTo gives the table the part's channels, and each track its lanes.
func (p *losslessPart) addTo(t *table) error {
	entries := p.pools.TypeAndOffsets
	entriesInTrack := lanesInVector / p.width
	if len(entries) != len(t.tracks)*entriesInTrack {
		return fmt.Errorf("%d tracks are described, not %d", len(entries)/entriesInTrack, len(t.tracks))
	}
	for _, entry := range entries {
		if entry&typeMask == typeDynamic {
			p.channels += p.width
		}
	}
	if len(p.pools.Dynamic) < t.frames*p.channels {
		return fmt.Errorf("%d frames need %d numbers, but there are %d", t.frames, t.frames*p.channels, len(p.pools.Dynamic))
	}
	p.firstChannel = t.channels
	t.channels += p.channels
	for i := range t.tracks {
		lanes := p.lanesOf(&t.tracks[i])
		for k := range lanes {
			if err := p.resolve(&lanes[k], entries[i*entriesInTrack+k/p.width], k%p.width); err != nil {
				return fmt.Errorf("track %d: %w", i, err)
			}
		}
	}
	return nil
}

// resolve sets one of the lanes that an entry stands for.
func (p *losslessPart) resolve(l *lane, entry uint16, within int) error {
	index := int(entry>>typeBits)*p.width + within
	switch kind := entry & typeMask; {
	case kind == typeClear:
	case kind == typeDynamic && index < p.channels:
		*l = movingLane(p.firstChannel + index)
	case kind == typeStatic && index < len(p.pools.Static):
		*l = constantLane(p.pools.Static[index])
	default:
		return fmt.Errorf("the entry %#x names no key", entry)
	}
	if !Sane(l.constant) {
		return errNotANumber
	}
	return nil
}
