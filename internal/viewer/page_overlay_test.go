package viewer_test

import "testing"

func TestPageMeasuresTheFitBothWays(t *testing.T) {
	dir := t.TempDir()
	config := showing(write(t, dir, "a.hkx", posts(2, 3)))
	config.Overlay = write(t, dir, "m.obj", objOf(t, posts(2, 3), false))
	p := openTab(t, serve(t, config))
	p.see("#overlay-largest", "0 m")
	p.see("#walls-largest", "0 m")
	p.has("#overlay-snapshot[hidden]", 1)
	fitting := p.look()
	p.expect(fitting, "a perfect fit", blue, 20_000, plenty)

	// Half of the model is gone. What is left fits, and the other post is an invisible wall.
	write(t, dir, "m.obj", objOf(t, posts(2), false))
	p.see("#walls-largest", "1.41 m")
	p.see("#overlay-largest", "0 m")
	p.set("#overlay-scale", "0.2")
	reddish := func(r, g, b float64) bool { return r > 0.3 && r > 1.5*g && r > 1.5*b }
	p.expect(p.look(), "the invisible wall", reddish, 5000, plenty)
	p.click("#walls-shown")
	p.expect(p.look(), "the wall switched off", reddish, 0, 1000)
	p.click("#walls-shown")

	p.drop(write(t, dir, "huge.obj", objOf(t, cube(300), false)))
	p.see("#overlay-name", "huge.obj")
	p.see("#overlay-snapshot", "snapshot")
	p.see("#grid", "100 m")
	p.drop(write(t, dir, "right.obj", objOf(t, posts(2, 3), false)))
	p.see("#walls-largest", "0 m")
	p.see("#grid", "Grid 1 m")
	p.expect(p.look(), "the right model, framed", blue, fitting.count(blue)*3/4, fitting.count(blue)*5/4)

	p.drop(write(t, dir, "notes.obj", []byte("no model")))
	p.see("#overlay-note", "notes.obj")
	p.click("#overlay-close")
	p.has("#overlay[hidden]", 1)
	p.has("#styles [value=solid][aria-pressed=true]", 1)
}
