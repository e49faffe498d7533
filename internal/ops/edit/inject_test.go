package edit_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// The car's shapes.
const (
	bumper   = 2 // a box under a translate shape
	wheel    = 4
	leftDoor = 8
)

func car(t *testing.T) (*document.Document, edit.Model) {
	d := documenttest.Parse(t, fixture.Car())
	return d, exported(t, d, "glb")
}

func bench(t *testing.T, version string) (*document.Document, edit.Model) {
	d := documenttest.Parse(t, fixture.Bench(version))
	return d, exported(t, d, "obj")
}

func static(t *testing.T, version string, shape func(*fixture.Builder) []byte) (*document.Document, edit.Model) {
	d := documenttest.Parse(t, shape(fixture.New(version)))
	return d, exported(t, d, "glb")
}

func onlyChange(t *testing.T, r *edit.Result, phrase string) {
	t.Helper()
	if lines := summary(r); len(lines) != 1 || !strings.Contains(lines[0], phrase) {
		t.Errorf("got the changes %q, want one that says %q", lines, phrase)
	}
}

func TestRoundedAndReorderedModelsAreUnchanged(t *testing.T) {
	for name, data := range fixture.Examples() {
		if !strings.HasSuffix(name, ".hkx") {
			continue
		}
		d := documenttest.Parse(t, data)
		m := exported(t, d, "glb")
		random := solids.Random(1)
		for _, o := range m.Objects {
			o.Name = strings.ToUpper(o.Name) + ".001"
			for i, v := range o.Vertices {
				o.Vertices[i] = r3.Add(v, r3.Scale(8e-6, solids.Direction(random)))
			}
			slices.Reverse(o.Triangles)
			slices.Reverse(o.MaterialOf)
		}
		r := inject(t, d, m, true)
		if !bytes.Equal(r.Document.Data, data) || len(warningsOf(r)) != 1 {
			t.Errorf("%s: %q, %q", name, summary(r), warningsOf(r))
		}
	}
}

func TestASmallMoveIsAChange(t *testing.T) {
	d, m := bench(t, fixture.WatchDogs2)
	transform(named(t, m, 0), shift(5e-5, 0, 0))
	onlyChange(t, inject(t, d, m, false), "reshaped mesh_0")
}

func TestEditingOnePlacementLeavesTheOthers(t *testing.T) {
	for _, data := range [][]byte{fixture.Bench(fixture.WatchDogs), fixture.Bench(fixture.WatchDogs2), fixture.Puppet(fixture.WatchDogs2), fixture.Puppet("hk_2014.1.0-r1")} {
		d := documenttest.Parse(t, data)
		m := exported(t, d, "glb")
		transform(named(t, m, 2), tumble)
		r := inject(t, d, m, false)
		if !slices.Equal(names(r.Document), names(d)) {
			t.Fatalf("got the shapes %v", names(r.Document))
		}
		for i, s := range r.Document.Scene.Shapes {
			if i == 2 {
				holds(t, s, named(t, m, 2).Mesh, 0.002)
			} else if !slices.Equal(s.WorldMesh().Vertices, d.Scene.Shapes[i].WorldMesh().Vertices) {
				t.Errorf("%s: %s changed too", d.Summary(), s.Name)
			}
		}
		sameBodiesAndJoints(t, d, r.Document)
	}
}

func TestMirroredAndStretchedPlacementsTakeEdits(t *testing.T) {
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2} {
		d, m := static(t, version, func(b *fixture.Builder) []byte {
			at := fixture.Turn(geom.V(0, 0, 1), 30, geom.V(5, 0, 0)).Mul(geom.Scaling(geom.V(-1, 2, 0.5)))
			inner := b.Compound(fixture.Child{Shape: b.Mesh(solids.Ell()), At: at}, fixture.Child{Shape: b.Hull(3, solids.Globe(6, 4).Vertices...), At: at})
			return b.Static(b.Compound(fixture.Child{Shape: inner, At: shift(0, 9, 0)}, fixture.Child{Shape: inner, At: geom.Identity()}))
		})
		for _, number := range []int{0, 1} {
			transform(named(t, m, number), tumble.Mul(geom.Scaling(geom.V(1, -1.5, 1))))
		}
		r := inject(t, d, m, false)
		for i, s := range r.Document.Scene.Shapes {
			holds(t, s, named(t, m, i).Mesh, 0.002)
			if s.WorldMesh().Volume() <= 0 || len(warningsOf(r)) > 0 {
				t.Errorf("%s is inside out, or there are warnings: %q", s.Name, warningsOf(r))
			}
		}
	}
}

