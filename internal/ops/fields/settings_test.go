package fields_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

var games = []string{fixture.WatchDogs, fixture.WatchDogs2, fixture.Legion}

func changedPaths(t *testing.T, d *document.Document, assignment string) string {
	t.Helper()
	_, changes, err := try(d, assignment)
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, c := range changes {
		paths = append(paths, c.Path)
	}
	return strings.Join(paths, " ")
}

func TestPatternsAndNames(t *testing.T) {
	const doors = "body:body_1_door_left.mass body:body_2_door_right.mass"
	for assignment, want := range map[string]string{
		"body:door*.mass=9":           doors,
		"body:*DOOR_*.mass=9":         doors,
		"body:body_?_d*.mass=9":       doors,
		"joint:*left.angle=0,1":       "joint:joint_0_hinge_left.angle",
		"joint:hinge_right.ANGLE=0,1": "joint:joint_1_hinge_right.angle",
		"joint:1.pivot=0,0,0":         "joint:joint_1_hinge_right.pivot",
		"shape:8.surface=1":           "shape:hull_8_door_left.surface",
		"shape:Hull_8.surface=1":      "shape:hull_8_door_left.surface",
		"shape:box*.surface=1":        "shape:box_2_chassis.surface shape:box_3_chassis.surface",
		"shape:group_1.surface=1":     "shape:box_2_chassis.surface",
	} {
		if got := changedPaths(t, car(t), assignment); got != want {
			t.Errorf("%s set %s", assignment, got)
		}
	}
	ragdoll := documenttest.Parse(t, fixture.Ragdoll(fixture.WatchDogs2))
	if got := changedPaths(t, ragdoll, "joint:*.angle=-90,0"); got != "joint:joint_6.angle joint:joint_7.angle" {
		t.Errorf("a pattern must pass over the joints that are no hinges, and set %s", got)
	}
}

func TestWhatNamesNothingIsToldFromAMistake(t *testing.T) {
	bench := documenttest.Parse(t, fixture.Bench(fixture.WatchDogs2))
	for _, assignment := range []string{"body:*.mass=1", "joint:*.pivot=0,0,0", "shape:box*.radius=0", "shape:*.filter=1", "root.system.name=x", "object:999.x=1"} {
		if _, err := apply(bench, assignment); !errors.Is(err, fault.ErrNoMatch) {
			t.Errorf("%s: got %v", assignment, err)
		}
	}
	for _, assignment := range []string{"body:b*.mass=1", "joint:*.cone=5", "shape:box_8.surface=1"} {
		if _, err := apply(car(t), assignment); !errors.Is(err, fault.ErrNoMatch) {
			t.Errorf("%s: got %v", assignment, err)
		}
	}
	for assignment, want := range map[string]string{
		"joint:0.angel=0,1":         "did you mean joint:0.angle?",
		"joint:0.cone=5":            "it has angle",
		"joint:0.angle=70":          "the lower angle and the higher",
		"joint:0.angle=70,0":        "the lower angle and then the higher",
		"joint:0.angle=nan,0":       "no usable number",
		"joint:0.pivot=0,5,1,5":     "points for decimals",
		"shape:0.colour=1":          "end it in .surface, .filter or .radius",
		"shape:0.radius=-1":         "out of range",
		"shape:0.surface=wood":      "no whole number",
		"root.@0x18:long=1":         "is no type",
		door + ".storageIndex=9deg": "no whole number",
	} {
		_, err := apply(car(t), assignment)
		if err == nil || errors.Is(err, fault.ErrNoMatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", assignment, err, want)
		}
	}
}

func TestApplyMatchingPassesOverWhatAFileLacks(t *testing.T) {
	absent := []fields.Assignment{{Path: "body:boot.mass", Value: "1"}, {Path: "joint:boot.angle", Value: "0,1"}}
	result, err := fields.ApplyMatching(car(t), append(absent, fields.Assignment{Path: "body:1.mass", Value: "40"}))
	if err != nil || !slices.Equal(result.Unmatched, absent) || *result.Document.Scene.Bodies[1].Mass != 40 {
		t.Errorf("got %+v, %v", result, err)
	}
	if _, err := fields.ApplyMatching(car(t), absent); !errors.Is(err, fault.ErrNoMatch) {
		t.Errorf("with nothing to do, got %v", err)
	}
}

