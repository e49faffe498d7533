package shape_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// breakage damages the first object of a class in one way.
type breakage struct {
	class, rule, phrase string
	damage              func(v object.Value)
}

func add(path string, n int) func(object.Value) {
	return func(v object.Value) { v.Get(path).SetInt(v.Get(path).Int() + n) }
}

func nudge(v object.Value, lane int, by float32) { v.SetLane(lane, v.Lane(lane)+by) }

func lane(path string, lane int, by float32) func(object.Value) {
	return func(v object.Value) { nudge(v.Get(path), lane, by) }
}

// at applies damage to one element of an array.
func at(path string, index int, damage func(object.Value)) func(object.Value) {
	return func(v object.Value) { damage(v.Get(path).Index(index)) }
}

func own(lane int, by float32) func(object.Value) {
	return func(v object.Value) { nudge(v, lane, by) }
}

func word(i int, bits uint32) func(object.Value) { return func(v object.Value) { v.SetWord(i, bits) } }

func shorten(path string) func(object.Value) {
	return func(v object.Value) { v.Get(path).Resize(v.Get(path).Len() - 1) }
}

var hkpBreakages = []breakage{
	{"hkpBvCompressedMeshShape", "containment", "", at("tree.sections", 0, lane("codecParms", 0, 1))},
	{"hkpBvCompressedMeshShape", "reachability", "", at("tree.sections", 0, func(v object.Value) { v.Get("nodes").Resize(0) })},
	{"hkpBvCompressedMeshShape", "keys", "", add("tree.maxKeyValue", -2)},
	{"hkpBvCompressedMeshShape", "keys", "", add("tree.numPrimitiveKeys", 1)},
	{"hkpBvCompressedMeshShape", "tables", "palette", shorten("userDataPalette")},
	{"hkpBvCompressedMeshShape", "tables", "two different counts", at("tree.sections", 0, add("numPackedVertices", 1))},
	{"hkpConvexVerticesShape", "containment", "its box", lane("aabbHalfExtents", 1, -0.1)},
	{"hkpConvexVerticesShape", "hull", "outside plane", at("planeEquations", 0, own(3, 0.05))},
	{"hkpConvexVerticesShape", "hull", "from the nearest vertex", at("planeEquations", 0, own(3, -0.2))},
	{"hkpConvexVerticesShape", "hull", "has length", at("planeEquations", 0, own(0, 3))},
	{"hkpConvexVerticesShape", "hull", "can't enclose", func(v object.Value) { v.Get("planeEquations").Resize(3) }},
	{"hkpConvexVerticesShape", "hull", "connectivity", func(v object.Value) { shorten("vertexIndices")(v.Get("connectivity").Deref()) }},
	{"hkpListShape", "containment", "its box", lane("aabbCenter", 0, 0.5)},
	{"hkpListShape", "reachability", "switched off", at("enabledChildren", 0, word(0, 5))},
	{"hkpStaticCompoundShape", "containment", "child 0", at("instances", 0, lane("transform", 0, 3))},
	{"hkpStaticCompoundShape", "reachability", "", shorten("tree.nodes")},
	{"hkpStaticCompoundShape", "keys", "numBitsForChildShapeKey", add("numBitsForChildShapeKey", -1)},
	{"hkpStaticCompoundShape", "keys", "only 32", add("numBitsForChildShapeKey", 21)},
	{"hkpStaticCompoundShape", "tables", "flags", at("instances", 0, func(v object.Value) { v.Get("transform").SetWord(3, 0x3F000000) })},
}

func inConnectivity(damage func(object.Value)) func(object.Value) {
	return func(v object.Value) { damage(v.Get("connectivity").Deref()) }
}

