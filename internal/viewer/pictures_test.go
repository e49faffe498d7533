//go:build pictures

package viewer_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// photograph saves the page as one of the manual's pictures.
func (t *tab) photograph(name string) {
	t.Helper()
	t.do(chromedp.MouseClickXY(1, 1)) // so that nothing is hovered over
	t.look()
	shot, err := chromedp.Run(t.ctx, chromedp.CaptureScreenshot())
	must(t, err)
	must(t, os.WriteFile(filepath.Join(samples.Checkout(t), "docs", "images", name), shot, 0o644))
}

func TestTakeTheManualsPictures(t *testing.T) {
	examples := filepath.Join(samples.Checkout(t), "examples")
	address := runHkx(t, examples)
	p := openTab(t, "about:blank")
	p.do(chromedp.EmulateViewport(1360, 820), chromedp.Navigate(address+"?file=wd1-car.hkx"))
	p.see("#verdict", "no faults")
	p.has("#files .row:not(:has(img))", 0)
	p.set("#coloring", "surface")
	p.drag(input.MouseButtonLeft, image.Pt(800, 200), image.Pt(610, 185))
	p.press("Home")
	p.click("#outline [title=hull_1_chassis]")
	p.photograph("viewer.png")

	p.press("Escape")
	p.playWithTheCar()
	p.photograph("viewer-play.png")

	p.do(chromedp.EmulateViewport(1100, 700), chromedp.Navigate(runHkx(t, filepath.Join(examples, "wd2-ragdoll.hkx"))))
	p.see("#verdict", "no faults")
	p.set("#coloring", "plain")
	p.click("#outline [title=Joints] .fold")
	p.click("#outline [title='thigh_right → pelvis']")
	p.photograph("viewer-joint.png")

	collision, model := archAndHalfOfIt(t, examples)
	p.do(chromedp.Navigate(runHkx(t, collision, "--overlay", model)))
	p.see("#walls-largest", " m")
	p.photograph("viewer-fit.png")
}

// playWithTheCar opens a door, throws some things, and stands the walker beside them.
func (t *tab) playWithTheCar() {
	wait := func(seconds float64) {
		t.playUntil(seconds + evaluate[float64](t, "parseFloat(document.querySelector('#play-clock').textContent) || 0"))
	}
	t.click("#legend summary")
	t.press("KeyP")
	t.click("#play-tools [value=drag]")
	wait(0.3)
	t.mouse("mousePressed", input.MouseButtonLeft, image.Pt(545, 455))
	t.mouse("mouseMoved", input.MouseButtonLeft, image.Pt(440, 490))
	wait(2)
	t.mouse("mouseReleased", input.MouseButtonLeft, image.Pt(440, 490))
	for _, throw := range []struct {
		toy string
		at  image.Point
	}{{"box", image.Pt(850, 440)}, {"ball", image.Pt(900, 660)}, {"box", image.Pt(680, 680)}} {
		t.click("#play-tools [value=" + throw.toy + "]")
		t.clickAt(throw.at)
		wait(1)
	}
	t.click("#play-tools [value=walk]")
	t.clickAt(image.Pt(440, 670))
	t.see("#play-facts", "Standing on")
	t.drag(input.MouseButtonLeft, image.Pt(800, 200), image.Pt(762, 212))
	t.press("NumpadSubtract")
	t.press("NumpadSubtract")
	wait(1)
}

// archAndHalfOfIt returns the paths of the arch's collision, and of a model that has only its left half.
func archAndHalfOfIt(t *testing.T, examples string) (collision, model string) {
	donor, err := hkxkit.Open(filepath.Join(examples, "wd2-bench.hkx"), hkxkit.OpenOptions{})
	must(t, err)
	arch, _, err := hkxkit.Build(filepath.Join(examples, "arch.obj"), donor, hkxkit.BuildOptions{As: "hulls"})
	must(t, err)
	half := arch.Model()
	half.Objects = slices.DeleteFunc(half.Objects, func(part hkxkit.Object) bool {
		return slices.ContainsFunc(part.Vertices, func(vertex [3]float64) bool { return vertex[0] > 0.1 })
	})
	dir := t.TempDir()
	model = filepath.Join(dir, "half-an-arch.glb")
	_, err = half.Export(model, hkxkit.ExportOptions{})
	must(t, err)
	return write(t, dir, "arch.hkx", arch.Bytes()), model
}
