// Package raster draws shaded pictures of scenes without a GPU.
package raster

import (
	"image"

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
	p := newPainter(width*oversampling, height*oversampling)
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

type painter struct {
	view   canvas
	faces  []face // what view.ids index; the first stands for the background
	ink    []uint8
	shadow shadow
}

// face is a triangle that covers a sample.
type face struct {
	normal [3]float32 // toward the camera
	color  [3]float32
	slope  slope
	shape  int32
}

func newPainter(width, height int) *painter {
	return &painter{
		view:   newCanvas(width, height),
		faces:  []face{{}},
		ink:    make([]uint8, width*height),
		shadow: newShadow(width, height),
	}
}

func (p *painter) shape(cam *camera, shape *scene.Shape, number int32) {
	vertices := shape.Geometry.Vertices
	mesh := geom.Mesh{Vertices: make([]geom.Vec, len(vertices)), Triangles: shape.Geometry.Triangles}
	screen := make([]point, len(vertices))
	ground := make([]point, len(vertices))
	for i, v := range vertices {
		normalized := cam.normalize(shape.World.Point(v))
		mesh.Vertices[i] = normalized
		screen[i] = cam.project(normalized)
		ground[i] = p.shadow.cast(cam, normalized)
	}
	colors := make([][3]float64, len(shape.Surfaces))
	for i, surface := range shape.Surfaces {
		colors[i] = surface.Color()
	}
	for i, t := range mesh.Triangles {
		p.shadow.floor.fill(ground[t[0]], ground[t[1]], ground[t[2]], 0)
		slope, visible := p.view.fill(screen[t[0]], screen[t[1]], screen[t[2]], int32(len(p.faces)))
		if !visible {
			continue
		}
		normal := r3.Unit(mesh.Normal(i))
		if r3.Dot(normal, r3.Sub(cam.eye(), mesh.Vertices[t[0]])) < 0 {
			normal = r3.Scale(-1, normal)
		}
		color := shade(colors[shape.Geometry.SurfaceIndex(i)], normal, cam)
		p.faces = append(p.faces, face{normal: geom.Narrow(normal), color: color, slope: slope, shape: number})
	}
}
