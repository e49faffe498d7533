package xbg

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// A mesh's primitives.
const (
	triangleList  = 0
	triangleStrip = 1
)

// A mesh's vertex flags.
const (
	floatPositions = 0x1
	shortPositions = 0x2
	rigidBones     = 0x40 // a position's fourth number picks a slot of the palette
)

// decoded is a mesh's geometry. It has only the vertices that its triangles use.
type decoded struct {
	geom.Mesh
	slots  []int // by vertex, with rigid bones
	starts []int // by triangle, where its indices begin in the buffer
}

func (f *file) decode(m mesh, b buffer) (*decoded, error) {
	const restart = 0xFFFF // of a strip
	step := 3
	switch {
	case m.primitive == triangleStrip:
		step = 1
	case m.primitive != triangleList:
		return nil, fmt.Errorf("has primitives of type %d", m.primitive)
	}
	if m.span.firstIndex+m.span.indices > len(b.indices)/2 {
		return nil, errors.New("has indices past the end of its buffer")
	}
	index := func(at int) int { return int(binary.LittleEndian.Uint16(b.indices[2*at:])) }
	d := &decoded{}
	numbers := map[int]uint32{}
	stripStart := m.span.firstIndex
	for at := m.span.firstIndex; at+3 <= m.span.firstIndex+m.span.indices; at += step {
		// The game's triangles are clockwise.
		corners := [3]int{index(at), index(at + 2), index(at + 1)}
		if m.primitive == triangleStrip {
			if corners[0] == restart {
				stripStart = at + 1
			}
			if slices.Contains(corners[:], restart) {
				continue
			}
			if (at-stripStart)%2 == 1 {
				corners[1], corners[2] = corners[2], corners[1]
			}
		}
		if corners[0] == corners[1] || corners[1] == corners[2] || corners[0] == corners[2] {
			continue
		}
		var triangle [3]uint32
		for k, corner := range corners {
			if _, seen := numbers[corner]; !seen {
				numbers[corner] = uint32(len(d.Vertices))
				if err := f.addVertex(d, m, b, corner); err != nil {
					return nil, err
				}
			}
			triangle[k] = numbers[corner]
		}
		d.Triangles = append(d.Triangles, triangle)
		d.starts = append(d.starts, at)
	}
	return d, f.checkBox(d.Bounds(), m)
}

func (f *file) addVertex(d *decoded, m mesh, b buffer, index int) error {
	var size int
	switch {
	case m.flags&shortPositions != 0:
		size = 8
	case m.flags&floatPositions != 0:
		size = 12
	default:
		return fmt.Errorf("has the vertex flags %#x, which give no position", m.flags)
	}
	at := m.span.vertexOffset + index*m.stride
	if m.stride < size || at+size > len(b.vertices) {
		return errors.New("has vertices past the end of its buffer")
	}
	c := cursor{data: b.vertices[at:]}
	if m.flags&shortPositions == 0 {
		d.Vertices = append(d.Vertices, c.vec())
		return nil
	}
	coordinate := func() float64 { return float64(int16(c.u16()))*f.scale + f.bias }
	d.Vertices = append(d.Vertices, geom.V(coordinate(), coordinate(), coordinate()))
	if m.flags&rigidBones != 0 {
		d.slots = append(d.slots, c.u16())
	}
	return nil
}

// checkBox holds the vertices to the mesh's own box, since nothing else shows that they were decoded rightly.
// They must nearly fill it too, or a scale that is too small would pass.
func (f *file) checkBox(got geom.Box, m mesh) error {
	const (
		mostOutside = 0.01 // of the box's diagonal
		mostUnused  = 0.05
	)
	if got == geom.EmptyBox() {
		return nil
	}
	rounding := 0.0
	if m.flags&shortPositions != 0 {
		rounding = min(2*math.Abs(f.scale), 0.1)
	}
	diagonal := m.box.Diagonal()
	outside := m.box.Overhang(got)
	unused := got.Overhang(m.box)
	finite := geom.Finite(m.box.Size()) && geom.Finite(got.Size())
	if finite && outside <= mostOutside*diagonal+rounding && unused <= mostUnused*diagonal+rounding {
		return nil
	}
	return fmt.Errorf("has vertices that don't match its own box: they differ from it by %s", words.Length(max(outside, unused)))
}
