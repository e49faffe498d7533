package edit_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/infertest"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// eachWritable runs a test on every sample that has shapes which hkxkit can write.
func eachWritable(t *testing.T, test func(t *testing.T, d *document.Document)) {
	for _, row := range documenttest.Collisions(t) {
		t.Run(row["file"], func(t *testing.T) {
			t.Parallel()
			d := documenttest.Sample(t, row["file"])
			if row.Number("unsupported") > 0 || strings.HasPrefix(d.File.Version, "2019") {
				t.Log("its shapes are read-only")
				return
			}
			if len(d.Scene.Decoded()) == 0 {
				t.Fatal("it has no shape to edit")
			}
			test(t, d)
		})
	}
}

// within returns how far a shape may lie from what was put in.
func within(s *scene.Shape) float64 {
	switch g := s.Geometry; g.Kind {
	case scene.Mesh:
		// The finest grid has 21 bits.
		return max(edit.DefaultTolerance, g.Bounds().Diagonal()/(1<<21))*s.World.Stretch() + s.Bounds().Reach()/(1<<21)
	case scene.Hull, scene.Box:
		// A sample's stored faces are bent by up to 1 cm, and a rebuilt hull's are not.
		return 0.0125
	}
	// The same round shape can be tessellated at another angle.
	return 0.02 * s.Bounds().Diagonal()
}

func TestUntouchedSamplesComeBackByteForByte(t *testing.T) {
	eachWritable(t, func(t *testing.T, d *document.Document) {
		for _, format := range []string{"obj", "glb"} {
			r, err := edit.Inject(t.Context(), d, exported(t, d, format), edit.InjectOptions{Options: defaults, Prune: true})
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(r.Document.Data, d.Data) || r.Unchanged != len(d.Scene.Decoded()) {
				t.Errorf("%s: %v", format, summary(r))
			}
			mentions(t, warningsOf(r), "Apply Modifiers")
		}
	})
}

func TestEverySampleShapeTakesAnEdit(t *testing.T) {
	eachWritable(t, func(t *testing.T, d *document.Document) {
		m := exported(t, d, "glb")
		for _, o := range m.Objects {
			transform(o, tumble)
		}
		r := inject(t, d, m, false)
		if len(r.Document.Scene.Shapes) != len(d.Scene.Shapes) || len(r.Changes) != len(m.Objects) {
			t.Fatalf("got the shapes %v after %v", names(r.Document), summary(r))
		}
		for i, s := range r.Document.Scene.Shapes {
			was := d.Scene.Shapes[i]
			holds(t, s, named(t, m, i).Mesh, within(s))
			if kind := was.Geometry.Kind; s.Geometry.Kind != kind && (s.Geometry.Kind != scene.Hull || !strings.Contains(r.Changes[i].Detail, "no class that could move")) {
				t.Errorf("%s became %s: %s", was.Name, s.Name, r.Changes[i].Detail)
			}
			if !slices.Equal(sorted(s.Surfaces), sorted(was.Surfaces)) {
				t.Errorf("%s had %v and has %v", s.Name, was.Surfaces, s.Surfaces)
			}
		}
		sameBodiesAndJoints(t, d, r.Document)
	})
}

func sorted(surfaces []scene.Surface) []scene.Surface {
	return slices.SortedFunc(slices.Values(surfaces), scene.Surface.Compare)
}

func sameBodiesAndJoints(t *testing.T, before, after *document.Document) {
	t.Helper()
	if !slices.EqualFunc(before.Scene.Bodies, after.Scene.Bodies, func(a, b *scene.Body) bool {
		return a.Name == b.Name && a.World == b.World && a.Filter == b.Filter && (a.Mass == nil || *a.Mass == *b.Mass)
	}) {
		t.Error("the bodies changed")
	}
	if !slices.EqualFunc(before.Scene.Joints, after.Scene.Joints, func(a, b *scene.Joint) bool {
		return a.WorldA() == b.WorldA() && a.WorldB() == b.WorldB() && slices.Equal(a.Limits, b.Limits)
	}) {
		t.Error("the joints changed")
	}
}

// These samples have no class for a compound, and can borrow none. The first group refuses a second shape, and the second joins it to its mesh.
var (
	refuseANewPart = []string{
		"real/aoe3/spcfuchuan_damaged.hkx",
		"real/darksouls/c2240.hkx",
		"real/eldenring/c0000.hkx",
		"real/fallout76/deathclaw_fo76_2.hkx",
		"real/fallout76/floater_fo76_2.hkx",
		"real/skyrim/SkyrimSE_skeleton.hkx",
		"real/xenoverse2/HavokConvexTemplate.hkx",
	}
	joinANewPart = []string{
		"real/eldenring/aeg020_203_h.hkx",
		"real/eldenring/aeg020_203_l.hkx",
		"real/eldenring/aeg099_135_l.hkx",
		"real/eldenring/aeg230_295_l.hkx",
		"real/eldenring/aeg230_298_l.hkx",
		"real/eldenring/aeg257_035_l.hkx",
		"real/eldenring/h.hkx",
		"real/eldenring/test.hkx",
		"standins/wdl/generated/primitives/prim.hkx",
		"standins/wdl/graphics/prop.hkx",
	}
)

