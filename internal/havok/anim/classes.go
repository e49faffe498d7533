package anim

import (
	"encoding/binary"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/havok/anim/codec"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// codecClass ties a class of animation to its codec. The class tells the codec, since the numbers in "type" changed in 2011.
type codecClass struct {
	codec scene.Codec
	names []string // today's, and that of Havok 5
	// These two are nil for a codec that can't be decoded.
	frames func(object.Value, codec.Size) int
	read   func(object.Value, codec.Size) decoder
}

type decoder interface {
	Decode() (scene.Sampler, error)
}

var codecClasses = []codecClass{
	{
		codec: scene.Interleaved, names: []string{"hkaInterleavedUncompressedAnimation", "hkaInterleavedSkeletalAnimation"},
		frames: interleavedFrames, read: readInterleaved,
	},
	{
		codec: scene.Spline, names: []string{"hkaSplineCompressedAnimation", "hkaSplineSkeletalAnimation"},
		frames: framesIn("numFrames"), read: readSpline,
	},
	{
		codec: scene.Delta, names: []string{"hkaDeltaCompressedAnimation", "hkaDeltaCompressedSkeletalAnimation"},
		frames: framesIn("numberOfPoses"), read: readDelta,
	},
	{
		codec: scene.Wavelet, names: []string{"hkaWaveletCompressedAnimation", "hkaWaveletSkeletalAnimation"},
		frames: framesIn("numberOfPoses"), read: readWavelet,
	},
	{codec: scene.Lossless, names: []string{"hkaLosslessCompressedAnimation"}, frames: framesIn("numFrames"), read: readLossless},
	{codec: scene.Quantized, names: []string{"hkaQuantizedAnimation"}},
	{codec: scene.Predictive, names: []string{"hkaPredictiveCompressedAnimation"}},
	{codec: scene.Mirrored, names: []string{"hkaMirroredAnimation"}},
	{codec: scene.ReferencePose, names: []string{"hkaReferencePoseAnimation"}},
}

func classOf(animation object.Value) codecClass {
	for _, class := range codecClasses {
		for _, name := range class.names {
			if animation.Is(name) {
				return class
			}
		}
	}
	return codecClass{codec: scene.UnknownCodec}
}

func (c codecClass) decodeKeys(animation object.Value, size codec.Size) (scene.Sampler, error) {
	if c.read == nil {
		return nil, fault.Errorf(fault.ErrRefused, "it can't be decoded, because the format of %s is not known; hkx info and hkx dump show its facts",
			animation.Item.Type.Name)
	}
	var stored decoder
	if err := object.Try(func() { stored = c.read(animation, size) }); err != nil {
		return nil, damaged(err)
	}
	sampler, err := stored.Decode()
	if err != nil {
		return nil, damaged(err)
	}
	return sampler, nil
}

func framesIn(field string) func(object.Value, codec.Size) int {
	return func(v object.Value, _ codec.Size) int { return v.Get(field).Int() }
}

func interleavedFrames(v object.Value, size codec.Size) int {
	switch {
	case size.Tracks > 0:
		return v.Get("transforms").Len() / size.Tracks
	case size.FloatTracks > 0:
		return v.Get("floats").Len() / size.FloatTracks
	}
	return 1
}

// numbers returns an array's bytes as numbers of one type, however many of those an element holds.
func numbers[N float32 | uint16](array object.Value) []N {
	if array.Len() == 0 {
		return nil
	}
	data := array.Bytes(array.Index(0).Type.Size)
	result := make([]N, len(data)/binary.Size(N(0)))
	if _, err := binary.Decode(data, array.Item.Order(), result); err != nil {
		object.Fail("%w", err)
	}
	return result
}

func readInterleaved(v object.Value, size codec.Size) decoder {
	return codec.Interleaved{Size: size, Transforms: numbers[float32](v.Get("transforms")), Floats: numbers[float32](v.Find("floats"))}
}

func readSpline(v object.Value, size codec.Size) decoder {
	if endian := v.Find("endian"); endian.Valid() && endian.Int() != 0 {
		object.Fail("%w", fault.Errorf(fault.ErrRefused, "its data has the byte order %d, and only 0, which is little-endian, is known", endian.Int()))
	}
	offsets := object.Words[uint32](v.Get("blockOffsets"))
	if claimed := v.Get("numBlocks").Int(); claimed != len(offsets) {
		object.Fail("it claims %d blocks, but lists %d", claimed, len(offsets))
	}
	return codec.Spline{
		Size:                    size,
		MaxFramesPerBlock:       v.Get("maxFramesPerBlock").Int(),
		MaskAndQuantizationSize: v.Get("maskAndQuantizationSize").Int(),
		BlockOffsets:            offsets,
		FloatBlockOffsets:       object.Words[uint32](v.Get("floatBlockOffsets")),
		Data:                    v.Get("data").Bytes(1),
	}
}

func readChannels(v object.Value, size codec.Size) codec.Channels {
	format := v.Get("qFormat")
	return codec.Channels{
		Size:      size,
		BlockSize: v.Get("blockSize").Int(),
		Format: codec.QuantizationFormat{
			MaxBitWidth: format.Get("maxBitWidth").Int(),
			Preserved:   format.Get("preserved").Int(),
			NumD:        format.Get("numD").Int(),
			OffsetIdx:   format.Get("offsetIdx").Int(),
			ScaleIdx:    format.Get("scaleIdx").Int(),
			BitWidthIdx: format.Get("bitWidthIdx").Int(),
		},
		StaticMaskIdx:    v.Get("staticMaskIdx").Int(),
		StaticDOFsIdx:    v.Get("staticDOFsIdx").Int(),
		QuantizedDataIdx: v.Get("quantizedDataIdx").Int(),
		Data:             v.Get("dataBuffer").Bytes(1),
	}
}

func readDelta(v object.Value, size codec.Size) decoder {
	return codec.Delta{Channels: readChannels(v, size), TotalBlockSize: v.Get("totalBlockSize").Int()}
}

func readWavelet(v object.Value, size codec.Size) decoder {
	return codec.Wavelet{Channels: readChannels(v, size), BlockIndexIdx: v.Get("blockIndexIdx").Int(), BlockIndexSize: v.Get("blockIndexSize").Int()}
}

func readLossless(v object.Value, size codec.Size) decoder {
	pools := func(static, dynamic, entries string) codec.Pools {
		return codec.Pools{
			Static:         numbers[float32](v.Get(static)),
			Dynamic:        numbers[float32](v.Get(dynamic)),
			TypeAndOffsets: numbers[uint16](v.Get(entries)),
		}
	}
	return codec.Lossless{
		Size:         size,
		Translations: pools("staticTranslations", "dynamicTranslations", "translationTypeAndOffsets"),
		Rotations:    pools("staticRotations", "dynamicRotations", "rotationTypeAndOffsets"),
		Scales:       pools("staticScales", "dynamicScales", "scaleTypeAndOffsets"),
		Floats:       numbers[float32](v.Get("floats")),
	}
}