func TestFacesWithoutASurfaceTakeTheNearest(t *testing.T) {
	left := solids.Box(geom.BoxOf(geom.V(-3, 0, 0), geom.V(-2, 1, 1)))
	right := solids.Box(geom.BoxOf(geom.V(2, 0, 0), geom.V(3, 1, 1)))
	for _, version := range []string{fixture.WatchDogs, fixture.Legion} {
		d, m := static(t, version, func(b *fixture.Builder) []byte { return b.Static(b.Mesh(left, right)) })
		r := inject(t, d, modelOf(object("mesh_0", "Material.001", solids.Subdivided(m.Objects[0].Welded()))), false)
		onlyChange(t, r, "96 faces without a surface_ material")
		s := r.Document.Scene.Shapes[0]
		for i := range s.Geometry.Triangles {
			if a, _, _ := s.Geometry.Corners(i); (a.X > 0) != (s.Surfaces[s.Geometry.SurfaceIndex(i)].Value == 2) {
				t.Fatalf("the triangle at %v has %v", a, s.Surfaces[s.Geometry.SurfaceIndex(i)])
			}
		}
	}
}

func TestPalettesAreRebuilt(t *testing.T) {
	d, m := bench(t, fixture.WatchDogs)
	slats := named(t, m, 0)
	slats.Materials = []string{"surface_4000000000_filter_7", "SURFACE_9_filter_8.001"}
	slats.MaterialOf[0] = 1
	want := []scene.Surface{{Value: 9, Filter: 8, HasFilter: true}, {Value: 4e9, Filter: 7, HasFilter: true}}
	if got := sorted(inject(t, d, m, false).Document.Scene.Shapes[0].Surfaces); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	d, m = bench(t, fixture.WatchDogs2)
	named(t, m, 0).Materials[0] = "surface_70000"
	_, err := edit.Inject(t.Context(), d, m, edit.InjectOptions{Options: defaults})
	refused(t, err, "mesh_0: surface_70000 doesn't fit")
}

func TestAnotherMaterialRetagsAConvexShape(t *testing.T) {
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2} {
		d, m := bench(t, version)
		named(t, m, 1).Materials[0] = "surface_12"
		r := inject(t, d, m, false)
		onlyChange(t, r, "surface_2 to surface_12")
		if shapes := r.Document.Scene.Shapes; shapes[1].Surfaces[0].Value != 12 || shapes[2].Surfaces[0].Value != 2 {
			t.Errorf("the two placements have %v and %v", shapes[1].Surfaces, shapes[2].Surfaces)
		}
	}
}

func TestAnInsideOutMeshIsWarnedOf(t *testing.T) {
	d, m := bench(t, fixture.WatchDogs2)
	named(t, m, 0).Mesh = named(t, m, 0).Flipped()
	mentions(t, warningsOf(inject(t, d, m, false)), "mesh_0: it is closed and inside out")
}

func TestAHullTakesAnyPoints(t *testing.T) {
	for _, c := range []struct {
		mesh    geom.Mesh
		warning string
	}{
		{mesh: solids.Ell(), warning: "lies up to"},
		{mesh: solids.Globe(32, 16), warning: "reduced to 252"},
		{mesh: geom.Mesh{Vertices: geom.BoxOf(geom.Vec{}, geom.V(1, 1, 0)).Corners()}, warning: "it is flat"},
		{mesh: geom.Mesh{Vertices: []geom.Vec{{X: 1}}}, warning: "it is flat"},
	} {
		for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2} {
			d, _ := bench(t, version)
			r := inject(t, d, modelOf(object("hull_1", "", c.mesh)), false)
			mentions(t, warningsOf(r), c.warning)
			s := r.Document.Scene.Shapes[1]
			if overhang := s.Bounds().Overhang(c.mesh.Bounds()); overhang > 0.02 || s.Geometry.Radius != float64(float32(0.01)) {
				t.Errorf("%s: leaves out %g m, with a radius of %g", c.warning, overhang, s.Geometry.Radius)
			}
		}
	}
}

func TestRadiusAppliesToWhatChangesOrElseToAll(t *testing.T) {
	d, m := car(t)
	o := defaults
	o.Radius = new(0.03125)
	radii := func() (with int) {
		for _, s := range injectWith(t, d, m, o, false).Document.Scene.Shapes {
			holds(t, s, named(t, m, s.Number).Mesh, within(s))
			if s.Geometry.Radius == *o.Radius {
				with++
			}
		}
		return with
	}
	if got := radii(); got != len(d.Scene.Shapes) {
		t.Errorf("alone, it reached %d shapes", got)
	}
	transform(named(t, m, leftDoor), tumble)
	if radii() != 1 {
		t.Errorf("with an edit, it reached %d shapes", radii())
	}
}

