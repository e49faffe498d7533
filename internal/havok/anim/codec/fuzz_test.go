package codec_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/anim/codec"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
)

// holds requires that what decodes can be sampled anywhere, and gives numbers and unit rotations.
func holds(t *testing.T, clip decoder, size codec.Size) {
	sampler, err := clip.Decode()
	if err != nil {
		return
	}
	transforms := make([]scene.Transform, size.Tracks)
	floats := make([]float32, size.FloatTracks)
	const steps = 12
	for step := range steps + 1 {
		sampler.Sample(float64(step)*float64(size.Frames-1)/steps, transforms, floats)
		numbers := slices.Clone(floats)
		for _, key := range transforms {
			numbers = append(append(numbers, key.Translation[:]...), key.Scale[:]...)
			if length := float64(scene.Dot(key.Rotation, key.Rotation)); math.IsNaN(length) || math.Abs(length-1) > 1e-4 {
				t.Fatalf("the rotation %v has no unit length", key.Rotation)
			}
		}
		if animtest.Apart(numbers, numbers) != 0 {
			t.Fatalf("not all of %v are numbers", numbers)
		}
	}
}

// alter overwrites some of a clip's integers. Each five bytes name one, and give its value.
func alter(changes []byte, size *codec.Size, others ...*int) {
	fields := slices.Concat(others, []*int{&size.Frames, &size.Tracks, &size.FloatTracks})
	for ; len(changes) >= 5; changes = changes[5:] {
		*fields[int(changes[0])%len(fields)] = int(int32(binary.LittleEndian.Uint32(changes[1:])))
	}
}

func alterChannels(changes []byte, c *codec.Channels, others ...*int) {
	f := &c.Format
	alter(changes, &c.Size, append(others, &c.BlockSize, &c.StaticMaskIdx, &c.StaticDOFsIdx, &c.QuantizedDataIdx,
		&f.MaxBitWidth, &f.Preserved, &f.NumD, &f.OffsetIdx, &f.ScaleIdx, &f.BitWidthIdx)...)
}

func toBytes(numbers any) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers) // slices of numbers always encode
	return data
}

func fromBytes[N float32 | uint32 | uint16](data []byte) []N {
	numbers := make([]N, len(data)/binary.Size(N(0)))
	_, _ = binary.Decode(data, binary.LittleEndian, numbers) // they were counted to fit
	return numbers
}

var oneChange = []byte{0, 8, 0, 0, 0}

func FuzzSpline(f *testing.F) {
	for format := range animtest.Uncompressed + 1 {
		options := animtest.SplineOptions{RotationFormat: format, CodeSize: 1 + format%2, Degree: 1 + format%3, FramesPerBlock: 16}
		seed := animtest.Spline(size, options)
		f.Add(seed.Data, toBytes(seed.BlockOffsets), toBytes(seed.FloatBlockOffsets), []byte{0, 16, 0, 0, 0})
	}
	seed := animtest.Spline(size, animtest.UsualSpline)
	f.Fuzz(func(t *testing.T, data, blocks, floatBlocks, changes []byte) {
		clip := seed
		clip.Data = data
		clip.BlockOffsets = fromBytes[uint32](blocks)
		clip.FloatBlockOffsets = fromBytes[uint32](floatBlocks)
		alter(changes, &clip.Size, &clip.MaxFramesPerBlock, &clip.MaskAndQuantizationSize)
		holds(t, clip, clip.Size)
	})
}

func FuzzDelta(f *testing.F) {
	seed := animtest.Delta(size)
	f.Add(seed.Channels.Data, []byte{})
	f.Add(seed.Channels.Data, oneChange)
	f.Fuzz(func(t *testing.T, data, changes []byte) {
		clip := seed
		clip.Channels.Data = data
		alterChannels(changes, &clip.Channels, &clip.TotalBlockSize)
		holds(t, clip, clip.Channels.Size)
	})
}

func FuzzWavelet(f *testing.F) {
	seed := animtest.Wavelet(size, 0)
	f.Add(seed.Channels.Data, []byte{})
	f.Add(seed.Channels.Data, oneChange)
	f.Fuzz(func(t *testing.T, data, changes []byte) {
		clip := seed
		clip.Channels.Data = data
		alterChannels(changes, &clip.Channels, &clip.BlockIndexSize, &clip.BlockIndexIdx)
		holds(t, clip, clip.Channels.Size)
	})
}

func FuzzLossless(f *testing.F) {
	seed := animtest.Lossless(size)
	f.Add(toBytes(seed.Translations.TypeAndOffsets), toBytes(seed.Rotations.TypeAndOffsets), toBytes(seed.Rotations.Static), toBytes(seed.Rotations.Dynamic), []byte{})
	f.Fuzz(func(t *testing.T, translations, rotations, static, dynamic, changes []byte) {
		clip := seed
		clip.Translations.TypeAndOffsets = fromBytes[uint16](translations)
		clip.Rotations = codec.Pools{TypeAndOffsets: fromBytes[uint16](rotations), Static: fromBytes[float32](static), Dynamic: fromBytes[float32](dynamic)}
		alter(changes, &clip.Size)
		holds(t, clip, clip.Size)
	})
}

func FuzzInterleaved(f *testing.F) {
	short := codec.Size{Frames: 2, Tracks: animtest.Tracks, FloatTracks: 1}
	seed := animtest.Interleaved(short)
	f.Add(toBytes(seed.Transforms), toBytes(seed.Floats), []byte{})
	f.Fuzz(func(t *testing.T, transforms, floats, changes []byte) {
		clip := codec.Interleaved{Size: short, Transforms: fromBytes[float32](transforms), Floats: fromBytes[float32](floats)}
		alter(changes, &clip.Size)
		holds(t, clip, clip.Size)
	})
}
