package codec_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/havok/anim/codec"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
)

var size = codec.Size{Frames: animtest.Frames, Tracks: animtest.Tracks, FloatTracks: animtest.FloatTracks}

type decoder interface {
	Decode() (scene.Sampler, error)
}

func checkWave(t *testing.T, clip decoder, loss animtest.Loss) {
	t.Helper()
	sampler, err := clip.Decode()
	if err != nil {
		t.Fatal(err)
	}
	animtest.CheckWave(t, sampler, size.FloatTracks, loss)
}

func TestCodecsWithAKeyAtEveryFrame(t *testing.T) {
	sharedWidth := animtest.Delta(size)
	sharedWidth.Channels.Format.BitWidthIdx = 0
	for name, clip := range map[string]decoder{
		"interleaved":                  animtest.Interleaved(size),
		"lossless":                     animtest.Lossless(size),
		"delta":                        animtest.Delta(size),
		"delta without its own widths": sharedWidth,
		"wavelet":                      animtest.Wavelet(size, 0),
		"wavelet with exact values":    animtest.Wavelet(size, 2),
	} {
		t.Run(name, func(t *testing.T) { checkWave(t, clip, animtest.Loss{Distance: 0.001, Degrees: 0.06}) })
	}
}

func TestEveryQuantisationOfASpline(t *testing.T) {
	for format, degrees := range map[int]float64{
		animtest.Polar32: 0.4, animtest.ThreeComp40: 0.08, animtest.ThreeComp48: 0.03,
		animtest.ThreeComp24: 2, animtest.Straight16: 16, animtest.Uncompressed: 0.02,
	} {
		for codeSize, distance := range map[int]float64{1: 0.004, 2: 0.001} {
			for degree := 1; degree <= 3; degree++ {
				for _, frames := range []int{8, 256} {
					options := animtest.SplineOptions{RotationFormat: format, CodeSize: codeSize, Degree: degree, FramesPerBlock: frames}
					t.Run(fmt.Sprint(options), func(t *testing.T) {
						checkWave(t, animtest.Spline(size, options), animtest.Loss{Distance: distance, Degrees: degrees})
					})
				}
			}
		}
	}
}

func TestRotationsBlendAlongTheShorterArc(t *testing.T) {
	const sine = math.Sqrt2 / 2
	clip := codec.Interleaved{Size: codec.Size{Frames: 2, Tracks: 1}, Transforms: []float32{
		0, 0, 0, float32(math.NaN()), 0, 0, 0, 1, 1, 1, 1, 0,
		0, 0, 0, 0, 0, 0, -sine, -sine, 1, 1, 1, 0,
	}}
	sampler, err := clip.Decode()
	if err != nil {
		t.Fatal(err)
	}
	got := make([]scene.Transform, 1)
	sampler.Sample(0.5, got, nil)
	if degrees := animtest.Degrees(got[0].Rotation, scene.Unmoved.Rotation); math.Abs(degrees-45) > 1e-3 {
		t.Errorf("half of a quarter turn is %g degrees", degrees)
	}
}

func changed[C decoder](clip C, change func(*C)) decoder {
	change(&clip)
	return clip
}

func TestDamageIsNamed(t *testing.T) {
	spline := func(change func(*codec.Spline)) decoder {
		return changed(animtest.Spline(size, animtest.UsualSpline), change)
	}
	delta := func(change func(*codec.Delta)) decoder { return changed(animtest.Delta(size), change) }
	wavelet := func(change func(*codec.Wavelet)) decoder { return changed(animtest.Wavelet(size, 0), change) }
	lossless := func(change func(*codec.Lossless)) decoder { return changed(animtest.Lossless(size), change) }
	interleaved := func(change func(*codec.Interleaved)) decoder { return changed(animtest.Interleaved(size), change) }
	const firstCurve, nan = 20, 0x7FC00000
	for want, clip := range map[string]decoder{
		"it claims 0 frames":         spline(func(c *codec.Spline) { c.Size.Frames = 0 }),
		"don't hold its 2000000000":  spline(func(c *codec.Spline) { c.Size.Frames = 2e9 }),
		"too few for 400 tracks":     spline(func(c *codec.Spline) { c.Size.Tracks = 400 }),
		"but its data ends at 100":   spline(func(c *codec.Spline) { c.Data = c.Data[:100] }),
		"block 1 starts inside":      spline(func(c *codec.Spline) { c.BlockOffsets[1] = 0 }),
		"but 1 of floats":            spline(func(c *codec.Spline) { c.FloatBlockOffsets = c.FloatBlockOffsets[:1] }),
		"the unknown format 9":       spline(func(c *codec.Spline) { c.Data[0] = 9<<2 | 1 }),
		"the unknown format 3":       spline(func(c *codec.Spline) { c.Data[0] |= 3 }),
		"the degree 7":               spline(func(c *codec.Spline) { c.Data[firstCurve+2] = 7 }),
		"knots descend":              spline(func(c *codec.Spline) { c.Data[firstCurve+3] = 200 }),
		"the tracks take":            spline(func(c *codec.Spline) { c.Data[15] = 0 }),
		"which its":                  delta(func(c *codec.Delta) { c.Channels.Size.Frames = 2e9 }),
		"but it claims 2000000000":   delta(func(c *codec.Delta) { c.Channels.Format.NumD = 2e9 }),
		"blocks of 0 frames":         delta(func(c *codec.Delta) { c.Channels.BlockSize = 0 }),
		"not the 4 that it claims":   delta(func(c *codec.Delta) { c.TotalBlockSize = 4 }),
		"only the form with 1":       delta(func(c *codec.Delta) { c.Channels.Format.Preserved = 2 }),
		"codes of 200 bits":          delta(func(c *codec.Delta) { c.Channels.Data[c.Channels.Format.BitWidthIdx] = 200 }),
		"in its masks and constants": delta(func(c *codec.Delta) { c.Channels.StaticDOFsIdx = 1 << 30 }),
		"scales, one of its keys":    delta(func(c *codec.Delta) { binary.LittleEndian.PutUint32(c.Channels.Data[c.Channels.Format.ScaleIdx:], nan) }),
		"blocks of 7 frames":         wavelet(func(c *codec.Wavelet) { c.Channels.BlockSize = 7 }),
		"its 1 blocks of 8":          wavelet(func(c *codec.Wavelet) { c.BlockIndexSize = 1 }),
		"in its list of blocks":      wavelet(func(c *codec.Wavelet) { c.BlockIndexIdx += 8 }),
		"codes of 0 bits":            wavelet(func(c *codec.Wavelet) { c.Channels.Data[c.Channels.Format.BitWidthIdx] = 0 }),
		"names no key":               lossless(func(c *codec.Lossless) { c.Rotations.TypeAndOffsets[1] = 0xFFFD }),
		"but there are 3":            lossless(func(c *codec.Lossless) { c.Scales.Dynamic = c.Scales.Dynamic[:3] }),
		"described, not 5":           lossless(func(c *codec.Lossless) { c.Size.Tracks = 5 }),
		"not whole frames":           interleaved(func(c *codec.Interleaved) { c.Size.Tracks = 3 }),
		"is not a number":            interleaved(func(c *codec.Interleaved) { c.Transforms[5] = float32(math.Inf(1)) }),
	} {
		if _, err := clip.Decode(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestTracksAreCountedBeforeTheyAreAllocated(t *testing.T) {
	_, err := codec.Lossless{Size: codec.Size{Frames: 1, Tracks: math.MaxInt32}}.Decode()
	if !errors.Is(err, fault.ErrTooLarge) {
		t.Errorf("got %v, want the limit", err)
	}
}
