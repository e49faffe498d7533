package viewer_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hkxkit/hkxkit/internal/samples"
)

// whenDrawn gives the milliseconds from the start of navigation to the end of the first frame that has the shapes.
// Reading a pixel waits for the GPU to finish that frame.
const whenDrawn = `(async () => {
	while (!document.querySelector('#counts').textContent) await new Promise(done => setTimeout(done, 2));
	await new Promise(requestAnimationFrame);
	const gl = document.querySelector('#canvas').getContext('webgl2');
	gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
	return performance.now();
})()`

// BenchmarkOnScreen loads the 80,000-triangle sample from a new server each time, so the time includes reading the file.
// The GPU is emulated. Only the first load in a run compiles the shaders.
func BenchmarkOnScreen(b *testing.B) {
	path := samples.Path(b, "real/darksouls3/h30_00_00_00_000202.hkx")
	p := openTab(b, runHkx(b, path)+"icon.svg") // the browser finishes starting on its first request
	var total, first float64
	for b.Loop() {
		p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(runHkx(b, path)))
		total += evaluate[float64](p, whenDrawn)
		if first == 0 {
			first = total
		}
		p.expect(p.look(), "the mesh", bright, 10_000, plenty)
	}
	b.ReportMetric(0, "ns/op") // it would count the screenshots
	b.ReportMetric(first, "ms/first-load")
	b.ReportMetric(total/float64(b.N), "ms/load")
}
