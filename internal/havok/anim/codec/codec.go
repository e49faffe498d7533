// Package codec decodes the keys of Havok's animations. It knows bytes and numbers, and no class.
//
// Each codec checks all of its data when it decodes, so that sampling can't fail. docs/dev/animation.md has the formats.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// Size is what every clip states of itself.
type Size struct {
	Frames      int
	Tracks      int
	FloatTracks int
}

// Check returns an error for counts that no clip can have.
func (s Size) Check() error {
	if s.Frames < 1 || s.Tracks < 0 || s.FloatTracks < 0 {
		return fmt.Errorf("it claims %d frames of %d tracks and %d float tracks", s.Frames, s.Tracks, s.FloatTracks)
	}
	if max(s.Tracks, s.FloatTracks) > limit.Tracks {
		return fault.Errorf(fault.ErrTooLarge, "it claims %d tracks, and the limit is %d", max(s.Tracks, s.FloatTracks), limit.Tracks)
	}
	return nil
}

var errTooManyNumbers = fault.Errorf(fault.ErrTooLarge, "its keys are more than %d numbers, which is the limit", limit.ClipNumbers)

var errNotANumber = errors.New("one of its keys is not a number, or is absurdly large")

// Sane reports whether a key is a number small enough that blending it with others can't overflow.
func Sane(x float32) bool {
	const largest = 1e15
	return -largest <= x && x <= largest
}

// cursor reads little-endian numbers. After its first fault it reads zeros, so that a caller checks err once for many reads.
type cursor struct {
	data []byte
	at   int
	err  error
}

func (c *cursor) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// take returns the next n bytes, or nil after a fault.
func (c *cursor) take(n int) []byte {
	if n < 0 || c.at < 0 || n > len(c.data)-c.at {
		c.fail(fmt.Errorf("it needs %d bytes at offset %d, but its data ends at %d", n, c.at, len(c.data)))
	}
	if c.err != nil {
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

// align skips to a multiple of n, which is a power of two.
func (c *cursor) align(n int) { c.at += -c.at & (n - 1) }

func (c *cursor) uint8() int {
	b := c.take(1)
	if b == nil {
		return 0
	}
	return int(b[0])
}

func (c *cursor) uint16() int {
	b := c.take(2)
	if b == nil {
		return 0
	}
	return int(binary.LittleEndian.Uint16(b))
}

func (c *cursor) uint32() uint32 {
	b := c.take(4)
	if b == nil {
		return 0
	}
	return binary.LittleEndian.Uint32(b)
}

func (c *cursor) float() float32 {
	x := math.Float32frombits(c.uint32())
	if !Sane(x) {
		c.fail(errNotANumber)
		return 0
	}
	return x
}
