package shape_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

const havok2014 = "hk_2014.1.0-r1"

func shapeNames(d *document.Document) (names []string) {
	for _, s := range d.Scene.Shapes {
		names = append(names, s.Name)
	}
	return names
}

func says(lines []string, phrase string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, phrase) })
}

type placed struct {
	name     string
	min, max geom.Vec
}

func checkPlaced(t *testing.T, d *document.Document, want []placed) {
	t.Helper()
	documenttest.Verified(t, d)
	if len(d.Scene.Shapes) != len(want) {
		t.Fatalf("got the shapes %v", shapeNames(d))
	}
	for i, s := range d.Scene.Shapes {
		box := s.Bounds()
		mesh := s.WorldMesh().Welded()
		if s.Name != want[i].name || geom.Distance(box.Min, want[i].min) > 0.003 || geom.Distance(box.Max, want[i].max) > 0.003 {
			t.Errorf("got %s in %v, want %v", s.Name, box, want[i])
		}
		if !mesh.Closed() || mesh.Volume() <= 0 {
			t.Errorf("%s is open or inside out", s.Name)
		}
	}
}

func TestEveryHkpShapeIsPlacedOnEveryPlatform(t *testing.T) {
	for _, rules := range []layout.Rules{{PointerSize: 4}, {PointerSize: 8}, {PointerSize: 4, ReusePadding: true}, {PointerSize: 8, ReusePadding: true}} {
		for _, bigEndian := range []bool{false, true} {
			b := fixture.NewFor(fixture.WatchDogs, rules, bigEndian)
			checkPlaced(t, documenttest.Parse(t, b.Batch(b.HkpZoo())), []placed{
				{"mesh_0", geom.V(5, -2.5, -0.5), geom.V(15, 2.5, 0.5)},
				{"hull_1", geom.V(-math.Sqrt2/2, 10-math.Sqrt2/2, -0.5), geom.V(math.Sqrt2/2, 10+math.Sqrt2/2, 0.5)},
				{"sphere_2", geom.V(-0.5, -0.5, 9.5), geom.V(0.5, 0.5, 10.5)},
				{"capsule_3", geom.V(-0.25, 0.75, 9.75), geom.V(0.25, 2.25, 10.25)},
				{"cylinder_4", geom.V(-0.5, 2.5, 10), geom.V(0.5, 3.5, 11)},
				{"box_5", geom.V(-1, -12, -3), geom.V(1, -8, 3)},
			})
		}
	}
}

func TestEveryHknpShapeIsPlacedInBothContainers(t *testing.T) {
	for _, version := range []string{havok2014, fixture.WatchDogs2} {
		b := fixture.New(version)
		d := documenttest.Parse(t, b.Container(b.HknpZoo(), tagfile.Leaf("SCFG", []byte{1, 2, 3, 4})))
		checkPlaced(t, d, []placed{
			{"mesh_0", geom.V(7.5, -2.5, -0.5), geom.V(12.5, 2.5, 0.5)},
			{"hull_1", geom.V(-1, 8, -3), geom.V(1, 12, 3)},
			{"sphere_2", geom.V(-0.5, -0.5, 9.5), geom.V(0.5, 0.5, 10.5)},
			{"capsule_3", geom.V(-0.25, 0.75, 9.75), geom.V(0.25, 2.25, 10.25)},
		})
		if links := d.World.Shapes.MeshCounts(d.World.Shapes.Leaves[0]).ConnectivityLinks; (links > 0) != (version == fixture.WatchDogs2) {
			t.Errorf("%s: got %d connectivity links", version, links)
		}
		if trees := d.World.Shapes.Trees(); len(trees) != 3 || len(trees[0].Boxes) != 5 || len(trees[2].Boxes) != 3 {
			t.Errorf("%s: got %d trees", version, len(trees))
		}
	}
}

// Users keep exported models, so this order never changes: bodies in file order, depth first, and then what nothing holds.
func TestShapeNumbering(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	cube := func() object.Value { return b.Hull(1, fixture.UnitCube.Corners()...) }
	twice := cube()
	system := b.System([]fixture.Body{
		{Name: "front door (é)", Mass: 1, Shape: b.List(b.Sphere(geom.Vec{}, 1), b.Object("hkpTriangleShape", nil), b.List(twice, b.Mesh(solids.Ell())))},
		{Name: strings.Repeat("long", 20), Mass: 1, Shape: twice},
	}, nil)
	root := b.Object("nomadExtraShapes", nil)
	for _, held := range []object.Value{b.Capsule(geom.Vec{}, geom.V(0, 0, 1), 1), system, twice, cube()} {
		root.Get("shapes").Append().Link(held.Item)
	}
	d := documenttest.Parse(t, b.Hkx(root))
	want := []string{"sphere_0_front_door____", "shape_1_front_door____", "hull_2_front_door____", "mesh_3_front_door____",
		"hull_4_" + strings.Repeat("long", 12), "capsule_5", "hull_6"}
	if got := shapeNames(d); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !says(d.Warnings, "shape_1_front_door____ is a hkpTriangleShape") || !says(d.Warnings, "the placement of capsule_5, hull_6 is unknown") {
		t.Errorf("got the warnings %q", d.Warnings)
	}
}

