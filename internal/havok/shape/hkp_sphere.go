package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// hkpSphere is hkpSphereShape. It stands at its own origin, and only a parent can move it.
type hkpSphere struct{ simple }

func (hkpSphere) decode(v object.Value) *leaf {
	return sphereLeaf(primitive.Sphere{Radius: length(v.Get("radius"))})
}

func (hkpSphere) write(_ *Editor, v object.Value, c Convex) {
	v.Get("radius").SetFloat(c.Sphere.Radius)
}

func (hkpSphere) weight(object.Value) int { return sphereTriangles }

func (hkpSphere) transform(e *Editor, n *Node, by geom.Similarity) {
	if !e.move(n, geom.Translation(by.Rigid.T)) {
		object.Fail("%w that can move a sphere; scale or mirror this file only", object.ErrNoClass)
	}
	hkmath.ScaleNumbers(n.value, by.Factor(), "radius")
}

func (hkpSphere) setRadius(_ *Editor, v object.Value, radius float64) {
	checkRound(radius)
	v.Get("radius").SetFloat(radius)
}
