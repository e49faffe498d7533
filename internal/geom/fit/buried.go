package fit

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// seamShare is the gap between two parts, as a share of the collision's diagonal, below which they count as touching.
const seamShare = 1.0 / 500

// maxSeam keeps the rooms of a whole district from counting as seams.
const maxSeam = 0.05

// exposedFaces returns the faces of the collision that no other convex part buries. partOf is by source triangle.
func exposedFaces(collision refined, parts []Part, partOf []int) geom.Mesh {
	mesh := collision.mesh
	convex := newConvexParts(parts)
	seam := min(mesh.Bounds().Diagonal()*seamShare, maxSeam)
	buried := make([]bool, len(mesh.Triangles))
	parallel.Ranges(len(buried), leastPerWorker, func(start, end int) {
		for i := start; i < end; i++ {
			owner := partOf[collision.sourceOf[i]]
			a, b, c := mesh.Corners(i)
			center := r3.Scale(1.0/3, r3.Add(a, r3.Add(b, c)))
			// A face without area has no normal, so the point is not a number, and lies in no solid.
			outside := r3.Add(center, r3.Scale(parts[owner].Margin+seam, r3.Unit(mesh.Normal(i))))
			buried[i] = convex.hold(outside, owner)
		}
	})
	exposed := geom.Mesh{Vertices: mesh.Vertices}
	for i, triangle := range mesh.Triangles {
		if !buried[i] {
			exposed.Triangles = append(exposed.Triangles, triangle)
		}
	}
	return exposed.Welded()
}

// convexParts finds the convex parts that hold a point.
type convexParts struct {
	list []solid
	tree []bvh.Node
}

type solid struct {
	part   int
	planes []geom.Plane
}

func newConvexParts(parts []Part) convexParts {
	var s convexParts
	var boxes []geom.Box
	for i, part := range parts {
		if part.Convex {
			s.list = append(s.list, solid{part: i, planes: planesOf(part)})
			boxes = append(boxes, part.Mesh.Bounds().Grow(part.Margin))
		}
	}
	if len(boxes) > 0 {
		s.tree = bvh.Build(boxes)
	}
	return s
}

func planesOf(part Part) []geom.Plane {
	var planes []geom.Plane
	for i := range part.Mesh.Triangles {
		corner, _, _ := part.Mesh.Corners(i)
		normal := r3.Unit(part.Mesh.Normal(i))
		if geom.Finite(normal) {
			planes = append(planes, geom.Plane{Normal: normal, Offset: -r3.Dot(normal, corner) - part.Margin})
		}
	}
	return planes
}

// hold reports whether any part but one holds the point.
func (s convexParts) hold(point geom.Vec, except int) bool {
	if !geom.Finite(point) {
		return false
	}
	inFront := func(plane geom.Plane) bool { return plane.Distance(point) > 0 }
	return bvh.AnyLeaf(s.tree, geom.BoxOf(point), 0, func(item int) bool {
		return s.list[item].part != except && !slices.ContainsFunc(s.list[item].planes, inFront)
	})
}
