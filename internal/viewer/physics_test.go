package viewer_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func block(x0, y0, z0, x1, y1, z1 float64) geom.Mesh {
	return solids.Box(geom.BoxOf(geom.V(x0, y0, z0), geom.V(x1, y1, z1)))
}

// ramp rises along X from 0 to a height of 1 m, where it ends in a long landing.
func ramp(degrees float64) geom.Mesh {
	top := 1 / math.Tan(degrees*math.Pi/180)
	mesh := block(top, -1, 0, 9, 1, 1)
	mesh.Append(geom.Mesh{
		Vertices:  []geom.Vec{geom.V(0, -1, 0), geom.V(top, -1, 1), geom.V(top, 1, 1), geom.V(0, 1, 0)},
		Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}},
	})
	return mesh
}

func doorway(width, height float64) geom.Mesh {
	mesh := block(0, -2, 0, 0.2, -width/2, 3)
	mesh.Append(block(0, width/2, 0, 0.2, 2, 3))
	mesh.Append(block(0, -width/2, height, 0.2, width/2, 3))
	return mesh
}

func TestTheWalkerPassesWhatAPersonPasses(t *testing.T) {
	stairs := solids.Staircase(6)
	stairs.Append(block(1.8, -0.5, 0, 9, 0.5, 1.2))
	const stopped = -1
	lanes := []struct {
		name     string
		obstacle geom.Mesh
		endLevel float64
	}{
		{"stairs", stairs, 1.2},
		{"a step of 33 cm", block(0, -1, 0, 9, 1, 0.33), 0.33},
		{"a step of 38 cm", block(0, -1, 0, 9, 1, 0.38), stopped},
		{"a kerb to cross", block(0, -1, 0, 0.1, 1, 0.2), 0},
		{"a slope of 43°", ramp(43), 1},
		{"a slope of 50°", ramp(50), stopped},
		{"a doorway of 64 cm", doorway(0.64, 1.85), 0},
		{"a doorway of 56 cm", doorway(0.56, 2), stopped},
		{"a doorway of 1.75 m", doorway(1, 1.75), stopped},
	}
	// Far from the origin, where float32 has steps of half a millimetre.
	startOf := func(lane int) geom.Vec { return geom.V(7000, 5*float64(lane), 40) }
	var course geom.Mesh
	for i, lane := range lanes {
		course.Append(lane.obstacle.Transformed(geom.Translation(geom.V(0, 5*float64(i), 0))))
	}
	b := fixture.New(fixture.WatchDogs)
	r := play(t, b.Static(b.Compound(fixture.Child{Shape: b.Mesh(course), At: geom.Translation(startOf(0))})))

	for i, lane := range lanes {
		r.standUnder(r3.Add(startOf(i), geom.V(-1, 0, 5)))
		end := r3.Sub(r.walk(geom.V(1, 0, 0), 3), startOf(i))
		if lane.endLevel == stopped {
			if end.X > 0.2 || end.Z > 0.35 || r.Walker.Obstacle == nil {
				t.Errorf("%s did not stop the walker, who is at %.2f", lane.name, end)
			}
			continue
		}
		if end.X < 3.5 || math.Abs(end.Z-lane.endLevel) > 0.02 || r.Walker.Ground == nil {
			t.Errorf("%s: the walker is at %.2f, want beyond it at a height of %v", lane.name, end, lane.endLevel)
		}
		if back := r3.Sub(r.walk(geom.V(-1, 0, 0), 3.5), startOf(i)); back.X > -0.5 || back.Z > 0.02 {
			t.Errorf("%s: on the way back the walker is at %.2f", lane.name, back)
		}
	}

	r.standUnder(r3.Add(startOf(2), geom.V(-0.5, 0, 5)))
	r.steer(0.1, map[string]any{"heading": [3]float64{1, 0, 0}, "jumping": true})
	if end := r3.Sub(r.walk(geom.V(1, 0, 0), 1.5), startOf(2)); math.Abs(end.Z-0.38) > 0.02 {
		t.Errorf("after a jump onto the high step, the walker is at %.2f", end)
	}
	if end := r3.Sub(r.walk(geom.V(0, 1, 0), 1.2), startOf(2)); end.Z > 0.02 {
		t.Errorf("after walking off the high step, the walker is at %.2f", end)
	}

	r.standUnder(r3.Add(startOf(7), geom.V(-0.5, 0.6, 5)))
	if end := r3.Sub(r.walk(r3.Unit(geom.V(1, 1, 0)), 0.6), startOf(7)); end.Y < 1.3 || end.X > -0.29 {
		t.Errorf("the walker should slide along the wall, and is at %.2f", end)
	}
}

