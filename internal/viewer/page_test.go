package viewer_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/hkxkit/hkxkit/internal/scene"
)

func (t *tab) clickAt(p image.Point) {
	t.Helper()
	t.do(chromedp.MouseClickXY(float64(p.X), float64(p.Y)))
}

// expect checks how many pixels of a picture have a paint.
func (t *tab) expect(p picture, what string, matches paint, least, most int) {
	t.Helper()
	if got := p.count(matches); got < least || got > most {
		t.Errorf("%s: %d pixels, want %d to %d", what, got, least, most)
	}
}

const (
	stray  = 60 // pixels on edges that take a colour by chance
	plenty = 1 << 30
)

func TestPageSelectsHidesAndStyles(t *testing.T) {
	p := openTab(t, serve(t, handBuilt(write(t, t.TempDir(), "a.hkx", "far cart"))))
	p.see("#counts", "2 bodies · 7 shapes · 3 joints")
	chassis, cabin := shadeOf(scene.Color(0)), shadeOf(scene.Color(1))
	solid := p.look()
	p.expect(solid, "chassis", chassis, 10_000, plenty)
	p.expect(solid, "cabin", cabin, 10_000, plenty)

	p.click("#styles [value=wire]")
	wire := p.look()
	p.expect(wire, "wireframe", bright, 1000, solid.count(bright)/5)
	p.click("#styles [value=glass]")
	faint := func(r, g, b float64) bool { return max(r, g, b) > 0.2 && !bright(r, g, b) }
	p.expect(p.look(), "see-through", faint, wire.count(faint)+solid.count(bright)/2, plenty)
	p.click("#styles [value=solid]")

	p.clickAt(solid.find(cabin).inner)
	p.see("#details", "box_1_chassis")
	p.see("#outline .chosen", "box_1_chassis")
	p.expect(p.look(), "selected cabin", orange, solid.count(cabin)*3/4, plenty)

	p.click("#isolate")
	p.expect(p.look(), "chassis beside the isolated cabin", chassis, 0, stray)
	p.click("#show-all")
	p.click("#outline .chosen .eye")
	hidden := p.look()
	p.expect(hidden, "hidden cabin", orange, 0, solid.count(orange)+1000)
	p.expect(hidden, "chassis under the hidden cabin", chassis, solid.count(chassis)+1000, plenty)

	p.click("#show-all")
	p.do(chromedp.KeyEvent("f"))
	p.expect(p.look(), "framed cabin", orange, 2*solid.count(cabin), plenty)
}

func TestPageShowsFaultsTreesAndRigs(t *testing.T) {
	dir := t.TempDir()
	p := openTab(t, serve(t, handBuilt(write(t, dir, "a.hkx", "cart"))))
	p.see("#verdict", "1 fault")
	p.see("#findings", "the mass was not checked")
	first := p.look()
	p.expect(first, "the fault's box", red, 200, 3000)
	p.expect(first, "pivots", yellow, 20, 200)

	p.click("#rig")
	p.click("#faults")
	p.click("#tree")
	p.see("#tree-label", "depth 1: 2 boxes")
	p.set("#tree-depth", "0")
	p.see("#tree-label", "depth 0: 1 box")
	second := p.look()
	p.expect(second, "pivots switched off", yellow, 0, 0)
	p.expect(second, "faults switched off", red, 0, stray)
	p.expect(second, "the tree's root", cyan, first.count(cyan)+300, plenty)

	p.click("#findings button")
	p.see("#details", "box_6_left_door")
	reddish := func(r, g, b float64) bool { return r > 0.4 && r > 1.4*g && r > 1.4*b }
	p.expect(p.look(), "the shape at fault", reddish, 15_000, plenty)

	p.click("#rig")
	write(t, dir, "a.hkx", "skeleton")
	p.see("#counts", "12 bones")
	p.click("#frame")
	p.expect(p.look(), "bones", func(r, g, b float64) bool { return min(r, g, b) > 0.5 }, 400, 5000)
}

