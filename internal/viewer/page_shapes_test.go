package viewer_test

import (
	"fmt"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func TestPageSelectsHidesAndStyles(t *testing.T) {
	p := openTab(t, serveFile(t, fixture.Car()))
	p.see("#counts", "3 bodies · 10 shapes · 2 joints")
	p.click("#rig")
	chassis := shadeOf(scene.Color(0))
	cabin := shadeOf(scene.Color(1))
	solid := p.look()
	p.expect(solid, "chassis", chassis, 10_000, plenty)
	p.expect(solid, "cabin", cabin, 10_000, plenty)

	p.press("Digit2")
	wire := p.look()
	p.expect(wire, "wireframe", bright, 1000, solid.count(bright)/4)
	p.click("#styles [value=glass]")
	faint := func(r, g, b float64) bool { return max(r, g, b) > 0.2 && !bright(r, g, b) }
	p.expect(p.look(), "see-through", faint, wire.count(faint)+solid.count(bright)/2, plenty)
	p.click("#styles [value=solid]")

	p.clickAt(solid.find(cabin).inner)
	p.see("#details", "hull_1_chassis")
	p.see("#outline .chosen", "hull_1_chassis")
	p.see("#legend .chosen", "hull_1_chassis12")
	p.expect(p.look(), "selected cabin", orange, solid.count(cabin)*3/4, plenty)

	p.click("#isolate")
	p.expect(p.look(), "chassis beside the isolated cabin", chassis, 0, stray)
	p.click("#show-all")

	// A menu that has the focus leaves the page its keys.
	evaluate[bool](p, "document.querySelector('#coloring').focus(), true")
	p.press("KeyH")
	p.lists("#outline .off", "hull_1_chassis")
	p.expect(p.look(), "chassis under the hidden cabin", chassis, solid.count(chassis)+1000, plenty)
	p.has("#outline .off .fold", 0)

	p.press("KeyA")
	p.press("KeyF")
	p.expect(p.look(), "framed cabin", orange, 2*solid.count(cabin), plenty)

	p.set("#coloring", "body")
	p.see("#legend [title=body_0_chassis]", "8")
	p.click("#legend [title=body_1_door_left]")
	p.see("#outline .chosen", "body_1_door_left")
	p.press("ArrowDown")
	p.see("#outline:focus .chosen", "hull_8_door_left")
}

func TestPageMarksSectionsSurfacesAndFaults(t *testing.T) {
	dir := t.TempDir()
	p := openTab(t, serve(t, showing(write(t, dir, "a.hkx", rings(false)))))
	p.see("#verdict", "no faults")
	p.set("#coloring", "section")
	first := shadeOf(scene.Color(0))
	second := shadeOf(scene.Color(1))
	plain := p.look()
	p.clickAt(plain.find(second).inner)
	p.see("#legend .chosen", "section 1")
	marked := p.look()
	p.expect(marked, "another section", first, plain.count(first)/2, plenty)
	p.expect(marked, "the section's own colour", second, plain.count(second)/4, plenty)
	stripes := marked.count(orange) - plain.count(orange)
	if stripes < plain.count(second)/20 || stripes > plain.count(second) {
		t.Errorf("%d pixels mark a section of %d", stripes, plain.count(second))
	}

	p.set("#coloring", "surface")
	p.see("#legend [title^=surface_2]", "480")
	p.click("#legend [title^=surface_2]")
	p.see("#details", "Triangles480")
	p.press("Escape")

	p.click("#tree")
	p.set("#coloring", "plain")
	p.see("#tree-label", "depth 2: 4 boxes")
	p.set("#tree-depth", "0")
	p.see("#tree-label", "depth 0: 1 box")
	p.expect(p.look(), "the root's box", cyan, 300, 5000)
	p.click("#tree")

	write(t, dir, "a.hkx", rings(true))
	p.see("#verdict.bad", "fault")
	p.expect(p.look(), "the fault's box", red, 100, 3000)
	p.click("#findings button")
	p.see("#details code", "hkx repair a.hkx -o")
	p.press("Home")
	faulty := p.look()
	p.expect(faulty, "faulty faces", red, 1000, plain.count(bright)/2)
	p.expect(faulty, "sound faces", grey, plain.count(bright)/3, plenty)
}

func TestPageKeepsItsStateWhenShapesAreRenumbered(t *testing.T) {
	dir := t.TempDir()
	p := openTab(t, serve(t, showing(write(t, dir, "a.hkx", posts(1, 2, 3, 4)))))
	p.click("#outline [title=hull_1] .eye")
	p.click("#outline [title=hull_2]")
	p.see("#details", "0.5 × 0.5 × 3 m")

	write(t, dir, "a.hkx", posts(2, 3, 4))
	p.see("#counts", "3 shapes")
	p.lists("#outline .off", "hull_0")
	p.lists("#outline .chosen", "hull_1")

	write(t, dir, "a.hkx", []byte("half saved"))
	p.see("#notice", "a.hkx")
	write(t, dir, "a.hkx", posts(6, 7, 2, 3.1, 4))
	p.see("#counts", "5 shapes")
	p.lists("#outline .off", "hull_2")
	p.see("#details", "0.5 × 0.5 × 3.1 m")

	p.click("#isolate")
	write(t, dir, "a.hkx", posts(3.1, 4))
	p.see("#counts", "2 shapes")
	p.lists("#outline .off", "hull_1")
	write(t, dir, "a.hkx", posts(4, 9, 8))
	p.see("#counts", "3 shapes")
	p.lists("#outline .off", "hull_0")
	p.has("#outline .chosen", 0)
}

func TestPageDrawsEveryScaleAlike(t *testing.T) {
	dir := t.TempDir()
	files := []struct {
		content    []byte
		size, grid string
	}{
		{content: cube(2), size: "2 × 2 × 2 m", grid: "1 m"},
		{content: cube(0.05), size: "5 × 5 × 5 cm", grid: "1 cm"},
		{content: cubeAt(0.05, geom.V(7000.3, -6000.7, 90)), size: "5 × 5 × 5 cm", grid: "1 cm"},
		{content: cube(8000), size: "8 × 8 × 8 km", grid: "1 km"},
	}
	for i, f := range files {
		write(t, dir, fmt.Sprintf("%d.hkx", i), f.content)
	}
	p := openTab(t, serve(t, showing(dir)))
	box := shadeOf(scene.Color(0))
	grid := func(r, g, b float64) bool { return b > 0.18 && b < 0.3 && b < 1.4*r && g > r }
	want := 0
	for i, f := range files {
		p.click(fmt.Sprintf("#files [title='%d.hkx']", i))
		p.see("#name", fmt.Sprintf("%d.hkx", i))
		p.see("#size", f.size)
		p.see("#grid", f.grid)
		picture := p.look()
		if i == 0 {
			want = max(picture.count(box), 50_000)
		}
		p.expect(picture, f.size, box, want*99/100, want*101/100)
		p.expect(picture, "the grid under "+f.size, grid, 1000, 40_000)
	}
}
