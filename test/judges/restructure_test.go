package judges

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids/blender"
)

// blenderScene is where Blender showed each object's vertices and each joint, by name.
type blenderScene struct {
	Points map[string][]geom.Vec
	Pivots map[string]geom.Vec
}

// restructuring is a folder of models that Blender made from the example car.
type restructuring struct{ car, dir string }

func (r restructuring) inject(t *testing.T, name string, flags ...string) (*document.Document, blenderScene) {
	t.Helper()
	stem := filepath.Join(r.dir, name)
	printed := hkx(t, append([]string{"inject", r.car, stem + ".glb", "-o", stem + ".hkx"}, flags...)...)
	t.Log(printed)
	for _, suspicion := range []string{"another file", "other units", "turned by", "grew", "away from the pivot", "is ignored"} {
		if strings.Contains(printed, suspicion) {
			t.Errorf("an honest edit is told %q", suspicion)
		}
	}
	hkx(t, "verify", stem+".hkx", "--strict")
	var seen blenderScene
	must(0, json.Unmarshal(must(os.ReadFile(stem+".json")), &seen))
	return documenttest.Parse(t, must(os.ReadFile(stem+".hkx"))), seen
}

func TestBlenderRestructuresTheCar(t *testing.T) {
	r := restructuring{car: filepath.Join(samples.Checkout(t), "examples", "wd1-car.hkx"), dir: t.TempDir()}
	exported := filepath.Join(r.dir, "car.glb")
	hkx(t, "export", r.car, "-o", exported)
	blender.Run(t, "--python", "testdata/restructure.py", "--", exported, samples.Path(t, "../data/models/car.glb"), r.dir)
	original := documenttest.Parse(t, must(os.ReadFile(r.car)))

	chassis := []string{"hulls_0", "cylinder_4", "cylinder_5", "cylinder_6", "cylinder_7"}
	t.Run("two doors", func(t *testing.T) {
		d, seen := r.inject(t, "two-doors", "--prune", "--prune-bodies")
		hasBodies(t, d, seen, []string{"chassis", "door_left", "door_right", "spoiler"}, [][]string{chassis, {"hull_8"}, {"hull_9"}, {"Cube"}})
		hasJoints(t, d, seen, map[string]string{"door_left": "joint_0_hinge_left", "door_right": "joint_1_hinge_right", "spoiler": "joint_new_0_mount"})
	})
	t.Run("one door", func(t *testing.T) {
		d, seen := r.inject(t, "one-door", "--prune", "--prune-bodies")
		hasBodies(t, d, seen, []string{"chassis", "door_left", "spoiler"}, [][]string{chassis, {"hull_8"}, {"Cube"}})
		hasJoints(t, d, seen, map[string]string{"door_left": "joint_0_hinge_left", "spoiler": "joint_new_0_mount"})
		mount := d.Scene.Joints[1]
		if geom.Distance(mount.WorldA().X, geom.V(1, 0, 0)) > 1e-4 || !slices.Equal(mount.Limits, original.Scene.Joints[0].Limits) {
			t.Errorf("the spoiler turns about %v within %v", mount.WorldA().X, mount.Limits)
		}
	})
	t.Run("mirrored", func(t *testing.T) {
		d, seen := r.inject(t, "mirrored", "--strict")
		hasJoints(t, d, seen, map[string]string{"door_left": "joint_0_hinge_left", "door_right": "joint_1_hinge_right"})
	})
	for _, name := range []string{"applied", "rotation-applied"} {
		t.Run(name, func(t *testing.T) {
			if d, _ := r.inject(t, name); !bytes.Equal(d.Data, original.Data) {
				t.Error("applying transforms changed the file")
			}
		})
	}
}

// hasBodies checks that each body's shapes cover the objects that it was given, and fill no more than their bounds.
func hasBodies(t *testing.T, d *document.Document, seen blenderScene, names []string, objects [][]string) {
	t.Helper()
	if !slices.EqualFunc(d.Scene.Bodies, names, func(b *scene.Body, name string) bool { return b.Name == name }) {
		t.Fatalf("the file's %d bodies are not %v", len(d.Scene.Bodies), names)
	}
	// A round shape's tessellation lies a little inside it, and a hull is reduced to the vertices that the engine takes.
	const within = 0.02
	for i, body := range d.Scene.Bodies {
		var solids [][]geom.Vec
		got := geom.EmptyBox()
		for _, s := range d.Scene.Shapes {
			if s.Body == body {
				solids = append(solids, s.WorldMesh().Vertices)
				got = got.Union(s.Bounds())
			}
		}
		want := geom.EmptyBox()
		for _, name := range objects[i] {
			points := seen.Points[name]
			want = want.Union(geom.BoxOf(points...))
			for k := 0; k < len(points); k += 1 + len(points)/200 {
				if !slices.ContainsFunc(solids, func(solid []geom.Vec) bool { return hull.Distance(points[k], solid) <= within }) {
					t.Fatalf("%s leaves out %v of %s", body.Name, points[k], name)
				}
			}
		}
		if overhang := want.Overhang(got); !(overhang <= 3*within) {
			t.Errorf("%s reaches %g m beyond its objects", body.Name, overhang)
		}
	}
}

// hasJoints checks that each body hangs from the chassis where Blender showed the joint's node.
func hasJoints(t *testing.T, d *document.Document, seen blenderScene, nodeOfBody map[string]string) {
	t.Helper()
	if len(d.Scene.Joints) != len(nodeOfBody) {
		t.Fatalf("the file has %d joints, want %d", len(d.Scene.Joints), len(nodeOfBody))
	}
	for _, j := range d.Scene.Joints {
		want, shown := seen.Pivots[nodeOfBody[j.A.Name]]
		if !shown || j.B.Name != "chassis" || geom.Distance(j.WorldA().T, want) > 1e-4 || geom.Distance(j.WorldB().T, want) > 1e-4 {
			t.Errorf("%s hangs from %s at %v and %v, want %v", j.A.Name, j.B.Name, j.WorldA().T, j.WorldB().T, want)
		}
	}
}
