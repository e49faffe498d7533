package edit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestAQuarterTurnOfEverythingIsSuspected(t *testing.T) {
	for _, data := range [][]byte{fixture.Bench(fixture.WatchDogs2), fixture.Bench(fixture.Legion), fixture.Car()} {
		d := documenttest.Parse(t, data)
		for i, axis := range []geom.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
			for _, degrees := range []float64{90, -90} {
				for _, to := range []geom.Vec{{}, geom.V(0.3, 0, 1)} {
					m := exported(t, d, "glb")
					m.Transform(fixture.Turn(axis, degrees, to))
					mentions(t, warningsOf(inject(t, d, m, false)), fmt.Sprintf("turned by %g degrees about %c", degrees, "XYZ"[i]))
				}
			}
		}
	}
}

func TestTheWrongAxesAreNamedWithTheirRemedy(t *testing.T) {
	d, m := bench(t, fixture.WatchDogs2)
	// One shape was edited too, and another is missing.
	transform(named(t, m, 1), tumble)
	drop(m, named(t, m, 2))
	yUp := defaults
	yUp.RawAxes = false
	mentions(t, warningsOf(injectWith(t, d, m, yUp, false)), "it is Z-up, and the option RawAxes undoes that")
	m.Transform(scene.ModelAxes(false))
	mentions(t, warningsOf(inject(t, d, m, false)), "leave out the option RawAxes")
}

func TestSwappedAxesAreSuspected(t *testing.T) {
	d, m := car(t)
	m.Transform(geom.Affine{X: geom.V(1, 0, 0), Y: geom.V(0, 0, 1), Z: geom.V(0, 1, 0)})
	mentions(t, warningsOf(inject(t, d, m, false)), "Y and Z are swapped")
}

func TestARadiusInOtherUnitsIsSuspected(t *testing.T) {
	d, m := bench(t, fixture.WatchDogs2)
	for radius, suspect := range map[float64]bool{0.05: false, 5: true} {
		o := buildOptions(scene.Hull)
		o.Radius = &radius
		for _, r := range []*edit.Result{injectWith(t, d, m, o.Options, false), build(t, edit.Source{Model: m}, d, o)} {
			if says(warningsOf(r), "it is in metres") != suspect {
				t.Errorf("a radius of %g gave %q", radius, warningsOf(r))
			}
		}
	}
}

func TestWarningsAboutAnObjectNameItsModel(t *testing.T) {
	d, m := car(t)
	transform(named(t, m, leftDoor), geom.Scaling(geom.V(0, 1, 1)))
	injected := inject(t, d, m, false)
	mentions(t, warningsOf(injected), "model.glb: hull_8_door_left: it is flat")

	inward := solids.Ell().Transformed(geom.Identity())
	for i, corners := range inward.Triangles {
		inward.Triangles[i] = [3]uint32{corners[0], corners[2], corners[1]}
	}
	built := build(t, from(object("Room", "", inward)), crate(t, fixture.WatchDogs), buildOptions(scene.Mesh))
	mentions(t, warningsOf(built), "model.obj: Room: it is closed and inside out")
	mentions(t, warningsOf(built), "model.obj: Room: it is a triangle mesh on a moving body")
}

func TestAPartOutOfProportionIsSuspected(t *testing.T) {
	for factor, phrase := range map[float64]string{100: "hull_8_door_left grew 100 times", 10: "grew 10 times", 0.01: "hull_8_door_left shrank 100 times"} {
		d, m := car(t)
		transform(named(t, m, leftDoor), geom.Scaling(geom.Splat(factor)))
		mentions(t, warningsOf(inject(t, d, m, false)), phrase)
	}
	d, m := car(t)
	duplicate(m, named(t, m, leftDoor), "hull_new_8", geom.Scaling(geom.Splat(100)))
	mentions(t, warningsOf(inject(t, d, m, false)), "hull_new_8 measures")
	d, m = car(t)
	m.Transform(geom.Scaling(geom.Splat(100)))
	if got := warningsOf(inject(t, d, m, false)); len(got) != 1 || !says(got, "other units") {
		t.Errorf("a model in centimetres gave %q", got)
	}
}

func TestAnotherFilesExportIsSuspected(t *testing.T) {
	car := documenttest.Parse(t, fixture.Car())
	bench := documenttest.Parse(t, fixture.Bench(fixture.WatchDogs2))
	puppet := documenttest.Parse(t, fixture.Puppet(fixture.WatchDogs2))
	for _, pair := range [][2]*document.Document{{bench, car}, {puppet, car}, {puppet, bench}} {
		for _, format := range []string{"obj", "glb"} {
			mentions(t, warningsOf(inject(t, pair[1], exported(t, pair[0], format), false)), "seems to come from another file")
		}
	}
}