// isAmong reports whether the running test is that of one of some samples.
func isAmong(t *testing.T, names []string) bool {
	_, sample, _ := strings.Cut(t.Name(), "/")
	return slices.Contains(names, sample)
}

func TestSamplesTakeANewPartAndLoseTheOld(t *testing.T) {
	eachWritable(t, func(t *testing.T, d *document.Document) {
		m := exported(t, d, "obj")
		first := named(t, m, 0)
		twin := duplicate(m, first, first.Name+".001", shift(0.5, 0, 0))
		r, err := edit.Inject(t.Context(), d, m, edit.InjectOptions{Options: defaults})
		if isAmong(t, refuseANewPart) {
			refused(t, err, "start from a file that has a list or a compound")
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		documenttest.Verified(t, r.Document)
		want := documenttest.Whole(d)
		want.Append(twin.Mesh)
		if apart := documenttest.Apart(documenttest.Whole(r.Document), want); apart > within(d.Scene.Shapes[0]) {
			t.Errorf("the result lies %g m from the model: %v", apart, summary(r))
		}
		sameBodiesAndJoints(t, d, r.Document)
		if isAmong(t, joinANewPart) {
			mentions(t, warningsOf(r), "joined to this mesh")
			return
		}
		if len(r.Document.Scene.Shapes) != len(d.Scene.Shapes)+1 {
			t.Fatalf("it got no new shape: %q", summary(r))
		}
		again := exported(t, r.Document, "obj")
		drop(again, named(t, again, 0))
		pruned := inject(t, r.Document, again, true)
		if len(pruned.Document.Scene.Shapes) != len(d.Scene.Shapes) {
			t.Errorf("pruning left %v", names(pruned.Document))
		}
	})
}

func TestRepairingEverythingKeepsTheGeometry(t *testing.T) {
	for _, row := range documenttest.Collisions(t) {
		t.Run(row["file"], func(t *testing.T) {
			t.Parallel()
			d := documenttest.Sample(t, row["file"])
			r, err := edit.Repair(t.Context(), d, true, edit.DefaultTolerance)
			if strings.HasPrefix(d.File.Version, "2019") {
				refused(t, err, "read-only")
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			documenttest.Verified(t, r.Document)
			if !slices.Equal(names(d), names(r.Document)) {
				t.Fatalf("got the shapes %v", names(r.Document))
			}
			for i, s := range r.Document.Scene.Decoded() {
				was := d.Scene.Decoded()[i]
				holds(t, s, was.WorldMesh(), within(s))
				if s.Geometry.Kind == scene.Mesh && len(s.Geometry.Triangles) != len(was.Geometry.Triangles) || !slices.Equal(sorted(s.Surfaces), sorted(was.Surfaces)) {
					t.Errorf("%s has %d triangles of %v, and had %d of %v", s.Name, len(s.Geometry.Triangles), s.Surfaces, len(was.Geometry.Triangles), was.Surfaces)
				}
			}
		})
	}
}

func TestRepairMendsTheSampleWithoutATree(t *testing.T) {
	r, err := edit.Repair(t.Context(), documenttest.Sample(t, "real/eldenring/test.hkx"), false, edit.DefaultTolerance)
	if err != nil {
		t.Fatal(err)
	}
	documenttest.Verified(t, r.Document)
}

func TestFilesWithoutTheirCompendiumTakeAnEdit(t *testing.T) {
	for _, name := range []string{
		"standins/wd2/graphics/prop.hkx", "standins/wd2/graphics/ragdoll.hkx", "standins/wd2/roads/road.phys", "standins/wdl/graphics/prop.hkx",
		"standins/wdl/generated/primitives/prim.hkx", "real/fallout76/deathclaw_fo76.hkx", "real/fallout76/deathclaw_fo76_2.hkx", "real/fallout76/floater_fo76_2.hkx",
	} {
		t.Run(name, func(t *testing.T) {
			known := documenttest.Sample(t, name)
			data := samples.Read(t, name)
			if known.Types.Source == document.OwnTypes {
				data = infertest.Strip(t, data, 7)
			}
			d := documenttest.Parse(t, data)
			if d.Types.Source != document.InferredTypes || documenttest.Apart(documenttest.Whole(d), documenttest.Whole(known)) > 1e-9 {
				t.Fatalf("its classes are %s, and its shapes %v", d.Types.Source, names(d))
			}
			m := exported(t, d, "glb")
			for _, o := range m.Objects {
				o.Mesh = o.Transformed(about(o.Mesh, geom.Scaling(geom.Splat(1.5))))
			}
			for i, s := range inject(t, d, m, false).Document.Scene.Shapes {
				holds(t, s, named(t, m, i).Mesh, within(s))
			}
		})
	}
}