func TestPageFollowsTheFilesAndKeepsTheCamera(t *testing.T) {
	dir := t.TempDir()
	config := handBuilt(write(t, dir, "a.hkx", "cube"))
	config.Overlay = write(t, dir, "m.obj", objText(t, scenes()["cube"], false))
	p := openTab(t, serve(t, config))
	p.see("#overlay-largest", "0 m")
	p.expect(p.look(), "a perfect fit", blue, 50_000, plenty)
	write(t, dir, "m.obj", objText(t, scenes()["small cube"], false))
	p.see("#overlay-largest", "50 cm")
	p.click("#overlay-close")

	box := shadeOf(scene.Color(0))
	first := p.look().find(box)
	p.do(chromedp.DragAndDropXY(400, 300, 440, 330, 2))
	turned := p.look().find(box)
	if turned.bounds == first.bounds {
		t.Error("dragging did not turn the view")
	}

	write(t, dir, "a.hkx", "small cube")
	p.see("#size", "1 × 1 × 1 m")
	p.expect(p.look(), "a cube of half the size", box, turned.pixels/5, turned.pixels/3)

	write(t, dir, "a.hkx", markup)
	p.see("#notice", "no scene is called "+markup)
	p.expect(p.look(), "a file that can't be opened", box, 0, stray)
	write(t, dir, "a.hkx", "markup")
	p.see("#summary", "markup")
	p.click("#outline .row span")
	p.see("#details", markup)
	if p.count("#injected") != 0 {
		t.Error("a name became an element")
	}

	p.do(chromedp.KeyEvent(kb.Escape))
	write(t, dir, "a.hkx", "cube")
	p.see("#size", "2 × 2 × 2 m")
	if got := p.look().find(box); got != turned || p.count("#notice[hidden]") != 1 {
		t.Errorf("the mended file shows %v, want %v and no notice", got, turned)
	}
}

func TestPageDrawsEveryScaleAlike(t *testing.T) {
	dir := t.TempDir()
	files := []struct{ name, size, grid string }{
		{"cube", "2 × 2 × 2 m", "1 m"}, {"tiny", "5 × 5 × 5 cm", "1 cm"}, {"tiny and far", "5 × 5 × 5 cm", "1 cm"}, {"wide", "8 × 8 × 8 km", "1 km"},
	}
	for i, f := range files {
		write(t, dir, fmt.Sprintf("%d.hkx", i), f.name)
	}
	p := openTab(t, serve(t, handBuilt(dir)))
	box, want := shadeOf(scene.Color(0)), 0
	grid := func(r, g, b float64) bool { return b > 0.18 && b < 0.3 && b < 1.4*r && g > r }
	for i, f := range files {
		p.click(fmt.Sprintf("#files [title='%d.hkx']", i))
		p.see("#summary", f.name)
		p.see("#size", f.size)
		p.see("#grid", f.grid)
		picture := p.look()
		if i == 0 {
			want = max(picture.count(box), 50_000)
		}
		p.expect(picture, f.name, box, want*99/100, want*101/100)
		p.expect(picture, f.name+"'s grid", grid, 1000, 40_000)
	}
}

func TestPageListsAHugeFolder(t *testing.T) {
	const files = 23_000
	dir := t.TempDir()
	for i := range files {
		write(t, dir, fmt.Sprintf("set %02d/prop_%05d.hkx", i/1000, i), "cube")
	}
	write(t, dir, "set 22/prop_22999.hkx", "terrain")
	write(t, dir, "set 22/prop_22998.hkx", "rubbish")
	config, opens := counting(dir)
	p := openTab(t, serve(t, config))
	p.see("#folder-count", "23,000 files")
	evaluate[float64](p, "document.querySelector('#files').scrollTop = 1e9")
	p.until("the last thumbnails", func() bool {
		return p.count("[title$='22999.hkx'] img") == 1 && p.count("[title$='22998.hkx'] .failed") == 1
	})
	if rows := p.count("#files .row"); rows > 20 || opens.Load() > 40 {
		t.Errorf("%d rows exist, and %d files were opened", rows, opens.Load())
	}

	p.do(chromedp.SendKeys(chromedp.CSS("#search"), "SET 2299"))
	p.see("#folder-count", "13 of 23,000")
	p.do(chromedp.SendKeys(chromedp.CSS("#search"), "9"+kb.Enter))
	p.see("#summary", "terrain")
	p.do(chromedp.Reload())
	p.see("#files .chosen", "prop_22999.hkx")
	p.see("#counts", "288 mesh triangles")
}
