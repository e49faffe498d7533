package viewer_test

import (
	"testing"

	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

func TestPageWithSamples(t *testing.T) {
	p := openTab(t, runHkx(t, samples.Path(t, "standins"), samples.Path(t, "real/eldenring/test.hkx"))+"?file=standins/wd2/graphics/ragdoll.hkx")
	p.see("#summary", "Watch Dogs 2")
	p.see("#counts", "28 bodies · 28 shapes · 27 joints · 28 bones")
	p.see("#verdict", "no faults")
	p.expect(p.look(), "pivots", yellow, 200, 2000)
	p.click("#rig")
	p.clickAt(p.look().find(shadeOf(scene.Color(5))).inner)
	for _, fact := range []string{"capsule_5", "hknpCapsuleShape", "Radius", "Filter", "surface_", "dynamic", " kg", " → "} {
		p.see("#details", fact)
	}

	p.search("test")
	p.has("#files [title='test.hkx'] .faults", 1)
	p.press("Enter")
	p.see("#verdict", "2 faults")
	p.click("#findings button")
	for _, fact := range []string{"Places110", "Triangles in red210", "hkx repair test.hkx"} {
		p.see("#details", fact)
	}
}