func TestAnotherFilesBodyIsSuspected(t *testing.T) {
	d, _ := car(t)
	for _, body := range []string{"body_0", "body_5_trailer"} {
		m := modelOf()
		addObject(m, "hull_0", addNode(m, body, nil, geom.Identity()), solids.Globe(6, 4))
		mentions(t, warningsOf(inject(t, d, m, false)), "seems to come from another file")
	}
}

func TestAMeshOnAMovingBodyIsSuspected(t *testing.T) {
	d, m := car(t)
	named(t, m, bumper).Name = "mesh_2"
	mentions(t, warningsOf(inject(t, d, m, false)), "a triangle mesh on a moving body")
	named(t, m, bumper).Name = "Mesh_2"
	r := inject(t, d, m, false)
	if len(r.Changes) > 0 {
		t.Errorf("a name that Blender gave made %q", summary(r))
	}
	built := build(t, from(object("Thing", "", solids.Ell())), crate(t, fixture.WatchDogs), buildOptions(scene.Mesh))
	mentions(t, warningsOf(built), "a triangle mesh on a moving body")
}

func TestHonestEditsGetNoWarning(t *testing.T) {
	whole := func(by geom.Affine) func(edit.Model) { return func(m edit.Model) { m.Transform(by) } }
	for name, change := range map[string]func(edit.Model){
		"moved far":       whole(shift(40, 0, 0)),
		"turned a little": whole(fixture.Turn(geom.V(0, 0, 1), 30, geom.Vec{})),
		"turned round":    whole(fixture.Turn(geom.V(0, 0, 1), 180, geom.Vec{})),
		"four times":      whole(geom.Scaling(geom.Splat(4))),
		"mirrored":        whole(geom.Scaling(geom.V(1, -1, 1))),
		"one part turned": func(m edit.Model) { transform(named(t, m, 1), fixture.Turn(geom.V(1, 0, 0), 90, geom.Vec{})) },
		"one part larger": func(m edit.Model) { transform(named(t, m, 1), geom.Scaling(geom.Splat(3))) },
		"one part alone, turned": func(m edit.Model) {
			m.Objects = []*scene.Object{named(t, m, 1)}
			transform(m.Objects[0], fixture.Turn(geom.V(0, 0, 1), 90, geom.Vec{}))
		},
		"one part replaced and renamed": func(m edit.Model) {
			o := named(t, m, 1)
			*o = *object("hull_1_dome", "surface_9", solids.Globe(8, 4).Transformed(geom.Scaling(geom.Splat(0.4))))
		},
		"one part alone, of another kind and surface": func(m edit.Model) {
			m.Objects = []*scene.Object{object("sphere_2", "surface_9", primitive.Sphere{Center: named(t, m, 2).Bounds().Center(), Radius: 0.3}.Mesh())}
		},
		"all parts replaced": func(m edit.Model) {
			for _, o := range m.Objects {
				name, _ := scene.ParseObjectName(o.Name)
				*o = *object(scene.ShapeName(scene.Hull, name.Number, ""), "Paint", solids.Box(o.Bounds().Grow(0.01)))
			}
		},
	} {
		for _, data := range [][]byte{fixture.Car(), fixture.Bench(fixture.WatchDogs2)} {
			t.Run(name, func(t *testing.T) {
				d := documenttest.Parse(t, data)
				m := exported(t, d, "glb")
				change(m)
				noWarnings(t, inject(t, d, m, false))
			})
		}
	}
	d, m := car(t)
	twentyTimes := defaults
	twentyTimes.Scale = 20
	noWarnings(t, injectWith(t, d, m, twentyTimes, false))
}

