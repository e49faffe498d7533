package shape

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// hkpBox is hkpBoxShape. It stands at its own origin, and only a parent can move it.
type hkpBox struct{ simple }

func (hkpBox) decode(v object.Value) *leaf {
	box := primitive.Box{Frame: geom.Identity(), Half: geom.Abs(hkmath.Vec(v.Get("halfExtents")))}
	radius := length(v.Get("radius"))
	g := &scene.Geometry{Kind: scene.Box, Mesh: box.Mesh(), Radius: radius}
	box.Half = r3.Add(box.Half, geom.Splat(radius))
	return &leaf{geometry: g, core: g.Vertices, radius: radius, mass: func() mass.Properties { return mass.OfBox(box) }}
}

func (hkpBox) write(_ *Editor, v object.Value, c Convex) {
	v.Get("radius").SetFloat(c.Radius)
	hkmath.SetVec(v.Get("halfExtents"), c.Box.Half, min(c.Box.Half.X, c.Box.Half.Y, c.Box.Half.Z))
}

func (f hkpBox) transform(e *Editor, n *Node, by geom.Similarity) {
	half := r3.Scale(by.Factor(), geom.Abs(hkmath.Vec(n.value.Get("halfExtents"))))
	radius := length(n.value.Get("radius")) * by.Factor()
	box := primitive.Box{Frame: by.Rigid, Half: half}
	// A turn that only swaps the axes needs no transform shape, which the file may lack.
	if isAxis(by.Rigid.X) && isAxis(by.Rigid.Y) {
		box = primitive.Box{Frame: geom.Translation(by.Rigid.T), Half: geom.Abs(by.Rigid.Direction(half))}
	}
	if e.move(n, box.Frame) {
		f.write(e, n.value, Convex{Radius: radius, Box: box})
		return
	}
	if !e.putConvex(n, Convex{Kind: scene.Hull, Hull: mustHull(box.Mesh().Vertices), Radius: radius, Surface: n.Scene.Shape.Surfaces[0]}) {
		object.Fail("%w that can move a box; scale or mirror this file only", object.ErrNoClass)
	}
	e.Warn("the file has no class that can move a box, so it became a hull of the same form")
}

func isAxis(direction geom.Vec) bool { return geom.Largest(direction) > 1-1e-12 }

func (hkpBox) setRadius(_ *Editor, v object.Value, radius float64) { v.Get("radius").SetFloat(radius) }