func TestPrimitivesAreRefitted(t *testing.T) {
	d, m := car(t)
	transform(named(t, m, bumper), tumble.Mul(geom.Scaling(geom.V(1, 3, 2))))
	transform(named(t, m, wheel), tumble.Mul(geom.Scaling(geom.V(2, 1, 1))))
	transform(named(t, m, wheel+1), geom.Scaling(geom.V(1, 1, 0.5)))
	named(t, m, leftDoor).Name = "box_8"
	r := inject(t, d, m, false)
	for number, want := range map[int]scene.Kind{bumper: scene.Box, wheel: scene.Cylinder, wheel + 1: scene.Hull, leftDoor: scene.Box} {
		s := r.Document.Scene.Shapes[number]
		holds(t, s, named(t, m, number).Mesh, 0.05)
		if s.Geometry.Kind != want {
			t.Errorf("%s is no %s", s.Name, want)
		}
	}
	holds(t, r.Document.Scene.Shapes[bumper], named(t, m, bumper).Mesh, 1e-5)
	mentions(t, summary(r), "from being a cylinder")
}

func TestABoxThatNothingCanMoveBecomesAHull(t *testing.T) {
	d, m := static(t, fixture.WatchDogs, func(b *fixture.Builder) []byte { return b.Static(b.Box(1, geom.Identity(), geom.V(1, 2, 3))) })
	transform(m.Objects[0], geom.Scaling(geom.V(2, 1, 1)))
	onlyChange(t, inject(t, d, m, false), "is a box of 4 m x 4 m x 6 m")
	transform(m.Objects[0], shift(1, 0, 0))
	r := inject(t, d, m, false)
	onlyChange(t, r, "a hull of 8 vertices, since this file has no class that could move a box")
	holds(t, r.Document.Scene.Shapes[0], m.Objects[0].Mesh, 1e-5)
}

func TestRenamingChangesTheKind(t *testing.T) {
	d, m := car(t)
	named(t, m, bumper).Name = "mesh_2"
	r := inject(t, d, m, false)
	holds(t, r.Document.Scene.Shapes[bumper], named(t, m, bumper).Mesh, 0.001)
	if names(r.Document)[bumper] != "mesh_2_chassis" {
		t.Errorf("got the shapes %v", names(r.Document))
	}
	d, _ = bench(t, fixture.WatchDogs2)
	pill := primitive.Capsule{A: geom.V(0, 0, 1), B: geom.V(1, 1, 1), Radius: 0.2}.Mesh()
	r = inject(t, d, modelOf(object("hull_0", "", solids.Ell()), object("capsule_1", "", pill), object("box_2", "", solids.Ell())), false)
	if got := names(r.Document)[:4]; !slices.Equal(got, []string{"hull_0", "capsule_1", "hull_2", "hull_3"}) {
		t.Errorf("got the shapes %v", got)
	}
	mentions(t, summary(r), "this file has no class for a box")
}

func TestADoorGetsNewHullsAndKeepsItsHingeAndMass(t *testing.T) {
	d, m := car(t)
	door := named(t, m, leftDoor)
	window := duplicate(m, door, "hull_new_8", shift(0, 0, 0.6))
	duplicate(m, door, door.Name+".001", geom.Scaling(geom.V(2, 0.5, 0.5)))
	r := inject(t, d, m, false)
	want := []string{"hull_8_door_left", "hull_9_door_left", "hull_10_door_left", "hull_11_door_right"}
	if got := names(r.Document)[leftDoor:]; !slices.Equal(got, want) {
		t.Fatalf("got the shapes %v, want %v", got, want)
	}
	holds(t, r.Document.Scene.Shapes[leftDoor], door.Mesh, 1e-5)
	holds(t, r.Document.Scene.Shapes[leftDoor+2], window.Mesh, 1e-5)
	sameBodiesAndJoints(t, d, r.Document)

	r = inject(t, d, modelOf(window), true)
	if got := names(r.Document); len(got) != len(d.Scene.Shapes) {
		t.Fatalf("pruning left %v", got)
	}
	holds(t, r.Document.Scene.Shapes[leftDoor], window.Mesh, 1e-5)
	mentions(t, warningsOf(r), "a body is never left empty")
	sameBodiesAndJoints(t, d, r.Document)
}

func TestMissingShapesAreKeptOrPruned(t *testing.T) {
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2} {
		d, m := bench(t, version)
		drop(m, named(t, m, 1))
		kept := inject(t, d, m, false)
		onlyChange(t, kept, "kept hull_1")
		if !bytes.Equal(kept.Document.Data, d.Data) {
			t.Error("keeping a shape changed the file")
		}
		pruned := inject(t, d, m, true)
		mentions(t, warningsOf(pruned), "renumbered the children after them, and the game's own nomadStaticPhysResourceData")
		for i, s := range pruned.Document.Scene.Shapes[1:] {
			holds(t, s, d.Scene.Shapes[i+2].WorldMesh(), 1e-9)
		}
	}
}

