package codec

import (
	"fmt"
	"math"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Spline is a clip that stores, in blocks, each part of each track as a constant or as a B-spline.
type Spline struct {
	Size                    Size
	MaxFramesPerBlock       int
	MaskAndQuantizationSize int
	BlockOffsets            []uint32
	FloatBlockOffsets       []uint32 // from the start of each block
	Data                    []byte
}

// Knots are bytes.
const maxFramesPerBlock = 256

// Decode checks the clip and unpacks its curves.
func (c Spline) Decode() (scene.Sampler, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	s := &splineSampler{stride: c.MaxFramesPerBlock - 1, blocks: make([]splineBlock, len(c.BlockOffsets))}
	r := blockReader{data: cursor{data: c.Data}, numbersLeft: limit.ClipNumbers}
	for i := range s.blocks {
		start := int(c.BlockOffsets[i])
		if start < r.data.at {
			return nil, fmt.Errorf("block %d starts inside the block before it", i)
		}
		r.block = &s.blocks[i]
		if err := r.read(c, start, start+int(c.FloatBlockOffsets[i])); err != nil {
			return nil, fmt.Errorf("in block %d, %w", i, err)
		}
	}
	return s, nil
}

func (c Spline) check() error {
	if err := c.Size.Check(); err != nil {
		return err
	}
	blocks := len(c.BlockOffsets)
	switch {
	case c.MaxFramesPerBlock < 1 || min(c.MaxFramesPerBlock, c.Size.Frames) > maxFramesPerBlock:
		return fmt.Errorf("it claims blocks of %d frames", c.MaxFramesPerBlock)
	case blocks == 0 || blocks*c.MaxFramesPerBlock < c.Size.Frames:
		return fmt.Errorf("its %d blocks of %d frames don't hold its %d frames", blocks, c.MaxFramesPerBlock, c.Size.Frames)
	case len(c.FloatBlockOffsets) != blocks:
		return fmt.Errorf("it lists %d blocks of transforms, but %d of floats", blocks, len(c.FloatBlockOffsets))
	case c.MaskAndQuantizationSize < masksInTrack*c.Size.Tracks+c.Size.FloatTracks:
		return fmt.Errorf("it has %d bytes of masks, too few for %d tracks and %d float tracks", c.MaskAndQuantizationSize, c.Size.Tracks, c.Size.FloatTracks)
	case blocks > limit.ClipNumbers/numbersInBlock:
		return errTooManyNumbers
	}
	return nil
}

type splineSampler struct {
	stride int // neighbouring blocks share a frame, so this is one less than their length
	blocks []splineBlock
}

// splineBlock holds what is constant in a block, and the curves of the rest. A rotation's curve replaces the constant,
// and the others are added to it.
type splineBlock struct {
	transforms   []scene.Transform
	floats       []float32
	translations []curve
	rotations    []curve
	scales       []curve
	floatCurves  []curve
}

// Sample implements scene.Sampler.
func (s *splineSampler) Sample(frame float64, transforms []scene.Transform, floats []float32) {
	index := min(int(frame)/max(s.stride, 1), len(s.blocks)-1)
	block := &s.blocks[index]
	within := float32(frame - float64(index*s.stride))
	copy(transforms, block.transforms)
	copy(floats, block.floats)
	for i := range block.rotations {
		c := &block.rotations[i]
		x, y, z, w := c.at(within)
		setRotation(&transforms[c.track].Rotation, x, y, z, w)
	}
	for i := range block.translations {
		c := &block.translations[i]
		c.addTo(&transforms[c.track].Translation, within)
	}
	for i := range block.scales {
		c := &block.scales[i]
		c.addTo(&transforms[c.track].Scale, within)
	}
	for i := range block.floatCurves {
		c := &block.floatCurves[i]
		x, _, _, _ := c.at(within)
		floats[c.track] += x
	}
}

// setRotation stores a quaternion with the length 1, unless it has no direction.
func setRotation(q *[4]float32, x, y, z, w float32) {
	const shortest = 1e-30
	square := x*x + y*y + z*z + w*w
	if square < shortest {
		return
	}
	k := 1 / float32(math.Sqrt(float64(square)))
	q[0] = k * x
	q[1] = k * y
	q[2] = k * z
	q[3] = k * w
}

func (c *curve) addTo(v *[3]float32, frame float32) {
	x, y, z, _ := c.at(frame)
	v[0] += x
	v[1] += y
	v[2] += z
}
