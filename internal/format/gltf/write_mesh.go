package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// topology is what was written for a list of triangles. Placements of one shape share it, and so do all capsules.
type topology struct {
	first    *[3]uint32
	count    int
	flipped  bool
	sources  []uint32 // for each written vertex, the shape's own
	accessor int      // of the indices, when they have one material
}

// mesh writes a shape for a node that stands at placed. The vertices take up whatever the node's pose can't hold.
func (e *encoder) mesh(shape *scene.Shape, placed geom.Affine) (int, error) {
	g, last := shape.Geometry, &e.topology
	// Readers turn the faces under a node that mirrors.
	flipped := (shape.World.Det() < 0) != (placed.Det() < 0)
	known := g.SurfaceOf == nil && last.first == &g.Triangles[0] && last.count == len(g.Triangles) && last.flipped == flipped
	var triangles [][3]uint32
	if !known {
		triangles = e.separate(g, flipped)
	}
	positions, ok := e.vertices(g.Vertices, last.sources, placed.Inverse().Mul(e.toModel.Mul(shape.World)))
	if !ok {
		return 0, fmt.Errorf("%s has a position that is not a number; the file is damaged", words.Printable(shape.Name))
	}
	index := e.meshes.add()
	e.meshes.raw(`"name":`).quoted(shape.Name).raw(`,"primitives":[`)
	if known {
		e.primitive(positions, last.accessor, e.material(shape.Surfaces[0]))
	} else {
		for rest := e.byMaterial(shape); len(rest) > 0; {
			material := rest[0] >> 32
			n, _ := slices.BinarySearch(rest, (material+1)<<32)
			last.accessor = e.triangles(triangles, rest[:n])
			e.primitive(positions, last.accessor, int(material))
			rest = rest[n:]
		}
	}
	e.meshes.raw("]}")
	return index, nil
}

func (e *encoder) primitive(positions, indices, material int) {
	e.meshes.comma().raw(`{"attributes":{"POSITION":`).integer(positions).raw(`},"indices":`).integer(indices).raw(`,"material":`).integer(material).raw("}")
}

// separate returns a geometry's triangles as they are to be written, and makes them the latest topology.
func (e *encoder) separate(g *scene.Geometry, flipped bool) [][3]uint32 {
	separate := e.separator.Separate
	if g.Kind != scene.Mesh {
		separate = e.separator.Compact // no two faces of a solid coincide
	}
	sources, triangles := separate(g.Mesh)
	if e.topology = (topology{count: len(g.Triangles), flipped: flipped, sources: sources}); g.SurfaceOf == nil {
		e.topology.first = &g.Triangles[0]
	}
	if flipped {
		return geom.Mesh{Triangles: triangles}.Flipped().Triangles
	}
	return triangles
}

// byMaterial returns a sorted key for each triangle: its material in the high half and its index in the low.
func (e *encoder) byMaterial(shape *scene.Shape) []uint64 {
	g := shape.Geometry
	keys, sorted := slices.Grow(e.order[:0], len(g.Triangles))[:len(g.Triangles)], true
	surface, material := -1, 0
	for i := range keys {
		if s := g.SurfaceIndex(i); s != surface {
			next := e.material(shape.Surfaces[s])
			surface, material, sorted = s, next, sorted && next >= material
		}
		keys[i] = uint64(material)<<32 | uint64(i)
	}
	if e.order = keys; !sorted {
		slices.Sort(keys)
	}
	return keys
}

// extend makes room for n more bytes, and returns it.
func extend(buffer *[]byte, n int) []byte {
	start := len(*buffer)
	*buffer = slices.Grow(*buffer, n)[:start+n]
	return (*buffer)[start:]
}

