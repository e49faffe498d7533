package edit

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// candidate is an object, and how it differs from the shape whose number it bears.
type candidate struct {
	piece      *piece
	object     *scene.Object
	shared     float64 // the part of its vertices that the shape has too
	same       bool    // in geometry and surfaces
	sameSolid  bool    // a convex shape, whatever its surface
	inherited  int     // faces that took their surface from the old shape
	mixed      bool    // a convex shape whose faces name several surfaces
	insideOut  bool
	besideMesh bool // the shape whose number it bears is a mesh

	// A decomposed object is a candidate for each hull, and the first speaks for all.
	hullIndex, hullCount int
}

// reports says whether the candidate gets a line in the report.
func (c *candidate) reports() bool { return c.hullIndex == 0 }

func (c *candidate) objectName() string { return c.object.Name }

// compare returns what an object would make of a shape. Old is the shape's mesh in the world.
func (in *injection) compare(c claim, s *scene.Shape, old *reference) *candidate {
	was := s.Geometry
	sameKind := c.kind == was.Kind
	p := &piece{name: c.object.Name, source: in.model.Path, kind: c.kind, mesh: c.object.Mesh, kindChosen: c.isNew || !sameKind, unmoved: map[int]geom.Vec{}}
	// A round shape is exported at its full size, so its radius must not be added again to another kind.
	if sameKind || !isRound(was.Kind) {
		p.radius = was.Radius
	}
	if in.options.Radius != nil {
		p.radius = *in.options.Radius
		p.hullRadius = *in.options.Radius
	}
	matched := old.match(p.mesh.Vertices)
	shared := 0
	for i, v := range matched {
		if v == noVertex {
			continue
		}
		shared++
		if sameKind {
			p.unmoved[i] = was.Vertices[v]
		}
	}

	found := &candidate{piece: p, object: c.object, shared: float64(shared) / float64(max(len(matched), 1))}
	found.besideMesh = was.Kind == scene.Mesh
	// Export names a material for every object, and Blender leaves it out only for one that has none.
	if c.object.InheritsMaterial {
		p.paint = unpainted(c.object, in.surfaces)
	} else {
		p.paint = paintOf(c.object, in.surfaces)
	}
	own := surfacesOf(s)
	if c.kind == scene.Mesh {
		from := inheritance{old: old, surfaces: own, mesh: p.mesh, matched: matched}
		p.surfaces, found.inherited = from.complete(p.paint)
		found.same = sameKind && old.sameFaces(own, p.mesh.Triangles, matched, p.surfaces)
		found.insideOut = !found.same && insideOut(p.mesh) && !insideOut(old.mesh)
		return found
	}
	covered := p.paint.statedAreas(p.mesh)
	p.fallback = withoutFilter(mainSurface(s))
	p.surface = withoutFilter(covered.largest(p.fallback))
	if c.isNew && len(covered) == 0 {
		p.remark = fmt.Sprintf("it has no surface_ material, so it takes %s from %s", p.surface.Name(), s.Name)
	}
	found.mixed = len(covered) > 1 && c.kind != scene.Hulls
	found.sameSolid = sameKind && old.samePoints(matched)
	found.same = found.sameSolid && p.surface == own[0]
	return found
}

// rewrite makes a candidate be written even where it equals its shape.
func (c *candidate) rewrite() {
	c.same = false
	c.sameSolid = false
}
