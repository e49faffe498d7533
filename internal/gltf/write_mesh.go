package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// mesh writes a shape for a node that stands at placed. The vertices take up whatever the node's pose can't hold.
func (e *encoder) mesh(shape *scene.Shape, placed geom.Affine) (int, error) {
	mesh := e.separator.Separate(shape.Geometry.Mesh)
	positions, ok := e.vertices(mesh.Vertices, placed.Inverse().Mul(e.toModel.Mul(shape.World)))
	if !ok {
		return 0, fmt.Errorf("%s has a position that is not a number; the file is damaged", scene.Printable(shape.Name))
	}
	// Readers turn the faces under a node that mirrors.
	if (shape.World.Det() < 0) != (placed.Det() < 0) {
		mesh = mesh.Flipped()
	}
	index := e.meshes.add()
	e.meshes.raw(`"name":`).quoted(shape.Name).raw(`,"primitives":[`)
	for rest := e.byMaterial(shape); len(rest) > 0; {
		material := rest[0] >> 32
		n, _ := slices.BinarySearch(rest, (material+1)<<32)
		e.meshes.comma().raw(`{"attributes":{"POSITION":`).integer(positions).raw(`},"indices":`).integer(e.triangles(mesh, rest[:n]))
		e.meshes.raw(`,"material":`).integer(int(material)).raw("}")
		rest = rest[n:]
	}
	e.meshes.raw("]}")
	return index, nil
}

// byMaterial returns a sorted key for each triangle: its material in the high half and its index in the low.
func (e *encoder) byMaterial(shape *scene.Shape) []uint64 {
	e.order = e.order[:0]
	surface, material := -1, 0
	for i := range shape.Geometry.Triangles {
		if s := shape.Geometry.SurfaceIndex(i); s != surface {
			surface, material = s, e.material(shape.Surfaces[s])
		}
		e.order = append(e.order, uint64(material)<<32|uint64(i))
	}
	slices.Sort(e.order)
	return e.order
}

// vertices writes the transformed points and returns their accessor, unless one of them is not a float32.
func (e *encoder) vertices(points []geom.Vec, t geom.Affine) (accessor int, ok bool) {
	offset := len(e.positions)
	inf := float32(math.Inf(1))
	low, high := [3]float32{inf, inf, inf}, [3]float32{-inf, -inf, -inf}
	for _, p := range points {
		for k, x := range geom.Narrow(t.Point(p)) {
			low[k], high[k] = min(low[k], x), max(high[k], x)
			e.positions = binary.LittleEndian.AppendUint32(e.positions, math.Float32bits(x))
		}
	}
	accessor = e.accessors.add()
	e.accessors.raw(`"bufferView":0,"type":"VEC3","componentType":5126,"byteOffset":`).integer(offset).raw(`,"count":`).integer(len(points))
	e.accessors.raw(`,"min":`).vector(geom.Widen(low)).raw(`,"max":`).vector(geom.Widen(high)).raw("}")
	return accessor, geom.Finite(geom.Widen(low)) && geom.Finite(geom.Widen(high))
}

// triangles writes the indices of the triangles that the keys name and returns their accessor.
func (e *encoder) triangles(mesh geom.Mesh, keys []uint64) int {
	offset, componentType := len(e.indices), uint32Type
	if len(mesh.Vertices) <= math.MaxUint16 { // the largest value itself is reserved
		componentType = uint16Type
	}
	for _, key := range keys {
		for _, v := range mesh.Triangles[uint32(key)] {
			if componentType == uint16Type {
				e.indices = binary.LittleEndian.AppendUint16(e.indices, uint16(v))
			} else {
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
		e.materials.numbers(linear(c[0]), linear(c[1]), linear(c[2]), 1).raw(`,"metallicFactor":0,"roughnessFactor":0.8}}`)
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