var hknpBreakages = []breakage{
	{"hknpCompressedMeshShape", "keys", "numShapeKeyBits", add("numShapeKeyBits", 1)},
	{"hknpCompressedMeshShape", "tables", "triangleIsInterior", add("triangleIsInterior.storage.numBits", -1)},
	{"hknpCompressedMeshShape", "tables", "triangleIsInterior", shorten("triangleIsInterior.storage.words")},
	{"hknpCompressedMeshShape", "tables", "welding map", func(v object.Value) { v.Get("edgeWeldingMap.primaryKeyToIndex").Append().SetInt(3) }},
	{"hknpCompressedMeshShapeData", "tables", "simd tree has 1", shorten("simdTree.nodes")},
	{"hknpCompressedMeshShapeData", "tables", "headers", shorten("connectivity.headers")},
	{"hknpCompressedMeshShapeData", "tables", "beyond the end", at("connectivity.headers", 1, add("baseGlobal", 9))},
	{"hknpCompressedMeshShapeData", "tables", "", at("meshTree.sections", 1, add("leafIndex", 1))},
	{"hknpConvexPolytopeShape", "hull", "outside plane", at("vertices", 7, own(0, 0.1))},
	{"hknpConvexPolytopeShape", "hull", "behind the face", at("vertices", 7, own(0, -0.1))},
	{"hknpConvexPolytopeShape", "hull", "carry its index", at("vertices", 2, word(3, 0))},
	{"hknpConvexPolytopeShape", "hull", "planes for", shorten("planes")},
	{"hknpConvexPolytopeShape", "hull", "doesn't exist", at("faces", 5, add("firstIndex", 2))},
	{"hknpConvexPolytopeShape", "hull", "clockwise", func(v object.Value) { slices.Reverse(v.Get("indices").Bytes(1)[:4]) }},
	{"hknpConvexPolytopeShape", "hull", "another edge", inConnectivity(at("faceLinks", 3, add("edgeIndex", 1)))},
	{"hknpConvexPolytopeShape", "hull", "starts elsewhere", inConnectivity(at("vertexEdges", 3, add("edgeIndex", 1)))},
	{"hknpConvexPolytopeShape", "tables", "connectivity has", inConnectivity(shorten("vertexEdges"))},
	{"hknpCapsuleShape", "hull", "ends a and b", lane("b", 0, -0.5)},
	{"hknpCompoundShape", "containment", "its box", lane("aabb", 4, -1)},
	{"hknpCompoundShape", "containment", "the tree's boxes", at("instances.elements", 1, lane("scale", 0, 2))},
	{"hknpCompoundShape", "keys", "numShapeKeyBits", add("numShapeKeyBits", 1)},
	{"hknpCompoundShape", "tables", "flags", at("instances.elements", 0, word(3, 0x3F000040))},
	{"hknpCompoundShape", "tables", "its own leaf", at("instances.elements", 0, word(15, 0x3F000001))},
	{"hknpDynamicCompoundShapeData", "tables", "counts", add("aabbTree.numLeaves", 1)},
	{"hknpDynamicCompoundShapeData", "reachability", "reached twice", at("aabbTree.nodes", 1, word(7, 1<<16|1))},
	{"hknpDynamicCompoundShapeData", "reachability", "as its parent", at("aabbTree.nodes", 2, word(3, 0x3F000003))},
	{"hknpStaticCompoundShapeData", "containment", "the tree's boxes", lane("aabbTree.domain", 0, 0.3)},
}

// These need the layouts of 2018, which only real files have.
var simdBreakages = []breakage{
	{class: "hknpCompressedMeshShapeData", rule: "containment", phrase: "simd tree", damage: at("simdTree.nodes", 1, lane("hy", 0, -0.1))},
	{class: "hknpCompressedMeshShapeData", rule: "reachability", phrase: "simd tree never leads", damage: at("simdTree.nodes", 2, func(v object.Value) { v.Get("data").SetWord(0, 200) })},
	{class: "hknpCompressedMeshShapeData", rule: "reachability", phrase: "can't be walked", damage: shorten("simdTree.nodes")},
}

// broken damages a document's own graph, and returns the file that this gives.
func broken(t *testing.T, d *document.Document, b breakage, reopen func([]byte) *document.Document) *document.Document {
	t.Helper()
	documenttest.Verified(t, d)
	b.damage(first(d, b.class))
	data, err := d.File.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	damaged := reopen(data)
	findings, _ := damaged.Verify()
	if !slices.ContainsFunc(findings, func(f scene.Finding) bool {
		return f.Rule == b.rule && strings.Contains(f.Message, b.phrase) && len(f.Shapes) > 0
	}) {
		t.Errorf("got %v", findings)
	}
	return damaged
}

