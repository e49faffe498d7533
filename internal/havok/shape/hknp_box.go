package shape

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// hknpBox repeats its vertices as a frame, with the half extents in the columns' w lanes.
type hknpBox struct{ polytope }

func (f hknpBox) decode(v object.Value) *leaf { return f.decodeAs(scene.Box, v) }

func (hknpBox) write(e *Editor, v object.Value, c Convex) {
	writePolytope(e, v, boxPolytope(c.Box), c.Radius, anyAngle)
	frame := v.Get("obb")
	hkmath.SetTransform(frame, c.Box.Frame)
	for row, half := range geom.Narrow(c.Box.Half) {
		frame.SetLane(4*row+hkmath.WLane, half)
	}
	const corners = 8
	setCarried(frame, hkmath.TranslationRow, corners)
}

// boxPolytope orders a box as the samples do: bit k of a vertex's index is set on the negative side of axis k.
func boxPolytope(b primitive.Box) *hull.Hull {
	h := &hull.Hull{
		Vertices: b.Frame.Points(geom.Box{Min: b.Half, Max: r3.Scale(-1, b.Half)}.Corners()),
		Faces:    [][]int{{2, 6, 4, 0}, {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}},
	}
	for _, axis := range []geom.Vec{b.Frame.X, b.Frame.Y, b.Frame.Z} {
		addPlane(h, axis)
		addPlane(h, r3.Scale(-1, axis))
	}
	return h
}

func (f hknpBox) repair(e *Editor, n *Node) bool {
	return e.repairConvex(n, f, func(l *leaf) Convex {
		return Convex{Kind: scene.Box, Radius: l.geometry.Radius, Box: primitive.FitBox(l.core)}
	})
}

func (f hknpBox) transform(_ *Editor, n *Node, by geom.Similarity) {
	obb := n.value.Get("obb")
	frame := hkmath.Transform(obb)
	by = unmirrored(by, frame.T, r3.Unit(frame.X))
	f.transformPoints(n.value, by)
	hkmath.MoveFrame(obb, by)
	for row := range 3 {
		hkmath.ScaleLane(obb, 4*row+hkmath.WLane, by.Factor())
	}
}
