// Package blender runs Blender for tests.
package blender

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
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
	program, err := exec.LookPath("blender")
	if err != nil {
		samples.Missing(tb, "blender")
	}
	command := exec.CommandContext(tb.Context(), program, append([]string{"--background", "--factory-startup", "--python-exit-code", "1"}, args...)...)
	// Debian's Blender takes its Python library from the first python on the path, which must be the one beside it.
	command.Env = append(os.Environ(), "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"))
	if log, err := command.CombinedOutput(); err != nil {
		tb.Fatalf("blender: %v\n%s", err, log[max(0, len(log)-3000):])
	}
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
