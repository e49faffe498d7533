package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// meshFacts is what a decoded mesh has beyond its geometry.
type meshFacts struct {
	*meshtree.Decoded
	tree  *meshtree.Tree
	links int // entries in its connectivity tables
}

// Triangles is a mesh to be written, with a surface for each triangle.
type Triangles struct {
	geom.Mesh
	Surfaces []scene.Surface
}

// treeBuilder builds the tree of the mesh that is being written, with a value for each triangle.
type treeBuilder func(values []uint32, welding bool) *meshtree.Tree

func decodeMesh(tree object.Value, radius float64, surfaceOf func(value uint32) scene.Surface) *leaf {
	t := readTree(tree)
	decoded, err := t.Decode()
	if err != nil {
		object.Fail("%w", err)
	}
	g := &scene.Geometry{Kind: scene.Mesh, Mesh: decoded.Mesh, Radius: radius, Step: decoded.Step, SectionOf: decoded.SectionOf}
	g.SurfaceOf = make([]uint32, len(decoded.Values))
	var surfaces surfaceTable
	for i, value := range decoded.Values {
		if i > 0 && value == decoded.Values[i-1] {
			g.SurfaceOf[i] = g.SurfaceOf[i-1]
		} else {
			g.SurfaceOf[i] = surfaces.indexOf(surfaceOf(value))
		}
	}
	return &leaf{
		geometry: g,
		surfaces: surfaces.list,
		core:     g.Vertices,
		radius:   radius,
		mass:     func() mass.Properties { return meshMass(g.Mesh) },
		mesh:     &meshFacts{Decoded: decoded, tree: t},
	}
}

// surfaceTable numbers a mesh's surfaces in the order of their first use.
type surfaceTable struct {
	list    []scene.Surface
	indices map[scene.Surface]uint32
}

func (t *surfaceTable) indexOf(surface scene.Surface) uint32 {
	if index, known := t.indices[surface]; known {
		return index
	}
	if t.indices == nil {
		t.indices = map[scene.Surface]uint32{}
	}
	t.indices[surface] = uint32(len(t.list))
	t.list = append(t.list, surface)
	return t.indices[surface]
}

// meshMass treats an open mesh as its box, which is all that can be said of its inside.
func meshMass(m geom.Mesh) mass.Properties {
	if m.Volume() > 0 && m.Welded().Closed() {
		return mass.OfMesh(m)
	}
	if len(m.Vertices) == 0 {
		return mass.Properties{}
	}
	box := m.Bounds()
	return mass.OfBox(primitive.Box{Frame: geom.Translation(box.Center()), Half: geom.Lerp(geom.Vec{}, box.Size(), 0.5)})
}

func checkTree(c *checker, tree object.Value, facts *meshFacts) {
	c.addMeshFaults(facts.tree.Check())
	checkPackedCounts(c, tree)
}

// triangles returns a decoded mesh in the form that writing takes.
func (l *leaf) triangles() Triangles {
	t := Triangles{Mesh: l.geometry.Mesh, Surfaces: make([]scene.Surface, len(l.geometry.Triangles))}
	for i := range t.Surfaces {
		t.Surfaces[i] = l.surfaces[l.geometry.SurfaceIndex(i)]
	}
	return t
}

// treeWeight counts a quad twice and any other primitive once.
func treeWeight(tree object.Value) (weight int) {
	for p := range slices.Chunk(tree.Get("primitives").Bytes(4), 4) {
		weight++
		if p[2] != p[3] && p[1] != p[3] {
			weight++
		}
	}
	return weight
}

// meshBoxes returns the boxes of a mesh's tree, or none when it can't be decoded.
func (h *Hierarchy) meshBoxes(v object.Value) []meshtree.BoxNode {
	l := h.leafOf(v)
	if l == nil {
		return nil
	}
	return l.mesh.tree.Boxes()
}

// setMeshRadius builds the tree anew, since its boxes allow for the radius.
func (e *Editor) setMeshRadius(v object.Value, radius float64) {
	l := e.leafOf(v)
	e.writeMesh(v, l.triangles(), radius, l.mesh, true)
}
