package viewer_test

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/cli"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

func TestPageWithAStandIn(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, "a.hkx", string(samples.Read(t, "standins/wd2/graphics/ragdoll.hkx")))
	p := openTab(t, runHkx(t, "view", path))
	p.see("#summary", "Watch Dogs 2")
	p.see("#counts", "28 bodies · 28 shapes · 27 joints · 28 bones")
	p.see("#verdict", "no faults")
	p.expect(p.look(), "pivots", yellow, 200, 2000)

	p.click("#rig")
	byShape, sphere := p.look(), shadeOf(scene.Color(0))
	p.expect(byShape, "the first shape", sphere, 100, byShape.count(bright)/5)
	p.set("#coloring", "section")
	p.see("#legend", "no sections")
	p.expect(p.look(), "grey shapes", shadeOf([3]float64{0xaa / 255., 0xb2 / 255., 0xc0 / 255.}), byShape.count(bright)*4/5, plenty)
	p.set("#coloring", "body")
	p.see("#legend", "body_27")

	p.clickAt(byShape.find(shadeOf(scene.Color(5))).inner)
	for _, fact := range []string{"capsule_5", "hknpCapsuleShape", "Radius", "Filter", "surface_", "dynamic", " kg"} {
		p.see("#details", fact)
	}
	p.expect(p.look(), "the selection", orange, 500, plenty)

	// The file's own export fits it exactly, and not the file that takes its place.
	glb := filepath.Join(dir, "a.glb")
	if status := cli.Run(t.Context(), []string{"export", path, "-o", glb}, cli.Console{Out: io.Discard, Err: t.Output()}); status != 0 {
		t.Fatalf("export: exit status %d", status)
	}
	p.do(chromedp.KeyEvent(kb.Escape))
	p.drop(glb)
	p.see("#overlay-largest", "0 m")
	fitting := p.look()
	p.expect(fitting, "a model that fits", blue, byShape.count(bright)/2, plenty)
	p.expect(fitting, "distant parts of a model that fits", red, 0, stray)

	write(t, dir, "a.hkx", string(samples.Read(t, "standins/wd1/graphics/bodies.hkx")))
	p.see("#counts", "17 bodies")
	p.see("#overlay-largest", ".")
	p.set("#overlay-scale", "0.01")
	p.expect(p.look(), "a model that doesn't fit", red, 5000, plenty)
}

func TestPageWithAFolderOfStandIns(t *testing.T) {
	p := openTab(t, runHkx(t, samples.Path(t, "standins")))
	p.click("#files [title='wd2/graphics/prop.hkx']")
	p.see("#counts", "2 shapes · 312 mesh triangles")
	p.until("a thumbnail", func() bool { return p.count("#files .chosen img") == 1 })

	second := shadeOf(scene.Color(1))
	p.expect(p.look(), "the hull", second, 5000, plenty)
	p.set("#coloring", "section")
	p.see("#legend", "section 1")
	bySection := p.look()
	p.expect(bySection, "the first section", shadeOf(scene.Color(0)), 300, plenty)
	p.expect(bySection, "the second section", second, 300, plenty)

	p.set("#coloring", "surface")
	p.see("#legend", "surface_")
	d, err := document.Open(input.OnDisk(samples.Path(t, "standins/wd2/graphics/prop.hkx")), compendium.NewFinder())
	must(t, err)
	bySurface := p.look()
	for _, shape := range d.Scene.Shapes {
		p.expect(bySurface, shape.Name, shadeOf(shape.Surfaces[0].Color()), 1000, plenty)
	}

	p.click("#tree")
	p.see("#tree-label", "depth 2")
	p.expect(p.look(), "the tree's boxes", cyan, bySurface.count(cyan)+100, plenty)
}