func TestASecondVertexPageIsRead(t *testing.T) {
	b := fixture.New(fixture.Legion)
	ring := solids.Torus(40, 10, 24, 12)
	mesh := b.Mesh(ring)
	tree := mesh.Get("data").Deref().Get("meshTree")
	shared := object.Words[uint64](tree.Get("sharedVertices"))
	object.SetWords(tree.Get("sharedVertices"), append(make([]uint64, 1<<16), shared...))
	for _, section := range tree.Get("sections").Each {
		section.Get("page").SetInt(1)
	}
	d := documenttest.Parse(t, b.Static(mesh))
	documenttest.Verified(t, d)
	if apart := documenttest.Apart(documenttest.Whole(d), ring); len(shared) == 0 || apart > 0.001 {
		t.Errorf("with %d shared vertices, the mesh lies %g m from the ring", len(shared), apart)
	}
}

func repairAll(d *document.Document) (*edit.Result, error) {
	return edit.Repair(context.Background(), d, true, edit.DefaultTolerance)
}

func TestShapesUnderAMoppAreReadAndNotRebuilt(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	mopp := b.Object("hkpMoppBvTreeShape", nil)
	mopp.Get("child.childShape").Link(b.List(b.Hull(1, fixture.UnitCube.Corners()...)).Item)
	d := documenttest.Parse(t, b.Static(mopp))
	checkPlaced(t, d, []placed{{name: "hull_0", min: fixture.UnitCube.Min, max: fixture.UnitCube.Max}})
	if _, err := repairAll(d); err == nil || !strings.Contains(err.Error(), "inside a hkpMoppBvTreeShape, which hkxkit can't rebuild") {
		t.Errorf("got the error %v", err)
	}
}

func TestConvexPiecesAreCountedAndNotRebuilt(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	mesh := b.Mesh(solids.Ell())
	copy(mesh.Get("tree.primitives").Bytes(4), []byte{0, 1, 1, 1})
	d := documenttest.Parse(t, b.Static(mesh))
	if _, err := repairAll(d); !says(d.Warnings, "mesh_0 holds 1 convex piece") || err == nil || !strings.Contains(err.Error(), "which a rebuild would lose") {
		t.Errorf("got the warnings %q and the error %v", d.Warnings, err)
	}
}

func TestRebuildingEmptiesTablesWithAWarning(t *testing.T) {
	hkp := fixture.New(fixture.WatchDogs)
	hknp := fixture.New(fixture.WatchDogs2)
	old := hkp.HkpZoo()
	later := hknp.HknpZoo()
	old.Get("instanceExtraInfos").Append().SetInt(1)
	welded := old.Get("instances").Index(0).Get("shape").Deref()
	welded.Get("weldingType").SetInt(0)
	value := welded.Get("tree.primitiveDataRuns").Index(0).Get("value")
	value.SetUint(value.Uint() | 0x3DF00000)
	mesh := later.Get("instances.elements").Index(0).Get("shape").Deref()
	mesh.Get("edgeWeldingMap.valueAndSecondaryKeys").Append()

	for data, tables := range map[string][]string{
		string(hkp.Static(old)):    {"welding data", "disabled keys"},
		string(hknp.Static(later)): {"edge welding map", "connectivity"},
	} {
		first, err := repairAll(documenttest.Parse(t, []byte(data)))
		if err != nil {
			t.Fatal(err)
		}
		second, err := repairAll(first.Document)
		if err != nil {
			t.Fatal(err)
		}
		for _, table := range tables {
			if !says(first.Warnings, table) || says(second.Warnings, table) {
				t.Errorf("%s: first %q, and then %q", table, first.Warnings, second.Warnings)
			}
		}
	}
}

// legionWithSimd returns a mesh of two triangles whose simd tree has them in its root, under the given data.
func legionWithSimd(t *testing.T, first, second uint32) *document.Document {
	b := fixture.New(fixture.Legion)
	mesh := b.Mesh(geom.Mesh{Vertices: solids.Box(fixture.UnitCube).Vertices, Triangles: [][3]uint32{{0, 1, 2}, {5, 6, 7}}})
	root := mesh.Get("data").Deref().Get("simdTree.nodes").Index(1)
	for lane, data := range []uint32{first, second} {
		root.Get("data").SetWord(lane, data)
		for _, axis := range "xyz" {
			root.Get("l"+string(axis)).SetLane(lane, -1)
			root.Get("h"+string(axis)).SetLane(lane, 1)
		}
	}
	return documenttest.Parse(t, b.Static(mesh))
}

func TestLegionsSimdTreeIsRebuiltOnlyWhereTheFileConfirmsItsRule(t *testing.T) {
	ring := edit.Model{Model: &scene.Model{Objects: []*scene.Object{{Name: "mesh_0", Mesh: solids.Torus(1, 0.3, 12, 8)}}}}
	for confirms, d := range map[bool]*document.Document{true: legionWithSimd(t, 0<<1|1, 2<<1|1), false: legionWithSimd(t, 0x80000000, 0x80000002)} {
		r, err := edit.Inject(t.Context(), d, ring, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1}})
		if err != nil {
			t.Fatal(err)
		}
		_, uncheckedBefore := d.Verify()
		findings, unchecked := r.Document.Verify()
		nodes := first(r.Document, "hknpCompressedMeshShapeData").Get("simdTree.nodes").Len()
		if (nodes > 2) != confirms || says(r.Warnings, "written empty") == confirms || (uncheckedBefore == nil) != confirms || findings != nil || unchecked != nil {
			t.Errorf("confirms is %v: got %d nodes, %q, %v and %q", confirms, nodes, r.Warnings, findings, unchecked)
		}
	}
}

// first returns the first object of a class.
func first(d *document.Document, class string) object.Value {
	objects := d.File.Graph.Objects()
	return objects[slices.IndexFunc(objects, func(it *object.Item) bool { return it.Type.Is(class) })].Value()
}
