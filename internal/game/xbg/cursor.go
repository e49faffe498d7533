package xbg

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// cursor reads numbers that are each aligned to their own size. After its first error it gives zeros.
type cursor struct {
	data []byte
	at   int
	err  error
}

func (c *cursor) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// take returns the next bytes from a boundary, or nil.
func (c *cursor) take(size, alignment int) []byte {
	start := (c.at + alignment - 1) / alignment * alignment
	if size > len(c.data)-start {
		c.fail("the file ends before the %d bytes that it needs at offset %d", size, start)
	}
	if c.err != nil {
		return nil
	}
	c.at = start + size
	return c.data[start:c.at]
}

func (c *cursor) number(size int) uint32 {
	var padded [4]byte
	copy(padded[:], c.take(size, size))
	return binary.LittleEndian.Uint32(padded[:])
}

func (c *cursor) u8() int            { return int(c.number(1)) }
func (c *cursor) u16() int           { return int(c.number(2)) }
func (c *cursor) u32() int           { return int(min(c.number(4), math.MaxInt32)) }
func (c *cursor) f32() float64       { return float64(math.Float32frombits(c.number(4))) }
func (c *cursor) vec() geom.Vec      { return geom.V(c.f32(), c.f32(), c.f32()) }
func (c *cursor) skipWords(n int)    { c.take(4*n, 4) }
func (c *cursor) skipMatrix()        { c.take(64, 16) }
func (c *cursor) sizedBytes() []byte { return c.take(c.u32(), 1) }

// name reads a hash and a text.
func (c *cursor) name() string {
	c.skipWords(1)
	text, _, _ := bytes.Cut(c.sizedBytes(), []byte{0})
	return string(text)
}

// times reads n items. It stops at an error, so that a false count costs no more than the file's size.
func (c *cursor) times(n int, item func()) {
	for i := 0; i < n && c.err == nil; i++ {
		item()
	}
}

// skipList reads a count, and then that many items.
func (c *cursor) skipList(item func()) { c.times(c.u32(), item) }

// list reads a count, and returns that many items.
func list[T any](c *cursor, item func() T) []T {
	var items []T
	c.skipList(func() { items = append(items, item()) })
	return items
}
