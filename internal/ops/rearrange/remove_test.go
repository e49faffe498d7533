package rearrange_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/ops/rearrange"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func removed(t *testing.T, d *document.Document, names ...string) *edit.Result {
	t.Helper()
	result, err := rearrange.Remove(t.Context(), d, names)
	if err != nil {
		t.Fatal(err)
	}
	documenttest.Verified(t, result.Document)
	return result
}

// checkWithout checks that after is before without one body and its joints, and that all else leads where it did.
func checkWithout(t *testing.T, before, after *document.Document, gone *physics.Body) {
	t.Helper()
	bodies := slices.DeleteFunc(slices.Clone(before.World.Bodies), func(b *physics.Body) bool { return b == gone })
	if len(after.World.Bodies) != len(bodies) {
		t.Fatalf("without %s, %d bodies are left", gone.NodeName(), len(after.World.Bodies))
	}
	became := map[*scene.Body]*scene.Body{}
	for i, old := range bodies {
		b := after.World.Bodies[i]
		became[old.Body] = b.Body
		was, _ := balanceOf(old)
		is, _ := balanceOf(b)
		if b.World != old.World || b.Filter != old.Filter || b.Setting(physics.Friction) != old.Setting(physics.Friction) || is != was {
			t.Errorf("without %s, %s became %+v", gone.NodeName(), old.NodeName(), b.Body)
		}
	}
	joints := slices.DeleteFunc(slices.Clone(before.World.Joints), func(j *physics.Joint) bool { return j.A == gone.Body || j.B == gone.Body })
	if !slices.EqualFunc(joints, after.World.Joints, func(old, j *physics.Joint) bool {
		return j.A == became[old.A] && j.B == became[old.B] && j.FrameB == old.FrameB && len(j.Sources) == len(old.Sources)
	}) {
		t.Errorf("without %s, the joints lead elsewhere", gone.NodeName())
	}
	for k, skeleton := range before.Scene.Skeletons {
		if !slices.EqualFunc(skeleton.Bones, after.Scene.Skeletons[k].Bones, func(old, bone scene.Bone) bool { return bone.Body == became[old.Body] }) {
			t.Errorf("without %s, the bones follow other bodies", gone.NodeName())
		}
	}
	shapes := slices.DeleteFunc(slices.Clone(before.Scene.Shapes), func(s *scene.Shape) bool { return s.Body == gone.Body })
	if !slices.EqualFunc(shapes, after.Scene.Shapes, func(old, s *scene.Shape) bool { return s.Body == became[old.Body] && s.Bounds() == old.Bounds() }) {
		t.Errorf("without %s, %d shapes are left, or they have moved", gone.NodeName(), len(after.Scene.Shapes))
	}
}

func TestAnyBodyCanBeRemoved(t *testing.T) {
	documenttest.EachJointed(t, func(t *testing.T, d *document.Document) {
		for _, b := range d.World.Bodies {
			result := removed(t, d, b.NodeName())
			checkWithout(t, d, result.Document, b)
			isParent := slices.ContainsFunc(d.Scene.Joints, func(j *scene.Joint) bool { return j.B == b.Body })
			if says(result.Warnings, "is loose without it") != isParent {
				t.Errorf("removing %s gives the warnings %q", b.NodeName(), result.Warnings)
			}
		}
	})
}

func TestManyBodiesAndJointsCanBeRemovedAtOnce(t *testing.T) {
	documenttest.EachJointed(t, func(t *testing.T, d *document.Document) {
		loose := removed(t, d, "joint_*").Document.Scene
		if len(loose.Joints) != 0 || len(loose.Bodies) != len(d.Scene.Bodies) {
			t.Errorf("%d joints and %d bodies are left", len(loose.Joints), len(loose.Bodies))
		}
		if empty := removed(t, d, "body_*").Document.Scene; len(empty.Bodies)+len(empty.Joints) != 0 {
			t.Errorf("%d bodies and %d joints are left", len(empty.Bodies), len(empty.Joints))
		}
		if len(d.Scene.Bodies) < 3 {
			return
		}
		one := removed(t, d, "body_2").Document
		checkWithout(t, one, removed(t, d, "joint_0", "body_1", "body_2").Document, one.World.Bodies[1])
	})
}

func namesIn(s *scene.Scene) (names []string) {
	for _, shape := range s.Shapes {
		names = append(names, string(shape.Geometry.Kind))
	}
	for _, j := range s.Joints {
		names = append(names, j.Name)
	}
	return names
}