func breakAndMend(t *testing.T, breakages []breakage, open func() *document.Document, reopen func([]byte) *document.Document) {
	for _, b := range breakages {
		t.Run(b.class+" "+b.rule+" "+b.phrase, func(t *testing.T) {
			damaged := broken(t, open(), b, reopen)
			mended, err := edit.Repair(t.Context(), damaged, false, edit.DefaultTolerance)
			if err != nil {
				t.Fatal(err)
			}
			documenttest.Verified(t, mended.Document)
			got := mended.Document.Scene.Bounds()
			want := damaged.Scene.Bounds()
			if math.Abs(got.Overhang(want)) > 0.003 || math.Abs(want.Overhang(got)) > 0.003 {
				t.Errorf("repair moved the geometry from %v to %v", want, got)
			}
		})
	}
}

func TestEachBrokenRuleIsFoundAndMended(t *testing.T) {
	parse := func(data []byte) *document.Document { return documenttest.Parse(t, slices.Clone(data)) }
	hkp := fixture.New(fixture.WatchDogs)
	hknp := fixture.New(fixture.WatchDogs2)
	for data, breakages := range map[string][]breakage{string(hkp.Static(hkp.HkpZoo())): hkpBreakages, string(hknp.Phys(hknp.HknpZoo())): hknpBreakages} {
		breakAndMend(t, breakages, func() *document.Document { return parse([]byte(data)) }, parse)
	}
}

func TestABrokenSimdTreeIsFoundAndMended(t *testing.T) {
	const name = "real/eldenring/aeg257_035_l.hkx"
	documenttest.Sample(t, name)
	breakAndMend(t, simdBreakages, func() *document.Document { return documenttest.Sample(t, name) },
		func(data []byte) *document.Document { return documenttest.Parse(t, data) })
}

func TestAShapeThatCannotBeDecodedFailsVerify(t *testing.T) {
	for _, b := range []breakage{
		{class: "hkpConvexVerticesShape", rule: "structure", phrase: "claims", damage: add("numVertices", 1)},
		{class: "hkpBoxShape", rule: "structure", phrase: "not a number", damage: lane("halfExtents", 0, float32(math.NaN()))},
		{class: "hkpBvCompressedMeshShape", rule: "structure", phrase: "", damage: shorten("tree.primitives")},
	} {
		zoo := fixture.New(fixture.WatchDogs)
		damaged := broken(t, documenttest.Parse(t, zoo.Static(zoo.HkpZoo())), b, func(data []byte) *document.Document { return documenttest.Parse(t, data) })
		if _, err := edit.Repair(t.Context(), damaged, false, edit.DefaultTolerance); err == nil || !strings.Contains(err.Error(), "can't be mended") {
			t.Errorf("%s: repair gave the error %v", b.class, err)
		}
		if !says(damaged.Warnings, "can't be decoded") || len(damaged.Scene.Decoded()) != 5 {
			t.Errorf("%s: got %v and %q", b.class, shapeNames(damaged), damaged.Warnings)
		}
	}
}

func TestAnEditThatNeedsMoreThan32KeyBitsIsRefused(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	nested := b.Mesh(solids.Ell())
	for range 26 {
		nested = b.Compound(fixture.Child{Shape: nested, At: geom.Identity()})
	}
	d := documenttest.Parse(t, b.Static(nested))
	documenttest.Verified(t, d)
	ring := edit.Model{Model: &scene.Model{Objects: []*scene.Object{{Name: "mesh_0", Mesh: solids.Torus(1, 0.3, 24, 12)}}}}
	if _, err := edit.Inject(t.Context(), d, ring, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1}}); err == nil || !strings.Contains(err.Error(), "there are only 32") {
		t.Errorf("got the error %v", err)
	}
}

func TestAFaultThatTheInputHadIsOnlyAWarning(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	zoo := b.HknpZoo()
	add("numShapeKeyBits", 1)(zoo.Get("instances.elements").Index(0).Get("shape").Deref())
	cube := edit.Model{Model: &scene.Model{Objects: []*scene.Object{{Name: "hull_1", Mesh: solids.Box(fixture.UnitCube)}}}}
	r, err := edit.Inject(t.Context(), documenttest.Parse(t, b.Static(zoo)), cube, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1}})
	if err != nil || !says(r.Warnings, "the input's fault is still there: mesh_0: keys") {
		t.Errorf("got %v and the error %v", r, err)
	}
}
