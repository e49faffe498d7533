package diff_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/ops/diff"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func lines(a, b *document.Document) (lines []string) {
	for _, change := range diff.Compare(a, b) {
		lines = append(lines, change.String())
	}
	return lines
}

// expect checks that there is one change for each of some beginnings.
func expect(t *testing.T, a, b *document.Document, want ...string) {
	t.Helper()
	if got := lines(a, b); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func set(t *testing.T, d *document.Document, pathsAndValues ...string) *document.Document {
	t.Helper()
	var assignments []fields.Assignment
	for pair := range slices.Chunk(pathsAndValues, 2) {
		assignments = append(assignments, fields.Assignment{Path: pair[0], Value: pair[1]})
	}
	result, err := fields.Apply(d, assignments)
	if err != nil {
		t.Fatal(err)
	}
	return result.Document
}

// injected returns a file after its shapes went through an editor.
func injected(t *testing.T, d *document.Document, change func(m *scene.Model)) *document.Document {
	t.Helper()
	m := &scene.Model{}
	for _, s := range d.Scene.Shapes {
		o := &scene.Object{Name: s.Name, Mesh: s.WorldMesh(), MaterialOf: make([]uint32, len(s.Geometry.Triangles))}
		copy(o.MaterialOf, s.Geometry.SurfaceOf)
		for _, surface := range s.Surfaces {
			o.Materials = append(o.Materials, surface.Name())
		}
		m.Objects = append(m.Objects, o)
	}
	change(m)
	result, err := edit.Inject(t.Context(), d, edit.Model{Model: m}, edit.InjectOptions{Options: edit.Options{Tolerance: edit.DefaultTolerance, Scale: 1, RawAxes: true}, Prune: true})
	if err != nil {
		t.Fatal(err)
	}
	return result.Document
}

func transformed(number int, by geom.Affine) func(*scene.Model) {
	return func(m *scene.Model) { m.Objects[number].Mesh = m.Objects[number].Transformed(by) }
}

func crate(name string) *scene.Object {
	return &scene.Object{Name: name, Mesh: solids.Box(geom.Box{Min: geom.Splat(2), Max: geom.Splat(3)}), Materials: []string{"surface_1"}, MaterialOf: make([]uint32, 12)}
}

func TestEditedShapesAreOneLineEach(t *testing.T) {
	up := geom.Translation(geom.V(0, 0, 0.25))
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2} {
		d := documenttest.Parse(t, fixture.Bench(version))
		expect(t, d, d)
		expect(t, d, injected(t, d, transformed(0, up)), "mesh_0: moved by 250 mm")
		chipped := func(m *scene.Model) {
			m.Objects[3].Vertices[0] = geom.Lerp(m.Objects[3].Vertices[0], m.Objects[3].Bounds().Center(), 0.002)
		}
		expect(t, d, injected(t, d, chipped), "hull_3: reshaped") // though its box is the same
		expect(t, d, injected(t, d, transformed(3, up)), "hull_3: moved by 250 mm")
		expect(t, d, injected(t, d, transformed(3, geom.Scaling(geom.V(1, 1, 1.5)))), "hull_3: reshaped (8 vertices")
		expect(t, d, injected(t, d, func(m *scene.Model) {
			o := m.Objects[0]
			o.Triangles = o.Triangles[12:]
			o.MaterialOf = o.MaterialOf[12:]
		}), "mesh_0: reshaped (84 triangles")
		expect(t, d, injected(t, d, func(m *scene.Model) { m.Objects = slices.Delete(m.Objects, 2, 3) }), "hull_2: removed (8 vertices")
		expect(t, d, injected(t, d, func(m *scene.Model) { m.Objects[4].Materials[0] = "surface_9" }), `hull_4: surface "surface_2" -> "surface_9"`)
		expect(t, d, injected(t, d, func(m *scene.Model) {
			m.Objects[0].Materials = append(m.Objects[0].Materials, "surface_9")
			m.Objects[0].MaterialOf[5] = 1
		}), "mesh_0: the surface of 1 triangle changed: surface_1")
	}
}