func TestShotsHitTheShapesAsTheFilePlacesThem(t *testing.T) {
	for name, content := range map[string][]byte{
		"hkp":  func(b *fixture.Builder) []byte { return b.Static(b.HkpZoo()) }(fixture.New(fixture.WatchDogs)),
		"hknp": func(b *fixture.Builder) []byte { return b.Static(b.HknpZoo()) }(fixture.New(fixture.WatchDogs2)),
		"car":  fixture.Car(),
	} {
		r := play(t, content)
		for number, shape := range parse(t, content).Scene().Shapes {
			// Each face is shot from just outside it. Another shape may be in the way of some.
			var centers []geom.Vec
			var shots []action
			for _, corners := range shape.Triangles[:min(len(shape.Triangles), 60)] {
				face := r3.Triangle{vec(shape.Vertices[corners[0]]), vec(shape.Vertices[corners[1]]), vec(shape.Vertices[corners[2]])}
				normal := r3.Unit(face.Normal())
				margin := 0.0
				if shape.Kind == hkxkit.KindHull || shape.Kind == hkxkit.KindBox {
					margin = shape.ConvexRadius
				}
				centers = append(centers, r3.Add(face.Centroid(), r3.Scale(margin, normal)))
				shots = append(shots, action{"kind": "shoot", "ray": ray(r3.Add(face.Centroid(), r3.Scale(margin+0.03, normal)), r3.Scale(-1, normal))})
			}
			r.pass(0, shots...)
			allowed := 0.002
			if shape.Kind == hkxkit.KindSphere || shape.Kind == hkxkit.KindCapsule {
				allowed += 0.03 * shape.ConvexRadius // its faces lie inside the true surface
			}
			exact := 0
			for i, hit := range r.Shots {
				if hit != nil && hit.Shape == number && geom.Distance(vec(hit.Point), centers[i]) < allowed {
					exact++
				}
			}
			if exact < len(shots)/4 {
				t.Errorf("%s: %d of %d shots at %s hit it where it is", name, exact, len(shots), shape.Name)
			}
		}
	}
}

// crates returns moving cubes of half a metre along Y, with some settings.
func crates(t *testing.T, masses []float64, settings ...string) []byte {
	b := fixture.New(fixture.WatchDogs)
	var bodies []fixture.Body
	for i, mass := range masses {
		bodies = append(bodies, fixture.Body{Shape: b.Box(0, geom.Identity(), geom.Splat(0.25)), At: geom.V(0, 2*float64(i), 0), Mass: mass})
	}
	return set(t, b.Container(b.System(bodies, nil)), settings...)
}

func TestBodiesHaveTheirOwnMassAndFriction(t *testing.T) {
	r := play(t, crates(t, []float64{4, 8, 4}, "body:0.friction=0.1", "body:1.friction=0.1", "body:2.friction=0.4"))
	r.pass(0.5)
	var shots []action
	for body := range 3 {
		shots = append(shots, action{"kind": "shoot", "ray": ray(geom.V(-2, 2*float64(body), -0.1), geom.V(1, 0, 0))})
	}
	r.pass(3, shots...)
	// A slide goes with the square of the speed, and against the contact's friction, which is the root of the body's.
	light, heavy, rough := r.motion(0).T.X, r.motion(1).T.X, r.motion(2).T.X
	if math.Abs(light/heavy-4) > 0.6 || math.Abs(light/rough-2) > 0.3 {
		t.Errorf("a crate slides %.3f m, one of twice the mass %.3f m, and one of four times the friction %.3f m", light, heavy, rough)
	}

	r.standUnder(geom.V(-1, 2, 5))
	r.walk(geom.V(1, 0, 0), 2)
	if pushed := r.motion(1).Point(geom.V(0, 2, 0)); geom.Distance(pushed, geom.V(heavy, 2, 0)) < 0.3 {
		t.Errorf("the walker left the crate at %.2f", pushed)
	}
}

