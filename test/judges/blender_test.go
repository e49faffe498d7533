package judges

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/cli"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids/blender"
)

// hkx runs the command, and returns what it printed.
func hkx(t *testing.T, args ...string) string {
	t.Helper()
	var printed bytes.Buffer
	if status := cli.Run(t.Context(), args, cli.Console{Out: &printed, Err: &printed}); status != 0 {
		t.Fatalf("hkx %s: exit status %d\n%s", strings.Join(args, " "), status, &printed)
	}
	return printed.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// job is one trip through Blender.
type job struct{ File, In, Edit, Out string }

// seenObject is an object as Blender had it when it exported, in Blender's world.
type seenObject struct {
	Name string
	geom.Mesh
}

func TestBlenderRoundTrips(t *testing.T) {
	files := []string{filepath.Join(samples.Checkout(t), "examples", "wd1-car.hkx")}
	for _, name := range []string{"standins/wdl/graphics/prop.hkx", "standins/wd2/graphics/prop.hkx", "standins/wd1/graphics/building.hkx",
		"standins/wd1/graphics/bodies.hkx", "real/fallout4/deathclaw_fo4_2.hkx"} {
		files = append(files, samples.Path(t, name))
	}
	dir := t.TempDir()
	var jobs []job
	for i, file := range files {
		for _, format := range []string{"obj", "glb"} {
			in := filepath.Join(dir, fmt.Sprintf("%d.%s", i, format))
			hkx(t, "export", file, "-o", in)
			for _, edit := range []string{"untouched", "subdivided", "moved", "duplicated", "joined"} {
				jobs = append(jobs, job{file, in, edit, filepath.Join(dir, fmt.Sprintf("%d-%s.%s", i, edit, format))})
			}
		}
	}
	list := filepath.Join(dir, "jobs.json")
	must(0, os.WriteFile(list, must(json.Marshal(jobs)), 0o666))
	blender.Run(t, "--python", "testdata/edit.py", "--", list)
	for _, j := range jobs {
		t.Run(filepath.Base(j.File)+"/"+filepath.Base(j.Out), j.check)
	}
}

func (j job) check(t *testing.T) {
	var seen []seenObject
	must(0, json.Unmarshal(must(os.ReadFile(j.Out+".json")), &seen))
	before, result := must(document.Open(input.OnDisk(j.File), compendium.NewFinder())), j.Out+".hkx"
	types := cmp.Or(before.Types.Compendium.Path, filepath.Dir(result))
	printed := hkx(t, "inject", j.File, j.Out, "-o", result, "--prune")
	hkx(t, "verify", result, "--types", types, "--strict")
	after := must(document.Open(input.OnDisk(result), compendium.NewFinder(input.OnDisk(types))))
	if !strings.Contains(printed, "start-up Cube") || strings.Contains(printed, "another file") {
		t.Errorf("inject printed:\n%s", printed)
	}
	rounding := 1e-5 + before.Scene.Bounds().Reach()/(1<<20)
	if j.Edit != "untouched" {
		holdsWhatBlenderHad(t, before, after, seen, rounding)
		j.pivotsFollow(t, before.Scene, after.Scene, rounding)
		return
	}
	if !bytes.Equal(after.Data, before.Data) {
		t.Errorf("the bytes changed:\n%s", printed)
	}
	// Blender's world is Z-up too, so an upright import has the file's own coordinates.
	if !slices.EqualFunc(seen, before.Scene.Shapes, func(o seenObject, s *scene.Shape) bool {
		return o.Name == s.Name && len(o.Triangles) == len(s.Geometry.Triangles) && documenttest.Apart(o.Mesh, s.WorldMesh()) <= rounding
	}) {
		t.Error("Blender's objects are not the file's shapes in their places")
	}
}

func holdsWhatBlenderHad(t *testing.T, before, after *document.Document, seen []seenObject, rounding float64) {
	var want geom.Mesh
	within := 0.001 + rounding
	for _, o := range seen {
		if name, _ := scene.ParseObjectName(o.Name); name.Kind != scene.Mesh {
			o.Mesh = must(hull.Of(o.Vertices)).Mesh()
			// Stored faces are bent by up to 1 cm, and a refitted round shape is tessellated at another angle.
			within = max(within, 0.0125)
		}
		want.Append(o.Mesh)
	}
	// A body whose only shape was joined to another's keeps it.
	for _, s := range after.Scene.Shapes {
		if old := before.Scene.Shapes; s.Number == 1 && len(seen) < len(old) && len(after.Scene.Shapes) == len(old) {
			want.Append(old[1].WorldMesh())
		}
	}
	if apart := documenttest.Apart(documenttest.Whole(after), want); apart > within {
		t.Errorf("the file lies %g m from what Blender had, and may lie %g", apart, within)
	}
}

// pivotsFollow checks that only the joints of a body whose node was moved are elsewhere, and that they went along.
func (j job) pivotsFollow(t *testing.T, before, after *scene.Scene, rounding float64) {
	for i, was := range before.Joints {
		want := was.WorldA().T
		if j.Edit == "moved" && filepath.Ext(j.In) == ".glb" && was.A == before.Shapes[0].Body {
			want = fixture.Turn(geom.V(0, 0, 1), 0.2*180/math.Pi, geom.V(0.5, -0.25, 1)).Point(want)
		}
		if got := after.Joints[i].WorldA().T; geom.Distance(got, want) > 4*rounding {
			t.Errorf("joint %d is at %v, want %v", i, got, want)
		}
	}
}
