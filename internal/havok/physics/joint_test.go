package physics_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

var ragdollSamples = []struct {
	name           string
	joints, copies int
	pivotsMeet     bool
}{
	{"real/skyrim/SkyrimSE_skeleton.hkx", 17, 2, true},
	{"real/botw/Enemy_Golem_Fire.hkx", 9, 2, true},
	{"real/darksouls/c2240.hkx", 20, 2, true},
	{"real/bloodborne/c2020.hkx", 24, 1, true},
	{"real/eldenring/c0000.hkx", 18, 1, true},
	{"real/armoredcore6/c6101.hkx", 1, 1, true},
	{"real/fallout4/FO4_skeleton.hkx", 17, 1, false},
	{"real/fallout4/deathclaw_fo4_2.hkx", 27, 1, false},
	{"real/fallout76/deathclaw_fo76_2.hkx", 27, 1, false},
	{"real/starfield/SF_skeleton.hkx", 19, 1, false},
}

// glbNodes returns where each node of a file's GLB is in the world, on the file's axes.
func glbNodes(t *testing.T, d *document.Document) map[string]geom.Vec {
	t.Helper()
	glb, err := gltf.Encode(d.Scene, true)
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Scenes []struct{ Nodes []int }
		Nodes  []struct {
			Name               string
			Children           []int
			Translation, Scale []float64
			Rotation           geom.Quat
		}
	}
	if err := json.Unmarshal(glb[20:20+binary.LittleEndian.Uint32(glb[12:])], &file); err != nil {
		t.Fatal(err)
	}
	places := map[string]geom.Vec{}
	var place func(nodes []int, parent geom.Affine)
	place = func(nodes []int, parent geom.Affine) {
		for _, i := range nodes {
			n := file.Nodes[i]
			// The defaults follow what is stated.
			move := slices.Concat(n.Translation, []float64{0, 0, 0})
			size := slices.Concat(n.Scale, []float64{1, 1, 1})
			world := parent.Mul(geom.Compose(geom.V(move[0], move[1], move[2]), n.Rotation, geom.V(size[0], size[1], size[2])))
			places[n.Name] = world.T
			place(n.Children, world)
		}
	}
	place(file.Scenes[0].Nodes, geom.Identity())
	return places
}

// checkJoints checks the joints as info reports them and as the GLB holds them.
func checkJoints(t *testing.T, name string, d *document.Document, count int, pivotsMeet bool) {
	t.Helper()
	joints := report.Describe(d).Joints
	nodes := glbNodes(t, d)
	if len(joints) != count {
		t.Errorf("%s has %d joints, not %d", name, len(joints), count)
	}
	children := map[int]bool{}
	for _, j := range joints {
		if j.BodyA == nil || j.BodyB == nil || *j.BodyA == *j.BodyB || children[*j.BodyA] || j.FrameA == nil {
			t.Fatalf("%s: joint %d doesn't join a new child to a parent", name, j.Number)
		}
		children[*j.BodyA] = true
		a := geom.V(j.FrameA.Pivot[0], j.FrameA.Pivot[1], j.FrameA.Pivot[2])
		b := geom.V(j.FrameB.Pivot[0], j.FrameB.Pivot[1], j.FrameB.Pivot[2])
		if pivotsMeet && geom.Distance(a, b) > 1e-4 {
			t.Errorf("%s: the pivots of joint %d are at %v and %v", name, j.Number, a, b)
		}
		if at, ok := nodes[scene.NodeName("joint", j.Number, j.Name)]; !ok || geom.Distance(at, a) > 1e-4 {
			t.Errorf("%s: the GLB has joint %d at %v, not %v", name, j.Number, at, a)
		}
		if want := map[string]int{"ragdoll": 3, "limited hinge": 1}[j.Kind]; len(j.Limits) != want {
			t.Errorf("%s: %s %d has %d limits", name, j.Kind, j.Number, len(j.Limits))
		}
		if slices.ContainsFunc(j.Limits, func(l report.Limit) bool { return l.Min < -3.15 || l.Min > l.Max || l.Max > 3.15 }) {
			t.Errorf("%s: the limits of joint %d are no angles: %v", name, j.Number, j.Limits)
		}
	}
}

func TestSampleJoints(t *testing.T) {
	for _, s := range ragdollSamples {
		d := documenttest.Sample(t, s.name)
		checkJoints(t, s.name, d, s.joints, s.pivotsMeet)
		checkBones(t, s.name, d)
		for number, j := range d.World.Joints {
			if len(j.Sources) != s.copies {
				t.Errorf("%s: joint %d is stored %d times", s.name, number, len(j.Sources))
			}
		}
	}
}

func TestGeneratedJoints(t *testing.T) {
	for name, d := range generatedRigs(t) {
		checkJoints(t, name, d, len(d.Scene.Bodies)-1, true)
		j := d.Scene.Joints[0]
		want := scene.Limit{Name: "angle", Min: -1, Max: 1}
		if name == "hkp" {
			want.Min = -1.2
			want.Max = 0
		} else {
			checkBones(t, name, d)
		}
		if j.Limits[0] != want || j.WorldA().X != geom.V(0, 0, 1) || j.A.Number != 1 || j.B.Number != 0 {
			t.Errorf("%s: the first joint is %+v", name, j)
		}
	}
}

