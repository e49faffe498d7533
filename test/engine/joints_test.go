package engine

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

type joint struct {
	Child    int            `json:"child"`
	Parent   int            `json:"parent"`
	InChild  jointFrame     `json:"inChild"`
	InParent jointFrame     `json:"inParent"`
	Ranges   [3]*angleRange `json:"ranges"`
}

type jointFrame struct {
	Pivot xyz `json:"pivot"`
	X     xyz `json:"x"`
	Y     xyz `json:"y"`
}

type angleRange struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

func frameOf(a geom.Affine) jointFrame {
	return jointFrame{Pivot: toXYZ(a.T), X: toXYZ(a.X), Y: toXYZ(a.Y)}
}

// jointOf lets a range about each swing axis stand in for a cone, which the engine's API lacks.
func jointOf(j *scene.Joint) joint {
	made := joint{Child: j.A.Number, Parent: j.B.Number, InChild: frameOf(j.FrameA), InParent: frameOf(j.FrameB)}
	made.Ranges[0] = &angleRange{Min: j.Limits[0].Min, Max: j.Limits[0].Max}
	for _, limit := range j.Limits {
		if limit.Name == "cone" {
			made.Ranges[1] = &angleRange{Min: -limit.Max, Max: limit.Max}
			made.Ranges[2] = made.Ranges[1]
		}
	}
	return made
}

// pointsOf returns the vertices of a body's shapes, in its own space.
func pointsOf(s *scene.Scene, b *scene.Body) (points []geom.Vec) {
	for _, shape := range s.Decoded() {
		if shape.Body == b {
			points = append(points, b.World.Inverse().Points(shape.WorldMesh().Vertices)...)
		}
	}
	return points
}

// assemble returns a file's bodies, each as the hull of its shapes, and its joints, a little above the ground.
func (e *engine) assemble(s *scene.Scene) simulation {
	assembled := simulation{Ground: e.ground(s.Bounds().Min.Z - 0.3)}
	for _, b := range s.Bodies {
		made := bodyAt(e.ownHull(pointsOf(s, b)), b.World)
		if b.Mass != nil {
			made.Mass = *b.Mass
		}
		assembled.Bodies = append(assembled.Bodies, made)
	}
	for _, j := range s.Joints {
		assembled.Joints = append(assembled.Joints, jointOf(j))
	}
	return assembled
}

func transformed(t *testing.T, f *hkxkit.File, options hkxkit.TransformOptions) *scene.Scene {
	t.Helper()
	result, _, err := f.Transform(options)
	check(t, err)
	return reread(t, result).Scene
}

// pushDoor holds the parent of the first joint, pushes its child steadily, and returns where the child's middle comes to rest.
func (e *engine) pushDoor(s *scene.Scene, push geom.Vec) geom.Vec {
	hinge := s.Joints[0]
	run := e.assemble(s)
	run.Bodies[hinge.B.Number].Static = true
	run.Bodies[hinge.A.Number].AngularDamping = 10
	run.Gravity = toXYZ(push)
	run.SettleSteps = 300
	rest := e.simulate(run)[0][hinge.A.Number]
	return rest.affine().Point(geom.BoxOf(pointsOf(s, hinge.A)...).Center())
}

