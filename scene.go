package hkxkit

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// None is the index of a body, shape, node, bone or geometry that isn't there.
const None = -1

// The values of [Shape.Kind].
const (
	KindMesh     = "mesh"
	KindHull     = "hull"
	KindBox      = "box"
	KindSphere   = "sphere"
	KindCapsule  = "capsule"
	KindCylinder = "cylinder"
)

// The values of [Body.Motion].
const (
	MotionStatic    = "static"
	MotionKeyframed = "keyframed"
	MotionDynamic   = "dynamic"
)

// Scene is the collision that a file places.
type Scene struct {
	Bodies    []Body
	Shapes    []Shape // one for each placement; its index is the number in its name
	Joints    []Joint
	Skeletons []Skeleton
	Nodes     []Node // the hierarchy, depth first
}

// Body is a rigid body.
type Body struct {
	Name     string
	Motion   string  // MotionStatic, MotionKeyframed or MotionDynamic
	Mass     float64 // in kilograms, or 0 when the body has none
	Position [3]float64
	Rotation [4]float64 // a unit quaternion: x, y, z, w
	Filter   uint32     // the game's number that says what the body collides with

	Friction, Restitution       float64
	HasFriction, HasRestitution bool // false when the file doesn't state the setting
}

// Shape is one placed shape, in the world. Hulls and boxes leave out the convex radius; round shapes are tessellated.
type Shape struct {
	Name         string // as in exported models, such as hull_3_door
	Kind         string // KindMesh, KindHull and so on, or "" when it can't be decoded
	Class        string
	Body         int // an index into Scene.Bodies, or None
	ConvexRadius float64
	Vertices     [][3]float64
	Triangles    [][3]uint32 // counter-clockwise from outside
	Surfaces     []uint64    // for each triangle

	Filter    uint32     // the filter that its parent gives it, else its body's
	Materials []Material // what Geometry.MaterialOf indexes; a convex shape has exactly one
	Geometry  int        // an index into [File.Geometries], or None when it can't be decoded
	World     Frame      // from the geometry's space to the world
}

// Material is what faces are made of.
type Material struct {
	Name      string // as in exported models, such as surface_5
	Surface   uint64 // the game's number
	Filter    uint32
	HasFilter bool // only the meshes of Watch Dogs 1 have a filter for each triangle
}

// Node is one step of the hierarchy: a body, a shape, or a parent of shapes such as a compound.
type Node struct {
	Name   string // as in exported models, such as body_0_door, group_2 or hull_3
	Class  string
	Parent int   // an index into Scene.Nodes, or None
	Body   int   // on a body's node, an index into Scene.Bodies; else None
	Shape  int   // on a shape's node, an index into Scene.Shapes; else None
	Local  Frame // from this node's space to its parent's
}

// Frame places one space in another: it says where the three axes and the origin go. It may scale and mirror.
type Frame struct {
	X, Y, Z, Origin [3]float64
}

// Scene returns a copy of all that the file places.
func (f *File) Scene() Scene {
	s := f.Outline()
	for i, source := range f.doc.Scene.Shapes {
		if source.Geometry == nil {
			continue
		}
		mesh := source.WorldMesh()
		shape := &s.Shapes[i]
		shape.Vertices = publicPoints(mesh.Vertices)
		shape.Triangles = slices.Clone(mesh.Triangles)
		for triangle := range mesh.Triangles {
			surface := source.Surfaces[source.Geometry.SurfaceIndex(triangle)]
			shape.Surfaces = append(shape.Surfaces, surface.Value)
		}
	}
	return s
}

// Outline is [File.Scene] without the shapes' Vertices, Triangles and Surfaces.
// With [File.Geometries], it is the cheap way to draw a file that places one shape many times.
func (f *File) Outline() Scene {
	source := f.doc.Scene
	var s Scene
	for _, body := range source.Bodies {
		s.Bodies = append(s.Bodies, publicBody(body))
	}
	_, geometryNumbers := distinctGeometries(source)
	for _, shape := range source.Shapes {
		s.Shapes = append(s.Shapes, publicShape(shape, geometryNumbers))
	}
	for _, joint := range source.Joints {
		s.Joints = append(s.Joints, publicJoint(joint))
	}
	for _, skeleton := range source.Skeletons {
		s.Skeletons = append(s.Skeletons, publicSkeleton(skeleton))
	}
	s.Nodes = appendNodes(nil, source.Roots, None)
	return s
}

func publicBody(source *scene.Body) Body {
	position, rotation, _ := source.World.Decompose()
	body := Body{
		Name:     source.Name,
		Motion:   string(source.Motion),
		Position: geom.Array(position),
		Rotation: rotation,
		Filter:   source.Filter,
	}
	body.Mass, _ = statedSetting(source.Mass)
	body.Friction, body.HasFriction = statedSetting(source.Friction)
	body.Restitution, body.HasRestitution = statedSetting(source.Restitution)
	return body
}

func statedSetting(setting *float64) (value float64, stated bool) {
	if setting == nil {
		return 0, false
	}
	return *setting, true
}

func publicShape(source *scene.Shape, geometryNumbers map[*scene.Geometry]int) Shape {
	shape := Shape{
		Name:     source.Name,
		Class:    source.Class,
		Body:     bodyIndex(source.Body),
		Filter:   source.Filter,
		Geometry: None,
		World:    publicFrame(source.World),
	}
	for _, surface := range source.Surfaces {
		material := Material{Name: surface.Name(), Surface: surface.Value, Filter: surface.Filter, HasFilter: surface.HasFilter}
		shape.Materials = append(shape.Materials, material)
	}
	if source.Geometry != nil {
		shape.Kind = string(source.Geometry.Kind)
		shape.ConvexRadius = source.Geometry.Radius
		shape.Geometry = geometryNumbers[source.Geometry]
	}
	return shape
}

func appendNodes(nodes []Node, sources []*scene.Node, parent int) []Node {
	for _, source := range sources {
		node := Node{
			Name:   source.Name,
			Class:  source.Class,
			Parent: parent,
			Body:   bodyIndex(source.Body),
			Shape:  None,
			Local:  publicFrame(source.Local),
		}
		if source.Shape != nil {
			node.Shape = source.Shape.Number
		}
		nodes = append(nodes, node)
		nodes = appendNodes(nodes, source.Children, len(nodes)-1)
	}
	return nodes
}

func bodyIndex(body *scene.Body) int {
	if body == nil {
		return None
	}
	return body.Number
}

func publicFrame(a geom.Affine) Frame {
	return Frame{X: geom.Array(a.X), Y: geom.Array(a.Y), Z: geom.Array(a.Z), Origin: geom.Array(a.T)}
}

func publicPoints(points []geom.Vec) [][3]float64 {
	arrays := slices.Grow([][3]float64(nil), len(points))
	for _, point := range points {
		arrays = append(arrays, geom.Array(point))
	}
	return arrays
}
