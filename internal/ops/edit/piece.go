package edit

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// piece is geometry in the world that is to become one shape.
type piece struct {
	name     string
	source   string // the path of the model that it comes from
	kind     scene.Kind
	mesh     geom.Mesh
	surfaces []scene.Surface // a mesh's, for each triangle
	surface  scene.Surface   // a convex shape's
	radius   float64
	// paint is the materials on the object's own triangles, and fallback the surface for those that name none.
	paint    paint
	fallback scene.Surface
	remark   string // added to the report of what it became
	// hullRadius is the convex radius to use if a round piece becomes a hull. Its mesh has its full size, unlike a box's.
	hullRadius float64
	// kindChosen is set when the user chose the kind, so a poor fit is no reason for a hull.
	kindChosen bool
	// unmoved gives, for vertices that the user left alone, their exact place in the shape's own space.
	unmoved map[int]geom.Vec
}

// meshUnder returns the piece's mesh in its shape's own space, for reading only.
func (p *piece) meshUnder(toLocal geom.Affine) geom.Mesh {
	if len(p.unmoved) == 0 {
		return p.mesh.Placed(toLocal)
	}
	local := p.mesh.Transformed(toLocal)
	for i, exact := range p.unmoved {
		local.Vertices[i] = exact
	}
	return local
}

func isRound(kind scene.Kind) bool {
	return kind == scene.Sphere || kind == scene.Capsule || kind == scene.Cylinder
}

// insideOut reports whether a mesh is closed and faces inward.
func insideOut(m geom.Mesh) bool {
	// A two-sided sheet encloses nothing but rounding.
	rounding := 1e-6 * m.Area() * m.Bounds().Diagonal()
	return m.Volume() < -rounding && m.Welded().Closed()
}

const insideOutWarning = "it is closed and inside out; unless it is a room, flip its normals (in Blender: Mesh > Normals > Recalculate Outside)"