func TestAMirroredDoorSwingsTheMirroredWay(t *testing.T) {
	e := start(t)
	car := parse(t, fixture.Car())
	original := reread(t, car).Scene
	hinge := original.Joints[0]
	shut := hinge.A.World.Point(geom.BoxOf(pointsOf(original, hinge.A)...).Center())
	push := r3.Scale(3, r3.Unit(r3.Cross(hinge.WorldA().X, r3.Sub(shut, hinge.WorldA().T))))
	pushes := []geom.Vec{push, r3.Scale(-1, push)}
	ends := []geom.Vec{e.pushDoor(original, pushes[0]), e.pushDoor(original, pushes[1])}
	travel := []float64{geom.Distance(ends[0], shut), geom.Distance(ends[1], shut)}
	if slices.Min(travel) > 0.03 || slices.Max(travel) < 0.3 {
		t.Fatalf("the door should open one way only, but its middle moves by %.2f m", travel)
	}
	for axis, signs := range map[string]geom.Vec{"x": geom.V(-1, 1, 1), "y": geom.V(1, -1, 1), "z": geom.V(1, 1, -1)} {
		mirror := geom.Scaling(signs)
		mirrored := transformed(t, car, hkxkit.TransformOptions{Mirror: axis})
		worstMiss := func() (worst float64) {
			for i, push := range pushes {
				worst = max(worst, geom.Distance(e.pushDoor(mirrored, mirror.Direction(push)), mirror.Point(ends[i])))
			}
			return worst
		}
		if miss := worstMiss(); miss > 0.02 {
			t.Errorf("mirrored in %s, the door ends %.2f m from the mirror image", axis, miss)
		}
		limit := &mirrored.Joints[0].Limits[0]
		limit.Min, limit.Max = -limit.Max, -limit.Min
		if miss := worstMiss(); miss < 0.2 {
			t.Errorf("mirrored in %s, a hinge with its limits the wrong way round passes too", axis)
		}
	}
}

// dropRagdoll returns how far the two pivots of any joint lie apart at the start, and after five seconds,
// and how far the bodies fell on average.
func (e *engine) dropRagdoll(s *scene.Scene) (gapAtStart, gapAtRest, fall float64) {
	run := e.assemble(s)
	run.Gravity = gravity
	run.Steps = 300
	run.Bodies[0].Velocity = xyz{1, 1, 0} // so that it can't stay standing
	frames := e.simulate(run)
	widestGap := func(frame []pose) (widest float64) {
		for _, j := range s.Joints {
			inChild := frame[j.A.Number].affine().Point(j.FrameA.T)
			inParent := frame[j.B.Number].affine().Point(j.FrameB.T)
			widest = max(widest, geom.Distance(inChild, inParent))
		}
		return widest
	}
	first, last := frames[0], frames[run.Steps]
	for i := range last {
		fall += (first[i].Position.vec().Z - last[i].Position.vec().Z) / float64(len(last))
	}
	return widestGap(first), widestGap(last), fall
}

func wantRagdollToHold(t *testing.T, e *engine, ragdoll *hkxkit.File, scale float64) {
	t.Helper()
	scaled := transformed(t, ragdoll, hkxkit.TransformOptions{Scale: scale})
	if len(scaled.Joints) == 0 {
		t.Fatal("the ragdoll has no joints")
	}
	// The solver leaves a joint a little open where a limit and the ground both push.
	allowed := scaled.Bounds().Diagonal() / 200
	gapAtStart, gapAtRest, fall := e.dropRagdoll(scaled)
	t.Logf("scaled by %v, it falls %.2f m, and the widest gap is %.1f mm at first and %.1f mm at rest", scale, fall, 1000*gapAtStart, 1000*gapAtRest)
	if gapAtStart > 0.001 || gapAtRest > allowed || fall < 0.2 || fall > 0.3+scaled.Bounds().Size().Z {
		t.Errorf("want it to lie on the ground, with gaps of at most %v m", allowed)
	}
	for _, j := range scaled.Joints {
		j.FrameB.T = r3.Scale(1/scale, j.FrameB.T)
	}
	if gap, _, _ := e.dropRagdoll(scaled); gap < 5*allowed {
		t.Errorf("with pivots that were not scaled, the widest gap is only %v m", gap)
	}
}

func TestAScaledRagdollHoldsTogether(t *testing.T) {
	e := start(t)
	wantRagdollToHold(t, e, parse(t, fixture.Ragdoll(fixture.WatchDogs)), 0.5)
	wantRagdollToHold(t, e, parse(t, fixture.Ragdoll(fixture.WatchDogs2)), 2)
}

func TestARealRagdollHoldsTogetherWhenScaled(t *testing.T) {
	wantRagdollToHold(t, start(t), sample(t, "real/eldenring/c0000.hkx"), 1.5)
}
