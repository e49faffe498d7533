package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// hknpHull is hknpConvexShape, and hknpConvexPolytopeShape, which adds faces.
type hknpHull struct{ polytope }

func (f hknpHull) decode(v object.Value) *leaf { return f.decodeAs(scene.Hull, v) }

func (hknpHull) write(e *Editor, v object.Value, c Convex) {
	writePolytope(e, v, c.Hull, c.Radius, anyAngle)
}

func (f hknpHull) repair(e *Editor, n *Node) bool {
	return e.repairConvex(n, f, func(l *leaf) Convex {
		return reducedHull(l, hull.Limits{Vertices: MaxHullVertices, FaceVertices: maxFaceVertices})
	})
}

func (f hknpHull) transform(e *Editor, n *Node, by geom.Similarity) {
	f.transformPoints(n.value, by)
	if by.Mirrors() {
		f.reverseFaces(e, n.value)
	}
}
