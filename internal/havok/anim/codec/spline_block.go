package codec

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// A track's masks are four bytes: its formats, and which lanes of its translation, rotation and scale are stored.
const (
	masksInTrack = 4

	staticX    = 0x01
	splineX    = 0x10
	splineMask = 0xF0
)

// The memory of what is decoded, counted in numbers of four bytes.
const (
	numbersInBlock     = 36
	numbersInTransform = 10
	numbersInCurve     = 24 + maxFramesPerBlock/2
	numbersInPoint     = 4
)

// blockReader reads the blocks of a spline, one after the other.
type blockReader struct {
	data        cursor
	block       *splineBlock
	numbersLeft int
}

// afford reports whether reading can go on, and take that much more memory.
func (r *blockReader) afford(numbers int) bool {
	r.numbersLeft -= numbers
	if r.numbersLeft < 0 {
		r.data.fail(errTooManyNumbers)
	}
	return r.data.err == nil
}

func (r *blockReader) read(clip Spline, start, floatsStart int) error {
	size := clip.Size
	r.data.at = start
	masks := r.data.take(clip.MaskAndQuantizationSize)
	if !r.afford(numbersInBlock + numbersInTransform*size.Tracks + size.FloatTracks) {
		return r.data.err
	}
	r.block.transforms = slices.Repeat([]scene.Transform{scene.Unmoved}, size.Tracks)
	for track := range size.Tracks {
		r.readTrack(track, masks[masksInTrack*track:])
		if r.data.err != nil {
			return fmt.Errorf("track %d: %w", track, r.data.err)
		}
	}

	// Nothing else guards the masks, and a false one makes the tracks longer or shorter.
	if r.data.at != floatsStart {
		return fmt.Errorf("the tracks take %d bytes, not the %d that it claims", r.data.at-start, floatsStart-start)
	}
	r.block.floats = make([]float32, size.FloatTracks)
	for track, mask := range masks[masksInTrack*size.Tracks:][:size.FloatTracks] {
		r.readVector(track, mask&(staticX|splineX), mask>>1&3, r.block.floats[track:track+1], &r.block.floatCurves)
		if r.data.err != nil {
			return fmt.Errorf("float track %d: %w", track, r.data.err)
		}
	}
	return nil
}

func (r *blockReader) readTrack(track int, masks []byte) {
	formats := masks[0]
	constant := &r.block.transforms[track]
	r.readVector(track, masks[1], formats&3, constant.Translation[:], &r.block.translations)
	r.readRotation(track, masks[2], formats>>2&0xF)
	r.readVector(track, masks[3], formats>>6, constant.Scale[:], &r.block.scales)
}

// readVector reads a translation, a scale or a float. A curved lane's constant is the lowest value that it can have.
func (r *blockReader) readVector(track int, mask, format byte, constant []float32, curves *[]curve) {
	var curved []int
	for i := range constant {
		if mask&(splineX<<i) != 0 {
			curved = append(curved, i)
		}
	}
	c := curve{track: track}
	count := 0
	if len(curved) > 0 {
		count = c.readKnots(&r.data)
		r.data.align(4)
	}
	var extent [3]float32
	for i := range constant {
		if mask&((staticX|splineX)<<i) != 0 {
			constant[i] = r.data.float()
		}
		if mask&(splineX<<i) != 0 {
			extent[i] = r.data.float() - constant[i]
		}
	}
	if len(curved) > 0 && r.readVectorPoints(&c, count, format, curved, extent) {
		*curves = append(*curves, c)
	}
	r.data.align(4)
}

func (r *blockReader) readVectorPoints(c *curve, count int, format byte, curved []int, extent [3]float32) bool {
	const bits16 = 1
	if format > bits16 {
		r.data.fail(fmt.Errorf("a curve has the unknown format %d", format))
	}
	codeSize := 1 + int(format)
	codes := r.data.take(count * len(curved) * codeSize)
	if !r.makePoints(c, count) {
		return false
	}
	highest := float32(int(1)<<(8*codeSize) - 1)
	for k, lane := range curved {
		step := extent[lane] / highest
		for i := range c.points {
			at := (i*len(curved) + k) * codeSize
			code := int(codes[at])
			if format == bits16 {
				code |= int(codes[at+1]) << 8
			}
			c.points[i][lane] = step * float32(code)
		}
	}
	return true
}

func (r *blockReader) makePoints(c *curve, count int) bool {
	if !r.afford(numbersInCurve + numbersInPoint*count) {
		return false
	}
	c.points = make([][4]float32, count)
	c.findSpans()
	return true
}

func (r *blockReader) readRotation(track int, mask, formatNumber byte) {
	if mask == 0 {
		return
	}
	if int(formatNumber) >= len(rotationFormats) {
		r.data.fail(fmt.Errorf("a rotation has the unknown format %d", formatNumber))
		return
	}
	format := rotationFormats[formatNumber]
	if mask&splineMask == 0 {
		var constant [1][4]float32
		r.unpackRotations(format, r.data.take(format.size), constant[:])
		r.block.transforms[track].Rotation = scene.Normalized(constant[0])
		r.data.align(4)
		return
	}
	c := curve{track: track}
	count := c.readKnots(&r.data)
	r.data.align(format.align)
	packed := r.data.take(count * format.size)
	if r.makePoints(&c, count) {
		r.unpackRotations(format, packed, c.points)
		r.block.rotations = append(r.block.rotations, c)
	}
	r.data.align(4)
}

func (r *blockReader) unpackRotations(format rotationFormat, packed []byte, rotations [][4]float32) {
	for i := 0; i < len(rotations) && r.data.err == nil; i++ {
		q := &rotations[i]
		format.unpack(packed[i*format.size:], q)
		if format.raw && !(Sane(q[0]) && Sane(q[1]) && Sane(q[2]) && Sane(q[3])) {
			r.data.fail(errNotANumber)
		}
	}
}
