// Package blender runs Blender for tests.
package blender

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

const script = `
import bpy, json, sys
out, *calls = sys.argv[sys.argv.index("--") + 1:]
meshes = []
for call in calls:
    eval("bpy.ops.mesh." + call)
    mesh = bpy.context.active_object.data
    mesh.calc_loop_triangles()
    meshes.append({"Vertices": [dict(zip("XYZ", v.co)) for v in mesh.vertices],
                   "Triangles": [list(t.vertices) for t in mesh.loop_triangles]})
with open(out, "w") as f:
    json.dump(meshes, f)
`

// Run runs Blender without a window, on its start-up scene. Without Blender the test is skipped, or fails in CI.
func Run(tb testing.TB, args ...string) {
	tb.Helper()
	run(tb, nil, append([]string{"--background"}, args...))
}

// RunInAWindow runs Blender on a virtual screen, and returns what it printed. Its script must end it.
func RunInAWindow(tb testing.TB, args ...string) string {
	tb.Helper()
	screen := []string{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1440x900x24"}
	return run(tb, screen, append([]string{"--window-geometry", "0", "0", "1440", "900", "-noaudio"}, args...))
}

func run(tb testing.TB, launcher, args []string) string {
	tb.Helper()
	program, err := exec.LookPath("blender")
	if err != nil {
		samples.Missing(tb, "blender")
	}
	line := slices.Concat(launcher, []string{program, "--factory-startup", "--python-exit-code", "1"}, args)
	command := exec.CommandContext(tb.Context(), line[0], line[1:]...)
	// Debian's Blender takes its Python library from the first python on the path, which must be the one beside it.
	command.Env = append(os.Environ(), "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"))
	log, err := command.CombinedOutput()
	if err != nil {
		tb.Fatalf("blender: %v\n%s", err, log[max(0, len(log)-6000):])
	}
	return string(log)
}

// Meshes returns the mesh that each call to bpy.ops.mesh adds, such as "primitive_monkey_add()".
func Meshes(tb testing.TB, calls ...string) []geom.Mesh {
	tb.Helper()
	out := filepath.Join(tb.TempDir(), "meshes.json")
	Run(tb, append([]string{"--python-expr", script, "--", out}, calls...)...)
	data, err := os.ReadFile(out)
	if err != nil {
		tb.Fatal(err)
	}
	var meshes []geom.Mesh
	if err := json.Unmarshal(data, &meshes); err != nil {
		tb.Fatal(err)
	}
	return meshes
}
