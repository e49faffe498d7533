package rearrange_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/ops/rearrange"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

type options = rearrange.TransformOptions

func tryTransform(t *testing.T, d *document.Document, o options) (*edit.Result, error) {
	if o.Scale == 0 {
		o.Scale = 1
	}
	o.Tolerance = edit.DefaultTolerance
	return rearrange.Transform(t.Context(), d, o)
}

func transformed(t *testing.T, d *document.Document, steps ...options) *document.Document {
	t.Helper()
	for _, o := range steps {
		result, err := tryTransform(t, d, o)
		if err != nil {
			t.Fatal(err)
		}
		if says(result.Warnings, "pivots are now") {
			t.Errorf("got the warnings %q", result.Warnings)
		}
		d = result.Document
		documenttest.Verified(t, d)
	}
	return d
}

func says(lines []string, phrase string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, phrase) })
}

// everything uses each step once, and everythingMatrix is the same, worked out apart from the code under test.
var (
	everything       = options{Scale: 1.5, Mirror: "y", Rotate: []rearrange.Rotation{{Axis: "z", Degrees: 30}, {Axis: "x", Degrees: -70}}, Move: geom.V(3, -2, 1)}
	everythingMatrix = fixture.Turn(geom.V(1, 0, 0), -70, geom.V(3, -2, 1)).Mul(fixture.Turn(geom.V(0, 0, 1), 30, geom.Vec{})).Mul(geom.Scaling(geom.V(1.5, -1.5, 1.5)))
)

func near(a, b geom.Vec) bool { return geom.Distance(a, b) <= 1e-5*max(1, r3.Norm(a)) }

func sameFrame(a, b geom.Affine) bool {
	return near(a.X, b.X) && near(a.Y, b.Y) && near(a.Z, b.Z) && near(a.T, b.T)
}

func sameNumber(a, b float64) bool { return math.Abs(a-b) <= 1e-5*math.Abs(a) }

// balance is a body's centre of mass in the world, and its inertia about some axes there.
type balance struct {
	centre, moments geom.Vec
	axes            geom.Affine
}

// balanceOf reads what a dynamic body stores of its own, in whichever of the three ways.
func balanceOf(b *physics.Body) (found balance, stored bool) {
	inverted := func(v geom.Vec) geom.Vec { return geom.V(1/v.X, 1/v.Y, 1/v.Z) }
	records := b.Records()
	if b.Motion != scene.Dynamic {
		return balance{}, false
	}
	if motion := records[0].Find("motion"); motion.Valid() {
		centre := b.World.Point(hkmath.VecAt(motion.Get("motionState.sweptTransform"), 4))
		return balance{centre: centre, moments: inverted(hkmath.Vec(motion.Get("inertiaAndMassInv"))), axes: b.World}, true
	}
	if motion := records[2]; motion.Valid() {
		axes := hkmath.Rotation(hkmath.QuatAt(motion.Get("orientation"), 0))
		return balance{centre: hkmath.Vec(motion.Get("centerOfMassWorld")), moments: inverted(hkmath.Vec(motion.Get("inverseInertiaLocal"))), axes: axes}, true
	}
	distribution := records[0].Find("massDistribution").Deref().Find("massDistribution")
	if !distribution.Valid() {
		return balance{}, false
	}
	return balance{
		centre:  b.World.Point(hkmath.Vec(distribution.Get("centerOfMassAndVolume"))),
		moments: r3.Scale(*b.Mass, hkmath.Vec(distribution.Get("inertiaTensor"))),
		axes:    b.World.Mul(hkmath.Rotation(hkmath.QuatAt(distribution.Get("majorAxisSpace"), 0))),
	}, true
}

// about returns the moment of inertia about a direction.
func (b balance) about(direction geom.Vec) float64 {
	along := b.axes.Inverse().Direction(r3.Unit(direction))
	return b.moments.X*along.X*along.X + b.moments.Y*along.Y*along.Y + b.moments.Z*along.Z*along.Z
}

