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
