package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// storageMesh is hkpStorageExtendedMeshShape: plain vertices and indices, in one or more subparts.
// It has no tree of its own. A MOPP above it names its triangles by number, so it is read-only.
type storageMesh struct{ treeless }

// indexArray is where a subpart's storage has its indices.
type indexArray struct {
	field string
	bytes int
}

// indexArrays is by a subpart's stridingType.
var indexArrays = map[int]indexArray{
	1: {field: "indices8", bytes: 1},
	2: {field: "indices16", bytes: 2},
	3: {field: "indices32", bytes: 4},
}

// decodes is false for a mesh whose triangles are not all that it collides with, which no sample has.
func (storageMesh) decodes(v object.Value) bool {
	if !v.Has("trianglesSubparts") || !v.Has("meshstorage") || v.Find("shapesSubparts").Len() > 0 {
		return false
	}
	plain := true
	err := object.Try(func() {
		for _, subpart := range v.Get("trianglesSubparts").Each {
			if extrusion := subpart.Find("extrusion"); extrusion.Valid() && hkmath.Vec(extrusion) != (geom.Vec{}) {
				plain = false
			}
		}
	})
	return plain && err == nil
}

func (storageMesh) weight(v object.Value) (weight int) {
	for _, subpart := range v.Get("trianglesSubparts").Each {
		weight += max(subpart.Get("numTriangleShapes").Int(), 0)
	}
	return weight
}

func (storageMesh) check(*checker, object.Value) {}
func (storageMesh) repair(*Editor, *Node) bool   { return false }

func (storageMesh) transform(_ *Editor, n *Node, _ geom.Similarity) { refuseReadOnly(n) }

func refuseReadOnly(n *Node) {
	object.Fail("a %s is read-only; leave this shape as it is, or build new collision from this file", n.value.Type.Name)
}

func (storageMesh) decode(v object.Value) *leaf {
	subparts := v.Get("trianglesSubparts")
	storages := v.Get("meshstorage")
	if subparts.Len() != storages.Len() {
		object.Fail("it has %d subparts, but storage for %d", subparts.Len(), storages.Len())
	}
	g := &scene.Geometry{Kind: scene.Mesh, Radius: length(v.Get("triangleRadius"))}
	var surfaces surfaceTable
	for i, subpart := range subparts.Each {
		storage := storages.Index(i).Deref()
		mesh := subpartMesh(subpart, storage)
		g.Append(mesh)
		for triangle := range mesh.Triangles {
			g.SurfaceOf = append(g.SurfaceOf, surfaces.indexOf(subpartSurface(subpart, storage, triangle)))
		}
	}
	return &leaf{
		geometry: g,
		surfaces: surfaces.list,
		core:     g.Vertices,
		radius:   g.Radius,
		mass:     func() mass.Properties { return meshMass(g.Mesh) },
	}
}

// subpartMesh returns a subpart's triangles in the shape's space, with the vertices that they use.
func subpartMesh(subpart, storage object.Value) (mesh geom.Mesh) {
	array, known := indexArrays[subpart.Get("stridingType").Int()]
	if !known {
		object.Fail("its indices are of the unknown type %d", subpart.Get("stridingType").Int())
	}
	indices := storage.Get(array.field)
	vertices := storage.Get("vertices")
	count := subpart.Get("numTriangleShapes").Int()
	stride := subpart.Get("indexStriding").Int() / array.bytes
	if count < 0 || count > 0 && (stride < 1 || (count-1)*stride+3 > indices.Len()) {
		object.Fail("it claims %d triangles, and stores %d indices", count, indices.Len())
	}
	alternates := isSet(subpart.Find("flipAlternateTriangles"))
	numberOf := map[uint64]uint32{}
	for i := range count {
		var triangle [3]uint32
		for k := range triangle {
			index := indices.Index(i*stride + k).Uint()
			if index >= uint64(vertices.Len()) {
				object.Fail("its triangle %d uses vertex %d, of %d in all", i, index, vertices.Len())
			}
			if _, seen := numberOf[index]; !seen {
				numberOf[index] = uint32(len(mesh.Vertices))
				mesh.Vertices = append(mesh.Vertices, hkmath.Vec(vertices.Index(int(index))))
			}
			triangle[k] = numberOf[index]
		}
		if alternates && i%2 == 1 {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
		mesh.Triangles = append(mesh.Triangles, triangle)
	}
	if transform := subpart.Find("transform"); transform.Valid() {
		mesh = mesh.Transformed(hkmath.Transform(transform))
	}
	if len(mesh.Vertices) > 0 && !geom.Finite(mesh.Bounds().Size()) {
		object.Fail("one of its vertices is too large or not a number")
	}
	return mesh
}

// subpartSurface returns the subpart's user data, with the filter of the triangle's material if it has one.
func subpartSurface(subpart, storage object.Value, triangle int) (surface scene.Surface) {
	if userData := subpart.Find("userData"); userData.Valid() {
		surface.Value = userData.Uint()
	}
	indices := storage.Find("materialIndices")
	if indices.Len() == 0 {
		indices = storage.Find("materialIndices16")
	}
	if triangle >= indices.Len() {
		return surface
	}
	materials := storage.Find("materials")
	if materials.Len() == 0 {
		materials = storage.Find("namedMaterials")
	}
	if index := indices.Index(triangle).Uint(); index < uint64(materials.Len()) {
		surface.Filter = uint32(materials.Index(int(index)).Get("filterInfo").Uint())
		surface.HasFilter = true
	}
	return surface
}