// vertices writes some of the points, transformed, and returns their accessor, unless one of them is not a float32.
func (e *encoder) vertices(points []geom.Vec, which []uint32, t geom.Affine) (accessor int, ok bool) {
	offset, out := len(e.positions), extend(&e.positions, 12*len(which))
	across, along, up := noExtent, noExtent, noExtent
	for i, source := range which {
		p, to := &points[source], out[12*i:12*i+12]
		x := math.Float32bits(float32(t.X.X*p.X + t.Y.X*p.Y + t.Z.X*p.Z + t.T.X))
		y := math.Float32bits(float32(t.X.Y*p.X + t.Y.Y*p.Y + t.Z.Y*p.Z + t.T.Y))
		z := math.Float32bits(float32(t.X.Z*p.X + t.Y.Z*p.Y + t.Z.Z*p.Z + t.T.Z))
		binary.LittleEndian.PutUint64(to, uint64(x)|uint64(y)<<32)
		binary.LittleEndian.PutUint32(to[8:], z)
		across, along, up = across.with(x), along.with(y), up.with(z)
	}
	low, high := geom.V(across.low(), along.low(), up.low()), geom.V(across.high(), along.high(), up.high())
	accessor = e.accessors.add()
	e.accessors.raw(`"bufferView":0,"type":"VEC3","componentType":5126,"byteOffset":`).integer(offset).raw(`,"count":`).integer(len(which))
	e.accessors.raw(`,"min":`).vector(single, low).raw(`,"max":`).vector(single, high).raw("}")
	return accessor, geom.Finite(low) && geom.Finite(high)
}

// extent is the range of some float32s. It holds them as integers in the same order, which compare without a branch,
// and among which NaN lies beyond infinity.
type extent struct{ least, most int32 }

var noExtent = extent{math.MaxInt32, math.MinInt32}

// ordered turns the bits of a float32 into such an integer, and back.
func ordered(bits int32) int32 { return bits ^ bits>>31&math.MaxInt32 }

func (e extent) with(bits uint32) extent {
	x := ordered(int32(bits))
	return extent{min(e.least, x), max(e.most, x)}
}

func (e extent) low() float64  { return float64(math.Float32frombits(uint32(ordered(e.least)))) }
func (e extent) high() float64 { return float64(math.Float32frombits(uint32(ordered(e.most)))) }

// triangles writes the indices of the triangles that the keys name and returns their accessor.
func (e *encoder) triangles(triangles [][3]uint32, keys []uint64) int {
	offset, componentType := len(e.indices), uint32Type
	if len(e.topology.sources) <= math.MaxUint16 { // the largest value itself is reserved
		componentType = uint16Type
		out := extend(&e.indices, 6*len(keys))
		for i, key := range keys {
			t := &triangles[uint32(key)]
			binary.LittleEndian.PutUint32(out[6*i:], t[0]|t[1]<<16)
			binary.LittleEndian.PutUint16(out[6*i+4:], uint16(t[2]))
		}
	} else {
		for _, key := range keys {
			for _, v := range triangles[uint32(key)] {
				e.indices = binary.LittleEndian.AppendUint32(e.indices, v)
			}
		}
	}
	if len(e.indices)%4 != 0 {
		e.indices = append(e.indices, 0, 0)
	}
	accessor := e.accessors.add()
	e.accessors.raw(`"bufferView":1,"type":"SCALAR","componentType":`).integer(componentType)
	e.accessors.raw(`,"byteOffset":`).integer(offset).raw(`,"count":`).integer(3 * len(keys)).raw("}")
	return accessor
}

func (e *encoder) material(surface scene.Surface) int {
	index, ok := e.materialOf[surface]
	if !ok {
		index = e.materials.add()
		e.materialOf[surface] = index
		c := surface.Color()
		e.materials.raw(`"name":`).quoted(surface.Name()).raw(`,"doubleSided":true,"pbrMetallicRoughness":{"baseColorFactor":`)
		e.materials.numbers(brief, linear(c[0]), linear(c[1]), linear(c[2]), 1).raw(`,"metallicFactor":0,"roughnessFactor":0.8}}`)
	}
	return index
}

// linear converts an sRGB value, to four decimals.
func linear(c float64) float64 {
	light := c / 12.92
	if c > 0.04045 {
		light = math.Pow((c+0.055)/1.055, 2.4)
	}
	return math.Round(light*1e4) / 1e4
}