func TestEditedBodiesDoNotListTheirInertia(t *testing.T) {
	car := documenttest.Parse(t, fixture.Car())
	expect(t, car, injected(t, car, func(m *scene.Model) { m.Objects = append(m.Objects, crate("hull_new_1")) }), "hull_8_chassis: added (8 vertices, 1 x 1 x 1 m)")
	expect(t, car, injected(t, car, func(m *scene.Model) { m.Objects = append(m.Objects, crate("hull_new_8")) }), "hull_9_door_left: added")
	expect(t, car, injected(t, car, func(m *scene.Model) { m.Objects[2].Name = "hull_2" }), "hull_2_chassis: changed kind")
	expect(t, car, injected(t, car, transformed(2, geom.Translation(geom.V(0, 1, 0)))), "box_2_chassis: moved by 1 m")
	expect(t, car, injected(t, car, transformed(1, fixture.Turn(geom.V(0, 0, 1), 20, geom.Vec{}))), "hull_1_chassis: moved by")
	for _, version := range []string{"hk_2014.1.0-r1", fixture.WatchDogs2} {
		puppet := documenttest.Parse(t, fixture.Puppet(version))
		_, head := fields.New(puppet.File).Locate(puppet.World.Shapes.Leaves[1].Records()[0])
		expect(t, puppet, set(t, puppet, head+".convexRadius", "0.2", "body:0.filter", "3"), "body_0_torso: filter 2 -> 3", "sphere_1_head: radius 0.12 -> 0.2")
		expect(t, puppet, injected(t, puppet, transformed(0, geom.Scaling(geom.V(2, 1, 1)))), "hull_0_torso: reshaped")
		expect(t, puppet, injected(t, puppet, transformed(2, geom.Translation(geom.V(0, 0.5, 0)))), "capsule_2_arm_left: moved by 500 mm")
	}
}

func TestBodySettingsAreOneLineEach(t *testing.T) {
	for _, data := range [][]byte{fixture.Car(), fixture.Puppet("hk_2014.1.0-r1"), fixture.Puppet(fixture.WatchDogs2)} {
		d := documenttest.Parse(t, data)
		name := scene.NodeName("body", 1, d.Scene.Bodies[1].Name) + ": "
		expect(t, d, set(t, d, "body:1.mass", "40"), name+"mass ")
		expect(t, d, set(t, d, "body:1.friction", "0.75"), name+"friction 0.5 -> 0.75")
		expect(t, d, set(t, d, "body:1.mass", "40", "body:1.restitution", "1", "body:1.filter", "7"), name+"mass ", name+"restitution 0.25 -> 1", name+"filter 2 -> 7")
	}
}

func TestFieldsFollowWhatTheSceneExplains(t *testing.T) {
	car := documenttest.Parse(t, fixture.Car())
	const system = "root.@0x10."
	expect(t, car, set(t, car, system+"rigidBodies[1].motion.motionState.transform[14]", "1.62", system+"rigidBodies[1].damageMultiplier", "2",
		system+"rigidBodies[2].name", "hatch", system+"constraints[0].data.atoms.angLimit.minAngle", "-2", "root.@0x1a:u16", "0x0201",
		system+"constraints[1].data.atoms.transforms.transformA[12]", "0.1", system+"rigidBodies[2].collidable.shape.radius", "0.005"),
		"body_1_door_left: moved by 1 m", `body_2_hatch: name "door_right" -> "hatch"`, "hull_9_hatch: radius 0.01 -> 0.005",
		"joint_0_hinge_left: angle limit in radians [-1.2,0] -> [-2,0]", "joint_1_hinge_right: its pivot on the child moved by 100 mm",
		system+"rigidBodies[1].damageMultiplier: 0 -> 2", `root.@0x18: "hex:00000000" -> "hex:00000102"`)
}

