package raster

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

const (
	azimuth   = -55 * math.Pi / 180
	elevation = 27 * math.Pi / 180
	distance  = 5    // in radii of the scene: a mild perspective
	coverage  = 0.84 // how much of the picture's width or height the scene takes
)

// camera looks at the scene after it has been moved and scaled into the unit sphere, so that size and place don't matter.
type camera struct {
	center          geom.Vec
	perRadius       float64
	floor           float64
	right, up, back geom.Vec
	zoom            float64
	x, y            float64 // where the center is on the canvas
}

// frame returns the camera that fits the shapes into a canvas, unless they have no extent.
func frame(shapes []*scene.Shape, width, height int) (*camera, bool) {
	bounds := boundsOf(shapes, func(v geom.Vec) geom.Vec { return v })
	if bounds.Diagonal() == 0 {
		return nil, false
	}
	c := &camera{center: bounds.Center(), perRadius: 2 / bounds.Diagonal(), back: viewpoint(shapes), zoom: 1}
	c.floor = c.normalize(bounds.Min).Z
	c.right = r3.Unit(r3.Cross(geom.V(0, 0, 1), c.back))
	c.up = r3.Cross(c.back, c.right)

	seen := boundsOf(shapes, func(v geom.Vec) geom.Vec {
		p := c.project(c.normalize(v))
		return geom.V(p.x, p.y, 0)
	})
	c.zoom = coverage * min(float64(width)/seen.Size().X, float64(height)/seen.Size().Y)
	c.x = float64(width)/2 - c.zoom*seen.Center().X
	c.y = float64(height)/2 - c.zoom*seen.Center().Y
	return c, true
}

// boundsOf passes over damaged vertices, so that the rest of the scene still shows.
func boundsOf(shapes []*scene.Shape, view func(geom.Vec) geom.Vec) geom.Box {
	bounds := geom.EmptyBox()
	for _, shape := range shapes {
		for _, v := range shape.Geometry.Vertices {
			placed := shape.World.Point(v)
			if geom.Finite(placed) {
				bounds = bounds.Extend(view(placed))
			}
		}
	}
	return bounds
}

// viewpoint returns the direction toward the camera. It steps a quarter turn aside from a wall that it would see edge-on.
func viewpoint(shapes []*scene.Shape) geom.Vec {
	usual := geom.V(math.Cos(azimuth)*math.Cos(elevation), math.Sin(azimuth)*math.Cos(elevation), math.Sin(elevation))
	aside := geom.V(-usual.Y, usual.X, usual.Z)
	var usualArea, asideArea float64
	for _, shape := range shapes {
		for i := range shape.Geometry.Triangles {
			a, b, c := shape.Geometry.Corners(i)
			normal := r3.Cross(shape.World.Direction(r3.Sub(b, a)), shape.World.Direction(r3.Sub(c, a)))
			usualArea += math.Abs(r3.Dot(normal, usual))
			asideArea += math.Abs(r3.Dot(normal, aside))
		}
	}
	if asideArea > 3*usualArea {
		return aside
	}
	return usual
}

func (c *camera) normalize(v geom.Vec) geom.Vec { return r3.Scale(c.perRadius, r3.Sub(v, c.center)) }

func (c *camera) eye() geom.Vec { return r3.Scale(distance, c.back) }

// project places a normalized point on the canvas. Its nearness is linear across a triangle's picture, as depth is not.
func (c *camera) project(v geom.Vec) point {
	nearness := distance / (distance - r3.Dot(v, c.back))
	return point{x: c.x + c.zoom*nearness*r3.Dot(v, c.right), y: c.y - c.zoom*nearness*r3.Dot(v, c.up), nearness: nearness}
}