func TestNamesAndPatterns(t *testing.T) {
	car := documenttest.Parse(t, fixture.Car())
	for given, want := range map[string]string{
		"cylinder_*":                    "hull hull box box hull hull hinge_left hinge_right",
		"HULL_1 group_2 hinge_right":    "hull box cylinder cylinder cylinder cylinder hull hull hinge_left",
		"*door* box_? cylinder_4":       "hull hull cylinder cylinder cylinder",
		"door_left hull_8 chassis":      "hull",
		"body_0_chassis body_0 joint_1": "hull hull",
	} {
		left := removed(t, car, strings.Fields(given)...).Document.Scene
		if got := strings.Join(namesIn(left), " "); got != want {
			t.Errorf("removing %s leaves %s", given, got)
		}
	}
}

func TestImpossibleRemovalsAreRefused(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	ball := b.Sphere(geom.Vec{}, 1)
	twins := b.Container(b.System([]fixture.Body{{Name: "ball", Shape: ball, Mass: 1}, {Name: "ball", Shape: ball, Mass: 1}}, nil))
	for _, c := range []struct {
		data         []byte
		name, phrase string
		kind         error
	}{
		{data: fixture.Car(), name: "hull_80", phrase: "such as body_2_door_right", kind: fault.ErrNoMatch},
		{data: fixture.Car(), name: "", phrase: "give the name", kind: fault.ErrBadOption},
		{data: fixture.Car(), name: "hull_8", phrase: "name body_1_door_left", kind: fault.ErrRefused},
		{data: fixture.Bench(fixture.Legion), name: "mesh_0", phrase: "nomadStaticPhysResourceData links to it", kind: fault.ErrRefused},
		{data: twins, name: "ball", phrase: "body_0_ball, body_1_ball", kind: fault.ErrRefused},
	} {
		_, err := rearrange.Remove(t.Context(), documenttest.Parse(t, c.data), []string{c.name})
		if !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.phrase) {
			t.Errorf("removing %q gives the error %v", c.name, err)
		}
	}
}

// twoDoors returns a system in which bodies 1 and 2 hang from body 0.
func twoDoors(b *fixture.Builder) object.Value {
	var bodies []fixture.Body
	for i := range 3 {
		bodies = append(bodies, fixture.Body{Shape: b.Sphere(geom.Vec{}, 1), At: geom.V(float64(i), 0, 0), Mass: 1})
	}
	return b.System(bodies, []fixture.Hinge{{Child: 1}, {Child: 2}})
}

func TestWhatTheGamesOwnClassLinksToStays(t *testing.T) {
	for name, linked := range map[string]func(system object.Value) object.Value{
		"a body":         func(system object.Value) object.Value { return system.Get("rigidBodies").Index(1) },
		"a joint":        func(system object.Value) object.Value { return system.Get("constraints").Index(0) },
		"a joint's data": func(system object.Value) object.Value { return system.Get("constraints").Index(0).Deref().Get("data") },
	} {
		b := fixture.New(fixture.WatchDogs)
		system := twoDoors(b)
		root := b.Object("nomadExtraShapes", nil)
		root.Get("shapes").Append().Link(system.Item)
		root.Get("shapes").Append().Link(linked(system).Target())
		d := documenttest.Parse(t, b.Hkx(root))
		_, err := rearrange.Remove(t.Context(), d, []string{"body_1"})
		if !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), "the game's own nomadExtraShapes links to it") {
			t.Errorf("with a link to %s, got the error %v", name, err)
		}
		checkWithout(t, d, removed(t, d, "body_2").Document, d.World.Bodies[2])
	}
}

func TestNumbersInTheGamesOwnClassCostAWarning(t *testing.T) {
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2} {
		for _, number := range []int{0, 2} {
			b := fixture.New(version)
			root := b.Holder("nomadStaticPhysResourceData", twoDoors(b))
			root.Get("navmeshIndex").SetInt(number)
			warnings := removed(t, documenttest.Parse(t, b.Hkx(root)), "body_1").Warnings
			if says(warnings, "numbers in the game's own nomadStaticPhysResourceData") != (number != 0) {
				t.Errorf("%s, holding %d, gives the warnings %q", version, number, warnings)
			}
		}
	}
}

func TestAShapeThatNoBodyHoldsCanBeRemoved(t *testing.T) {
	d := documenttest.Sample(t, "real/fallout4/FO4_skeleton.hkx")
	after := removed(t, d, "capsule_18").Document
	if len(after.Scene.Shapes) != 18 || len(after.Warnings) != 0 {
		t.Errorf("%d shapes are left, with the warnings %q", len(after.Scene.Shapes), after.Warnings)
	}
}
