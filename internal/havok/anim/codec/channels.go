package codec

import (
	"cmp"
	"fmt"
)

// Channels is what the delta and wavelet codecs share: tracks that are split into constants and channels of quantised codes.
// A field that ends in Idx is an offset into Data.
type Channels struct {
	Size             Size
	BlockSize        int
	Format           QuantizationFormat
	StaticMaskIdx    int
	StaticDOFsIdx    int
	QuantizedDataIdx int
	Data             []byte
}

// QuantizationFormat says where the scales of the channels are.
type QuantizationFormat struct {
	MaxBitWidth int
	Preserved   int // how many values of each block are stored as floats
	NumD        int // the number of channels
	OffsetIdx   int
	ScaleIdx    int
	BitWidthIdx int
}

// What a track's mask says of its translation, rotation or scale, in two bits each.
const (
	trackDynamic = 0
	trackClear   = 2 // 1 is a constant

	trackTypeBits = 2
	trackTypeMask = 1<<trackTypeBits - 1
)

// The bit of a mask that says that a part's x moves. The bits of y, z and w lie below it.
const (
	translationXBit = 8
	rotationXBit    = 12
	scaleXBit       = 15
)

// quantizer turns the codes of one channel into numbers.
type quantizer struct {
	offset float32
	scale  float32
	width  int // of a code, in bits
}

const maxBitWidth = 32

func (q quantizer) codes() float64 { return float64(uint64(1) << q.width) }

func (q quantizer) value(code uint64) float64 {
	return float64(q.offset) + float64(q.scale)*(float64(code)+0.5)/q.codes()
}

// prepare returns the table, with rows of zeros, and each channel's quantizer.
func (c Channels) prepare() (*table, []quantizer, error) {
	if err := c.Size.Check(); err != nil {
		return nil, nil, err
	}
	if c.BlockSize < 1 {
		return nil, nil, fmt.Errorf("it claims blocks of %d frames", c.BlockSize)
	}
	t, err := c.readMasks()
	if err != nil {
		return nil, nil, fmt.Errorf("in its masks and constants, %w", err)
	}
	if t.channels != c.Format.NumD {
		return nil, nil, fmt.Errorf("its masks name %d channels, but it claims %d", t.channels, c.Format.NumD)
	}
	quantizers, err := c.readQuantizers()
	if err != nil {
		return nil, nil, fmt.Errorf("in its channels' scales, %w", err)
	}
	// A key takes at least one bit.
	if t.frames*t.channels > 8*len(c.Data) {
		return nil, nil, fmt.Errorf("it claims %d frames of %d channels, which its %d bytes can't hold", t.frames, t.channels, len(c.Data))
	}
	return t, quantizers, t.makeRows()
}

func (c Channels) readMasks() (*table, error) {
	masks := cursor{data: c.Data, at: c.StaticMaskIdx}
	masks.take(2 * (c.Size.Tracks + c.Size.FloatTracks))
	if masks.err != nil {
		return nil, masks.err
	}
	masks.at = c.StaticMaskIdx
	constants := cursor{data: c.Data, at: c.StaticDOFsIdx}
	t := newTable(c.Size)
	t.impliedW = true
	for i := range t.tracks {
		mask := masks.uint16()
		parts := [...]struct {
			lanes []lane
			xBit  int
		}{
			{lanes: t.tracks[i].translation[:], xBit: translationXBit},
			{lanes: t.tracks[i].rotation[:], xBit: rotationXBit},
			{lanes: t.tracks[i].scale[:], xBit: scaleXBit},
		}
		for p, part := range parts {
			if mask>>(p*trackTypeBits)&trackTypeMask == trackClear {
				continue
			}
			for k := range part.lanes {
				part.lanes[k] = t.nextLane(mask>>(part.xBit-k)&1 != 0, &constants)
			}
		}
	}
	for i := range t.floats {
		trackType := masks.uint16() & trackTypeMask
		if trackType != trackClear {
			t.floats[i] = t.nextLane(trackType == trackDynamic, &constants)
		}
	}
	return t, constants.err
}

// nextLane uses up the next channel, or the next constant.
func (t *table) nextLane(moves bool, constants *cursor) lane {
	if moves {
		return t.addChannel()
	}
	return constantLane(constants.float())
}

// bits reads codes that are packed from the lowest bit of the first byte upwards.
type bits struct {
	data []byte
	at   int
}

// next returns a code. The caller has made sure that the data holds it.
func (b *bits) next(width int) uint64 {
	var window uint64
	for i, x := range b.data[b.at/8 : bytesFor(b.at+width)] {
		window |= uint64(x) << (8 * i)
	}
	code := window >> (b.at % 8) & (1<<width - 1)
	b.at += width
	return code
}

func bytesFor(bitCount int) int { return (bitCount + 7) / 8 }

func (c Channels) readQuantizers() ([]quantizer, error) {
	offsets := cursor{data: c.Data, at: c.Format.OffsetIdx}
	scales := cursor{data: c.Data, at: c.Format.ScaleIdx}
	widths := cursor{data: c.Data, at: c.Format.BitWidthIdx}
	quantizers := make([]quantizer, c.Format.NumD)
	for i := range quantizers {
		q := quantizer{offset: offsets.float(), scale: scales.float(), width: c.Format.MaxBitWidth}
		if c.Format.BitWidthIdx != 0 {
			q.width = widths.uint8()
		}
		if q.width < 0 || q.width > maxBitWidth {
			return nil, fmt.Errorf("channel %d claims codes of %d bits", i, q.width)
		}
		quantizers[i] = q
	}
	return quantizers, cmp.Or(offsets.err, scales.err, widths.err)
}
