package viewer_test

import (
	"image"
	"math"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func TestPageTurnsAsBlenderDoes(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	p := openTab(t, serveFile(t, b.Static(b.Box(0, geom.Identity(), geom.V(1, 2, 3)))))
	p.see("#size", "2 × 4 × 6 m")
	// Only a view along an axis, without perspective, shows a box as a full rectangle with the sides' true ratio.
	expectSide := func(name string, ratio float64) {
		t.Helper()
		p.see("#side", name)
		p.see("#projection", "Orthographic")
		box := p.look().find(shadeOf(scene.Color(0)))
		width := float64(box.bounds.Dx())
		height := float64(box.bounds.Dy())
		if math.Abs(width/height/ratio-1) > 0.03 || float64(box.pixels) < 0.95*width*height {
			t.Errorf("%s: %d pixels in %v, want a ratio of %g", name, box.pixels, box.bounds, ratio)
		}
	}
	p.press("Numpad1")
	expectSide("Front", 2.0/6)
	p.press("Numpad3", ctrlKey)
	expectSide("Left", 4.0/6)
	p.click("#gizmo [value=Z]")
	expectSide("Top", 2.0/4)
	p.has("#styles [value=solid][aria-pressed=true]", 1)

	p.drag(input.MouseButtonMiddle, image.Pt(400, 300), image.Pt(440, 240))
	p.see("#projection", "Perspective")
	p.has("#side:empty", 1)
	p.press("Numpad5")
	p.press("Numpad4")
	p.see("#projection", "Orthographic")
	p.clickAt(p.look().find(shadeOf(scene.Color(0))).inner)
	p.see("#details", "hkpBoxShape")
	p.press("Escape")

	p.click("#up-axis")
	p.see("#up-axis", "Y up")
	p.press("Numpad3")
	expectSide("Right", 6.0/4)
}

func TestPageFollowsTheFileAndKeepsTheCamera(t *testing.T) {
	dir := t.TempDir()
	p := openTab(t, serve(t, showing(write(t, dir, "a.hkx", cube(2)))))
	p.see("#size", "2 × 2 × 2 m")
	box := shadeOf(scene.Color(0))
	first := p.look().find(box)
	p.drag(input.MouseButtonLeft, image.Pt(400, 300), image.Pt(440, 330))
	turned := p.look().find(box)
	if turned.bounds == first.bounds {
		t.Error("dragging did not turn the view")
	}

	write(t, dir, "a.hkx", []byte("rubbish"))
	p.see("#notice.failed", "a.hkx")
	p.expect(p.look(), "a file that can't be opened", box, 0, stray)

	const markup = `<img id="injected" src="x">`
	b := fixture.New(fixture.WatchDogs)
	body := fixture.Body{Name: markup, Shape: b.Box(0, geom.Identity(), geom.Splat(0.5)), Mass: 1}
	write(t, dir, "a.hkx", b.Container(b.System([]fixture.Body{body}, nil)))
	p.see("#size", "1 × 1 × 1 m")
	p.expect(p.look(), "a cube of half the size", box, turned.pixels/5, turned.pixels/3)
	p.click("#outline .row")
	p.see("#details", markup)
	p.has("#injected", 0)

	p.press("Escape")
	write(t, dir, "a.hkx", cube(2))
	p.see("#size", "2 × 2 × 2 m")
	if got := p.look().find(box); got != turned || p.count("#notice[hidden]") != 1 {
		t.Errorf("the mended file shows %v, want %v and no notice", got, turned)
	}
}
