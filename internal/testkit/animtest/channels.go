package animtest

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/havok/anim/codec"
)

const blockSize = 8

// channelWriter writes what the delta and wavelet codecs share. Every channel has codes from -reach to reach.
type channelWriter struct {
	clip     codec.Channels
	out      buffer
	channels []lane
	reach    float64
	width    int
}

func newChannelWriter(size codec.Size, reach float64, width, preserved int) *channelWriter {
	w := &channelWriter{reach: reach, width: width}
	w.out.floats(0)
	w.clip = codec.Channels{Size: size, BlockSize: blockSize, StaticMaskIdx: len(w.out.data)}
	var constants []float32
	for track := range size.Tracks {
		mask := uint64(0)
		for p, part := range partsOf(track) {
			if p == rotation && !part.moves() && !part.isDefault() {
				// A w of 2 stands for the rest of the unit length.
				marked := float32(math.Copysign(2, float64(part.lanes[3](0))))
				part.lanes[3] = func(float64) float32 { return marked }
			}
			trackType, moving := w.split(part, &constants)
			mask |= trackType << (2 * p)
			for _, i := range moving {
				mask |= 1 << ([...]int{translation: 8, rotation: 12, scale: 15}[p] - i)
			}
		}
		w.out.number(mask, 2)
	}
	for track := range size.FloatTracks {
		trackType, _ := w.split(floatPart(track), &constants)
		w.out.number(trackType, 2)
	}
	w.clip.StaticDOFsIdx = len(w.out.data)
	w.out.floats(constants...)
	each := func(write func()) (offset int) {
		offset = len(w.out.data)
		for range w.channels {
			write()
		}
		return offset
	}
	w.clip.Format = codec.QuantizationFormat{
		MaxBitWidth: width, Preserved: preserved, NumD: len(w.channels),
		OffsetIdx:   each(func() { w.out.floats(float32(-reach)) }),
		ScaleIdx:    each(func() { w.out.floats(float32(2 * reach)) }),
		BitWidthIdx: each(func() { w.out.number(uint64(width), 1) }),
	}
	w.clip.QuantizedDataIdx = len(w.out.data)
	return w
}

// split adds a part's lanes to the channels and the constants. It returns the part's type, and the lanes that move.
func (w *channelWriter) split(p part, constants *[]float32) (trackType uint64, moving []int) {
	const dynamic, static, cleared = 0, 1, 2
	if p.isDefault() {
		return cleared, nil
	}
	for i, l := range p.lanes {
		if l.moves() {
			w.channels = append(w.channels, l)
			moving = append(moving, i)
		} else {
			*constants = append(*constants, l(0))
		}
	}
	if moving == nil {
		return static, nil
	}
	return dynamic, moving
}

func (w *channelWriter) code(x float64) uint64 {
	return uint64((x + w.reach) / (2 * w.reach) * float64(int(1)<<w.width))
}

// Delta returns the wave as differences.
func Delta(size codec.Size) codec.Delta {
	w := newChannelWriter(size, 0.25, 12, 1)
	var clip codec.Delta
	for first := 0; first < size.Frames; first += blockSize {
		for _, channel := range w.channels {
			w.out.floats(channel(float64(first)))
			for frame := first + 1; frame < min(first+blockSize, size.Frames); frame++ {
				w.out.bits(w.code(float64(channel(float64(frame))-channel(float64(frame-1)))), w.width)
			}
		}
		if first == 0 {
			clip.TotalBlockSize = len(w.out.data) - w.clip.QuantizedDataIdx
		}
	}
	clip.Channels = w.clip
	clip.Channels.Data = w.out.data
	return clip
}

// Wavelet returns the wave as wavelets, with some coefficients of each block preserved as floats.
func Wavelet(size codec.Size, preserved int) codec.Wavelet {
	w := newChannelWriter(size, 2, 16, preserved)
	var starts []int
	for first := 0; first < size.Frames; first += blockSize {
		starts = append(starts, len(w.out.data)-w.clip.QuantizedDataIdx)
		for _, channel := range w.channels {
			values := make([]float64, blockSize)
			for i := range values {
				values[i] = float64(channel(float64(min(first+i, size.Frames-1))))
			}
			w.coefficients(leGall(values), preserved)
		}
	}
	clip := codec.Wavelet{Channels: w.clip, BlockIndexIdx: len(w.out.data), BlockIndexSize: len(starts)}
	for _, start := range starts {
		w.out.number(uint64(start), 4)
	}
	clip.Channels.Data = w.out.data
	return clip
}

func (w *channelWriter) coefficients(all []float64, preserved int) {
	for _, x := range all[:preserved] {
		w.out.floats(float32(x))
	}
	var flags uint64
	var stored []uint64
	for i, x := range all[preserved:] {
		if w.code(x) == w.code(0) {
			flags |= 1 << i
		} else {
			stored = append(stored, w.code(x))
		}
	}
	w.out.number(flags, 1)
	for _, code := range stored {
		w.out.bits(code, w.width)
	}
}

// leGall is the forward LeGall 5/3 transform.
func leGall(values []float64) []float64 {
	n := len(values) / 2
	if n == 0 {
		return values
	}
	averages := make([]float64, n)
	details := make([]float64, n)
	for i := range details {
		details[i] = values[2*i+1] - (values[2*i]+values[2*min(i+1, n-1)])/2
	}
	for i := range averages {
		averages[i] = values[2*i] + (details[max(i-1, 0)]+details[i])/4
	}
	return append(leGall(averages), details...)
}
