// Package raster draws shaded pictures of scenes without a GPU.
package raster

import (
	"image"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Each pixel is the mean of this many samples across and down.
const oversampling = 2

// Draw returns an opaque three-quarter view of the scene, Z up, with one colour for each surface.
// A scene without shapes shows its bones, and one without either is only the background.
func Draw(s *scene.Scene, width, height int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, max(width, 0), max(height, 0)))
	if picture.Rect.Empty() {
		return picture
	}
	shapes := s.Decoded()
	if len(shapes) == 0 {
		shapes = boneShapes(s.Skeletons)
	}
	p := painters.Get().(*painter)
	defer painters.Put(p)
	p.reset(width*oversampling, height*oversampling)
	if cam, ok := frame(shapes, p.view.width, p.view.height); ok {
		for i, shape := range shapes {
			p.shape(cam, shape, int32(i))
		}
	}
	p.shadow.soften()
	p.outline()
	p.resolve(picture)
	return picture
}

var painters = sync.Pool{New: func() any { return new(painter) }}

type painter struct {
	view   canvas
	faces  []face // what view.ids index; the first stands for the background
	ink    []uint8
	shadow shadow

	world          []geom.Vec
	screen, ground []point
}

// face is a triangle that covers a sample.
type face struct {
	normal [3]float32 // toward the camera
	color  [3]float32
	slope  slope
	shape  int32
}

func (p *painter) reset(width, height int) {
	p.view.reset(width, height)
	p.shadow.reset(width, height)
	p.faces = append(p.faces[:0], face{})
	p.ink = zeroed(p.ink, width*height)
}

func (p *painter) shape(cam *camera, shape *scene.Shape, number int32) {
	p.world, p.screen, p.ground = p.world[:0], p.screen[:0], p.ground[:0]
	for _, v := range shape.Geometry.Vertices {
		v = cam.normalize(shape.World.Point(v))
		p.world, p.screen, p.ground = append(p.world, v), append(p.screen, cam.project(v)), append(p.ground, p.shadow.cast(cam, v))
	}
	mesh := geom.Mesh{Vertices: p.world, Triangles: shape.Geometry.Triangles}
	surface, color := -1, [3]float64{}
	for i, t := range mesh.Triangles {
		p.shadow.fill(p.ground[t[0]], p.ground[t[1]], p.ground[t[2]], 0)
		slope, visible := p.view.fill(p.screen[t[0]], p.screen[t[1]], p.screen[t[2]], int32(len(p.faces)))
		if !visible {
			continue
		}
		if s := shape.Geometry.SurfaceIndex(i); s != surface {
			surface, color = s, shape.Surfaces[s].Color()
		}
		normal := r3.Unit(mesh.Normal(i))
		if r3.Dot(normal, r3.Sub(cam.eye(), p.world[t[0]])) < 0 {
			normal = r3.Scale(-1, normal)
		}
		p.faces = append(p.faces, face{geom.Narrow(normal), shade(color, normal, cam), slope, number})
	}
}