// checkBones checks that each bone has the body of its name, and that joints follow the skeleton.
func checkBones(t *testing.T, name string, d *document.Document) {
	t.Helper()
	parents := map[*scene.Body]*scene.Body{}
	for _, s := range d.Scene.Skeletons {
		for _, bone := range s.Bones {
			if bone.Body != nil && bone.Name != "" && bone.Name != bone.Body.Name {
				t.Errorf("%s: bone %s has body %s", name, bone.Name, bone.Body.Name)
			}
			for above := bone.Parent; above >= 0 && parents[bone.Body] == nil; above = s.Bones[above].Parent {
				parents[bone.Body] = s.Bones[above].Body
			}
		}
	}
	for _, j := range d.Scene.Joints {
		if parents[j.A] != j.B {
			t.Errorf("%s: joint %d doesn't join a bone's body to its parent's", name, j.Number)
		}
	}
}

func TestTheDeathclawIsTheSameInBothContainers(t *testing.T) {
	packed := documenttest.Sample(t, "real/fallout4/deathclaw_fo4_2.hkx").Scene
	tagged := documenttest.Sample(t, "real/fallout76/deathclaw_fo76_2.hkx").Scene
	// The two list their bodies in different orders.
	together := func(a, b geom.Affine) bool {
		return max(geom.Distance(a.T, b.T), geom.Distance(a.X, b.X), geom.Distance(a.Y, b.Y)) < 1e-4
	}
	sameBody := func(a, b *scene.Body) bool { return together(a.World, b.World) && math.Abs(*a.Mass-*b.Mass) < 1e-4 }
	if len(packed.Bodies) != 28 || len(tagged.Bodies) != 28 {
		t.Fatalf("%d and %d bodies", len(packed.Bodies), len(tagged.Bodies))
	}
	for _, a := range packed.Joints {
		if !slices.ContainsFunc(tagged.Joints, func(b *scene.Joint) bool {
			return a.Kind == b.Kind && sameBody(a.A, b.A) && sameBody(a.B, b.B) && together(a.FrameA, b.FrameA) && together(a.FrameB, b.FrameB) && slices.Equal(a.Limits, b.Limits)
		}) {
			t.Errorf("joint %d, or one of its bodies, has no twin", a.Number)
		}
	}
}

// checkUnknownSignature changes the signatures of a packfile's constraint classes, which stand 5 bytes before their names.
func checkUnknownSignature(t *testing.T, name string, data []byte) {
	t.Helper()
	known := documenttest.Parse(t, bytes.Clone(data)).Scene.Joints
	for _, class := range []string{"hkpLimitedHingeConstraintData\x00", "hkpRagdollConstraintData\x00"} {
		if at := bytes.Index(data, []byte(class)); at > 0 {
			data[at-5]++
		}
	}
	joints := documenttest.Parse(t, data).Scene.Joints
	if len(known) == 0 || !slices.EqualFunc(known, joints, func(a, b *scene.Joint) bool {
		return a.Kind == b.Kind && a.FrameA == b.FrameA && a.FrameB == b.FrameB && len(a.Limits) > 0 && len(b.Limits) == 0
	}) {
		t.Errorf("%s: joints must keep their frames and lose their limits", name)
	}
}

func TestLimitsAreLeftOutUnderAnUnknownSignature(t *testing.T) {
	checkUnknownSignature(t, "car", fixture.Car())
	for _, s := range ragdollSamples {
		if strings.Contains(s.name, "skyrim") || strings.Contains(s.name, "botw") || strings.Contains(s.name, "fallout4") {
			checkUnknownSignature(t, s.name, samples.Read(t, s.name))
		}
	}
}

func TestBallAndSocketAndPlainHinge(t *testing.T) {
	b := fixture.New("hk_2014.1.0-r1")
	ball := b.Sphere(geom.Vec{}, 1)
	system := b.System([]fixture.Body{{Shape: ball, Mass: 1}, {Shape: ball, Mass: 1, At: geom.V(0, 0, 2)}}, []fixture.Hinge{{Child: 1}, {Child: 1}})
	socket := b.Object("hkpBallAndSocketConstraintData", nil)
	fixture.SetRows(socket.Get("atoms.pivots.translationA"), geom.V(0, 0, -1))
	fixture.SetRows(socket.Get("atoms.pivots.translationB"), geom.V(0, 0, 1))
	system.Get("constraintCinfos").Index(0).Get("constraintData").Link(socket.Item)
	system.Get("constraintCinfos").Index(1).Get("constraintData").Link(b.Object("hkpHingeConstraintData", nil).Item)
	joints := documenttest.Parse(t, b.Container(system)).Scene.Joints
	if j := joints[0]; j.Kind != "ball and socket" || j.WorldA().T != geom.V(0, 0, 1) || j.WorldB().T != geom.V(0, 0, 1) {
		t.Errorf("%+v", j)
	}
	if j := joints[1]; j.Kind != "hinge" || !j.HasFrames || len(j.Limits) != 0 {
		t.Errorf("%+v", j)
	}
}