func TestThrownThingsLandWhereTheyAreAimed(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	r := play(t, b.Static(b.Mesh(block(-2, -2, 0, 2, 2, 1))))
	r.pass(4, action{"kind": "throw", "toy": "ball", "ray": ray(geom.V(1, 0, 500), down)},
		action{"kind": "throw", "toy": "box", "ray": ray(geom.V(-1, 0, 3), down)})
	for i, want := range []geom.Vec{geom.V(1, 0, 1.1), geom.V(-1, 0, 1.15)} {
		if got := vec(r.Toys[i].Position); geom.Distance(got, want) > 0.05 {
			t.Errorf("thrown thing %d rests at %.2f, want %v", i, got, want)
		}
	}
	var many []action
	for i := range 60 {
		many = append(many, action{"kind": "throw", "toy": "ball", "ray": ray(geom.V(float64(i), 5, 3), down)})
	}
	r.pass(0.1, many...)
	if len(r.Toys) != 50 {
		t.Errorf("%d thrown things are left, want 50", len(r.Toys))
	}
}

// angles returns a joint's angles by the names of their limits, and the gap between its pivots.
func (r *run) angles(s hkxkit.Scene, joint hkxkit.Joint) (angles map[string]float64, gap float64) {
	inWorld := func(number int, f hkxkit.Frame) geom.Affine {
		body := s.Bodies[number]
		place := r.motion(number).Mul(geom.Compose(vec(body.Position), body.Rotation, geom.Splat(1)))
		return place.Mul(geom.Affine{X: vec(f.X), Y: vec(f.Y), Z: vec(f.Z), T: vec(f.Origin)})
	}
	child := inWorld(joint.Parent, joint.ParentFrame).Inverse().Mul(inWorld(joint.Child, joint.ChildFrame))
	aboutX := math.Atan2(child.Y.Z-child.Z.Y, child.Y.Y+child.Z.Z)
	return map[string]float64{
		hkxkit.LimitAngle: aboutX,
		hkxkit.LimitTwist: aboutX,
		hkxkit.LimitCone:  math.Atan2(math.Hypot(child.X.Y, child.X.Z), child.X.X),
		hkxkit.LimitPlane: math.Atan2(child.X.Y, math.Hypot(child.X.X, child.X.Z)),
	}, r3.Norm(child.T)
}

func TestADraggedDoorSwingsAsFarAsItsHingeLets(t *testing.T) {
	r := play(t, fixture.Car())
	car := parse(t, fixture.Car()).Outline()
	hinge := car.Joints[1]
	r.pass(0.5, action{"kind": "grab", "held": action{"body": hinge.Child}, "point": [3]float64{0.92, -0.4, 0.62}})
	for _, pull := range []struct {
		to   geom.Vec
		want float64
	}{{geom.V(2.2, 0.9, 0.62), 1.2}, {geom.V(0.4, -0.4, 0.62), 0}} {
		r.pass(2, action{"kind": "pull", "point": geom.Array(pull.to)})
		angles, gap := r.angles(car, hinge)
		if math.Abs(angles[hkxkit.LimitAngle]-pull.want) > 0.07 || gap > 0.01 {
			t.Errorf("pulled to %v, the door's angle is %.2f and its hinge is open by %.3f m; want %v", pull.to, angles[hkxkit.LimitAngle], gap, pull.want)
		}
	}
	if slid := r3.Norm(r.motion(0).T); slid > 0.05 {
		t.Errorf("the car moved by %.2f m", slid)
	}

	roof := geom.V(0, 0, 1.42)
	r.pass(2, action{"kind": "grab", "held": action{"body": 0}, "point": geom.Array(roof)}, action{"kind": "pull", "point": [3]float64{0, 0, 4}})
	lifted := r.motion(0).Point(roof).Z
	r.pass(3, action{"kind": "release"})
	if dropped := r.motion(0).Point(roof).Z; math.Abs(lifted-4) > 0.1 || dropped > 1.5 {
		t.Errorf("the roof was lifted to %.2f m, and dropped to %.2f m", lifted, dropped)
	}
}

