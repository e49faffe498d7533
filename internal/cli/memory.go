package cli

import (
	"math"
	"os"
	"runtime/debug"

	"github.com/hkxkit/hkxkit"
)

// collectLazily tunes the garbage collector for a folder. Only a few megabytes are ever live,
// so by default it would run after every few files. BenchmarkExportFolder shows the gain.
func collectLazily() (undo func()) {
	const percent, softLimit = 1000, 200 << 20
	return tuneCollector(percent, softLimit)
}

// collectForModel keeps the garbage of a huge model from doubling the memory that it needs. Geometry holds few pointers,
// so collecting it often costs next to nothing. BenchmarkMemory in test/engine and BenchmarkCommand in test/simplify show the gain.
func collectForModel(o hkxkit.ModelOptions) (undo func()) {
	if o.MaxTriangles > 0 || o.MaxError > 0 {
		// The simplifier may need more than any limit, and the collector would then never rest.
		const percent, noLimit = 33, math.MaxInt64
		return tuneCollector(percent, noLimit)
	}
	const usualPercent, softLimit = 100, 700 << 20
	return tuneCollector(usualPercent, softLimit)
}

// tuneCollector does nothing if the user has tuned it.
func tuneCollector(percent int, softLimit int64) (undo func()) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	oldPercent := debug.SetGCPercent(percent)
	oldLimit := debug.SetMemoryLimit(softLimit)
	return func() {
		debug.SetGCPercent(oldPercent)
		debug.SetMemoryLimit(oldLimit)
	}
}
