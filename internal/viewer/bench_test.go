package viewer_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

// whenDrawn gives the milliseconds to the end of the first frame that has the shapes, from the start of navigation and from
// the page's load event. Reading a pixel waits for the GPU to finish that frame.
const whenDrawn = `(async () => {
	while (!document.querySelector('#counts').textContent) await new Promise(done => setTimeout(done, 2));
	await new Promise(requestAnimationFrame);
	const gl = document.querySelector('#canvas').getContext('webgl2');
	gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
	return [0, performance.getEntriesByType('navigation')[0].loadEventStart].map(start => performance.now() - start);
})()`

// BenchmarkOnScreen loads the 80,000-triangle sample from a new server each time, so the time includes reading the file.
// The GPU is emulated. The first load in a run also starts it, and compiles the shaders.
func BenchmarkOnScreen(b *testing.B) {
	path := samples.Path(b, "real/darksouls3/h30_00_00_00_000202.hkx")
	p := openTab(b, runHkx(b, b.TempDir())) // the browser finishes starting on its first request
	var sinceNavigation, sinceLoad []float64
	for b.Loop() {
		p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(runHkx(b, path)))
		times := evaluate[[2]float64](p, whenDrawn)
		sinceNavigation = append(sinceNavigation, times[0])
		sinceLoad = append(sinceLoad, times[1])
		p.expect(p.look(), "the mesh", bright, 10_000, plenty)
	}
	b.ReportMetric(0, "ns/op") // it would count the screenshots
	for since, times := range map[string][]float64{"navigation": sinceNavigation, "load": sinceLoad} {
		b.ReportMetric(times[0], "first-ms-since-"+since)
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], "median-ms-since-"+since)
	}
}

// BenchmarkAWholeGame times the server on 23,000 files, unpacked and in an archive: the first listing, a later one with
// nothing changed, and the first and a later search by a condition.
func BenchmarkAWholeGame(b *testing.B) {
	const files = 23_000
	ownCache(b)
	car := fixture.Car()
	packed := standin.Compressed(fat.WatchDogs, car)
	common := standin.Archive{}
	for i := range files {
		common[fmt.Sprintf("graphics/prop_%05d.hkx", i)] = packed
	}
	roots := map[string]string{"folder": manyFiles(b, files, car), "game": standin.Game{"common": common}.Install(b, fat.WatchDogs)}
	for name, root := range roots {
		b.Run(name, func(b *testing.B) {
			spent := map[string]time.Duration{}
			for b.Loop() {
				address := serve(b, showing(root))
				for _, step := range []struct{ name, route string }{
					{"list", "start"}, {"list-again", "start"}, {"find", "find?condition=mass>100"}, {"find-again", "find?condition=bodies=3"},
				} {
					started := time.Now()
					answer := get(b, address+"/api/"+step.route)
					spent[step.name] += time.Since(started)
					if got := bytes.Count(answer.body, []byte(`.hkx"`)); got != files {
						b.Fatalf("%s gave %d files", step.name, got)
					}
				}
			}
			for step, total := range spent {
				b.ReportMetric(total.Seconds()/float64(b.N), step+"-s")
			}
		})
	}
}
