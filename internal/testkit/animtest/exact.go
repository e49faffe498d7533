package animtest

import (
	"github.com/hkxkit/hkxkit/internal/havok/anim/codec"
)

func allFloats(size codec.Size) (floats []float32) {
	for frame := range size.Frames {
		for track := range size.FloatTracks {
			floats = append(floats, Float(track, float64(frame)))
		}
	}
	return floats
}

// Interleaved returns the wave uncompressed.
func Interleaved(size codec.Size) codec.Interleaved {
	clip := codec.Interleaved{Size: size, Floats: allFloats(size)}
	for frame := range size.Frames {
		for track := range size.Tracks {
			for _, p := range partsOf(track) {
				clip.Transforms = append(clip.Transforms, append(p.at(float64(frame)), 0)[:4]...)
			}
		}
	}
	return clip
}

// Lossless returns the wave in pools.
func Lossless(size codec.Size) codec.Lossless {
	return codec.Lossless{Size: size, Translations: pools(size, translation), Rotations: pools(size, rotation), Scales: pools(size, scale), Floats: allFloats(size)}
}

func pools(size codec.Size, place int) (result codec.Pools) {
	const static, dynamic = 1, 2
	// An entry stands for a whole rotation, and for one lane of anything else.
	var entries []part
	for track := range size.Tracks {
		p := partsOf(track)[place]
		if place == rotation {
			entries = append(entries, p)
			continue
		}
		for i := range p.lanes {
			entries = append(entries, part{lanes: p.lanes[i : i+1], defaults: p.defaults[i : i+1]})
		}
		entries = append(entries, part{})
	}
	var moving []part
	for _, p := range entries {
		entry := 0
		switch {
		case p.moves():
			entry = len(moving)<<2 | dynamic
			moving = append(moving, p)
		case !p.isDefault():
			entry = len(result.Static)/len(p.lanes)<<2 | static
			result.Static = append(result.Static, p.at(0)...)
		}
		result.TypeAndOffsets = append(result.TypeAndOffsets, uint16(entry))
	}
	for frame := range size.Frames {
		for _, p := range moving {
			result.Dynamic = append(result.Dynamic, p.at(float64(frame))...)
		}
	}
	return result
}