func TestWrongObjectsAreErrorsOrWarnings(t *testing.T) {
	d, m := car(t)
	cube := object("Cube", "Material", solids.Box(geom.BoxOf(geom.Splat(-1), geom.Splat(1))))
	m.Objects = append(m.Objects, cube)
	mentions(t, warningsOf(inject(t, d, m, false)), "start-up Cube")

	transform(cube, shift(0, 0, 1))
	_, err := edit.Inject(t.Context(), d, m, edit.InjectOptions{Options: defaults})
	refused(t, err, `model.glb: no shape matches its object "Cube"; the names expected are hull_0_chassis, hull_1_chassis`)
	o := defaults
	o.Ignore = []string{"cu*"}
	r := injectWith(t, d, m, o, false)
	if r.Unchanged != len(d.Scene.Shapes) {
		t.Errorf("got %q", summary(r))
	}

	duplicate(m, named(t, m, 0), "hull_0_chassis.001", geom.Identity())
	_, err = edit.Inject(t.Context(), d, m, edit.InjectOptions{Options: o})
	refused(t, err, "lies exactly on")
	_, err = edit.Inject(t.Context(), d, modelOf(object("hull_10", "", solids.Ell())), edit.InjectOptions{Options: defaults})
	refused(t, err, "names expected")
}

func TestAModelFromAnotherFileIsSuspected(t *testing.T) {
	d, _ := car(t)
	for name, mesh := range map[string]geom.Mesh{
		"hull_0_lorry":   d.Scene.Shapes[0].WorldMesh(),
		"hull_0":         solids.Globe(6, 4).Transformed(geom.Scaling(geom.Splat(50))),
		"hull_0_chassis": solids.Globe(6, 4).Transformed(shift(40, 0, 0)),
	} {
		mentions(t, warningsOf(inject(t, d, modelOf(object(name, "", mesh)), false)), "another file")
	}
}

func TestGameDataThatMayBeStaleIsWarnedOf(t *testing.T) {
	for _, version := range []string{fixture.WatchDogs, fixture.Legion} {
		d, m := static(t, version, func(b *fixture.Builder) []byte {
			root := b.Holder("nomadFacadePhysResourceData", b.Mesh(solids.Ell()))
			root.Get("cornerVertices").Append().SetInt(3)
			return b.Hkx(root)
		})
		transform(m.Objects[0], tumble)
		mentions(t, warningsOf(inject(t, d, m, false)), "nomadFacadePhysResourceData may refer to the old geometry")
	}
}

func TestAFileWithoutCompoundsJoinsNewParts(t *testing.T) {
	b := fixture.New(fixture.Legion)
	file, _ := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
	post := modelOf(object("box_new_0", "surface_5", solids.Box(geom.BoxOf(geom.V(2, 0, 0), geom.V(2.1, 0.1, 1)))))
	_, err := edit.Inject(t.Context(), documenttest.Parse(t, file), post, edit.InjectOptions{Options: defaults})
	refused(t, err, "needs type compendium 4242")

	d, _ := bench(t, fixture.Legion)
	r := inject(t, d, post, false)
	mentions(t, warningsOf(r), "joined to this mesh")
	want := documenttest.Whole(d)
	want.Append(post.Objects[0].Mesh)
	holds(t, r.Document.Scene.Shapes[0], want, 0.001)
}

func TestTenRoundsOfEditsDoNotDrift(t *testing.T) {
	ring := solids.Torus(3, 1, 60, 24).Transformed(fixture.Turn(geom.V(0.6, 0.8, 0), 20, geom.V(100, -40, 7)))
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2} {
		d, _ := static(t, version, func(b *fixture.Builder) []byte { return b.Static(b.Mesh(ring)) })
		began := d.Scene.Shapes[0].WorldMesh().Vertices
		farthest := func(points []geom.Vec) geom.Vec {
			return slices.MaxFunc(points, func(a, b geom.Vec) int { return int(math.Copysign(1, a.X-b.X)) })
		}
		for round := range 10 {
			m := exported(t, d, []string{"obj", "glb"}[round%2])
			corner := farthest(m.Objects[0].Vertices)
			for i, v := range m.Objects[0].Vertices {
				if v == corner {
					m.Objects[0].Vertices[i] = r3.Add(v, geom.V(0.137, 0.05, 0.31))
				}
			}
			d = inject(t, d, m, false).Document
		}
		ended := d.Scene.Shapes[0].WorldMesh().Vertices
		for _, p := range began {
			if stayed := slices.ContainsFunc(ended, func(q geom.Vec) bool { return geom.Distance(p, q) <= edit.DefaultTolerance }); stayed == (p == farthest(began)) {
				t.Fatalf("the vertex at %v: stayed is %v", p, stayed)
			}
		}
	}
}