// checkBodies checks that the bodies of after are those of before under a transform, with their mass grown by a factor.
func checkBodies(t *testing.T, before, after *document.Document, by geom.Affine, growth float64) {
	t.Helper()
	for i, old := range before.World.Bodies {
		b := after.World.Bodies[i]
		if !near(b.World.T, by.Point(old.World.T)) || b.Name != old.Name || b.Motion != old.Motion {
			t.Errorf("%s is at %v, not %v", b.NodeName(), b.World.T, by.Point(old.World.T))
		}
		if old.Mass != nil && !sameNumber(*b.Mass, *old.Mass*growth) {
			t.Errorf("%s weighs %g, not %g", b.NodeName(), *b.Mass, *old.Mass*growth)
		}
		was, stored := balanceOf(old)
		if !stored {
			continue
		}
		is, _ := balanceOf(b)
		direction := geom.V(1, 2, 3)
		want := was.about(direction) * growth * by.Stretch() * by.Stretch()
		if got := is.about(by.Direction(direction)); !near(is.centre, by.Point(was.centre)) || !sameNumber(got, want) {
			t.Errorf("%s has its centre of mass at %v, not %v, and the inertia %g, not %g", b.NodeName(), is.centre, by.Point(was.centre), got, want)
		}
	}
}

func checkBones(t *testing.T, before, after *document.Document, by geom.Affine) {
	t.Helper()
	for k, skeleton := range before.Scene.Skeletons {
		for i, old := range skeleton.Bones {
			bone := after.Scene.Skeletons[k].Bones[i]
			if want := by.Point(old.World.T); geom.Distance(bone.World.T, want) > 1e-4*max(1, r3.Norm(want)) {
				t.Fatalf("bone %d is at %v, not %v", i, bone.World.T, want)
			}
		}
	}
}

// checkShapes compares geometry, kinds and surfaces. Round shapes are tessellated about axes of their own, so they get more slack.
func checkShapes(t *testing.T, before, after *document.Document, by geom.Affine) {
	t.Helper()
	for i, old := range before.Scene.Shapes {
		s := after.Scene.Shapes[i]
		want := old.WorldMesh().Transformed(by)
		slack := 0.002 + 1e-6*want.Bounds().Reach()
		if slices.Contains([]scene.Kind{scene.Sphere, scene.Capsule, scene.Cylinder}, old.Geometry.Kind) {
			slack += 0.015 * want.Bounds().Diagonal()
		}
		if apart := documenttest.Apart(s.WorldMesh(), want); apart > slack {
			t.Errorf("%s lies %g m from where it should", s.Name, apart)
		}
		if s.Name != old.Name || len(s.Surfaces) != len(old.Surfaces) || !sameNumber(s.Geometry.Radius, old.Geometry.Radius*by.Stretch()) {
			t.Errorf("%s became %s, with the radius %g", old.Name, s.Name, s.Geometry.Radius)
		}
		if old.Geometry.Kind != scene.Mesh && (s.WorldMesh().Volume() <= 0 || s.Surfaces[0] != old.Surfaces[0]) {
			t.Errorf("%s is inside out, or has another surface", s.Name)
		}
	}
}

func TestATransformAndItsInverseReturnEveryJointAndMass(t *testing.T) {
	documenttest.EachJointed(t, func(t *testing.T, d *document.Document) {
		for _, steps := range [][]options{
			{{Scale: 2}, {Scale: 0.5}},
			{{Mirror: "x"}, {Mirror: "x"}},
			{{Mirror: "y"}, {Mirror: "y"}},
			{{Mirror: "z"}, {Mirror: "z"}},
		} {
			back := transformed(t, d, steps...)
			if len(back.Scene.Joints) != len(d.Scene.Joints) {
				t.Fatalf("%+v gives %d joints", steps[0], len(back.Scene.Joints))
			}
			for i, old := range d.Scene.Joints {
				j := back.Scene.Joints[i]
				if !sameFrame(j.WorldA(), old.WorldA()) || !sameFrame(j.WorldB(), old.WorldB()) || !slices.Equal(j.Limits, old.Limits) {
					t.Errorf("%+v and back turns joint %+v into %+v", steps[0], old, j)
				}
			}
			checkBodies(t, d, back, geom.Identity(), 1)
			checkBones(t, d, back, geom.Identity())
		}
	})
}

