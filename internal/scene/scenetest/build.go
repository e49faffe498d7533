// Package scenetest builds scenes by hand for tests, and compares them with the models that come back.
package scenetest

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// New returns the scene that the nodes make, with its numbers, names and world transforms filled in.
func New(roots ...*scene.Node) *scene.Scene {
	s := &scene.Scene{Roots: roots}
	groups := 0
	var visit func(n *scene.Node, world geom.Affine, body *scene.Body)
	visit = func(n *scene.Node, world geom.Affine, body *scene.Body) {
		world = world.Mul(n.Local)
		switch {
		case n.Body != nil:
			body = n.Body
			body.Number = len(s.Bodies)
			body.World = world
			n.Name = scene.NodeName("body", body.Number, body.Name)
			s.Bodies = append(s.Bodies, body)
		case n.Shape != nil:
			n.Name = shapeName(n.Shape, len(s.Shapes), body)
			n.Shape.Number = len(s.Shapes)
			n.Shape.Name = n.Name
			n.Shape.World = world
			n.Shape.Body = body
			s.Shapes = append(s.Shapes, n.Shape)
		default:
			n.Name = scene.NodeName("group", groups, "")
			groups++
		}
		for _, child := range n.Children {
			visit(child, world, body)
		}
	}
	for _, root := range roots {
		visit(root, geom.Identity(), nil)
	}
	return s
}

func shapeName(shape *scene.Shape, number int, body *scene.Body) string {
	kind := scene.Kind("unknown")
	label := ""
	if shape.Geometry != nil {
		kind = shape.Geometry.Kind
	}
	if body != nil {
		label = body.Name
	}
	return scene.ShapeName(kind, number, label)
}

// Body returns the node of a body.
func Body(name string, local geom.Affine, children ...*scene.Node) *scene.Node {
	return &scene.Node{Local: local, Children: children, Body: &scene.Body{Name: name, Motion: scene.Static}}
}

// Group returns the node of a compound.
func Group(local geom.Affine, children ...*scene.Node) *scene.Node {
	return &scene.Node{Local: local, Children: children}
}

// Shape returns the node of a shape with the given surface values. A nil geometry is a shape that was not decoded.
func Shape(g *scene.Geometry, local geom.Affine, surfaces ...uint64) *scene.Node {
	shape := &scene.Shape{Geometry: g}
	for _, value := range surfaces {
		shape.Surfaces = append(shape.Surfaces, scene.Surface{Value: value})
	}
	return &scene.Node{Local: local, Shape: shape}
}

// At returns the transform that moves to a point.
func At(x, y, z float64) geom.Affine { return geom.Translation(geom.V(x, y, z)) }

// Turn returns the rotation about an axis.
func Turn(axis geom.Vec, degrees float64) geom.Affine {
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	v := r3.Scale(sin, r3.Unit(axis))
	return geom.Compose(geom.Vec{}, geom.Quat{v.X, v.Y, v.Z, cos}, geom.Splat(1))
}

// Box returns a box around the origin with the given edge lengths.
func Box(x, y, z float64) *scene.Geometry {
	g := &scene.Geometry{Kind: scene.Box}
	g.Vertices = geom.BoxOf(geom.V(-x/2, -y/2, -z/2), geom.V(x/2, y/2, z/2)).Corners()
	for _, face := range [][]int{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		g.AddPolygon(face...)
	}
	return g
}

// Cylinder returns a cylinder around the origin and along Z.
func Cylinder(radius, length float64) *scene.Geometry {
	const sides = 24
	g := &scene.Geometry{Kind: scene.Cylinder}
	var bottom, top []int
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		g.Vertices = append(g.Vertices, geom.V(radius*cos, radius*sin, -length/2), geom.V(radius*cos, radius*sin, length/2))
		next := (i + 1) % sides
		g.AddPolygon(2*i, 2*next, 2*next+1, 2*i+1)
		bottom = append(bottom, 2*(sides-1-i))
		top = append(top, 2*i+1)
	}
	g.AddPolygon(bottom...)
	g.AddPolygon(top...)
	return g
}

// Hills returns an open mesh, 20 metres square, of 2·cells² triangles. It uses three surfaces, by height.
func Hills(cells int) *scene.Geometry {
	g := &scene.Geometry{Kind: scene.Mesh}
	row := cells + 1
	for i := range row * row {
		x := 20*float64(i%row)/float64(cells) - 10
		y := 20*float64(i/row)/float64(cells) - 10
		g.Vertices = append(g.Vertices, geom.V(x, y, 1.5*math.Sin(x/2)*math.Cos(y/3)))
		if i%row < cells && i/row < cells {
			g.AddPolygon(i, i+1, i+row+1, i+row)
		}
	}
	for _, t := range g.Triangles {
		g.SurfaceOf = append(g.SurfaceOf, uint32(min(g.Vertices[t[0]].Z+1.5, 2)))
	}
	return g
}
