package viewer_test

import (
	"fmt"
	"image"
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/third_party/havok"
)

var toyColor = shadeOf(hexColor(0xff5fd0))

// playUntil waits until Play's clock has reached some seconds.
func (t *tab) playUntil(seconds float64) {
	t.Helper()
	t.holds(fmt.Sprintf("parseFloat(document.querySelector('#play-clock').textContent) >= %v", seconds))
}

// sees waits until so many pixels have a paint, and returns them.
func (t *tab) sees(what string, matches paint, least, most int) (found patch) {
	t.Helper()
	t.until(what, func() bool {
		found = t.look().find(matches)
		return found.pixels >= least && found.pixels <= most
	})
	return found
}

func (p picture) middle() image.Point { return p.area.Min.Add(p.area.Max).Div(2) }

// tables returns a mesh of two tables, side by side along X, with the surfaces 1 and 2.
func tables(height float64) []byte {
	b := fixture.New(fixture.WatchDogs)
	return b.Static(b.Mesh(block(-2, -1, 0, 0, 1, height), block(0, -1, 0, 2, 1, height)))
}

func TestPageShootsAndThrows(t *testing.T) {
	dir := t.TempDir()
	p := openTab(t, serve(t, showing(write(t, dir, "a.hkx", tables(1)))))
	p.see("#verdict", "no faults")
	p.holds("!performance.getEntriesByType('resource').some(({name}) => /havok|worker/i.test(name))")
	p.set("#coloring", "plain")
	p.press("Numpad7")
	middle := p.look().middle()
	left := middle.Sub(image.Pt(120, 30))
	right := middle.Add(image.Pt(120, 30))

	p.click("#play")
	p.see("#play-card", "This is Havok on the file’s shapes, and not the game.")
	p.playUntil(0)
	p.clickAt(left)
	p.see("#play-facts", "Hitmesh_0Surfacesurface_1")
	p.clickAt(right)
	p.see("#play-facts", "Hitmesh_0Surfacesurface_2")
	shot := p.look()
	shot.area = image.Rectangle{Min: right, Max: right}.Inset(-8)
	p.expect(shot, "the hit's mark", red, 20, 200)
	p.has("#outline .chosen", 0)

	p.drop(write(t, dir, "lower.obj", objOf(t, tables(0.75), false)))
	p.see("#walls-largest", "25 cm")
	p.clickAt(right)
	p.see("#play-facts", "From the model25 cm")
	p.click("#overlay-close")

	p.click("#play-tools [value=ball]")
	p.clickAt(left)
	ball := p.sees("a ball", toyColor, 200, 2000)
	p.click("#play-tools [value=box]")
	p.clickAt(right)
	p.sees("a ball and a box", toyColor, 2*ball.pixels, 6000)
	p.press("KeyR")
	p.sees("no thrown things", toyColor, 0, 0)

	write(t, dir, "a.hkx", tables(2))
	p.see("#size", "4 × 2 × 2 m")
	p.click("#play-tools [value=shoot]")
	p.clickAt(right)
	p.see("#play-facts", ", 2")

	p.click("#outline [title=mesh_0] .eye")
	p.see("#play-notes", "Left out: 1 hidden shape")
	p.clickAt(right)
	p.see("#play-facts", "the viewer’s floor")
	p.press("KeyA")
	p.press("KeyP")
	p.holds("![...document.querySelectorAll('#play-bar, #play-card')].some(e => e.checkVisibility())")
	p.clickAt(right)
	p.see("#outline .chosen", "mesh_0")
}

