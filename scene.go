package hkxkit

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Scene is the collision that a file places.
type Scene struct {
	Bodies []Body
	Shapes []Shape // one for each placement; its index is the number in its name
}

// Body is a rigid body.
type Body struct {
	Name     string
	Motion   string  // "static", "keyframed" or "dynamic"
	Mass     float64 // in kilograms, or 0 when the body has none
	Position [3]float64
}

// Shape is one placed shape, in the world. Hulls and boxes leave out the convex radius; round shapes are tessellated.
type Shape struct {
	Name         string // as in exported models, such as hull_3_door
	Kind         string // "mesh", "hull", "box", "sphere", "capsule" or "cylinder", or "" when it can't be decoded
	Class        string
	Body         int // an index into Scene.Bodies, or -1
	ConvexRadius float64
	Vertices     [][3]float64
	Triangles    [][3]uint32 // counter-clockwise from outside
	Surfaces     []uint64    // for each triangle
}

// Scene returns a copy of the file's bodies and shapes.
func (f *File) Scene() Scene {
	var s Scene
	for _, b := range f.doc.Scene.Bodies {
		body := Body{Name: b.Name, Motion: string(b.Motion), Position: geom.Array(b.World.T)}
		if b.Mass != nil {
			body.Mass = *b.Mass
		}
		s.Bodies = append(s.Bodies, body)
	}
	for _, shape := range f.doc.Scene.Shapes {
		s.Shapes = append(s.Shapes, publicShape(shape))
	}
	return s
}

func publicShape(s *scene.Shape) Shape {
	shape := Shape{Name: s.Name, Class: s.Class, Body: -1}
	if s.Body != nil {
		shape.Body = s.Body.Number
	}
	if s.Geometry == nil {
		return shape
	}
	mesh := s.WorldMesh()
	shape.Kind, shape.ConvexRadius, shape.Triangles = string(s.Geometry.Kind), s.Geometry.Radius, slices.Clone(mesh.Triangles)
	for _, v := range mesh.Vertices {
		shape.Vertices = append(shape.Vertices, geom.Array(v))
	}
	for i := range mesh.Triangles {
		shape.Surfaces = append(shape.Surfaces, s.Surfaces[s.Geometry.SurfaceIndex(i)].Value)
	}
	return shape
}
