package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// hknpSphere is centred on its first vertex.
type hknpSphere struct{ polytope }

func (f hknpSphere) decode(v object.Value) *leaf {
	return sphereLeaf(primitive.Sphere{Center: f.vertices(v)[0], Radius: length(v.Get("convexRadius"))})
}

func (hknpSphere) write(e *Editor, v object.Value, c Convex) {
	v.Get("convexRadius").SetFloat(c.Sphere.Radius)
	setPenetration(v, 2*c.Sphere.Radius)
	vertices := v.Get("vertices")
	if vertices.Len() == 0 && e.year < firstTagfileYear {
		vertices.Reset(4)
	}
	vertices.Reset(max(vertices.Len(), 1))
	for _, vertex := range vertices.Each {
		hkmath.SetVecAt(vertex, 0, c.Sphere.Center)
		setCarried(vertex, 0, 0)
	}
}

func (hknpSphere) weight(object.Value) int { return sphereTriangles }

func (hknpSphere) repair(*Editor, *Node) bool { return false }

func (f hknpSphere) transform(_ *Editor, n *Node, by geom.Similarity) {
	f.transformPoints(n.value, by)
}

func (f hknpSphere) setRadius(e *Editor, v object.Value, radius float64) {
	checkRound(radius)
	f.polytope.setRadius(e, v, radius)
}