func TestJointsTakeAPivotAndDegrees(t *testing.T) {
	for _, game := range games {
		d := documenttest.Parse(t, fixture.Ragdoll(game))
		result, err := apply(d, "joint:6.pivot=-0.1,0.05,0.5", "joint:6.angle=-70deg,10", "joint:0.cone=45", "joint:0.twist=[-5, 6]")
		if err != nil || len(result.Warnings) > 0 {
			t.Fatalf("%s: %v, %+v", game, err, result)
		}
		joints := result.Document.Scene.Joints
		want := geom.V(-0.1, 0.05, 0.5)
		if geom.Distance(joints[6].WorldA().T, want) > 1e-6 || geom.Distance(joints[6].WorldB().T, want) > 1e-6 {
			t.Errorf("%s: the knee is at %v and %v", game, joints[6].WorldA().T, joints[6].WorldB().T)
		}
		for degrees, radians := range map[float64]float64{
			-70: joints[6].Limits[0].Min, 10: joints[6].Limits[0].Max, -5: joints[0].Limits[0].Min, 45: joints[0].Limits[1].Max,
		} {
			if math.Abs(radians-degrees*math.Pi/180) > 1e-6 {
				t.Errorf("%s: %g degrees were stored as %g", game, degrees, radians)
			}
		}
		thereAndBack(t, d, "joint:0.cone", "45")
		if same := set(t, d, "joint:6.pivot=-0.1,0,0.46", "joint:6.angle=-130,0"); same != d {
			t.Errorf("%s: the values that it had changed the file", game)
		}
	}
}

func TestARadiusInOtherUnitsIsSuspected(t *testing.T) {
	for assignment, warnings := range map[string]int{"shape:0.radius=0.05": 0, "shape:0.radius=5": 1} {
		result, err := apply(car(t), assignment)
		if err != nil || len(result.Warnings) != warnings {
			t.Errorf("%s: got %+v, %v", assignment, result, err)
		}
	}
}

func TestDegreesInAField(t *testing.T) {
	ragdoll := documenttest.Parse(t, fixture.Ragdoll(fixture.WatchDogs2))
	const (
		cone  = "system.constraintCinfos[0].constraintData.atoms.coneLimit.maxAngle"
		motor = "system.constraintCinfos[6].constraintData.atoms.angMotor.targetAngle"
	)
	for assignment, warnings := range map[string]int{
		cone + "=70deg": 0, cone + "=1.2": 0, cone + "=70": 1, cone + "=5": 1, motor + "=-45": 1, motor + "=-45°": 0, motor + "=3": 0,
	} {
		result, err := apply(ragdoll, assignment)
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Warnings) != warnings || warnings > 0 && !strings.Contains(result.Warnings[0], "deg") {
			t.Errorf("%s warns %q", assignment, result.Warnings)
		}
	}
	if _, err := apply(ragdoll, "coneLimit.maxAngle=1"); err == nil || !strings.Contains(err.Error(), "did you mean root."+cone) {
		t.Errorf("the end of the path alone gave %v", err)
	}
	got := set(t, ragdoll, cone+"=70DEG").Scene.Joints[0].Limits[1].Max
	if math.Abs(got-70*math.Pi/180) > 1e-6 {
		t.Errorf("70 degrees were stored as %g", got)
	}
}

// everyShapeClass returns files that have, between them, every class of shape and of parent.
func everyShapeClass(t *testing.T) []*document.Document {
	hkp := fixture.New(fixture.WatchDogs)
	hknp := fixture.New(fixture.WatchDogs2)
	files := [][]byte{hkp.Static(hkp.HkpZoo()), hknp.Static(hknp.HknpZoo()), fixture.Car(), fixture.Puppet(fixture.WatchDogs2)}
	for _, game := range games {
		files = append(files, fixture.Bench(game), fixture.Cone(game))
	}
	var documents []*document.Document
	for _, data := range files {
		documents = append(documents, documenttest.Parse(t, data))
	}
	return documents
}

func hasOnly(s *scene.Shape, surface uint64) bool {
	return !slices.ContainsFunc(s.Surfaces, func(other scene.Surface) bool { return other.Value != surface })
}

