package gltf_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func written(tb testing.TB, s *scene.Scene, rawAxes bool) []byte {
	tb.Helper()
	out, err := gltf.Encode(s, rawAxes)
	if err != nil {
		tb.Fatal(err)
	}
	return out
}

type writtenNode struct {
	Name        string
	Children    []int
	Translation [3]float64
	Rotation    geom.Quat
	Extras      json.RawMessage
}

type writtenFile struct {
	Scenes    []struct{ Nodes []int }
	Nodes     []writtenNode
	Skins     []struct{ Joints []int }
	Accessors []struct{ ComponentType int }
}

func inspect(t *testing.T, s *scene.Scene) (f writtenFile) {
	t.Helper()
	data := written(t, s, false)
	if err := json.Unmarshal(data[20:20+binary.LittleEndian.Uint32(data[12:])], &f); err != nil {
		t.Fatal(err)
	}
	return f
}

// walk visits the nodes of a scene without scales, with their paths and their places on the file's axes.
func (f writtenFile) walk(nodes []int, path string, parent geom.Affine, visit func(string, writtenNode, geom.Vec)) {
	for _, i := range nodes {
		n := f.Nodes[i]
		world := parent.Mul(geom.Compose(geom.V(n.Translation[0], n.Translation[1], n.Translation[2]), n.Rotation, geom.Splat(1)))
		visit(path+"/"+n.Name, n, scene.ModelAxes(false).Inverse().Point(world.T))
		f.walk(n.Children, path+"/"+n.Name, world, visit)
	}
}

func TestARagdollsCapsulesShareTheirFaces(t *testing.T) {
	ragdoll := documenttest.Parse(t, fixture.Ragdoll(fixture.WatchDogs2)).Scene
	if got, want := len(inspect(t, ragdoll).Accessors), len(ragdoll.Shapes)+1; got != want {
		t.Errorf("got %d accessors, want %d: each shape's positions, and one list of faces", got, want)
	}
}

func TestScenesReadBack(t *testing.T) {
	for name, s := range scenetest.All() {
		if len(s.Decoded()) == 0 {
			continue
		}
		for _, raw := range []bool{false, true} {
			m := read(t, string(written(t, s, raw)), nil)
			m.Transform(scene.ModelAxes(raw).Inverse())
			if off, err := scenetest.Deviation(s, m); err != nil || off > 2e-6 || len(m.Warnings) > 0 {
				t.Errorf("%s: off by %g, error %v, warnings %q", name, off, err, m.Warnings)
			}
		}
	}
}

func TestHierarchyAndJoints(t *testing.T) {
	s := scenetest.Cart(scenetest.At(1, 2, 3))
	s.Joints[0].Limits = append(s.Joints[0].Limits, scene.Limit{Name: "open", Max: math.Inf(1)})
	f := inspect(t, s)
	places := map[string]geom.Vec{}
	extras := map[string]string{}
	f.walk(f.Scenes[0].Nodes, "", geom.Identity(), func(path string, n writtenNode, at geom.Vec) {
		places[path] = at
		extras[path] = string(n.Extras)
	})
	const hinge = "/body_1_left_door/joint_0_hinge"
	for path, want := range map[string]geom.Vec{
		"/body_0_chassis": s.Bodies[0].World.T, "/body_0_chassis/group_0/cylinder_3_chassis": s.Shapes[3].World.T,
		hinge: s.Joints[0].WorldB().T, "/joint_1": s.Joints[1].WorldB().T,
	} {
		if geom.Distance(places[path], want) > 1e-6 {
			t.Errorf("%s is at %v, want %v", path, places[path], want)
		}
	}
	const want = `{"kind":"limited hinge","child":"body_1_left_door","parent":"body_0_chassis",` +
		`"limits":[{"name":"angle","min":-0.25,"max":1.25},{"name":"open","min":0}]}`
	if extras[hinge] != want || len(places) != 12 {
		t.Errorf("got %d nodes and extras %s", len(places), extras[hinge])
	}
}

func TestSkeleton(t *testing.T) {
	s := scenetest.Skeleton()
	bones := s.Skeletons[0].Bones
	bones[2].Name = "a\"b\\\n\xff"
	f := inspect(t, s)
	places := map[string]geom.Vec{}
	f.walk(f.Scenes[0].Nodes, "", geom.Identity(), func(_ string, n writtenNode, at geom.Vec) { places[n.Name] = at })
	for i, bone := range bones {
		name := words.Printable(bone.Name)
		if f.Nodes[f.Skins[0].Joints[i]].Name != name || geom.Distance(places[name], bone.World.T) > 1e-6 {
			t.Errorf("%q is at %v, want %v", name, places[name], bone.World.T)
		}
	}
	ragdoll := scenetest.Cart(geom.Identity())
	ragdoll.Skeletons = s.Skeletons
	if f := inspect(t, ragdoll); len(f.Skins) != 0 || len(f.Nodes) != 12+1+len(bones) {
		t.Errorf("with shapes, got %d skins and %d nodes", len(f.Skins), len(f.Nodes))
	}
}

func TestIndexWidth(t *testing.T) {
	for cells, want := range map[int]int{254: 5123, 255: 5125} { // 65,025 and 65,536 vertices
		s := scenetest.Terrain(cells)
		got := inspect(t, s).Accessors[1].ComponentType
		if area := read(t, string(written(t, s, false)), nil).Objects[0].Area(); got != want || math.Abs(area-s.Shapes[0].Geometry.Area()) > 1e-3 {
			t.Errorf("%d cells: got component type %d and area %v", cells, got, area)
		}
	}
}

func TestAFailedWriteLeavesNothingBehind(t *testing.T) {
	s := scenetest.Cart(geom.Identity())
	want := written(t, s, false)
	broken := scenetest.Cart(scenetest.At(math.NaN(), 0, 0))
	if _, err := gltf.Encode(broken, true); err == nil || !strings.Contains(err.Error(), "box_0_chassis") {
		t.Errorf("for a damaged transform, got %v", err)
	}
	if !slices.Equal(written(t, s, false), want) {
		t.Error("the same scene gave other bytes")
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, count := range []int{1, 6, 60} {
		body := scenetest.Body("prop", geom.Identity())
		for i := range count {
			place := scenetest.At(float64(i)/3, 0.1, 0.2).Mul(scenetest.Turn(geom.V(1, 2, 3), float64(i+1)))
			body.Children = append(body.Children, scenetest.Shape(scenetest.Box(0.1, 0.2, 0.3), place, uint64(i%3)))
		}
		s := scenetest.New(body)
		b.Run(fmt.Sprint(count, " boxes"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := gltf.Encode(s, false); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
