// Package scene describes collision without Havok's classes: bodies, placed shapes, surfaces, joints and skeletons.
package scene

import "github.com/hkxkit/hkxkit/internal/geom"

// Scene is everything that one file places, on the file's own axes (Z up), in metres.
type Scene struct {
	Roots     []*Node  // the bodies in file order, then the shapes that nothing holds
	Bodies    []*Body  // by Body.Number
	Shapes    []*Shape // by Shape.Number; a shape that could not be decoded has no Geometry
	Joints    []*Joint
	Skeletons []*Skeleton
	Clips     []*Clip // by Clip.Number
	Variables []Variable
	Materials Materials // set only when a model is shown as a scene
}

// Node is one step of the hierarchy: a body, a shape, or a parent of shapes such as a compound or a transform.
type Node struct {
	Name     string      // plain and unique in the scene, such as body_0_door, group_2 or hull_3
	Class    string      // the Havok class
	Local    geom.Affine // from this node's space to its parent's
	Children []*Node
	Body     *Body  // set on a body's node only
	Shape    *Shape // set on a shape's node only
}

// Motion says how a body moves.
type Motion string

// The ways in which a body moves.
const (
	Static    Motion = "static"
	Keyframed Motion = "keyframed"
	Dynamic   Motion = "dynamic"
)

// Body is a rigid body. A setting that the file doesn't state is nil.
type Body struct {
	Number      int
	Name        string // as the file has it: any bytes
	Motion      Motion
	World       geom.Affine
	Filter      uint32
	Mass        *float64
	Friction    *float64
	Restitution *float64
}

// Shape is one placement of a geometry.
type Shape struct {
	Number   int
	Name     string // the object name of exported models; see ShapeName
	Class    string
	World    geom.Affine
	Body     *Body     // nil when no body holds the shape
	Geometry *Geometry // shared between placements; nil when the shape could not be decoded
	Surfaces []Surface // what Geometry.SurfaceOf indexes; a convex shape has exactly one
	Filter   uint32    // the filter that its parent gives it, else its body's
}

// Kind is a kind of geometry, spelled as in object names.
type Kind string

// The kinds of geometry.
const (
	Mesh     Kind = "mesh"
	Hull     Kind = "hull"
	Box      Kind = "box"
	Sphere   Kind = "sphere"
	Capsule  Kind = "capsule"
	Cylinder Kind = "cylinder"
)

// Kinds lists every kind, in the order that reports use.
var Kinds = []Kind{Mesh, Hull, Box, Sphere, Capsule, Cylinder}

// Geometry is a shape's surface in its own space. Hulls and boxes leave out the convex radius;
// spheres, capsules and cylinders are tessellated at their full size.
type Geometry struct {
	Kind Kind
	geom.Mesh
	Radius    float64  // the convex radius
	Step      float64  // a mesh's coarsest quantisation step
	SurfaceOf []uint32 // per triangle, an index into Shape.Surfaces; nil means 0 throughout
	SectionOf []uint16 // per triangle of a mesh, its section
}

// SurfaceIndex returns the index into Shape.Surfaces of a triangle's surface.
func (g *Geometry) SurfaceIndex(triangle int) int {
	if g.SurfaceOf == nil {
		return 0
	}
	return int(g.SurfaceOf[triangle])
}

// WorldMesh returns the shape's triangles in the world, facing outward. It is empty for a shape that was not decoded.
func (s *Shape) WorldMesh() geom.Mesh {
	if s.Geometry == nil {
		return geom.Mesh{}
	}
	return s.Geometry.Transformed(s.World)
}

// Bounds returns the box around the shape's vertices in the world.
func (s *Shape) Bounds() geom.Box {
	if s.Geometry == nil {
		return geom.EmptyBox()
	}
	return s.World.Bounds(s.Geometry.Vertices)
}

// Bounds returns the box around every shape.
func (s *Scene) Bounds() geom.Box {
	b := geom.EmptyBox()
	for _, shape := range s.Shapes {
		b = b.Union(shape.Bounds())
	}
	return b
}

// Decoded returns the shapes that have geometry.
func (s *Scene) Decoded() []*Shape {
	var shapes []*Shape
	for _, shape := range s.Shapes {
		if shape.Geometry != nil {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}
