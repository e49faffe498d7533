package physics_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func tryEdit(d *document.Document, change func(*physics.Editor) error) (result *document.Document, warnings []string, err error) {
	var own []string
	result, warnings, err = d.Edit(func(draft *document.Document) (bool, error) {
		e := draft.World.Edit(draft.File.Version, 0.001)
		if err := change(e); err != nil {
			return false, err
		}
		own, err = e.Finish()
		return true, err
	})
	return result, append(own, warnings...), err
}

func edited(t *testing.T, d *document.Document, change func(*physics.Editor) error) *document.Document {
	t.Helper()
	result, warnings, err := tryEdit(d, change)
	if err != nil {
		t.Fatal(err)
	}
	if says(warnings, "pivots are now") {
		t.Errorf("got the warnings %q", warnings)
	}
	documenttest.Verified(t, result)
	return result
}

func says(lines []string, phrase string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, phrase) })
}

func near(a, b geom.Vec) bool { return geom.Distance(a, b) <= 2e-5*max(1, r3.Norm(a)) }

func sameFrame(a, b geom.Affine) bool {
	return near(a.X, b.X) && near(a.Y, b.Y) && near(a.Z, b.Z) && near(a.T, b.T)
}

// checkJointsStay checks that the joints from some number on are as they were, in all of their copies.
func checkJointsStay(t *testing.T, before, after *document.Document, from int) {
	t.Helper()
	for i, old := range before.World.Joints {
		j := after.World.Joints[i]
		moved := j.WorldA() != old.WorldA() || j.WorldB() != old.WorldB() || !slices.Equal(j.Limits, old.Limits)
		if len(j.Sources) != len(old.Sources) || i >= from && moved {
			t.Errorf("%s became %+v, in %d copies", old.NodeName(), j.Joint, len(j.Sources))
		}
	}
}

func TestBothFramesOfAMovedJointFollow(t *testing.T) {
	by := fixture.Turn(geom.V(0, 1, 0), 25, geom.V(0.3, 0, -0.1))
	documenttest.EachJointed(t, func(t *testing.T, d *document.Document) {
		old := d.Scene.Joints[0]
		moved := edited(t, d, func(e *physics.Editor) error { return e.MoveJoint(e.World.Joints[0], by) })
		if j := moved.Scene.Joints[0]; !sameFrame(j.WorldA(), by.Mul(old.WorldA())) || !sameFrame(j.WorldB(), by.Mul(old.WorldB())) {
			t.Errorf("the joint is at %v and %v", j.WorldA(), j.WorldB())
		}
		checkJointsStay(t, d, moved, 1)

		pivot := geom.V(1, 2, 3)
		j := edited(t, d, func(e *physics.Editor) error { return e.SetPivot(e.World.Joints[0], pivot) }).Scene.Joints[0]
		gap := r3.Sub(old.WorldB().T, old.WorldA().T)
		if !near(j.WorldA().T, pivot) || !near(j.WorldB().T, r3.Add(pivot, gap)) || j.WorldB().X != old.WorldB().X {
			t.Errorf("the pivots are at %v and %v", j.WorldA().T, j.WorldB().T)
		}
	})
}

func TestEveryLimitCanBeSet(t *testing.T) {
	documenttest.EachJointed(t, func(t *testing.T, d *document.Document) {
		for k, l := range d.Scene.Joints[0].Limits {
			result := edited(t, d, func(e *physics.Editor) error { return e.SetLimit(e.World.Joints[0], l.Name, 0, 0.75) })
			want := slices.Clone(d.Scene.Joints[0].Limits)
			want[k] = scene.Limit{Name: l.Name, Min: 0, Max: 0.75}
			if got := result.Scene.Joints[0].Limits; !slices.Equal(got, want) {
				t.Errorf("got the limits %v, not %v", got, want)
			}
			checkJointsStay(t, d, result, 1)
		}
	})
}

func TestAConeOf2019KeepsItsDerivedFields(t *testing.T) {
	d := documenttest.Sample(t, "real/armoredcore6/c6101.hkx")
	result := edited(t, d, func(e *physics.Editor) error { return e.SetLimit(e.World.Joints[0], "cone", 0, math.Pi/3) })
	cone := result.World.Joints[0].Sources[0].Data.Get("atoms.coneLimit")
	got := geom.V(cone.Get("minAngle").Float(), cone.Get("invCosMaxAngle").Float(), cone.Get("tanMaxAngle").Float())
	if geom.Distance(got, geom.V(-100, 2, math.Sqrt(3))) > 1e-5 {
		t.Errorf("got %v", got)
	}
}

