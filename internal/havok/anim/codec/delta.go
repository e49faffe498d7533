package codec

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Delta is a clip that stores, in blocks, each channel's first value and then its changes from frame to frame.
type Delta struct {
	Channels       Channels
	TotalBlockSize int // the bytes of every block but the last
}

// Decode checks the clip and unpacks it.
func (c Delta) Decode() (scene.Sampler, error) {
	t, quantizers, err := c.Channels.prepare()
	if err != nil {
		return nil, err
	}
	if t.channels == 0 {
		return t, nil
	}
	if preserved := c.Channels.Format.Preserved; preserved != 1 {
		return nil, fault.Errorf(fault.ErrRefused, "its blocks start with %d exact values, and only the form with 1 is known", preserved)
	}
	blockSize := c.Channels.BlockSize
	for block := 0; block*blockSize < t.frames; block++ {
		start := c.Channels.QuantizedDataIdx + block*c.TotalBlockSize
		data := cursor{data: c.Channels.Data, at: start}
		first := block * blockSize
		frames := min(blockSize, t.frames-first)
		for channel, q := range quantizers {
			readDeltas(&data, q, t, channel, first, frames)
		}
		if data.err != nil {
			return nil, fmt.Errorf("in block %d, %w", block, data.err)
		}
		if first+frames < t.frames && data.at-start > c.TotalBlockSize {
			return nil, fmt.Errorf("block %d takes %d bytes, not the %d that it claims", block, data.at-start, c.TotalBlockSize)
		}
	}
	return t.checked()
}

// readDeltas fills in one channel for the frames of a block.
func readDeltas(data *cursor, q quantizer, t *table, channel, first, frames int) {
	value := float64(data.float())
	codes := bits{data: data.take(bytesFor((frames - 1) * q.width))}
	if data.err != nil {
		return
	}
	t.row(first)[channel] = float32(value)
	for frame := first + 1; frame < first+frames; frame++ {
		value += q.value(codes.next(q.width))
		t.row(frame)[channel] = float32(value)
	}
}
