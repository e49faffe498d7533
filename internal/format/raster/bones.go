package raster

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// boneShapes returns a thin rod from each bone to its parent and a bead on each joint, so that bones are lit and hidden like shapes.
func boneShapes(skeletons []*scene.Skeleton) []*scene.Shape {
	bounds := geom.EmptyBox()
	for _, skeleton := range skeletons {
		for _, bone := range skeleton.Bones {
			bounds = bounds.Extend(bone.World.T)
		}
	}
	width := bounds.Diagonal() / 120
	if width == 0 {
		width = 1
	}
	var rods, beads geom.Mesh
	for _, skeleton := range skeletons {
		for _, bone := range skeleton.Bones {
			at := bone.World.T
			half := geom.V(0, 0, 1.6*width)
			beads.Append(spindle(r3.Sub(at, half), r3.Add(at, half), half.Z, 0.5))
			if bone.Parent >= 0 && skeleton.Bones[bone.Parent].World.T != at {
				rods.Append(spindle(skeleton.Bones[bone.Parent].World.T, at, 1.3*width, 0.15))
			}
		}
	}
	var shapes []*scene.Shape
	for i, mesh := range []geom.Mesh{rods, beads} {
		shapes = append(shapes, &scene.Shape{World: geom.Identity(), Geometry: &scene.Geometry{Mesh: mesh}, Surfaces: []scene.Surface{{Value: uint64(4 * i)}}})
	}
	return shapes
}

// spindle returns an octahedron between two points that is widest at a fraction of the way.
func spindle(from, to geom.Vec, radius, widest float64) geom.Mesh {
	u, v := geom.Perpendiculars(r3.Unit(r3.Sub(to, from)))
	waist := geom.Lerp(from, to, widest)
	m := geom.Mesh{Vertices: []geom.Vec{from, to}}
	for i, out := range []geom.Vec{u, v, r3.Scale(-1, u), r3.Scale(-1, v)} {
		m.Vertices = append(m.Vertices, r3.Add(waist, r3.Scale(radius, out)))
		m.AddPolygon(0, 2+(i+1)%4, 2+i)
		m.AddPolygon(1, 2+i, 2+(i+1)%4)
	}
	return m
}
