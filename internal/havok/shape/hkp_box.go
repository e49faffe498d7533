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
	box, radius := primitive.Box{Frame: geom.Identity(), Half: geom.Abs(hkmath.Vec(v.Get("halfExtents")))}, length(v.Get("radius"))
	g := &scene.Geometry{Kind: scene.Box, Mesh: box.Mesh(), Radius: radius}
	box.Half = r3.Add(box.Half, geom.Splat(radius))
	return &leaf{geometry: g, core: g.Vertices, radius: radius, mass: func() mass.Properties { return mass.OfBox(box) }}
}

func (hkpBox) write(_ *Editor, v object.Value, c Convex) {
	v.Get("radius").SetFloat(c.Radius)
	hkmath.SetVec(v.Get("halfExtents"), c.Box.Half, min(c.Box.Half.X, c.Box.Half.Y, c.Box.Half.Z))
}
