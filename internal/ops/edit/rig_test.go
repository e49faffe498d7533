package edit_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// eachRig runs a test on a jointed file of each family. In each, joint 0 ties body 1 to body 0, and body 2 is a leaf too.
func eachRig(t *testing.T, test func(t *testing.T, d *document.Document, m edit.Model)) {
	for name, data := range map[string][]byte{"hkp": fixture.Car(), "hknp 2014": fixture.Puppet("hk_2014.1.0-r1"), "hknp 2015": fixture.Puppet(fixture.WatchDogs2)} {
		t.Run(name, func(t *testing.T) {
			d := documenttest.Parse(t, data)
			test(t, d, exported(t, d, "glb"))
		})
	}
}

func nodeNamed(t testing.TB, m edit.Model, prefix string) *scene.ModelNode {
	t.Helper()
	i := slices.IndexFunc(m.Nodes, func(n *scene.ModelNode) bool { return strings.HasPrefix(n.Name, prefix) })
	if i < 0 {
		t.Fatalf("no node is called %s", prefix)
	}
	return m.Nodes[i]
}

func isUnder(n, top *scene.ModelNode) bool {
	return n != nil && (n == top || isUnder(n.Parent, top))
}

// moveNode moves a node in the world, with all that is under it.
func moveNode(m edit.Model, top *scene.ModelNode, by geom.Affine) {
	for _, n := range m.Nodes {
		if isUnder(n, top) {
			n.World = by.Mul(n.World)
		}
	}
	for _, o := range m.Objects {
		if isUnder(o.Node, top) {
			o.Mesh = o.Transformed(by)
		}
	}
}

func deleteNode(m edit.Model, top *scene.ModelNode) {
	m.Nodes = slices.DeleteFunc(m.Nodes, func(n *scene.ModelNode) bool { return isUnder(n, top) })
	m.Objects = slices.DeleteFunc(m.Objects, func(o *scene.Object) bool { return isUnder(o.Node, top) })
}

func addNode(m edit.Model, name string, parent *scene.ModelNode, world geom.Affine) *scene.ModelNode {
	n := &scene.ModelNode{Name: name, Parent: parent, World: world}
	m.Nodes = append(m.Nodes, n)
	return n
}

func addObject(m edit.Model, name string, parent *scene.ModelNode, mesh geom.Mesh) {
	o := object(name, "", mesh)
	o.Node = addNode(m, name, parent, geom.Identity())
	m.Objects = append(m.Objects, o)
}

// isAt fails the test unless both frames of a joint are where a move takes those of the old one.
// A mirror may reverse axes, so only their lines are compared.
func isAt(t testing.TB, j, old *scene.Joint, by geom.Affine) {
	t.Helper()
	for _, frames := range [][2]geom.Affine{{j.WorldA(), old.WorldA()}, {j.WorldB(), old.WorldB()}} {
		got := frames[0]
		want := by.Mul(frames[1])
		aligned := min(math.Abs(r3.Cos(got.X, want.X)), math.Abs(r3.Cos(got.Y, want.Y)))
		if geom.Distance(got.T, want.T) > 1e-4+1e-5*r3.Norm(want.T) || aligned < 1-1e-5 {
			t.Errorf("joint %d has the frame %v, want %v", j.Number, got, want)
		}
	}
}

func TestAJointGoesWhereItsNodeIs(t *testing.T) {
	for name, by := range map[string]geom.Affine{"moved": shift(0, 0.3, 0), "turned": fixture.Turn(geom.V(0, 1, 0), 20, geom.V(0.1, 0, 0))} {
		t.Run(name, func(t *testing.T) {
			eachRig(t, func(t *testing.T, d *document.Document, m edit.Model) {
				moveNode(m, nodeNamed(t, m, "joint_0"), by)
				r := inject(t, d, m, false)
				onlyChange(t, r, "moved joint_0")
				isAt(t, r.Document.Scene.Joints[0], d.Scene.Joints[0], by)
				isAt(t, r.Document.Scene.Joints[1], d.Scene.Joints[1], geom.Identity())
				noWarnings(t, r)
			})
		})
	}
}

