package codec

import (
	"errors"
	"fmt"
	"math"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// Wavelet is a clip that stores, in blocks, each channel's coefficients under the LeGall 5/3 wavelet.
type Wavelet struct {
	Channels       Channels
	BlockIndexIdx  int
	BlockIndexSize int // the number of blocks
}

// Decode checks the clip and unpacks it.
func (c Wavelet) Decode() (scene.Sampler, error) {
	t, quantizers, err := c.Channels.prepare()
	if err != nil {
		return nil, err
	}
	if t.channels == 0 {
		return t, nil
	}
	if err := c.checkBlocks(t); err != nil {
		return nil, err
	}
	blockSize := c.Channels.BlockSize
	index := cursor{data: c.Channels.Data, at: c.BlockIndexIdx}
	values := make([]float64, blockSize)
	scratch := make([]float64, blockSize)
	end := 0
	for first := 0; first < t.frames; first += blockSize {
		data := cursor{data: c.Channels.Data, at: c.Channels.QuantizedDataIdx + int(index.uint32())}
		if index.err != nil {
			return nil, fmt.Errorf("in its list of blocks, %w", index.err)
		}
		if data.at < end {
			return nil, fmt.Errorf("block %d starts inside the block before it", first/blockSize)
		}
		for channel, q := range quantizers {
			readCoefficients(&data, q, c.Channels.Format.Preserved, values)
			if data.err != nil {
				return nil, fmt.Errorf("in block %d, %w", first/blockSize, data.err)
			}
			invertWavelet(values, scratch)
			for i, value := range values[:min(blockSize, t.frames-first)] {
				t.row(first + i)[channel] = float32(value)
			}
		}
		end = data.at
	}
	return t.checked()
}

func (c Wavelet) checkBlocks(t *table) error {
	const maxBlockSize = 1 << 16
	blockSize := c.Channels.BlockSize
	preserved := c.Channels.Format.Preserved
	if blockSize&(blockSize-1) != 0 || blockSize > maxBlockSize || preserved < 0 || preserved > blockSize {
		return fmt.Errorf("it claims blocks of %d frames, %d of them exact", blockSize, preserved)
	}
	if c.BlockIndexSize*blockSize < t.frames {
		return fmt.Errorf("its %d blocks of %d frames don't hold its %d frames", c.BlockIndexSize, blockSize, t.frames)
	}
	return nil
}

// readCoefficients reads one channel of a block. A flag for each code says whether it is left out, as the code of zero is.
func readCoefficients(data *cursor, q quantizer, preserved int, coefficients []float64) {
	if q.width == 0 {
		data.fail(errors.New("a channel claims codes of 0 bits"))
		return
	}
	for i := range preserved {
		coefficients[i] = float64(data.float())
	}
	coded := coefficients[preserved:]

	// The codes are padded to a whole byte before their flags are counted.
	flagCount := 8 * bytesFor(q.width*len(coded)) / q.width
	start := data.at
	flags := bits{data: data.take(bytesFor(flagCount))}
	if data.err != nil {
		return
	}
	stored := 0
	for range flagCount {
		stored += 1 - int(flags.next(1))
	}
	codes := bits{data: data.take(bytesFor(stored * q.width))}
	if data.err != nil {
		return
	}
	flags.at = 0
	for i := range coded {
		code := q.codeOfZero()
		if flags.next(1) == 0 {
			code = codes.next(q.width)
		}
		coded[i] = q.value(code)
	}
	data.at = start + bytesFor(flagCount+stored*q.width)
}

// codeOfZero is worked out in float32, as the compressor did, since the result is cut off rather than rounded.
func (q quantizer) codeOfZero() uint64 {
	code := math.Trunc(float64(float32(-q.offset*float32(q.codes())) / q.scale))
	if math.IsNaN(code) || math.Abs(code) > math.MaxUint32 {
		return 0
	}
	if code == q.codes() {
		code--
	}
	return uint64(int64(code)) & (1<<q.width - 1)
}

// invertWavelet turns coefficients into values, in place. Each step doubles the number of values that are known.
func invertWavelet(values, scratch []float64) {
	for n := 1; n < len(values); n *= 2 {
		details := values[n : 2*n]
		for i := range n {
			scratch[2*i] = values[i] - (details[max(i-1, 0)]+details[i])/4
		}
		for i := range n {
			scratch[2*i+1] = details[i] + (scratch[2*i]+scratch[2*min(i+1, n-1)])/2
		}
		copy(values, scratch[:2*n])
	}
}