func TestEverythingInAJointedFileFollows(t *testing.T) {
	documenttest.EachJointed(t, func(t *testing.T, d *document.Document) {
		moved := transformed(t, d, everything)
		checkBodies(t, d, moved, everythingMatrix, 1.5*1.5*1.5)
		checkBones(t, d, moved, everythingMatrix)
		checkShapes(t, d, moved, everythingMatrix)
		for i, old := range d.Scene.Joints {
			j := moved.Scene.Joints[i]
			if !near(j.WorldA().T, everythingMatrix.Point(old.WorldA().T)) || !near(j.WorldB().T, everythingMatrix.Point(old.WorldB().T)) {
				t.Errorf("joint %d has its pivots at %v and %v", i, j.WorldA().T, j.WorldB().T)
			}
			if len(old.Limits) > 0 && !near(j.WorldB().X, r3.Unit(everythingMatrix.Direction(old.WorldB().X))) {
				t.Errorf("joint %d has the axis %v", i, j.WorldB().X)
			}
			for k, l := range old.Limits {
				if l.Name == "angle" || l.Name == "twist" {
					l.Min, l.Max = -l.Max, -l.Min
				}
				if j.Limits[k] != l {
					t.Errorf("joint %d has the limit %v, not %v", i, j.Limits[k], l)
				}
			}
		}
		kept := transformed(t, d, options{Scale: 3, KeepMass: true})
		checkBodies(t, d, kept, geom.Scaling(geom.Splat(3)), 1)
	})
}

// swung returns where a point of a hinge's child goes when the hinge stands at an angle.
func swung(j *scene.Joint, angle float64, p geom.Vec) geom.Vec {
	turn := fixture.Turn(geom.V(1, 0, 0), angle*180/math.Pi, geom.Vec{})
	return j.WorldB().Mul(turn).Mul(j.WorldA().Inverse()).Point(p)
}

func TestAMirroredDoorOpensTheMirroredWay(t *testing.T) {
	const class = "hkpLimitedHingeConstraintData\x00"
	car := documenttest.Parse(t, fixture.Car())
	old := car.Scene.Joints[0]
	mirror := geom.Scaling(geom.V(-1, 1, 1))
	handle := geom.V(-0.9, -0.3, 0.7)
	want := mirror.Point(swung(old, old.Limits[0].Min, handle))

	// Under another signature the limits can't be reached. It stands 5 bytes before the class's name.
	for _, shift := range []byte{0, 1} {
		data := fixture.Car()
		data[bytes.Index(data, []byte(class))-5] += shift
		data = bytes.Clone(transformed(t, documenttest.Parse(t, data), options{Mirror: "x"}).Data)
		data[bytes.Index(data, []byte(class))-5] -= shift
		j := documenttest.Parse(t, data).Scene.Joints[0]
		ends := []geom.Vec{swung(j, j.Limits[0].Min, mirror.Point(handle)), swung(j, j.Limits[0].Max, mirror.Point(handle))}
		reaches := func(p geom.Vec) bool {
			return slices.ContainsFunc(ends, func(end geom.Vec) bool { return near(end, p) })
		}
		if !reaches(want) || !reaches(mirror.Point(handle)) {
			t.Errorf("with the signature shifted by %d, the handle swings between %v, and never to %v", shift, ends, want)
		}
	}
}

func TestEveryClassOfShapeFollows(t *testing.T) {
	hkp := fixture.New(fixture.WatchDogs)
	hknp := fixture.New(fixture.WatchDogs2)
	packed := fixture.New("hk_2014.1.0-r1")
	for name, data := range map[string][]byte{
		"hkp":          hkp.Static(hkp.HkpZoo()),
		"hknp":         hknp.Static(hknp.HknpZoo()),
		"hknp of 2014": packed.Container(packed.HknpZoo()),
		"shared hulls": fixture.Bench(fixture.WatchDogs2),
		"one mesh":     fixture.Bench(fixture.Legion),
	} {
		t.Run(name, func(t *testing.T) {
			d := documenttest.Parse(t, data)
			moved := transformed(t, d, everything)
			checkShapes(t, d, moved, everythingMatrix)
			if before, after := len(d.File.Graph.Objects()), len(moved.File.Graph.Objects()); after != before {
				t.Errorf("%d objects became %d", before, after)
			}
		})
	}
}