func TestOneShapeChangesAndNoOther(t *testing.T) {
	for _, d := range everyShapeClass(t) {
		for _, target := range d.Scene.Shapes {
			changed := set(t, d, "shape:"+target.Name+".surface=surface_77", "shape:"+target.Name+".radius=0.03125")
			for i, got := range changed.Scene.Shapes {
				was := d.Scene.Shapes[i]
				isSet := hasOnly(got, 77) && math.Abs(got.Geometry.Radius-0.03125) < 1e-8
				isKept := slices.Equal(got.Surfaces, was.Surfaces) && got.Geometry.Radius == was.Geometry.Radius
				if got.Name != was.Name || was == target && !isSet || was != target && !isKept {
					t.Errorf("after setting %s, %s has %v and radius %g", target.Name, got.Name, got.Surfaces, got.Geometry.Radius)
				}
				isRound := got.Geometry.Kind == scene.Sphere || got.Geometry.Kind == scene.Capsule
				if !isRound && geom.Distance(got.Bounds().Size(), was.Bounds().Size()) > 0.003 {
					t.Errorf("after setting %s, %s has another size", target.Name, got.Name)
				}
			}
		}
	}
}

func TestShapesThatChangeAlikeStayShared(t *testing.T) {
	for _, d := range everyShapeClass(t) {
		changed := set(t, d, "shape:*.surface=9", "shape:*.radius=0.02")
		if len(changed.File.Graph.Objects()) != len(d.File.Graph.Objects()) {
			t.Errorf("%d objects became %d", len(d.File.Graph.Objects()), len(changed.File.Graph.Objects()))
		}
	}
}

func TestASurfaceChangesNothingElse(t *testing.T) {
	thereAndBack(t, car(t), "shape:box_2.surface", "9")
	thereAndBack(t, documenttest.Parse(t, fixture.Bench(fixture.WatchDogs2)), "shape:hull_1.surface", "9")
	thereAndBack(t, documenttest.Parse(t, fixture.Bench(fixture.WatchDogs2)), "shape:mesh_0.surface", "9")
	thereAndBack(t, documenttest.Parse(t, fixture.Bench(fixture.WatchDogs)), "shape:mesh_0.surface", "9")
	_, err := apply(documenttest.Parse(t, fixture.Bench(fixture.Legion)), "shape:0.surface=70000")
	if err == nil || !strings.Contains(err.Error(), "65535") {
		t.Errorf("a surface beyond 16 bits gives %v", err)
	}
}

func TestAFilterGoesWhereTheFileCanKeepIt(t *testing.T) {
	changed := set(t, car(t), "shape:box_2.filter=0x10", "shape:hull_8.filter=5")
	var filters []uint32
	for _, s := range changed.Scene.Shapes {
		filters = append(filters, s.Filter)
	}
	if !slices.Equal(filters, []uint32{2, 2, 16, 2, 2, 2, 2, 2, 5, 2}) || changed.Scene.Bodies[1].Filter != 5 {
		t.Errorf("the car's filters are %v", filters)
	}

	b := fixture.New(fixture.WatchDogs)
	loose := documenttest.Parse(t, b.Static(b.Mesh(car(t).Scene.Shapes[0].WorldMesh())))
	got := set(t, loose, "shape:0.filter=7").Scene.Shapes[0].Surfaces
	if !slices.Equal(got, []scene.Surface{{Value: 1, Filter: 7, HasFilter: true}}) {
		t.Errorf("a mesh that nothing holds has %v", got)
	}

	cone := documenttest.Parse(t, fixture.Cone(fixture.WatchDogs2))
	if set(t, cone, "shape:*.filter=7").Scene.Bodies[0].Filter != 7 {
		t.Error("all of a body's shapes were chosen, and it kept its filter")
	}
	if _, err := apply(cone, "shape:0.filter=7"); err == nil || !strings.Contains(err.Error(), "set body:body_0_cone.filter") {
		t.Errorf("one of a body's two shapes gives %v", err)
	}
}

func TestSampleShapesTakeASurfaceAndARadius(t *testing.T) {
	done := 0
	for _, name := range containertest.Names(t) {
		d := documenttest.Sample(t, name)
		if len(d.Scene.Decoded()) == 0 || len(d.Data) > 400_000 {
			continue
		}
		result, err := apply(d, "shape:*.surface=9", "shape:*.radius=0.015625")
		if errors.Is(err, fault.ErrRefused) && strings.Contains(err.Error(), "read-only") {
			continue
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		done++
		for _, s := range result.Document.Scene.Decoded() {
			if !hasOnly(s, 9) || s.Geometry.Radius != 0.015625 || bytes.Equal(result.Document.Data, d.Data) {
				t.Errorf("%s: %s has %v and radius %g", name, s.Name, s.Surfaces, s.Geometry.Radius)
			}
		}
	}
	if done < 50 {
		t.Errorf("only %d samples were set", done)
	}
}