func TestAJointIsCarriedByItsBody(t *testing.T) {
	by := fixture.Turn(geom.V(0, 0, 1), 15, geom.V(0.2, 0.1, 0))
	for _, withItsNode := range []bool{true, false} {
		eachRig(t, func(t *testing.T, d *document.Document, m edit.Model) {
			moveNode(m, nodeNamed(t, m, "body_1"), by)
			if !withItsNode {
				deleteNode(m, nodeNamed(t, m, "joint_0"))
			}
			r := inject(t, d, m, false)
			isAt(t, r.Document.Scene.Joints[0], d.Scene.Joints[0], by)
			noWarnings(t, r)
		})
	}
}

func TestJointsFollowTheScaleOption(t *testing.T) {
	d, m := car(t)
	o := defaults
	o.Scale = 1.5
	r := injectWith(t, d, m, o, false)
	for i, want := range []geom.Vec{geom.V(-1.335, 1.125, 0.93), geom.V(1.335, 1.125, 0.93)} {
		if j := r.Document.Scene.Joints[i]; geom.Distance(j.WorldA().T, want) > 1e-5 || geom.Distance(j.WorldB().T, want) > 1e-5 {
			t.Errorf("hinge %d is at %v and %v", i, j.WorldA().T, j.WorldB().T)
		}
	}
	noWarnings(t, r)
}

// swing returns where a point of a hinge's child goes at each end of its range.
func swing(j *scene.Joint, p geom.Vec) []geom.Vec {
	var ends []geom.Vec
	for _, angle := range []float64{j.Limits[0].Min, j.Limits[0].Max} {
		turn := fixture.Turn(geom.V(1, 0, 0), angle*180/math.Pi, geom.Vec{})
		ends = append(ends, j.WorldB().Mul(turn).Mul(j.WorldA().Inverse()).Point(p))
	}
	return ends
}

func TestAMirroredDoorOpensTheMirroredWay(t *testing.T) {
	d, m := car(t)
	mirror := geom.Scaling(geom.V(-1, 1, 1))
	m.Transform(mirror)
	r := inject(t, d, m, false)
	noWarnings(t, r)
	handle := geom.V(-0.89, -0.4, 0.6)
	got := swing(r.Document.Scene.Joints[0], mirror.Point(handle))
	for _, want := range mirror.Points(swing(d.Scene.Joints[0], handle)) {
		if !slices.ContainsFunc(got, func(p geom.Vec) bool { return geom.Distance(p, want) < 1e-4 }) {
			t.Errorf("the handle swings to %v, and not to %v", got, want)
		}
	}
}

func TestEverySampleJointFollowsTheModel(t *testing.T) {
	jointed := 0
	for _, row := range documenttest.Collisions(t) {
		d := documenttest.Sample(t, row["file"])
		if len(d.Scene.Joints) == 0 || len(d.Scene.Decoded()) == 0 || strings.HasPrefix(d.File.Version, "2019") {
			continue
		}
		jointed++
		t.Run(row["file"], func(t *testing.T) {
			m := exported(t, d, "glb")
			by := tumble.Mul(geom.Scaling(geom.V(-1, 1, 1)))
			m.Transform(by)
			for i, j := range inject(t, d, m, false).Document.Scene.Joints {
				isAt(t, j, d.Scene.Joints[i], by)
			}
		})
	}
	if jointed == 0 {
		t.Error("no sample has joints")
	}
}

func TestAnOBJThatLeavesAPivotBehindIsWarnedOf(t *testing.T) {
	d, _ := car(t)
	for name, c := range map[string]struct {
		by   geom.Affine
		away bool
	}{
		"forward":  {by: shift(0, 0.3, 0), away: true},
		"outward":  {by: shift(-0.2, 0, 0), away: true},
		"shorter":  {by: geom.Scaling(geom.V(1, 0.5, 1)), away: true},
		"nudged":   {by: shift(0.02, 0, 0)},
		"enlarged": {by: geom.Scaling(geom.V(2, 1.2, 1.5))},
	} {
		m := exported(t, d, "obj")
		transform(named(t, m, leftDoor), c.by)
		r := inject(t, d, m, false)
		if got := says(warningsOf(r), "away from the pivot of joint_0_hinge_left"); got != c.away {
			t.Errorf("%s: %q", name, warningsOf(r))
		}
		sameBodiesAndJoints(t, d, r.Document)
	}
}