// hungDoor returns a door that opens towards -X, on a post that is fixed, or else on the world.
func hungDoor(onWorld bool) []byte {
	const fixedMotion = 5
	b := fixture.New(fixture.WatchDogs)
	post := fixture.Body{Shape: b.Hull(1, geom.BoxOf(geom.V(-0.1, -0.6, 0), geom.V(0.1, -0.1, 2)).Corners()...), Mass: 1}
	leaf := fixture.Body{Shape: b.Hull(2, geom.BoxOf(geom.V(-0.02, 0, 0), geom.V(0.02, 1, 2)).Corners()...), Mass: 30}
	system := b.System([]fixture.Body{post, leaf}, []fixture.Hinge{{Child: 1, Max: 1.6}})
	system.Get("rigidBodies").Index(0).Deref().Get("motion.type").SetInt(fixedMotion)
	if onWorld {
		system.Get("constraints").Index(0).Deref().Get("entities").Index(1).Link(nil)
	}
	return b.Container(system)
}

func TestTheWalkerPushesADoorOpenOneWayOnly(t *testing.T) {
	for _, onWorld := range []bool{false, true} {
		r := play(t, hungDoor(onWorld))
		r.standUnder(geom.V(-1, 0.6, 5))
		if end := r.walk(geom.V(1, 0, 0), 2); end.X > -0.25 {
			t.Errorf("on the world %v: against the hinge's limit, the walker got to %.2f", onWorld, end)
		}
		r.standUnder(geom.V(1, 0.6, 5))
		if end := r.walk(geom.V(-1, 0, 0), 3); end.X > -2 {
			t.Errorf("on the world %v: the walker only got to %.2f", onWorld, end)
		}
		if pivot := r.motion(1).T; r3.Norm(pivot) > 0.01 {
			t.Errorf("on the world %v: the hinge has moved to %.2f", onWorld, pivot)
		}
	}
}

func wantRagdollToFall(t *testing.T, content []byte) {
	t.Helper()
	r := play(t, content)
	ragdoll := parse(t, content).Outline()
	r.pass(6)
	fall, widest, worst := 0.0, 0.0, 0.0
	for _, joint := range ragdoll.Joints {
		if !joint.HasFrames {
			continue
		}
		pivot := vec(joint.Pivot)
		fall = max(fall, pivot.Z-r.motion(joint.Child).Point(pivot).Z)
		angles, gap := r.angles(ragdoll, joint)
		widest = max(widest, gap)
		for _, limit := range joint.Limits {
			over := max(limit.Min-angles[limit.Name], angles[limit.Name]-limit.Max) * 180 / math.Pi
			worst = max(worst, over)
		}
	}
	t.Logf("it falls %.2f m; a joint is open by %.1f mm at most, and %.1f° beyond a limit", fall, 1000*widest, worst)
	if fall < 0.8 || widest > 0.01 || worst > 7 {
		t.Error("want it to lie on the floor, whole and within its limits")
	}
}

func TestARagdollFallsWithinItsLimits(t *testing.T) {
	wantRagdollToFall(t, fixture.Ragdoll(fixture.WatchDogs2))
}

func TestARealRagdollFallsWithinItsLimits(t *testing.T) {
	wantRagdollToFall(t, samples.Read(t, "real/fallout4/deathclaw_fo4_2.hkx"))
}

func TestBodiesThatStartInsideEachOtherStayCalm(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	crate := b.Box(0, geom.Identity(), geom.Splat(0.5))
	r := play(t, b.Container(b.System([]fixture.Body{{Shape: crate, Mass: 1}, {Shape: crate, Mass: 1, At: geom.V(0.3, 0, 0)}}, nil)))
	if notes := strings.Join(r.Notes, " "); !strings.Contains(notes, "pass through each other") {
		t.Errorf("the notes are %q", notes)
	}
	r.pass(2)
	if moved := r3.Norm(r.motion(1).T); moved > 0.02 {
		t.Errorf("a crate was pushed away by %.2f m", moved)
	}
}
