package simplify

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/program"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
)

// timeBuild measures all that a user waits for, from an OBJ to the written file, under each of some limits.
func timeBuild(b *testing.B, hkx string, model *scenery.Model, limits ...string) {
	donor := filepath.Join(samples.Checkout(b), "examples", "wd2-bench.hkx")
	path := filepath.Join(b.TempDir(), "model.obj")
	check(b, os.WriteFile(path, model.OBJ(), 0o600))
	for _, limit := range limits {
		b.Run(strings.TrimPrefix(limit, "--"), func(b *testing.B) {
			var runs []program.Cost
			for b.Loop() {
				runs = append(runs, program.Time(b, hkx, "build", path, "--like", donor, limit, "-o", path+".hkx", "--force"))
			}
			program.Report(b, runs)
			var before, after float64
			_, report, _ := strings.Cut(runs[0].Output, "Simplified: ")
			if _, err := fmt.Sscanf(report, "from %f triangles to %f,", &before, &after); err != nil {
				b.Fatalf("%v in %q", err, runs[0].Output)
			}
			b.ReportMetric(before, "before")
			b.ReportMetric(after, "after")
		})
	}
}

// BenchmarkCommand takes models of about 200,000 triangles. Give it -benchtime 5x for medians of five.
func BenchmarkCommand(b *testing.B) {
	hkx := program.Build(b)
	for _, c := range []struct {
		name   string
		model  func(detail int) *scenery.Model
		detail int
	}{
		{"house", scenery.House, 7},
		{"office", scenery.Office, 5},
		{"street", scenery.Street, 4},
		{"garden", scenery.Garden, 5},
		{"foliage", scenery.Foliage, 5},
	} {
		b.Run(c.name, func(b *testing.B) {
			timeBuild(b, hkx, c.model(c.detail), "--max-triangles=5000", "--max-triangles=50000", "--max-error=0.05")
		})
	}
}

func BenchmarkGrowth(b *testing.B) {
	hkx := program.Build(b)
	for _, houses := range []int{1, 10} {
		b.Run(fmt.Sprint(houses), func(b *testing.B) {
			timeBuild(b, hkx, scenery.House(7).Repeated(houses), fmt.Sprint("--max-triangles=", 5000*houses), "--max-error=0.05")
		})
	}
}