func TestAppliedTransformsLeaveTheJointsAlone(t *testing.T) {
	eachRig(t, func(t *testing.T, d *document.Document, m edit.Model) {
		for _, n := range m.Nodes {
			n.World = geom.Identity()
		}
		transform(named(t, m, 0), geom.Scaling(geom.Splat(1.1)))
		r := inject(t, d, m, false)
		sameBodiesAndJoints(t, d, r.Document)
		mentions(t, summary(r), "its transform was applied")
		noWarnings(t, r)
	})
}

func TestIgnoredJointsStay(t *testing.T) {
	d, m := car(t)
	moveNode(m, nodeNamed(t, m, "body_1"), shift(0, 0.3, 0))
	o := defaults
	o.Ignore = []string{"joint*"}
	r := injectWith(t, d, m, o, false)
	sameBodiesAndJoints(t, d, r.Document)
	noWarnings(t, r)
}

// addSpoiler adds a body of two parts that is like body 1, on a joint like joint 0.
func addSpoiler(m edit.Model, mount geom.Affine) (whole geom.Mesh) {
	body := addNode(m, "body_new_1_spoiler", nil, fixture.Turn(geom.V(0, 0, 1), 30, geom.V(0, -2, 1)))
	addNode(m, "joint_new_0_mount.001", body, mount)
	for i, name := range []string{"Wing", "hull_new_8"} {
		part := solids.Box(geom.BoxOf(geom.V(-0.5, -2.3, 1.2), geom.V(0.5, -2, 1.25))).Transformed(shift(0, 0, 0.2*float64(i)))
		addObject(m, name, body, part)
		whole.Append(part)
	}
	return whole
}

func TestANewBodyAndItsJointGoLast(t *testing.T) {
	eachRig(t, func(t *testing.T, d *document.Document, m edit.Model) {
		mount := fixture.Turn(geom.V(0, 1, 0), 10, geom.V(0, -2, 1.2))
		want := addSpoiler(m, mount)
		r := inject(t, d, m, false)
		s := r.Document.Scene
		if len(s.Bodies) != len(d.Scene.Bodies)+1 || len(s.Joints) != len(d.Scene.Joints)+1 || !r.Renumbered {
			t.Fatalf("got %q", summary(r))
		}
		body := s.Bodies[len(s.Bodies)-1]
		like := d.Scene.Bodies[1]
		if body.Name != "spoiler" || *body.Mass != *like.Mass || body.Filter != like.Filter || *body.Friction != *like.Friction {
			t.Errorf("got the body %+v", body)
		}
		var got geom.Mesh
		for _, shape := range s.Shapes {
			if shape.Body == body {
				got.Append(shape.WorldMesh())
			} else {
				holds(t, shape, d.Scene.Shapes[shape.Number].WorldMesh(), 1e-9)
			}
		}
		if apart := documenttest.Apart(got, want); !(apart < 1e-4) {
			t.Errorf("its shapes lie %g m from the model's", apart)
		}
		j := s.Joints[len(s.Joints)-1]
		hasNames := d.Scene.Joints[0].Name != ""
		if hasNames && j.Name != "mount" || j.A != body || j.B != s.Bodies[0] || !slices.Equal(j.Limits, d.Scene.Joints[0].Limits) {
			t.Errorf("got the joint %+v", j)
		}
		isAt(t, j, &scene.Joint{FrameA: mount, FrameB: mount}, geom.Identity())
	})
}

