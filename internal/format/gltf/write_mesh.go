package gltf

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// addMesh adds a shape for a node that stands at placed. The vertices take up whatever the node's pose can't hold.
func (e *encoder) addMesh(shape *scene.Shape, placed geom.Affine) (int, error) {
	name := words.Printable(shape.Name)
	// Readers turn the faces under a node that mirrors.
	flipped := (shape.World.Det() < 0) != (placed.Det() < 0)
	addFaces := e.addSolidFaces
	if shape.Geometry.Kind == scene.Mesh || shape.Geometry.SurfaceOf != nil {
		addFaces = e.addMeshFaces
	}
	sources, primitives := addFaces(shape, flipped)
	toNode := placed.Inverse().Mul(e.toModel.Mul(shape.World))
	positions, finite := e.addPositions(shape.Geometry.Vertices, sources, toNode)
	if !finite {
		return 0, fmt.Errorf("%s has a position that is not a number; the file is damaged", name)
	}
	for i := range primitives {
		primitives[i].Attributes.Position = positions
	}
	e.doc.Meshes = append(e.doc.Meshes, outMesh{Name: name, Primitives: primitives})
	return len(e.doc.Meshes) - 1, nil
}

// addMeshFaces adds triangles of which Blender would delete none. It returns which vertices they need, and a primitive for each material.
func (e *encoder) addMeshFaces(shape *scene.Shape, flipped bool) (sources []uint32, primitives []outPrimitive) {
	sources, triangles := e.separator.Separate(shape.Geometry.Mesh)
	trianglesOf := e.groupByMaterial(shape, turned(triangles, flipped))
	for _, material := range slices.Sorted(maps.Keys(trianglesOf)) {
		primitives = append(primitives, outPrimitive{Indices: e.addIndices(trianglesOf[material], len(sources)), Material: material})
	}
	return sources, primitives
}

// solidKey stands for a list of triangles. All capsules have the same one, as do spheres, cylinders and the placements of a hull.
type solidKey struct {
	first   *[3]uint32
	count   int
	flipped bool
}

type solidFaces struct {
	sources  []uint32
	accessor int
}

// addSolidFaces is addMeshFaces for a convex shape. Each list is written once, which makes a ragdoll a third smaller.
func (e *encoder) addSolidFaces(shape *scene.Shape, flipped bool) (sources []uint32, primitives []outPrimitive) {
	mesh := shape.Geometry.Mesh
	key := solidKey{first: &mesh.Triangles[0], count: len(mesh.Triangles), flipped: flipped}
	faces, written := e.solids[key]
	if !written {
		sources, triangles := e.separator.Compact(mesh) // no two faces of a solid coincide
		faces = solidFaces{sources: slices.Clone(sources), accessor: e.addIndices(turned(triangles, flipped), len(sources))}
		e.solids[key] = faces
	}
	return faces.sources, []outPrimitive{{Indices: faces.accessor, Material: e.material(shape.Surfaces[0])}}
}

func turned(triangles [][3]uint32, flipped bool) [][3]uint32 {
	if flipped {
		return geom.Mesh{Triangles: triangles}.Flipped().Triangles
	}
	return triangles
}

func (e *encoder) groupByMaterial(shape *scene.Shape, triangles [][3]uint32) map[int][][3]uint32 {
	if shape.Geometry.SurfaceOf == nil || len(shape.Surfaces) == 1 {
		return map[int][][3]uint32{e.material(shape.Surfaces[0]): triangles}
	}
	trianglesOf := map[int][][3]uint32{}
	for start := 0; start < len(triangles); {
		surface := shape.Geometry.SurfaceIndex(start)
		end := start + 1
		for end < len(triangles) && shape.Geometry.SurfaceIndex(end) == surface {
			end++
		}
		material := e.material(shape.Surfaces[surface])
		trianglesOf[material] = append(trianglesOf[material], triangles[start:end]...)
		start = end
	}
	return trianglesOf
}

// addPositions adds some of the points, transformed, unless one of them doesn't fit a float32.
func (e *encoder) addPositions(points []geom.Vec, which []uint32, transform geom.Affine) (accessor int, finite bool) {
	data := make([]byte, 0, len(which)*e.positions.stride)
	low := geom.Splat(math.MaxFloat32)
	high := geom.Splat(-math.MaxFloat32)
	for _, i := range which {
		moved := transform.Point(points[i])
		if !geom.Finite(moved) {
			return 0, false
		}
		data = appendFloat(data, moved.X)
		data = appendFloat(data, moved.Y)
		data = appendFloat(data, moved.Z)
		low = geom.Min(low, moved)
		high = geom.Max(high, moved)
	}
	least := geom.Narrow(low)
	most := geom.Narrow(high)
	description := outAccessor{Type: "VEC3", ComponentType: float32Type, Count: len(which), Min: least[:], Max: most[:]}
	return e.addAccessor(&e.positions, data, description), true
}

func appendFloat(data []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(x)))
}

func (e *encoder) addIndices(triangles [][3]uint32, vertices int) int {
	description := outAccessor{Type: "SCALAR", ComponentType: uint32Type, Count: 3 * len(triangles)}
	short := vertices <= math.MaxUint16 // the largest value itself is reserved
	if short {
		description.ComponentType = uint16Type
	}
	data := make([]byte, 0, description.Count*componentSize(natural(description.ComponentType)))
	for _, triangle := range triangles {
		for _, vertex := range triangle {
			if short {
				data = binary.LittleEndian.AppendUint16(data, uint16(vertex))
			} else {
				data = binary.LittleEndian.AppendUint32(data, vertex)
			}
		}
	}
	return e.addAccessor(&e.indices, data, description)
}

// material returns a surface's material, which it adds the first time.
func (e *encoder) material(surface scene.Surface) int {
	if index, known := e.materialOf[surface]; known {
		return index
	}
	color := surface.Color()
	e.materialOf[surface] = len(e.doc.Materials)
	e.doc.Materials = append(e.doc.Materials, outMaterial{
		Name:        e.materials.Name(surface),
		DoubleSided: true,
		Shading:     outShading{BaseColor: [4]float64{linear(color[0]), linear(color[1]), linear(color[2]), 1}, Roughness: 0.8},
	})
	return e.materialOf[surface]
}

// linear converts an sRGB value, to four decimals.
func linear(c float64) float64 {
	light := c / 12.92
	if c > 0.04045 {
		light = math.Pow((c+0.055)/1.055, 2.4)
	}
	return math.Round(light*1e4) / 1e4
}
