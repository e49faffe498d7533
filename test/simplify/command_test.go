package simplify

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/cli"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
)

// BenchmarkCommand times all that a user waits for, from an OBJ of about 200,000 triangles to the written file.
func BenchmarkCommand(b *testing.B) {
	donor := filepath.Join(samples.Checkout(b), "examples", "wd2-bench.hkx")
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
		for _, limit := range []string{"--max-triangles=5000", "--max-error=0.05"} {
			b.Run(c.name+"/"+strings.TrimPrefix(limit, "--"), func(b *testing.B) {
				path := filepath.Join(b.TempDir(), "model.obj")
				check(b, os.WriteFile(path, c.model(c.detail).OBJ(), 0o600))
				args := []string{"build", path, "--like", donor, limit, "-o", path + ".hkx", "--force"}
				for b.Loop() {
					var printed bytes.Buffer
					if cli.Run(b.Context(), args, cli.Console{Out: &printed, Err: &printed}) != 0 {
						b.Fatal(printed.String())
					}
				}
			})
		}
	}
}
