// Package blender gives tests the meshes that Blender's own Add menu makes.
package blender

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/samples"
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

// Meshes returns the mesh that each call to bpy.ops.mesh adds, such as "primitive_monkey_add()".
// Without Blender the test is skipped, or fails in CI.
func Meshes(tb testing.TB, calls ...string) []geom.Mesh {
	tb.Helper()
	program, err := exec.LookPath("blender")
	if err != nil {
		samples.Missing(tb, "blender")
	}
	out := filepath.Join(tb.TempDir(), "meshes.json")
	args := append([]string{"--background", "--factory-startup", "--python-exit-code", "1", "--python-expr", script, "--", out}, calls...)
	if log, err := exec.CommandContext(tb.Context(), program, args...).CombinedOutput(); err != nil {
		tb.Fatalf("blender: %v\n%s", err, log)
	}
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
