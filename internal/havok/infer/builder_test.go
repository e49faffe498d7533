package infer_test

import (
	"encoding/binary"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/testkit/infertest"
)

const wd2, legion = "20150100", "20170200"

const gameClasses = `
nomadRoot : hkReferencedObject
	shape *hknpShape
	name string
	others []*hkReferencedObject
`

// builder makes files with just enough in them to be recognised, in any layout.
type builder struct {
	version string
	set     *layout.Set
	graph   object.Graph
}

func newBuilder(version, classes string) *builder {
	return &builder{version: version, set: layout.New(version, layout.Rules{PointerSize: 8}, gameClasses, classes)}
}

func (b *builder) object(class string) object.Value { return b.graph.New(b.set.Class(class)) }

func setLanes(v object.Value, lanes ...float32) {
	for i, x := range lanes {
		v.SetLane(i, x)
	}
}

func (b *builder) shape(class string, shapeType int) object.Value {
	v := b.object(class)
	v.Get("flags").SetInt(4)
	v.Get("type").SetInt(shapeType)
	v.Get("dispatchType").SetInt(2)
	return v
}

func (b *builder) convex(class string, shapeType int, vertices ...[3]float32) object.Value {
	v := b.shape(class, shapeType)
	for i, p := range vertices {
		vertex := v.Get("vertices").Append()
		setLanes(vertex, p[:]...)
		vertex.SetWord(3, 0x3F000000|uint32(i))
	}
	if v.Has("faces") {
		setLanes(v.Get("planes").Append(), 0, 0, 1)
		v.Get("faces").Append().Get("numIndices").SetInt(3)
		v.Get("indices").SetBytes(1, []byte{0, 1, 0})
	}
	return v
}

func (b *builder) sphere() object.Value { return b.convex("hknpSphereShape", 2, [3]float32{1, 2, 3}) }

func (b *builder) capsule() object.Value {
	v := b.convex("hknpCapsuleShape", 3, [3]float32{1, 0, 0}, [3]float32{2, 0, 0})
	setLanes(v.Get("a"), 1)
	setLanes(v.Get("b"), 2)
	return v
}

func (b *builder) polytope() object.Value {
	v := b.convex("hknpConvexPolytopeShape", 1, [3]float32{}, [3]float32{1, 0, 0}, [3]float32{0, 1, 0})
	edges := b.object("hknpConvexPolytopeShape::Connectivity")
	properties := b.object("hkRefCountedProperties")
	edges.Get("vertexEdges").Resize(3)
	edges.Get("faceLinks").Resize(3)
	v.Get("connectivity").Link(edges.Item)
	entry := properties.Get("entries").Append()
	entry.Get("key").SetInt(0xF100)
	entry.Get("object").Link(b.object("hknpShapeMassProperties").Item)
	v.Get("properties").Link(properties.Item)
	return v
}

func (b *builder) mesh() object.Value {
	v := b.shape("hknpCompressedMeshShape", 9)
	data := b.object("hknpCompressedMeshShapeData")
	v.Get("data").Link(data.Item)
	v.Get("triangleIsInterior.storage.words").Resize(1)
	v.Get("triangleIsInterior.storage.numBits").SetInt(1)
	tree := data.Get("meshTree")
	for _, array := range []string{"nodes", "primitives", "primitiveDataRuns"} {
		tree.Get(array).Resize(1)
	}
	tree.Get("packedVertices").Resize(3)
	section := tree.Get("sections").Append()
	section.Get("nodes").Resize(1)
	for field, count := range map[string]int{"primitives": 1, "dataRuns": 1, "sharedVertices": 3} {
		section.Get(field).SetInt(count)
	}
	data.Get("simdTree.nodes").Resize(2)
	return v
}

func (b *builder) compound(children ...object.Value) object.Value {
	v := b.shape("hknpCompoundShape", 12)
	data := b.object("hknpDynamicCompoundShapeData")
	for _, child := range children {
		instance := v.Get("instances.elements").Append()
		setLanes(instance.Get("transform"), 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
		instance.Get("shape").Link(child.Item)
	}
	setLanes(v.Get("aabb"), 1, 1, 1, 0, 2, 2, 2)
	data.Get("aabbTree.nodes").Resize(2*len(children) + 1)
	data.Get("aabbTree.numLeaves").SetInt(len(children))
	data.Get("aabbTree.root").SetInt(1)
	v.Get("boundingVolumeData").Link(data.Item)
	return v
}

func (b *builder) everyShape() object.Value {
	return b.compound(b.mesh(), b.polytope(), b.capsule(), b.sphere(), b.convex("hknpConvexShape", 0, [3]float32{}), b.compound(b.mesh()))
}

func (b *builder) ragdoll() object.Value {
	v := b.object("hknpRagdollData")
	skeleton := b.object("hkaSkeleton")
	mass := b.object("hknpRefMassDistribution")
	v.Get("materials").Append().Get("name").SetText("flesh")
	setLanes(mass.Get("massDistribution.majorAxisSpace"), 0, 0, 0, 1)
	for _, shape := range []object.Value{b.capsule(), b.sphere()} {
		body := v.Get("bodyCinfos").Append()
		body.Get("shape").Link(shape.Item)
		body.Get("massDistribution").Link(mass.Item)
		setLanes(body.Get("orientation"), 0, 0, 0, 1)
		v.Get("referencedObjects").Append().Link(shape.Item)
		skeleton.Get("bones").Append().Get("name").SetText("bone")
	}
	skeleton.Get("parentIndices").Resize(2)
	skeleton.Get("referencePose").Resize(2)
	v.Get("skeleton").Link(skeleton.Item)
	v.Get("constraintCinfos").Append().Get("constraintData").Link(b.hinge().Item)
	return v
}

func (b *builder) hinge() object.Value {
	v := b.object("hkpLimitedHingeConstraintData")
	motor := b.object("hkpPositionConstraintMotor")
	for atom, n := range map[string]int{"transforms": 2, "setupStabilization": 23, "angMotor": 18, "angFriction": 17, "angLimit": 14, "2dAng": 12, "ballSocket": 5} {
		v.Get("atoms." + atom + ".type").SetInt(n)
	}
	motor.Get("type").SetInt(1)
	v.Get("atoms.angMotor.motor").Link(motor.Item)
	return v
}

// file returns a tagfile without types, and the graph that its real types give.
func (b *builder) file(tb testing.TB, shape object.Value, others ...object.Value) ([]byte, *object.Graph) {
	tb.Helper()
	root := b.object("nomadRoot")
	root.Get("shape").Link(shape.Item)
	for _, other := range others {
		root.Get("others").Append().Link(other.Item)
	}
	b.graph.Root = root.Item
	types := number(tagfile.Types{nil}, b.set.Basic("char"))
	for _, it := range b.graph.Objects() {
		types = number(types, it.Type)
	}
	data, err := tagfile.Create(b.version, tagfile.Describe(types), types, &b.graph).Bytes()
	if err != nil {
		tb.Fatal(err)
	}
	original, err := resource.Open(data, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return infertest.Strip(tb, data, uint64(binary.BigEndian.Uint32(data))), original.Graph
}

// number adds a type, and all that it refers to, to a table.
func number(types tagfile.Types, t *object.Type) tagfile.Types {
	if t == nil || t.Number != 0 {
		return types
	}
	t.Number = len(types)
	types = number(number(append(types, t), t.Parent), t.Elem)
	for _, f := range t.Fields {
		types = number(types, f.Type)
	}
	return types
}