func TestBodiesAndJointsComeAndGo(t *testing.T) {
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2} {
		build := func(names ...string) *document.Document {
			b := fixture.New(version)
			var bodies []fixture.Body
			var hinges []fixture.Hinge
			for i, name := range names {
				bodies = append(bodies, fixture.Body{Name: name, Shape: b.Sphere(geom.Vec{}, 1), At: geom.Splat(float64(len(name))), Mass: 1})
				hinges = append(hinges, fixture.Hinge{Child: i, Max: 1})
			}
			system := b.System(bodies, hinges[1:])
			if system.Has("skeleton") {
				system.Get("skeleton").Link(nil)
				system.Get("boneToBodyMap").Resize(0)
			}
			return documenttest.Parse(t, b.Container(system))
		}
		expect(t, build("a", "ccc"), build("a", "bb", "ccc"), "body_1_bb: added, with 1 shape", "joint_0: added (limited hinge, body_1_bb to body_0_a)")
		expect(t, build("a", "bb", "ccc"), build("a", "ccc"), "body_1_bb: removed", "joint_0: removed")
		expect(t, build("a", "bb", "ccc"), build("a", "ccc", "bb"), "the bodies, the joints: in another order")
	}
}

func TestHeadersChunksAndBytes(t *testing.T) {
	patched := func(at int) *document.Document {
		data := fixture.Car()
		data[at]++
		return documenttest.Parse(t, data)
	}
	car := documenttest.Parse(t, fixture.Car())
	expect(t, car, patched(4), "header: bytes at 0x4")
	expect(t, car, patched(12), `kind of resource: "vehicle" -> "rigid"`)
	expect(t, car, patched(16+8), "the same contents, stored in other bytes")
	withChunk := func(data ...byte) *document.Document {
		b := fixture.New(fixture.WatchDogs2)
		return documenttest.Parse(t, b.Container(b.BenchShape(), tagfile.Leaf("SCFG", data)))
	}
	expect(t, withChunk(1, 2, 3, 4), withChunk(1, 2, 3, 5), `chunk SCFG: bytes at 0x0 "hex:01020304" -> "hex:01020305"`)
}

func TestALinkThatLeadsElsewhereIsAChange(t *testing.T) {
	car := documenttest.Parse(t, fixture.Car())
	swapped, _, err := car.Edit(func(draft *document.Document) (bool, error) {
		bodies := draft.File.Graph.Objects()[1].Value().Get("rigidBodies")
		left := bodies.Index(1).Target()
		right := bodies.Index(2).Target()
		bodies.Index(1).Link(right)
		bodies.Index(2).Link(left)
		return true, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, car, swapped, "root.@0x10.rigidBodies[1]: ", "root.@0x10.rigidBodies[2]: ")
}

func FuzzDumpAndDiff(f *testing.F) {
	var originals []*document.Document
	for i, data := range [][]byte{fixture.Car(), fixture.Puppet(fixture.WatchDogs2), fixture.Bench(fixture.WatchDogs), fixture.Bench(fixture.Legion)} {
		originals = append(originals, documenttest.Parse(f, data))
		f.Add(data, uint8(i))
		f.Add(data, uint8(i+1))
	}
	f.Fuzz(func(t *testing.T, data []byte, which uint8) {
		d, err := document.Parse(input.Alone(""), data, compendium.NewFinder())
		if err != nil {
			d, err = document.ParseGraph(input.Alone(""), data, compendium.NewFinder())
		}
		if err != nil {
			return
		}
		var dump bytes.Buffer
		if err := fields.New(d.File).Dump(&dump, ""); err != nil || !json.Valid(dump.Bytes()) {
			t.Fatalf("the dump is not JSON (%v)", err)
		}
		other := originals[int(which)%len(originals)]
		for _, changes := range [][]diff.Change{diff.Compare(other, d), diff.Compare(d, other)} {
			if _, err := json.Marshal([]any{changes, fields.ClassesOf(d.File, "")}); err != nil || (len(changes) == 0) != bytes.Equal(data, other.Data) {
				t.Fatalf("%d changes (%v)", len(changes), err)
			}
		}
	})
}
