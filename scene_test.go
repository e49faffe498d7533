package hkxkit_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// Released programs compare bodies, and use them as keys.
var _ = map[hkxkit.Body]bool{}

func openGenerated(t *testing.T, data []byte) *hkxkit.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "generated.hkx")
	check(os.WriteFile(path, data, 0o666))
	return must(hkxkit.Open(path, hkxkit.OpenOptions{}))
}

func vecOf(a [3]float64) geom.Vec { return geom.V(a[0], a[1], a[2]) }

func affineOf(f hkxkit.Frame) geom.Affine {
	return geom.Affine{X: vecOf(f.X), Y: vecOf(f.Y), Z: vecOf(f.Z), T: vecOf(f.Origin)}
}

func placeOf(b hkxkit.Body) geom.Affine {
	return geom.Compose(vecOf(b.Position), b.Rotation, geom.Splat(1))
}

func TestKindsAndMotionsAreSpelledAsScenesSpellThem(t *testing.T) {
	kinds := []scene.Kind{hkxkit.KindMesh, hkxkit.KindHull, hkxkit.KindBox, hkxkit.KindSphere, hkxkit.KindCapsule, hkxkit.KindCylinder}
	if !slices.Equal(kinds, scene.Kinds) {
		t.Errorf("the kinds are %v, and scenes have %v", kinds, scene.Kinds)
	}
	motions := []scene.Motion{hkxkit.MotionStatic, hkxkit.MotionKeyframed, hkxkit.MotionDynamic}
	if !slices.Equal(motions, []scene.Motion{scene.Static, scene.Keyframed, scene.Dynamic}) {
		t.Errorf("the motions are %v", motions)
	}
}

func TestAJointsFramesMeetAtItsPivot(t *testing.T) {
	s := openGenerated(t, fixture.Car()).Scene()
	if len(s.Joints) != 2 {
		t.Fatalf("the car has %d joints", len(s.Joints))
	}
	for _, joint := range s.Joints {
		fromChild := placeOf(s.Bodies[joint.Child]).Mul(affineOf(joint.ChildFrame))
		fromParent := placeOf(s.Bodies[joint.Parent]).Mul(affineOf(joint.ParentFrame))
		gap := max(geom.Distance(fromChild.T, vecOf(joint.Pivot)), geom.Distance(fromParent.T, vecOf(joint.Pivot)))
		if gap > 1e-6 || joint.Pivot == [3]float64{} {
			t.Errorf("the pivot %v is %g m from its frames", joint.Pivot, gap)
		}
		if joint.Kind != hkxkit.JointLimitedHinge || math.Abs(joint.Axis[2]) != 1 || joint.Parent != 0 {
			t.Errorf("a door hangs on %+v", joint)
		}
	}
	limit := s.Joints[0].Limits[0]
	if limit.Name != hkxkit.LimitAngle || math.Abs(limit.Min+1.2) > 1e-6 || limit.Max != 0 {
		t.Errorf("the first door's limit is %+v", limit)
	}
	if door := s.Bodies[1]; !door.HasFriction || door.Friction == 0 || !door.HasRestitution {
		t.Errorf("the door is %+v", door)
	}
}

func TestBonesNameTheirBodies(t *testing.T) {
	s := openGenerated(t, fixture.Puppet(fixture.WatchDogs2)).Outline()
	bones := s.Skeletons[0].Bones
	if len(bones) != len(s.Bodies) || bones[0].Parent != hkxkit.None {
		t.Fatalf("the bones are %+v", bones)
	}
	for _, bone := range bones[1:] {
		if s.Bodies[bone.Body].Name != bone.Name {
			t.Errorf("bone %s has the body %s", bone.Name, s.Bodies[bone.Body].Name)
		}
		origin := affineOf(bones[bone.Parent].World).Point(vecOf(bone.Translation))
		if geom.Distance(origin, vecOf(bone.World.Origin)) > 1e-9 {
			t.Errorf("bone %s is at %v, and its parent puts it at %v", bone.Name, bone.World.Origin, origin)
		}
	}
}

func TestTheHierarchyPlacesSharedGeometryWhereTheSceneHasIt(t *testing.T) {
	bench := openGenerated(t, fixture.Bench(fixture.WatchDogs))
	s := bench.Scene()
	geometries := bench.Geometries()
	if len(geometries) != 5 || len(s.Shapes) != 9 {
		t.Fatalf("%d shapes place %d geometries", len(s.Shapes), len(geometries))
	}
	var worlds []geom.Affine
	placed := 0
	for _, node := range s.Nodes {
		world := affineOf(node.Local)
		if node.Parent != hkxkit.None {
			world = worlds[node.Parent].Mul(world)
		}
		worlds = append(worlds, world)
		if node.Shape == hkxkit.None {
			continue
		}
		placed++
		shape := s.Shapes[node.Shape]
		for i, vertex := range geometries[shape.Geometry].Vertices {
			want := vecOf(shape.Vertices[i])
			byNodes := world.Point(vecOf(vertex))
			byShape := affineOf(shape.World).Point(vecOf(vertex))
			if max(geom.Distance(byNodes, want), geom.Distance(byShape, want)) > 1e-9 {
				t.Fatalf("%s: vertex %d is at %v, %v and %v", shape.Name, i, want, byNodes, byShape)
			}
		}
		for i, material := range geometries[shape.Geometry].MaterialOf {
			if shape.Materials[material].Surface != shape.Surfaces[i] {
				t.Fatalf("%s: triangle %d has two surfaces", shape.Name, i)
			}
		}
	}
	if placed != len(s.Shapes) {
		t.Errorf("%d nodes are shapes", placed)
	}
	if outlined := bench.Outline().Shapes[0]; outlined.Vertices != nil || outlined.Name != s.Shapes[0].Name {
		t.Errorf("the outline has %+v", outlined)
	}
}

func TestASearchTreesRootHoldsItsMesh(t *testing.T) {
	bench := openGenerated(t, fixture.Bench(fixture.Legion))
	mesh := bench.Scene().Shapes[0]
	trees := bench.SearchTrees()
	if len(trees) != 1 || trees[0].Node != mesh.Name || len(trees[0].Boxes) < 2 {
		t.Fatalf("the trees are %+v", trees)
	}
	root := trees[0].Boxes[0].Bounds
	box := geom.BoxOf(vecOf(root.Min), vecOf(root.Max)).Transformed(affineOf(trees[0].World))
	for _, vertex := range mesh.Vertices {
		if box.Overhang(geom.BoxOf(vecOf(vertex))) > 1e-4 {
			t.Fatalf("%v lies outside %v", vertex, box)
		}
	}
}
