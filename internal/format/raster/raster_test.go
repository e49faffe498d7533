package raster_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/format/raster"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
)

const width, height = 256, 192

func colored(c color.NRGBA) bool { return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 20 }

// subject returns the bounds and the count of the pixels that are not grey.
func subject(picture *image.NRGBA) (bounds image.Rectangle, count int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if colored(picture.NRGBAAt(x, y)) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
				count++
			}
		}
	}
	return bounds, count
}

func wall(place geom.Affine) *scene.Scene {
	g := &scene.Geometry{Kind: scene.Mesh}
	g.Vertices = []geom.Vec{geom.V(0, 0, 0), geom.V(3, 0, 0), geom.V(3, 0, 2), geom.V(0, 0, 2)}
	g.AddPolygon(0, 1, 2, 3)
	return scenetest.New(scenetest.Shape(g, place, 0))
}

func TestScenesAreFramed(t *testing.T) {
	for name, s := range scenetest.All() {
		picture := raster.Draw(s, width, height)
		bounds, count := subject(picture)
		if !picture.Opaque() || (count == 0) != (name == "empty") {
			t.Errorf("%s: opaque is %v, with %d coloured pixels", name, picture.Opaque(), count)
		}
		if count > 0 && (!bounds.In(picture.Rect.Inset(8)) || bounds.Dx() < width*3/4 && bounds.Dy() < height*3/4) {
			t.Errorf("%s covers %v", name, bounds)
		}
	}
}

func TestWallsShowFromEverySide(t *testing.T) {
	for degrees := 0.0; degrees < 360; degrees += 5 {
		if _, count := subject(raster.Draw(wall(scenetest.Turn(geom.V(0, 0, 1), degrees)), 64, 48)); count < 150 {
			t.Errorf("turned by %v degrees, a wall covers %d pixels", degrees, count)
		}
	}
}

func TestSizeAndPlaceDoNotMatter(t *testing.T) {
	want := raster.Draw(scenetest.Cart(geom.Identity()), width, height)
	for _, place := range []geom.Affine{scenetest.At(9000, -9000, 500), geom.Scaling(geom.Splat(1e-4)), geom.Scaling(geom.Splat(1e5))} {
		got := raster.Draw(scenetest.Cart(place), width, height)
		different := 0
		for i := range got.Pix {
			if math.Abs(float64(got.Pix[i])-float64(want.Pix[i])) > 2 {
				different++
			}
		}
		if different > 100 {
			t.Errorf("under %v, %d values differ", place, different)
		}
	}
}

func TestTheOuterShapeHidesTheInner(t *testing.T) {
	outer := func() *scene.Node { return scenetest.Shape(scenetest.Box(2, 2, 2), geom.Identity(), 0) }
	inner := func() *scene.Node { return scenetest.Shape(scenetest.Box(1, 1, 1), geom.Identity(), 1) }
	want := raster.Draw(scenetest.New(outer()), width, height)
	for _, s := range []*scene.Scene{scenetest.New(outer(), inner()), scenetest.New(inner(), outer())} {
		if !bytes.Equal(raster.Draw(s, width, height).Pix, want.Pix) {
			t.Error("a hidden box changed the picture")
		}
	}
	if c := want.NRGBAAt(width/2, height/4); c.B <= c.G || c.G <= c.R {
		t.Errorf("the top is %v, but its surface is blue", c)
	}
}

func TestDamageAndOddSizes(t *testing.T) {
	s := scenetest.Terrain(8)
	s.Shapes[0].Geometry.Vertices[3].X = math.NaN()
	s.Shapes[0].Geometry.Vertices[40].Z = math.Inf(1)
	if _, count := subject(raster.Draw(s, width, height)); count < width*height/8 {
		t.Errorf("the sound part of a damaged mesh covers %d pixels", count)
	}
	for _, size := range []image.Point{{0, 5}, {1, 1}, {1000, 1}, {3, 700}} {
		if got := raster.Draw(s, size.X, size.Y).Rect.Size(); got != size {
			t.Errorf("got %v, want %v", got, size)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	for name, s := range map[string]*scene.Scene{"cart": scenetest.Cart(geom.Identity()), "80000 triangles": scenetest.Terrain(200)} {
		for _, width := range []int{256, 1024} {
			b.Run(fmt.Sprint(name, "/", width), func(b *testing.B) {
				for b.Loop() {
					raster.Draw(s, width, width*3/4)
				}
			})
		}
	}
}