func TestAnOBJCanAddABody(t *testing.T) {
	d, _ := car(t)
	crate := solids.Box(geom.BoxOf(geom.V(0, 0, 2), geom.V(0.5, 0.5, 2.5)))
	s := inject(t, d, modelOf(object("body_new_1_luggage", "", crate)), false).Document.Scene
	last := s.Shapes[len(s.Shapes)-1]
	holds(t, last, crate, 1e-5)
	if last.Name != "hull_10_luggage" {
		t.Errorf("got %s", last.Name)
	}
}

func TestNewBodiesAndJointsThatMakeNoSenseAreRefused(t *testing.T) {
	for phrase, change := range map[string]func(edit.Model){
		"the file's last is 2":                      func(m edit.Model) { addNode(m, "body_new_7_x", nil, geom.Identity()) },
		"has no object under it":                    func(m edit.Model) { addNode(m, "body_new_1_x", nil, geom.Identity()) },
		"body_new_x has no number":                  func(m edit.Model) { addObject(m, "Wing", addNode(m, "body_new_x", nil, geom.Identity()), solids.Ell()) },
		"model.glb: joint_new_0_x is under no body": func(m edit.Model) { addNode(m, "joint_new_0_x", nil, geom.Identity()) },
		"chassis to itself":                         func(m edit.Model) { addNode(m, "joint_new_0_x", nodeNamed(t, m, "body_0"), geom.Identity()) },
		"it has a scale of zero":                    func(m edit.Model) { addNode(m, "joint_new_0_x", nodeNamed(t, m, "body_1"), geom.Affine{}) },
		"which the model lacks": func(m edit.Model) {
			addSpoiler(m, geom.Identity())
			deleteNode(m, nodeNamed(t, m, "body_0"))
		},
	} {
		d, m := car(t)
		change(m)
		_, err := edit.Inject(t.Context(), d, m, edit.InjectOptions{Options: defaults, PruneBodies: true})
		refused(t, err, phrase)
	}
}

func pruneBodies(t *testing.T, d *document.Document, m edit.Model) *edit.Result {
	t.Helper()
	r, err := edit.Inject(t.Context(), d, m, edit.InjectOptions{Options: defaults, PruneBodies: true})
	if err != nil {
		t.Fatal(err)
	}
	documenttest.Verified(t, r.Document)
	return r
}

func TestBodiesThatTheModelLacksArePruned(t *testing.T) {
	eachRig(t, func(t *testing.T, d *document.Document, m edit.Model) {
		deleteNode(m, nodeNamed(t, m, "body_1"))
		kept := inject(t, d, m, true)
		if !bytes.Equal(kept.Document.Data, d.Data) {
			t.Error("pruning shapes removed a body")
		}
		// The new body is like the one that goes.
		addSpoiler(m, shift(0, -2, 1.2))
		s := pruneBodies(t, d, m).Document.Scene
		if len(s.Bodies) != len(d.Scene.Bodies) || s.Bodies[1].Name != d.Scene.Bodies[2].Name || len(s.Joints) != len(d.Scene.Joints) {
			t.Fatalf("got %d bodies and %d joints", len(s.Bodies), len(s.Joints))
		}
		isAt(t, s.Joints[0], d.Scene.Joints[1], geom.Identity())
		if s.Joints[0].A != s.Bodies[1] || s.Joints[len(s.Joints)-1].A.Name != "spoiler" {
			t.Error("a joint holds the wrong body")
		}
	})
}

func TestPruningBodiesKeepsSingleShapesAndBodiesThatAreShown(t *testing.T) {
	d, _ := car(t)
	m := exported(t, d, "obj")
	drop(m, named(t, m, bumper))
	drop(m, named(t, m, leftDoor))
	s := pruneBodies(t, d, m).Document.Scene
	if len(s.Bodies) != 2 || len(s.Joints) != 1 || len(s.Shapes) != len(d.Scene.Shapes)-1 {
		t.Errorf("got %d bodies, %d joints and %d shapes", len(s.Bodies), len(s.Joints), len(s.Shapes))
	}
	m = exported(t, d, "glb")
	drop(m, named(t, m, leftDoor))
	r := pruneBodies(t, d, m)
	mentions(t, warningsOf(r), "delete its empty too")
	sameBodiesAndJoints(t, d, r.Document)
}
