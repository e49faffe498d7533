package engine

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/program"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// buildCommand compiles hkx, writes a model, and returns a function that runs hkx build on it.
func buildCommand(b *testing.B, m geom.Mesh) func() *os.ProcessState {
	dir := b.TempDir()
	hkx := program.Build(b)
	model := filepath.Join(dir, "model.obj")
	writeOBJ(b, model, m)
	donor := filepath.Join(samples.Checkout(b), "examples", "wd2-bench.hkx")
	return func() *os.ProcessState {
		command := exec.CommandContext(b.Context(), hkx, "build", model, "--like", donor, "--as", "mesh", "--raw-axes", "--force", "-o", filepath.Join(dir, "out.hkx"))
		printed, err := command.CombinedOutput()
		if err != nil {
			b.Fatalf("%v: %s", err, printed)
		}
		return command.ProcessState
	}
}

// writeOBJ gives six decimals, as Blender does.
func writeOBJ(b *testing.B, path string, m geom.Mesh) {
	file, err := os.Create(path)
	check(b, err)
	w := bufio.NewWriter(file)
	for _, v := range m.Vertices {
		fmt.Fprintf(w, "v %.6f %.6f %.6f\n", v.X, v.Y, v.Z)
	}
	for _, t := range m.Triangles {
		fmt.Fprintf(w, "f %d %d %d\n", t[0]+1, t[1]+1, t[2]+1)
	}
	check(b, w.Flush())
	check(b, file.Close())
}

// BenchmarkBuild takes turns between the whole command and the engine's builder alone, and reports medians.
func BenchmarkBuild(b *testing.B) {
	for name, m := range map[string]geom.Mesh{"terrain": terrain(200, 150), "city": city(2467)} {
		b.Run(name, func(b *testing.B) {
			e := start(b)
			run := buildCommand(b, m)
			request := plainMesh(m)
			// The engine's first runs also pay for compiling it.
			for range 3 {
				ask[float64](e, "timeBuild", request)
			}
			var elapsed, processor, engines []float64
			for b.Loop() {
				began := time.Now()
				state := run()
				elapsed = append(elapsed, time.Since(began).Seconds())
				processor = append(processor, (state.UserTime() + state.SystemTime()).Seconds())
				engines = append(engines, ask[float64](e, "timeBuild", request))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*median(engines), "engine-ms")
			b.ReportMetric(median(elapsed)/median(engines), "elapsed/engine")
			b.ReportMetric(median(processor)/median(engines), "processor/engine")
		})
	}
}

// raysAt returns long rays through a mesh's box, or short ones at its triangles.
func raysAt(m geom.Mesh, long bool) []segment {
	r := solids.Random(1)
	triangles := soupOf(m)
	bounds := m.Bounds()
	rays := make([]segment, 20_000)
	for i := range rays {
		if long {
			rays[i] = through(randomPointIn(r, bounds), solids.Direction(r), bounds.Diagonal())
		} else {
			rays[i] = through(triangles.randomPoint(r, 1), solids.Direction(r), 1)
		}
	}
	return rays
}

// timeRatio returns the time of the rays on one shape over that on another, as the median of nine rounds.
func (e *engine) timeRatio(ours, theirs shapeID, rays []segment) float64 {
	const warmUp = 2
	rounds := ask[[][]float64](e, "timeRays", fields{"shapes": []shapeID{ours, theirs}, "segments": rays, "rounds": warmUp + 9})
	var ratios []float64
	for _, times := range rounds[warmUp:] {
		ratios = append(ratios, times[0]/times[1])
	}
	return median(ratios)
}

// storedFlatQuads returns a real file's own hints for its only mesh, if its version has them.
func storedFlatQuads(d *document.Document) []uint32 {
	for _, mesh := range objectsOf(d, "hknpCompressedMeshShape") {
		if words := mesh.Find("quadIsFlat.storage.words"); words.Valid() {
			return object.Words[uint32](words)
		}
	}
	return noFlatQuads
}

// BenchmarkRays reports the engine's time for rays on our rebuilt trees over that on the real files' own. Each side has its own hints.
func BenchmarkRays(b *testing.B) {
	names := []string{
		"real/botw/TwnObj_Village_SheikerMayorHouse_A_01C.hkx",
		"real/darksouls3/h30_00_00_00_000202.hkx",
		"real/darksouls3/h30_00_00_00_000300.hkx",
		"real/darksouls3/h30_00_00_00_002302.hkx",
		"real/eldenring/aeg020_203_h.hkx",
		"real/eldenring/aeg230_295_l.hkx",
		"real/fallout4/Crane03_simplified.hkx",
	}
	e := start(b)
	for b.Loop() {
		var logLong, logShort float64
		for _, name := range names {
			d := documenttest.Sample(b, name)
			havoks := largestMesh(b, d)
			havoks.form = ownSections
			havoks.flatQuads = storedFlatQuads(d)
			ours := largestMesh(b, reread(b, rebuilt(b, sample(b, name))))
			ours.form = ownSections
			oursID, havoksID := e.loadMesh(ours), e.loadMesh(havoks)
			long := e.timeRatio(oursID, havoksID, raysAt(ours.geometry, true))
			short := e.timeRatio(oursID, havoksID, raysAt(ours.geometry, false))
			b.Logf("%s: long rays %.2f, short rays %.2f", name, long, short)
			logLong += math.Log(long)
			logShort += math.Log(short)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(math.Exp(logLong/float64(len(names))), "long-ours/havoks")
		b.ReportMetric(math.Exp(logShort/float64(len(names))), "short-ours/havoks")
	}
}
