package animtest

import (
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/anim/codec"
)

// Havok's numbers for the formats of a rotation.
const (
	Polar32 = iota
	ThreeComp40
	ThreeComp48
	ThreeComp24
	Straight16
	Uncompressed
)

// SplineOptions says how to compress.
type SplineOptions struct {
	RotationFormat int
	CodeSize       int // of translations, scales and floats: 1 or 2 bytes
	Degree         int
	FramesPerBlock int
}

// UsualSpline is how games compress, but for its short blocks.
var UsualSpline = SplineOptions{RotationFormat: ThreeComp40, CodeSize: 2, Degree: 3, FramesPerBlock: 13}

type splineWriter struct {
	options SplineOptions
	out     buffer
	knots   []byte
	frames  []float64 // at which each point of the block's curves is taken
}

// Spline returns the wave in splines.
func Spline(size codec.Size, options SplineOptions) codec.Spline {
	clip := codec.Spline{Size: size, MaxFramesPerBlock: options.FramesPerBlock, MaskAndQuantizationSize: (4*size.Tracks + size.FloatTracks + 3) &^ 3}
	w := splineWriter{options: options}
	for first := 0; first < size.Frames-1; first += options.FramesPerBlock - 1 {
		start := len(w.out.data)
		w.chooseKnots(first, min(options.FramesPerBlock-1, size.Frames-1-first))
		w.out.data = append(w.out.data, make([]byte, clip.MaskAndQuantizationSize)...)
		wide := byte(options.CodeSize - 1)
		for track := range size.Tracks {
			parts := partsOf(track)
			masks := []byte{wide | byte(options.RotationFormat)<<2 | wide<<6, w.vector(parts[translation]), w.rotation(parts[rotation]), w.vector(parts[scale])}
			copy(w.out.data[start+4*track:], masks)
		}
		clip.BlockOffsets = append(clip.BlockOffsets, uint32(start))
		clip.FloatBlockOffsets = append(clip.FloatBlockOffsets, uint32(len(w.out.data)-start))
		for track := range size.FloatTracks {
			mask := w.vector(floatPart(track)) | wide<<1
			w.out.data[start+4*size.Tracks+track] = mask
		}
		w.out.align(16)
	}
	clip.Data = w.out.data
	return clip
}

// chooseKnots puts a knot at each frame. A point is taken at the mean of its knots, where the curve comes nearest to it.
func (w *splineWriter) chooseKnots(first, last int) {
	degree := w.options.Degree
	w.knots = nil
	for frame := -degree; frame <= last+degree; frame++ {
		w.knots = append(w.knots, byte(min(max(frame, 0), last)))
	}
	w.frames = make([]float64, last+degree)
	for i := range w.frames {
		w.frames[i] = float64(first)
		for _, knot := range w.knots[i+1:][:degree] {
			w.frames[i] += float64(knot) / float64(degree)
		}
	}
}

func (w *splineWriter) header() {
	w.out.number(uint64(len(w.frames)-1), 2)
	w.out.number(uint64(w.options.Degree), 1)
	w.out.data = append(w.out.data, w.knots...)
}

func (w *splineWriter) vector(p part) (mask byte) {
	if p.moves() {
		w.header()
		w.out.align(4)
	}
	var curves [][]float32
	for i, l := range p.lanes {
		switch {
		case l.moves():
			var points []float32
			for _, frame := range w.frames {
				points = append(points, l(frame))
			}
			curves = append(curves, points)
			mask |= 0x10 << i
			w.out.floats(slices.Min(points), slices.Max(points))
		case l(0) != p.defaults[i]:
			mask |= 1 << i
			w.out.floats(l(0))
		}
	}
	highest := float64(int(1)<<(8*w.options.CodeSize) - 1)
	for i := range w.frames {
		for _, points := range curves {
			share := (points[i] - slices.Min(points)) / (slices.Max(points) - slices.Min(points))
			w.out.number(uint64(math.Round(float64(share)*highest)), w.options.CodeSize)
		}
	}
	w.out.align(4)
	return mask
}

func (w *splineWriter) rotation(p part) (mask byte) {
	defer w.out.align(4)
	switch {
	case p.isDefault():
		return 0
	case !p.moves():
		w.quaternion(p.at(0))
		return 0x0F
	}
	w.header()
	w.out.align([...]int{Polar32: 4, ThreeComp40: 1, ThreeComp48: 2, ThreeComp24: 1, Straight16: 2, Uncompressed: 4}[w.options.RotationFormat])
	for _, frame := range w.frames {
		w.quaternion(p.at(frame))
	}
	return 0xF0
}

func (w *splineWriter) quaternion(q []float32) {
	switch w.options.RotationFormat {
	case Polar32:
		w.out.number(polar(q), 4)
	case ThreeComp40:
		codes, flags := threeParts(q, 2047)
		w.out.number(codes[0]|codes[1]<<12|codes[2]<<24|flags<<36, 5)
	case ThreeComp48:
		w.threeWords(q, 2)
	case ThreeComp24:
		w.threeWords(q, 1)
	case Straight16:
		for _, x := range q {
			w.out.bits(uint64(math.Round(7+7*float64(x))), 4)
		}
	case Uncompressed:
		w.out.floats(q...)
	}
}

func (w *splineWriter) threeWords(q []float32, size int) {
	width := 8*size - 1
	codes, flags := threeParts(q, float64(int(1)<<(width-1)-1))
	for i, code := range codes {
		w.out.number(code|flags>>i&1<<width, size)
	}
}

// threeParts leaves out the largest part. The flags are its lane, and in the third bit its sign.
func threeParts(q []float32, middle float64) (codes []uint64, flags uint64) {
	largest := 0
	for i, x := range q {
		if x*x > q[largest]*q[largest] {
			largest = i
		}
	}
	for i, x := range q {
		if i != largest {
			codes = append(codes, uint64(math.Round(middle+middle*math.Sqrt2*float64(x))))
		}
	}
	if q[largest] < 0 {
		return codes, uint64(largest) | 4
	}
	return codes, uint64(largest)
}

func polar(q []float32) uint64 {
	var size [4]float64
	var signs uint64
	for i, x := range q {
		size[i] = math.Abs(float64(x))
		if x < 0 {
			signs |= 1 << i
		}
	}
	ring := math.Round(math.Atan2(math.Hypot(size[0], size[1]), size[2]) / (math.Pi / 2) * 511)
	cell := ring*ring + math.Round(math.Atan2(size[1], size[0])/(math.Pi/4)*ring)
	return uint64(cell) | uint64(math.Round(math.Sqrt(1-size[3])*1023))<<18 | signs<<28
}