func TestImpossibleLimitsAreRefused(t *testing.T) {
	car := documenttest.Parse(t, fixture.Car())
	for phrase, l := range map[string]scene.Limit{
		"has no cone limit; it has angle": {Name: "cone", Max: 1},
		"out of order":                    {Name: "angle", Min: 1},
		"beyond a full turn":              {Name: "angle", Min: -4, Max: 4},
		"not a number":                    {Name: "angle", Max: math.NaN()},
	} {
		_, _, err := tryEdit(car, func(e *physics.Editor) error { return e.SetLimit(e.World.Joints[0], l.Name, l.Min, l.Max) })
		if !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%v gives the error %v", l, err)
		}
	}
}

func TestJointsThatShareTheirDataMoveAlone(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	ball := b.Sphere(geom.Vec{}, 1)
	system := b.System([]fixture.Body{{Shape: ball, Mass: 1}, {Shape: ball, Mass: 1}, {Shape: ball, Mass: 1}}, []fixture.Hinge{{Child: 1}, {Child: 2}})
	cinfos := system.Get("constraintCinfos")
	cinfos.Index(1).Get("constraintData").Link(cinfos.Index(0).Get("constraintData").Target())
	d := documenttest.Parse(t, b.Container(system))
	checkJointsStay(t, d, edited(t, d, func(e *physics.Editor) error { return e.SetPivot(e.World.Joints[0], geom.V(1, 0, 0)) }), 1)
}

var (
	spoilerAt = fixture.Turn(geom.V(0, 0, 1), 40, geom.V(0, -2, 1))
	mountAt   = fixture.Turn(geom.V(0, 1, 0), 90, geom.V(0, -1.8, 1))
	spoiler   = primitive.Capsule{A: geom.V(0, 0, 0.5), B: geom.V(1, 0, 0.5), Radius: 0.1}
)

// addSpoiler adds a body like the first joint's child, and a joint like that one.
func addSpoiler(e *physics.Editor) error {
	like := e.World.Joints[0]
	body, leaf, err := e.AddBody(e.World.BodyOf(like.A), "spoiler", spoilerAt)
	if err != nil {
		return err
	}
	solid, _, err := shape.HullOf(spoiler.Mesh().Bounds().Corners())
	if err != nil {
		return err
	}
	written, err := e.Shapes.PutConvex(leaf, shape.Convex{Kind: scene.Capsule, Capsule: spoiler})
	if err == nil && !written {
		_, err = e.Shapes.PutConvex(leaf, shape.Convex{Kind: scene.Hull, Hull: solid})
	}
	if err != nil {
		return err
	}
	_, err = e.AddJoint(like, "mount", body, mountAt)
	return err
}

// centreOf returns the centre of mass that a body stores, in the world, if it stores one.
func centreOf(b *physics.Body) (geom.Vec, bool) {
	records := b.Records()
	if swept := records[0].Find("motion.motionState.sweptTransform"); swept.Valid() {
		return hkmath.Vec(swept), true
	}
	if records[2].Valid() {
		return hkmath.Vec(records[2].Get("centerOfMassWorld")), true
	}
	if centre := records[0].Find("massDistribution").Deref().Find("massDistribution.centerOfMassAndVolume"); centre.Valid() {
		return b.World.Point(hkmath.Vec(centre)), true
	}
	return geom.Vec{}, false
}

