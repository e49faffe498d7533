package viewer_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"gonum.org/v1/gonum/stat"

	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/geom"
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

// terraces returns 100,352 triangles of rough ground, 56 m square, with a step of 25 cm up or down every 2 m.
func terraces() geom.Mesh {
	const cells, cell = 224, 0.25
	var mesh geom.Mesh
	for i := range uint32((cells + 1) * (cells + 1)) {
		column := i % (cells + 1)
		row := i / (cells + 1)
		x := cell * float64(column)
		y := cell * float64(row)
		mesh.Vertices = append(mesh.Vertices, geom.V(x, y, 0.25*float64((column/8+row/8)%2)+0.04*math.Sin(7*x)*math.Cos(5*y)))
		if column < cells && row < cells {
			mesh.Triangles = append(mesh.Triangles, [3]uint32{i, i + 1, i + cells + 2}, [3]uint32{i, i + cells + 2, i + cells + 1})
		}
	}
	return mesh
}

// timedWalk walks a circle of 6 m radius, and gives the milliseconds from each frame's request to its answer.
const timedWalk = `(async () => {
	const times = [];
	for (let i = 0; i < 1200; i++) {
		const [x, y] = [Math.cos, Math.sin].map(f => f(2 * Math.PI * i / 1200));
		const started = performance.now();
		await engine.play({seconds: 1 / 60, actions: [], steering: {heading: [x, y, 0], toEye: [-3.3 * x, -3.3 * y, 1]}});
		times.push(performance.now() - started);
		if (i === 600 && (await engine.play({seconds: 0, actions: []})).walker.feet[1] < 30) throw new Error('the walker is stuck');
	}
	return times;
})()`

// BenchmarkWalk times all of a frame's physics: the walker, the eye's clearance, the engine's step, and the messages both ways.
func BenchmarkWalk(b *testing.B) {
	ground := fixture.New(fixture.WatchDogs2)
	r := play(b, ground.Static(ground.Mesh(terraces())))
	var times []float64
	for b.Loop() {
		r.standUnder(geom.V(28, 22, 5))
		times = append(times, evaluate[[]float64](r.tab, "%s", timedWalk)...)
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(stat.Mean(times, nil), "mean-ms/frame")
	b.ReportMetric(times[len(times)/2], "median-ms/frame")
	b.ReportMetric(times[len(times)*99/100], "p99-ms/frame")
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
