package standin

import (
	"encoding/binary"
	"hash/crc32"
	"math"

	"github.com/hkxkit/hkxkit/internal/game/xbg"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// Part is a named piece of a model, on the game's axes.
type Part struct {
	Name string
	Mesh geom.Mesh
}

// Model says how to make a render model of Watch Dogs.
type Model struct {
	Levels   [][]Part // the finest first; each has the same names
	Streamed int      // how many levels are in the .xbgmip

	Bones         bool // a level is one mesh whose parts are bones, as in a vehicle; otherwise each part is a mesh
	HighSlots     bool // a vertex has its bone in the high byte
	EmptyMatrices bool // without bones, the count of their matrices is still there
	Floats        bool
	Strips        bool
	Extras        bool // cloth, procedural nodes and opaque data
}

const (
	positionBias  = 0.25
	positionScale = 1.0 / 4096
	none16        = math.MaxUint16
)

// writer aligns each number to its size.
type writer struct{ data []byte }

func (w *writer) align(n int) { w.data = append(w.data, make([]byte, -len(w.data)&(n-1))...) }

func (w *writer) u16(numbers ...int) {
	w.align(2)
	for _, n := range numbers {
		w.data = binary.LittleEndian.AppendUint16(w.data, uint16(n))
	}
}

func (w *writer) u32(numbers ...int) {
	w.align(4)
	for _, n := range numbers {
		w.data = binary.LittleEndian.AppendUint32(w.data, uint32(n))
	}
}

func (w *writer) f32(numbers ...float64) {
	for _, x := range numbers {
		w.u32(int(math.Float32bits(float32(x))))
	}
}

func (w *writer) u8(n byte)       { w.data = append(w.data, n) }
func (w *writer) zeros(words int) { w.u32(make([]int, words)...) }

func (w *writer) sized(data []byte) {
	w.u32(len(data))
	w.data = append(w.data, data...)
}

func (w *writer) name(text string) {
	w.u32(int(crc32.ChecksumIEEE([]byte(text))))
	w.sized([]byte(text + "\x00"))
}

func (w *writer) matrix() {
	w.align(16)
	w.f32(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
}

func (w *writer) bounds(box geom.Box) {
	center := box.Center()
	w.f32(center.X, center.Y, center.Z, box.Diagonal()/2)
	w.f32(box.Min.X, box.Min.Y, box.Min.Z, box.Max.X, box.Max.Y, box.Max.Z)
}

// Files returns the .xbg, and the .xbgmip that has its streamed levels.
func (m Model) Files() (model, levels []byte) {
	w := &writer{data: []byte("MOEG")}
	w.u16(97, 50)
	w.zeros(7)
	w.f32(positionBias, positionScale)
	w.zeros(17)
	w.u32(len(m.Levels))
	w.zeros(len(m.Levels) + 2)
	w.u32(1)
	w.zeros(len(m.Levels) - 1)
	w.u32(1)
	w.name(`graphics\_materials\paint.material.bin`)
	w.u32(0, 0) // slots and skins
	m.writeBones(w)
	m.writeExtras(w)

	var buffers [][2]writer
	for _, parts := range m.Levels {
		buffers = append(buffers, m.writeLevel(w, parts))
	}
	w.u32(m.Streamed)
	writeBuffers(w, buffers[m.Streamed:])
	w.u32(min(m.Streamed, 1))
	if m.Streamed > 0 {
		w.zeros(3)
		w.sized([]byte(`graphics\model` + xbg.LevelsEnding + "\x00"))
	}
	w.u32(0)

	streamed := &writer{data: []byte(xbg.LevelsMagic)}
	streamed.u32(1, 0)
	writeBuffers(streamed, buffers[:m.Streamed])
	return w.data, streamed.data
}

func writeBuffers(w *writer, buffers [][2]writer) {
	w.u32(len(buffers))
	for _, pair := range buffers {
		w.sized(pair[0].data)
		w.sized(pair[1].data)
	}
}

// writeBones numbers the matrices backwards, so that a reader must go through the palette.
func (m Model) writeBones(w *writer) {
	if !m.Bones {
		w.u32(0, 0)
		if m.EmptyMatrices {
			w.u32(0, 0)
		}
		return
	}
	parts := m.Levels[0]
	w.u32(1, len(parts))
	for slot := range parts {
		w.u16(len(parts) - 1 - slot)
	}
	w.u32(1, len(parts))
	for i, part := range parts {
		w.zeros(7)
		w.f32(1)
		w.u16(none16, len(parts)-1-i)
		w.name(part.Name)
	}
	w.u32(len(parts), len(parts))
	for range parts {
		w.matrix()
	}
}

func (m Model) writeExtras(w *writer) {
	if !m.Extras {
		w.u32(0, 0, 0)
		return
	}
	w.u32(1)
	w.sized([]byte("odd"))
	w.u32(1) // cloth
	w.zeros(15)
	w.u8(1)
	for _, words := range []int{1, 7, 7, 6} {
		w.u32(1)
		w.name("collider")
		w.matrix()
		w.zeros(words)
	}
	for _, words := range []int{4, 6, 8} {
		w.u32(1)
		w.name("limit")
		w.u16(1)
		w.zeros(words)
	}
	w.u32(1)
	w.name("particle")
	w.zeros(4)
	w.u32(1)
	w.name("bone")
	for _, numbers := range []int{3, 1, 3} {
		w.u32(1)
		w.u16(make([]int, numbers)...)
	}
	w.u16(1)
	w.u8(1)
	w.u32(1) // a procedural node
	w.u16(0)
	w.u8(5)
	w.zeros(9)
}

// writeLevel writes a level's meshes, and returns its vertices and indices.
func (m Model) writeLevel(w *writer, parts []Part) (buffers [2]writer) {
	meshes := [][]Part{parts}
	if !m.Bones {
		meshes = nil
		for _, part := range parts {
			meshes = append(meshes, []Part{part})
		}
	}
	w.u32(len(meshes))
	for _, mesh := range meshes {
		m.writeMesh(w, mesh, &buffers[0], &buffers[1])
	}
	return buffers
}

func (m Model) writeMesh(w *writer, parts []Part, vertices, indices *writer) {
	vertexOffset := len(vertices.data)
	firstIndex := len(indices.data) / 2
	var whole geom.Mesh
	for slot, part := range parts {
		whole.Append(part.Mesh)
		for _, p := range part.Mesh.Vertices {
			m.writeVertex(vertices, p, slot)
		}
	}
	primitive := 0
	for _, t := range whole.Triangles {
		if m.Strips {
			// The repeated index makes the triangle an odd one, whose order a strip reverses.
			primitive = 1
			indices.u16(int(t[0]), int(t[0]), int(t[1]), int(t[2]), none16)
		} else {
			indices.u16(int(t[0]), int(t[2]), int(t[1]))
		}
	}
	span := func() {
		w.u32(vertexOffset, len(whole.Triangles), len(indices.data)/2-firstIndex, firstIndex)
		w.u16(len(whole.Vertices), 0, len(whole.Vertices)-1, 0)
	}
	flags := 0x2
	palette := -1
	switch {
	case m.Floats:
		flags = 0x1
	case m.Bones:
		flags = 0x42
		palette = 0
	}
	w.bounds(whole.Bounds())
	w.u32(primitive)
	w.u16(0, flags)
	w.u32((len(vertices.data)-vertexOffset)/len(whole.Vertices), palette)
	span()
	w.u32(1, 0, 0)
	span()
	w.bounds(whole.Bounds())
	w.name(parts[0].Name)
	w.u16(0, none16)
}

func (m Model) writeVertex(w *writer, p geom.Vec, slot int) {
	if m.HighSlots {
		slot *= 256
	}
	whole := func(x float64) int { return int(math.Round((x - positionBias) / positionScale)) }
	if m.Floats {
		w.f32(p.X, p.Y, p.Z)
	} else {
		w.u16(whole(p.X), whole(p.Y), whole(p.Z), slot)
	}
	w.u32(0) // texture coordinates
}