func TestANewBodyAndJointGoLast(t *testing.T) {
	documenttest.EachJointed(t, func(t *testing.T, d *document.Document) {
		if strings.HasPrefix(d.File.Version, "2019") {
			if _, _, err := tryEdit(d, addSpoiler); !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), "read-only") {
				t.Errorf("got the error %v", err)
			}
			return
		}
		result := edited(t, d, addSpoiler)
		bodies := result.World.Bodies
		joints := result.World.Joints
		if len(bodies) != len(d.World.Bodies)+1 || len(joints) != len(d.World.Joints)+1 || len(result.Scene.Shapes) != len(d.Scene.Shapes)+1 {
			t.Fatalf("got %d bodies, %d joints and %d shapes", len(bodies), len(joints), len(result.Scene.Shapes))
		}
		checkJointsStay(t, d, result, 0)
		for i, old := range d.World.Bodies {
			was, _ := centreOf(old)
			if is, _ := centreOf(bodies[i]); bodies[i].World != old.World || bodies[i].Name != old.Name || is != was {
				t.Errorf("%s became %+v", old.NodeName(), bodies[i].Body)
			}
		}

		like := d.World.Joints[0]
		b := bodies[len(bodies)-1]
		if b.Name != "spoiler" || !sameFrame(b.World, spoilerAt) || *b.Mass != *like.A.Mass || *b.Friction != *like.A.Friction || b.Filter != like.A.Filter {
			t.Errorf("the new body is %+v", b.Body)
		}
		if centre, stored := centreOf(b); stored && !near(centre, spoilerAt.Point(geom.V(0.5, 0, 0.5))) {
			t.Errorf("its centre of mass is at %v", centre)
		}
		j := joints[len(joints)-1]
		if j.A != b.Body || j.B.Number != like.B.Number || !slices.Equal(j.Limits, like.Limits) || len(j.Sources) != len(like.Sources) {
			t.Errorf("the new joint is %+v, in %d copies", j.Joint, len(j.Sources))
		}
		if !sameFrame(j.WorldA(), mountAt) || !near(j.WorldB().T, mountAt.T) {
			t.Errorf("the new joint is at %v and %v", j.WorldA(), j.WorldB())
		}
	})
}

func TestAddingAndRemovingInOneEdit(t *testing.T) {
	for name, d := range generatedRigs(t) {
		result := edited(t, d, func(e *physics.Editor) error {
			if err := addSpoiler(e); err != nil {
				return err
			}
			_, err := e.RemoveBodies(e.World.Bodies[1])
			return err
		})
		joints := result.Scene.Joints
		last := joints[len(joints)-1]
		if len(joints) != len(d.Scene.Joints) || last.A.Name != "spoiler" || last.B.Number != 0 || joints[0].A.Name != d.Scene.Bodies[2].Name {
			t.Errorf("%s: got %d joints, from %s to %s", name, len(joints), joints[0].A.Name, last.A.Name)
		}
	}
}

func TestVerifyFindsBrokenJoints(t *testing.T) {
	hinge := func(system object.Value) object.Value {
		return system.Get("constraintCinfos").Index(0).Get("constraintData").Deref().Get("atoms")
	}
	for phrase, damage := range map[string]func(system object.Value){
		"joint: its bodyB is body 9":       func(s object.Value) { s.Get("constraintCinfos").Index(0).Get("bodyB").SetInt(9) },
		"joint: it joins a body to itself": func(s object.Value) { s.Get("constraintCinfos").Index(0).Get("bodyB").SetInt(1) },
		"joint: bone 1 follows body 4":     func(s object.Value) { s.Get("boneToBodyMap").Index(1).SetInt(4) },
		"joint: its axes on the child":     func(s object.Value) { hinge(s).Get("transforms.transformA").SetLane(2, 1.1) },
		"joint: its axes on the parent":    func(s object.Value) { hinge(s).Get("transforms.transformB").SetLane(9, -1) },
		"is out of order":                  func(s object.Value) { hinge(s).Get("angLimit.minAngle").SetFloat(2) },
		"is not a number":                  func(s object.Value) { hinge(s).Get("angLimit.minAngle").SetFloat(math.NaN()) },
		"angle: its angle limit":           func(s object.Value) { hinge(s).Get("angLimit.maxAngle").SetFloat(70) },
	} {
		d := documenttest.Parse(t, fixture.Puppet("hk_2014.1.0-r1"))
		damage(d.File.Graph.Root.Value())
		data, err := d.File.Bytes()
		if err != nil {
			t.Fatal(err)
		}
		if findings, _ := documenttest.Parse(t, data).Verify(); len(findings) != 1 || !strings.Contains(findings[0].String(), phrase) {
			t.Errorf("%q: got %v", phrase, findings)
		}
	}
}

func TestARawEditThatPullsPivotsApartWarns(t *testing.T) {
	documenttest.EachJointed(t, func(t *testing.T, d *document.Document) {
		_, warnings, err := tryEdit(d, func(e *physics.Editor) error {
			frame := e.World.Joints[0].Sources[0].Data.Get("atoms.transforms.transformB")
			frame.SetLane(13, frame.Lane(13)+50)
			return nil
		})
		if err != nil || len(warnings) != 1 || !says(warnings, "its two pivots are now") {
			t.Errorf("got the warnings %q and the error %v", warnings, err)
		}
	})
}
