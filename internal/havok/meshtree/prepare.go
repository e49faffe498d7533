package meshtree

import (
	"errors"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

var errNoTriangles = errors.New("the mesh has no triangle with any area; give it faces, or remove it")

// vertex is what the builder knows of a position before the sections are cut.
type vertex struct {
	sharedCode uint64
	asShared   [3]float32 // where that code puts it
	oldSection int32      // a section of the previous tree that has a vertex exactly here, or noSection
}

const noSection = -1

// valuedMesh is a mesh with a value for each triangle.
type valuedMesh struct {
	mesh   geom.Mesh
	values []uint32
}

// prepare sets the vertices and the domain, and returns the triangles that have an area.
func (b *builder) prepare(m geom.Mesh, values []uint32) (valuedMesh, error) {
	triangles, distinct := withArea(m, values)
	if len(triangles.values) == 0 {
		return valuedMesh{}, errNoTriangles
	}
	b.positions = triangles.mesh.Vertices
	b.vertices = make([]vertex, len(b.positions))
	for i := range b.vertices {
		b.vertices[i].oldSection = noSection
	}
	bounds := triangles.mesh.Bounds().Grow(b.options.Margin)
	b.domain = DomainOf(bounds)
	if b.options.Previous != nil {
		if err := b.inherit(distinct, bounds); err != nil {
			return valuedMesh{}, err
		}
	}
	if !b.domain.finite() {
		return valuedMesh{}, errors.New("the mesh is too large to store; check its scale")
	}
	b.encodeShared()
	b.dropCollapsed(&triangles)
	if len(triangles.values) == 0 {
		return valuedMesh{}, errNoTriangles
	}
	return triangles, nil
}

// withArea returns the triangles that have an area, over one vertex for each position that they use.
func withArea(m geom.Mesh, values []uint32) (valuedMesh, *geom.PointSet) {
	kept := make([]uint32, 0, len(m.Triangles))
	mesh, distinct := m.WeldedWhere(func(triangle int) bool {
		if !hasArea(m.Corners(triangle)) {
			return false
		}
		var value uint32
		if values != nil {
			value = values[triangle]
		}
		kept = append(kept, value)
		return true
	})
	return valuedMesh{mesh: mesh, values: kept}, distinct
}

func (b *builder) encodeShared() {
	g := gridOver(b.domain, sharedRange)
	parallel.Ranges(len(b.vertices), leastParallelItems, func(start, end int) {
		for i := start; i < end; i++ {
			v := &b.vertices[i]
			v.sharedCode = g.encodeShared(b.positions[i])
			v.asShared = g.decodeShared(v.sharedCode)
		}
	})
}

// dropCollapsed drops the triangles that have no area on the shared grid, since any vertex can end up shared.
func (b *builder) dropCollapsed(triangles *valuedMesh) {
	at := func(v uint32) geom.Vec { return geom.Widen(b.vertices[v].asShared) }
	kept := 0
	for i, t := range triangles.mesh.Triangles {
		if hasArea(at(t[0]), at(t[1]), at(t[2])) {
			triangles.mesh.Triangles[kept] = t
			triangles.values[kept] = triangles.values[i]
			kept++
		}
	}
	triangles.mesh.Triangles = triangles.mesh.Triangles[:kept]
	triangles.values = triangles.values[:kept]
}