func TestPageDropsDragsPausesAndResets(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	box := b.Box(0, geom.Identity(), geom.Splat(0.25))
	bodies := []fixture.Body{{Shape: box, Mass: 5, At: geom.V(1, 0, 2)}, {Shape: box, Mass: 5, At: geom.V(-1, 0, 0)}}
	p := openTab(t, serveFile(t, b.Container(b.System(bodies, nil))))
	p.see("#counts", "2 bodies")
	p.press("Numpad1")
	crate := shadeOf(scene.Color(0))
	start := p.look().find(crate)
	floor := p.look().find(shadeOf(scene.Color(1))).bounds.Max.Y
	reaches := func(what string, there func(image.Rectangle) bool) (bounds image.Rectangle) {
		t.Helper()
		p.until(what, func() bool {
			bounds = p.look().find(crate).bounds
			return !bounds.Empty() && there(bounds)
		})
		return bounds
	}
	onFloor := func(r image.Rectangle) bool { return r.Max.Y > floor-3 && r.Max.Y < floor+3 }

	p.press("KeyP")
	p.playUntil(1.5)
	fallen := reaches("the crate on the floor", onFloor)

	p.click("#play-tools [value=drag]")
	grabbed := fallen.Min.Add(fallen.Max).Div(2)
	target := grabbed.Sub(image.Pt(120, 200))
	p.mouse("mousePressed", input.MouseButtonLeft, grabbed)
	p.mouse("mouseMoved", input.MouseButtonLeft, target)
	reaches("the crate in the hand", func(r image.Rectangle) bool { return target.In(r.Inset(-15)) && r.Max.Y < floor-50 })
	p.see("#side", "Front")
	p.mouse("mouseReleased", input.MouseButtonLeft, target)
	reaches("the crate dropped", onFloor)

	p.press("Space")
	p.has("#play-pause[aria-pressed=true]", 1)
	p.click("#play-reset")
	p.see("#play-clock", "0.0 s")
	for range 2 {
		if got := p.look().find(crate); got != start {
			t.Errorf("reset and paused, the crate is at %v, want %v", got, start)
		}
	}
	p.click("#play-pause")
	reaches("the crate on the floor again", onFloor)
	p.click("#play")
	reaches("the crate where the file has it", func(r image.Rectangle) bool { return r == start.bounds })

	p.click("#play")
	p.playUntil(1.5)
	p.press("Home")
	reaches("the fallen crates framed", func(r image.Rectangle) bool { return r.Dx() > start.bounds.Dx()*5/4 && r.Max.Y < floor-100 })
}

// corridor returns a floor with a wall across it, at some distance along Y.
func corridor(wall float64) []byte {
	b := fixture.New(fixture.WatchDogs)
	return b.Static(b.List(
		b.Hull(1, geom.BoxOf(geom.V(-3, -4, -0.2), geom.V(3, 4, 0)).Corners()...),
		b.Hull(2, geom.BoxOf(geom.V(-3, wall, 0), geom.V(3, wall+0.2, 2.5)).Corners()...)))
}

func TestPageWalks(t *testing.T) {
	dir := t.TempDir()
	p := openTab(t, serve(t, showing(write(t, dir, "a.hkx", corridor(1)))))
	p.see("#counts", "2 shapes")
	p.press("Numpad7")
	p.press("KeyP")
	p.click("#play-tools [value=walk]")
	p.clickAt(p.look().middle())
	p.see("#play-facts", "Standing onhull_0Surfacesurface_1Slope0°")
	p.see("#projection", "Perspective")
	p.sees("the capsule", func(r, g, b float64) bool { return white(r, g, b) && grey(r, g, b) }, 5000, 60_000)

	// The capsule's radius, the wall's convex radius and a little air lie between its middle and the wall.
	p.key("keyDown", "KeyW")
	p.see("#play-facts", "Stopped byhull_1")
	p.see("#play-facts", ", 0.6")
	write(t, dir, "a.hkx", []byte("half saved"))
	p.see("#notice", "a.hkx")
	write(t, dir, "a.hkx", corridor(2))
	p.see("#play-facts", ", 1.6")
	p.key("keyUp", "KeyW")

	p.press("KeyR")
	p.holds(`/At-?0\.0\d, -?0\.0/.test(document.querySelector('#play-facts').textContent)`)
	p.press("Escape")
	p.see("#side", "Top")
	p.see("#play-hint", "Click to shoot")

	write(t, dir, "a.hkx", skeleton())
	p.see("#play:disabled", "Play")
}

func TestPageSurvivesAnEngineThatHangsOrFails(t *testing.T) {
	var step atomic.Value // what the engine does in place of a step
	script := func(text func() string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			w.Header().Set("Cache-Control", "no-store")
			_, _ = io.WriteString(w, text())
		}
	}
	address := serveWith(t, tables(1), map[string]http.HandlerFunc{
		"/sound.js": script(func() string { return havok.Loader }),
		"/havok.js": script(func() string {
			return fmt.Sprintf(`import load from './sound.js';
				export default async () => Object.assign(await load(), {HP_World_Step() { %s }});`, step.Load())
		}),
	})

	step.Store("for (;;);")
	p := openTab(t, address)
	p.see("#counts", "1 shape")
	// This spares the test the watchdog's ten seconds.
	evaluate[bool](p, "globalThis.slowly = setTimeout, setTimeout = (f, ms) => slowly(f, ms === 10_000 ? 500 : ms), true")
	p.press("KeyP")
	p.see("#play-notes", "Havok did not answer")
	evaluate[bool](p, "setTimeout = slowly, true")

	step.Store("throw new WebAssembly.RuntimeError('memory access out of bounds');")
	p.click("#play-reset")
	p.see("#play-notes", "Havok failed: memory access out of bounds")

	step.Store("")
	p.click("#play-reset")
	p.playUntil(0.2)
	p.has("#play-notes:empty", 1)
}
