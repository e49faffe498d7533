package shape

import (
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

func decodeMesh(tree object.Value, radius float64, surfaceOf func(value uint32) scene.Surface) *leaf {
	t := readTree(tree)
	decoded, err := t.Decode()
	if err != nil {
		object.Fail("%w", err)
	}
	g := &scene.Geometry{Kind: scene.Mesh, Mesh: decoded.Mesh, Radius: radius, Step: decoded.Step, SectionOf: decoded.SectionOf}
	l := &leaf{geometry: g, core: g.Vertices, radius: radius, mesh: &meshFacts{Decoded: decoded, tree: t}}
	l.mass = func() mass.Properties { return meshMass(g.Mesh) }

	g.SurfaceOf = make([]uint32, len(decoded.Values))
	indexOf := map[scene.Surface]uint32{}
	for i, value := range decoded.Values {
		if i > 0 && value == decoded.Values[i-1] {
			g.SurfaceOf[i] = g.SurfaceOf[i-1]
			continue
		}
		surface := surfaceOf(value)
		index, known := indexOf[surface]
		if !known {
			index = uint32(len(l.surfaces))
			indexOf[surface], l.surfaces = index, append(l.surfaces, surface)
		}
		g.SurfaceOf[i] = index
	}
	return l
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
	for _, f := range facts.tree.Check() {
		c.fault(f.Rule, f.Box, "%s", f.Message)
	}
	checkPackedCounts(c, tree)
}

// triangles returns a decoded mesh in the form that writing takes.
func (l *leaf) triangles() Triangles {
	t := Triangles{l.geometry.Mesh, make([]scene.Surface, len(l.geometry.Triangles))}
	for i := range t.Surfaces {
		t.Surfaces[i] = l.surfaces[l.geometry.SurfaceIndex(i)]
	}
	return t
}

// treeWeight counts a quad twice and any other primitive once.
func treeWeight(tree object.Value) (weight int) {
	for p := tree.Get("primitives").Bytes(4); len(p) >= 4; p = p[4:] {
		if weight++; p[2] != p[3] && p[1] != p[3] {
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