func TestWhatIsIgnoredIsNamed(t *testing.T) {
	paintOneFace := func(number int, material string) func(edit.Model) {
		return func(m edit.Model) {
			o := named(t, m, number)
			o.Materials = append(o.Materials, material)
			o.MaterialOf[0] = uint32(len(o.Materials) - 1)
		}
	}
	for _, c := range []struct {
		file   []byte
		change func(edit.Model)
		phrase string
	}{
		{file: fixture.Bench(fixture.WatchDogs2), change: paintOneFace(0, "Wood"), phrase: `mesh_0: the material "Wood" is ignored`},
		{file: fixture.Car(), change: paintOneFace(0, "Wood"), phrase: `the material "Wood" is ignored`},
		{file: fixture.Car(), change: paintOneFace(0, "surface_9"), phrase: "a convex shape has one surface"},
		{file: fixture.Car(), change: func(m edit.Model) { named(t, m, 0).Materials[0] += "_filter_7" }, phrase: "_filter_ part of its material is ignored"},
		{file: fixture.Car(), change: func(m edit.Model) { addNode(m, "joint_new_mount", nil, geom.Identity()) }, phrase: "it has no number"},
		{file: fixture.Car(), change: func(m edit.Model) { nodeNamed(t, m, "body_1").Name = "body_1_hatch" }, phrase: "body_1_hatch: the new name is ignored"},
		{file: fixture.Car(), change: func(m edit.Model) { addNode(m, "joint_5", nil, geom.Identity()) }, phrase: "the file has no joint 5"},
		{file: fixture.Car(), change: func(m edit.Model) { addNode(m, "joint_0_hinge_left.001", nil, shift(1, 0, 0)) }, phrase: "name it like joint_new_0"},
		{file: fixture.Car(), change: func(m edit.Model) { named(t, m, bumper).Node.Parent = nodeNamed(t, m, "body_1") }, phrase: "its parent is ignored"},
		{
			file: fixture.Car(),
			change: func(m edit.Model) {
				nodeNamed(t, m, "joint_0").Extras = []byte(`{"limits":[{"name":"angle","min":-2,"max":0}]}`)
			},
			phrase: "joint:0.angle",
		},
		{
			file:   fixture.Puppet(fixture.WatchDogs2),
			change: func(m edit.Model) { moveNode(m, nodeNamed(t, m, "head"), shift(0, 0, 0.2)) },
			phrase: "the bones of skeleton_0_puppet moved",
		},
	} {
		d := documenttest.Parse(t, c.file)
		m := exported(t, d, "glb")
		c.change(m)
		r := inject(t, d, m, false)
		if got := warningsOf(r); len(got) != 1 || !strings.Contains(got[0], c.phrase) || !slices.Equal(r.Document.Data, d.Data) {
			t.Errorf("got %q and %q, want only a warning that says %q", summary(r), got, c.phrase)
		}
	}
}

func TestANewNameBesideAnEditIsOnlyNoted(t *testing.T) {
	d, m := car(t)
	nodeNamed(t, m, "joint_0").Name = "joint_0_pin"
	nodeNamed(t, m, "body_1").Name = "Body_1_door.001"
	transform(named(t, m, 1), shift(0, 0, 0.1))
	r := inject(t, d, m, false)
	noWarnings(t, r)
	mentions(t, r.Notes, "its own name for joint_0_pin, because")
}

func TestADeletedJointIsSaidToBeKept(t *testing.T) {
	d, m := car(t)
	deleteNode(m, nodeNamed(t, m, "joint_0"))
	r := inject(t, d, m, true)
	onlyChange(t, r, "kept joint_0_hinge_left")
	mentions(t, warningsOf(r), "see what was kept")
}

func TestAPivotFarFromAllBodiesIsSuspected(t *testing.T) {
	d, m := car(t)
	moveNode(m, nodeNamed(t, m, "joint_0"), shift(30, 0, 0))
	mentions(t, warningsOf(inject(t, d, m, false)), "model.glb: joint_0_hinge_left lies 28")
}

func TestAnObjectWithoutFacesIsNotTakenForDeleted(t *testing.T) {
	d, m := car(t)
	drop(m, named(t, m, 1))
	m.Empty = append(m.Empty, "hull_1_chassis")
	r := inject(t, d, m, true)
	mentions(t, warningsOf(r), "model.glb: hull_1_chassis is there but has no faces")
	if !slices.Equal(r.Document.Data, d.Data) {
		t.Errorf("got %q", summary(r))
	}

	marker := object("marker", "", geom.Mesh{Vertices: []geom.Vec{{X: 1}}})
	built := build(t, from(object("floor", "", solids.Ell()), marker), generatedDonors(t)[1], buildOptions(scene.Mesh))
	onlyChange(t, built, "added floor")
	mentions(t, warningsOf(built), "model.obj: marker has no faces")
}

func TestPatternsToIgnoreMayOverlap(t *testing.T) {
	d, m := car(t)
	transform(duplicate(m, named(t, m, leftDoor), "hull_new_8", tumble), tumble)
	transform(named(t, m, 1), shift(0, 0, 0.1))
	o := defaults
	o.Ignore = []string{"hull_new*", "*new_8"}
	noWarnings(t, injectWith(t, d, m, o, false))
	o.Ignore = append(o.Ignore, "wing*", "fin*")
	got := warningsOf(injectWith(t, d, m, o, false))
	mentions(t, got, "wing* matches no object")
	mentions(t, got, "fin* matches no object")
}

func TestANewNumberOfShapesOnAWatchDogsPropIsNoted(t *testing.T) {
	for version, noted := range map[string]bool{fixture.WatchDogs: true, fixture.WatchDogs2: false} {
		d, m := bench(t, version)
		transform(named(t, m, 1), tumble)
		if says(inject(t, d, m, false).Notes, "batches") {
			t.Error("a reshaped prop is told of batches")
		}
		duplicate(m, named(t, m, 1), "hull_new_1", tumble)
		if got := inject(t, d, m, false).Notes; says(got, "batches") != noted {
			t.Errorf("%s: %q", version, got)
		}
	}
}
