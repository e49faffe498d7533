package viewer_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// limitColor matches the yellow of a limit's veil over the dark background, and its edge.
func limitColor(r, g, b float64) bool { return r > 0.28 && g > 0.85*r && g < r && b < 0.68*r }

func TestPageExplainsJoints(t *testing.T) {
	dir := t.TempDir()
	p := openTab(t, serve(t, showing(write(t, dir, "a.hkx", fixture.Car()))))
	p.see("#counts", "2 joints")
	p.set("#coloring", "plain")
	p.press("Numpad7")
	both := p.look()
	car := both.find(func(r, g, b float64) bool { return grey(r, g, b) && bright(r, g, b) }).bounds
	middle := (car.Min.X + car.Max.X) / 2

	right := both
	right.area.Min.X = middle
	p.clickAt(right.find(yellow).inner)
	p.see("#outline .chosen", "door_right → chassis")
	p.see("#details", "Swing0° to 68.8°")
	selected := p.look()
	p.expect(selected, "the child", orange, 200, 5000)
	p.expect(selected, "the parent", shadeOf(hexColor(0x5c9ce0)), 20_000, plenty)
	arc := selected.find(limitColor)
	if arc.pixels < 3000 || arc.inner.X < car.Max.X-10 {
		t.Errorf("the right door's arc is %v, and the car is at %v", arc, car)
	}

	p.click("#details .link")
	p.see("#outline .chosen", "body_2_door_right")
	p.see("#details .link", "door_right → chassis")
	p.press("Escape")
	p.click("#rig")
	p.expect(p.look(), "joints switched off", limitColor, 0, stray)
	p.click("#rig")

	write(t, dir, "a.hkx", fixture.Ragdoll(fixture.WatchDogs2))
	p.see("#counts", "8 joints")
	p.press("Numpad1")
	p.press("Home")
	p.click("#outline [title^=body_][title$=_arm_right]")
	p.click("#details .link")
	for _, fact := range []string{"Kindragdoll", "Coneup to", "Sideways-", "Twist-20° to 20°"} {
		p.see("#details", fact)
	}
	p.press("KeyF")
	p.expect(p.look(), "the cone", limitColor, 500, plenty)

	write(t, dir, "a.hkx", skeleton())
	p.see("#counts", "2 bones")
	p.press("Home")
	p.expect(p.look(), "bones", white, 200, 5000)
	p.click("#download")
	p.has("#downloads [data-format=glb][href]", 1)
	p.has("#downloads [data-format=obj]:not([href])", 1)
}

func TestPagePlaysAnimations(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "wave.hkx", animtest.ClipFile(scene.Spline))
	p := openTab(t, serve(t, showing(dir)))
	p.see("#counts", "1 animation")
	p.see("#clip-note", "--skeleton")

	write(t, dir, "skeleton.hkx", animtest.SkeletonFile(animtest.SkeletonName, 5))
	p.do(chromedp.Reload())
	p.see("#clip-clock", "/ 1.10 s")
	p.has("#clip-note:empty", 1)
	p.click("#outline .row")
	p.see("#details", "0.50 s"+animtest.AnnotationText)
	p.set("#clip-time", "0")
	p.press("Space")
	p.holds("document.querySelector('#clip-time').value > 0")
	p.click("#clip-travel")
	p.has("#clip-controls:not([hidden]) #clip-play.playing", 1)
	p.press("Space")
	p.has("#clip-play:not(.playing)", 1)

	p.press("Numpad7")
	p.set("#clip-time", "0")
	p.see("#clip-clock", "0.00 /")
	p.has("#clip-annotation:empty", 1)
	start := p.look().find(white)
	p.set("#clip-time", "30")
	p.see("#clip-clock", "1.10 /")
	end := p.look().find(white)
	if start.pixels < 100 || end.pixels < 100 || end.bounds.Min.Y >= start.bounds.Min.Y {
		t.Errorf("the arm walks along Y, and went from %v to %v", start, end)
	}

	p.click("#clip-ticks button")
	p.see("#clip-clock", "0.50 /")
	p.see("#clip-annotation", animtest.AnnotationText)
}