func TestShapesThatNoBodyHoldsTakeTheTurnAndTheMove(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	twice := b.Hull(1, fixture.UnitCube.Corners()...)
	list := b.List(
		twice,
		b.Moved("hkpTransformShape", twice, geom.Translation(geom.V(0, 0, 4))),
		b.Sphere(geom.Vec{}, 1),
		b.Sphere(geom.V(2, 0, 0), 1),
		b.Box(2, geom.Identity(), geom.V(1, 2, 3)),
		b.Box(2, geom.Translation(geom.V(0, 5, 0)), geom.V(1, 2, 3)),
		b.Box(2, fixture.Turn(geom.V(0, 1, 0), 20, geom.V(0, 9, 0)), geom.V(1, 2, 3)),
		b.Cylinder(3, geom.Vec{}, geom.V(1, 1, 0), 0.5),
	)
	d := documenttest.Parse(t, b.Static(list))
	checkShapes(t, d, transformed(t, d, everything), everythingMatrix)
}

func TestABoxThatNothingCanTurnBecomesAHull(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	d := documenttest.Parse(t, b.Static(b.Box(2, geom.Identity(), geom.V(1, 2, 3))))
	quarter := transformed(t, d, options{Rotate: []rearrange.Rotation{{Axis: "z", Degrees: 90}}})
	checkShapes(t, d, quarter, fixture.Turn(geom.V(0, 0, 1), 90, geom.Vec{}))

	result, err := tryTransform(t, d, everything)
	if err != nil {
		t.Fatal(err)
	}
	s := result.Document.Scene.Shapes[0]
	apart := documenttest.Apart(s.WorldMesh(), d.Scene.Shapes[0].WorldMesh().Transformed(everythingMatrix))
	if s.Name != "hull_0" || s.Surfaces[0].Value != 2 || apart > 1e-5 || !says(result.Warnings, "became a hull") {
		t.Errorf("got %s, %g m off, with the warnings %q", s.Name, apart, result.Warnings)
	}
}

func TestSamplesFollow(t *testing.T) {
	refused := map[string]string{
		"real/darksouls/MapCollisionTemplate_DSR.hkx": "hkpMoppBvTreeShape",
		"real/xenoverse2/HavokMeshTemplate.hkx":       "hknpExternMeshShape",
		"real/starfield/tutorial_resources.hkx":       "behind the face's plane", // a hull of 2019, which can't be rebuilt
	}
	compared := 0
	for _, row := range documenttest.Collisions(t) {
		d := documenttest.Sample(t, row["file"])
		if len(d.Data) > 60_000 {
			continue
		}
		t.Run(row["file"], func(t *testing.T) {
			result, err := tryTransform(t, d, everything)
			if phrase := refused[row["file"]]; phrase != "" {
				if !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), phrase) {
					t.Errorf("got the error %v", err)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			checkShapes(t, d, result.Document, everythingMatrix)
			checkBodies(t, d, result.Document, everythingMatrix, 1.5*1.5*1.5)
			compared++
		})
	}
	if compared < 30 {
		t.Errorf("only %d samples were compared", compared)
	}
}

func TestImpossibleTransformsAreRefused(t *testing.T) {
	d := documenttest.Parse(t, fixture.Car())
	for _, o := range []options{
		{Scale: -1},
		{Scale: math.NaN()},
		{Scale: 1e9},
		{Mirror: "w"},
		{Rotate: []rearrange.Rotation{{Axis: "up", Degrees: 1}}},
		{Rotate: []rearrange.Rotation{{Axis: "x", Degrees: math.Inf(1)}}},
		{Move: geom.V(0, math.NaN(), 0)},
	} {
		if _, err := tryTransform(t, d, o); !errors.Is(err, fault.ErrBadOption) {
			t.Errorf("%+v gives the error %v", o, err)
		}
	}
}
