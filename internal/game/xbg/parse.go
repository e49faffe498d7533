package xbg

import (
	"bytes"
	"errors"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// file is what a model says of its geometry.
type file struct {
	bias, scale float64 // of positions that are whole numbers
	materials   []string
	palettes    [][]int // of matrix numbers
	bones       []bone
	levels      [][]mesh // the finest first
	streamed    int      // how many levels have their buffers in the .xbgmip
	buffers     []buffer // of the other levels
	complete    bool     // the reading ended where the file does
}

type bone struct {
	name   string
	matrix int
}

type mesh struct {
	box       geom.Box
	primitive int
	material  int
	flags     int
	stride    int
	palette   int
	span      span
	parts     []part
}

// span is a range of a buffer.
type span struct {
	vertexOffset int // in bytes
	indices      int
	firstIndex   int
}

type part struct {
	span span
	name string
	bone int
}

type buffer struct{ vertices, indices []byte }

// The offsets of what is known of the file's fixed part.
const (
	biasAt   = 0x24
	levelsAt = 0x70
)

// parse tries both readings of a model without bones, on which the sources disagree.
func parse(data []byte) (*file, error) {
	without, err := parseAs(data, false)
	if err == nil && without.complete {
		return without, nil
	}
	firstReads := err == nil
	with, otherErr := parseAs(data, true)
	if otherErr == nil && (with.complete || !firstReads) {
		return with, otherErr
	}
	return without, err
}

func parseAs(data []byte, alwaysHasMatrices bool) (*file, error) {
	c := &cursor{data: data, at: biasAt}
	f := &file{bias: c.f32(), scale: c.f32()}
	c.at = levelsAt
	levels := c.u32()
	c.skipWords(levels + 2)
	c.skipWords(max(levels-c.u32(), 0))

	f.materials = list(c, c.name)
	c.skipList(func() { c.skipNamed(1) }) // slots
	c.skipList(func() { c.skipNamed(0) }) // skins
	f.palettes = list(c, func() []int { return list(c, c.u16) })
	hasBones := c.u32() != 0
	if hasBones {
		f.bones = list(c, c.bone)
	}
	if hasBones || alwaysHasMatrices {
		c.skipWords(1)
		c.skipList(c.skipMatrix)
	}
	if c.u32() != 0 {
		c.sizedBytes()
	}
	c.skipList(c.skipCloth)
	c.skipList(c.skipProceduralNode)

	c.times(levels, func() { f.levels = append(f.levels, list(c, c.mesh)) })
	f.streamed = c.u32()
	f.buffers = list(c, c.buffer)
	c.skipList(c.skipStream)
	f.complete = c.u32() == 0 && c.at == len(data)
	if f.streamed+len(f.buffers) > levels || levels == 0 {
		c.fail("it has %d levels of detail, and buffers for %d", levels, f.streamed+len(f.buffers))
	}
	return f, c.err
}

func parseLevels(data []byte) ([]buffer, error) {
	if !bytes.HasPrefix(data, []byte(LevelsMagic)) {
		return nil, errors.New("the first bytes are not " + LevelsMagic)
	}
	c := &cursor{data: data}
	c.skipWords(3)
	buffers := list(c, c.buffer)
	return buffers, c.err
}

func (c *cursor) skipNamed(words int) {
	c.name()
	if words > 0 {
		c.skipWords(words)
	}
}

func (c *cursor) bone() bone {
	c.skipWords(1 + 3 + 4) // flags, position, rotation
	c.u16()                // parent
	return bone{matrix: c.u16(), name: c.name()}
}

func (c *cursor) skipCloth() {
	c.skipWords(15)
	c.u8()
	for _, words := range []int{1, 7, 7, 6} { // spheres, cylinders, capsules, planes
		c.skipList(func() {
			c.name()
			c.skipMatrix()
			c.skipWords(words)
		})
	}
	for _, words := range []int{4, 6, 8} { // limits
		c.skipList(func() {
			c.name()
			c.u16()
			c.skipWords(words)
		})
	}
	c.skipList(func() { c.skipNamed(4) })    // particles
	c.skipList(func() { c.skipNamed(0) })    // bones
	for _, numbers := range []int{3, 1, 3} { // triangles, neighbours, springs
		c.take(2*numbers*c.u32(), 2)
	}
	c.u16()
	c.u8()
}

var proceduralNodeWords = map[int]int{1: 4, 2: 2, 3: 3, 5: 9, 6: 5}

func (c *cursor) skipProceduralNode() {
	c.u16()
	kind := c.u8()
	words, known := proceduralNodeWords[kind]
	if !known {
		c.fail("it has a procedural node of type %d", kind)
	}
	c.skipWords(words)
}

func (c *cursor) skipStream() {
	c.skipWords(3)
	c.sizedBytes()
}

func (c *cursor) bounds() geom.Box {
	c.skipWords(4) // a sphere
	return geom.Box{Min: c.vec(), Max: c.vec()}
}

func (c *cursor) span() span {
	s := span{vertexOffset: c.u32()}
	c.skipWords(1) // triangles
	s.indices = c.u32()
	s.firstIndex = c.u32()
	c.skipWords(2) // vertices, and the lowest and highest index
	return s
}

func (c *cursor) mesh() mesh {
	m := mesh{box: c.bounds(), primitive: c.u32(), material: c.u16(), flags: c.u16(), stride: c.u8()}
	m.palette = c.u32()
	m.span = c.span()
	parts := c.u32()
	c.skipWords(2)
	c.times(parts, func() { m.parts = append(m.parts, c.part()) })
	return m
}

func (c *cursor) part() part {
	p := part{span: c.span()}
	c.bounds()
	p.name = c.name()
	c.u16() // skin
	p.bone = c.u16()
	return p
}

func (c *cursor) buffer() buffer { return buffer{vertices: c.sizedBytes(), indices: c.sizedBytes()} }
