package infer_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/infer"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// rootShape returns what the first link of the unrecognised root leads to.
func rootShape(g *object.Graph) object.Value { return g.Root.Links[0].To.Value() }

func child(compound object.Value, i int) object.Value {
	return compound.Get("instances.elements").Index(i).Get("shape").Deref()
}

func TestEveryClassIsRecognised(t *testing.T) {
	for _, version := range []string{wd2, legion} {
		b := newBuilder(version, "")
		var others []object.Value
		if version == wd2 {
			others = append(others, b.ragdoll())
		}
		data, original := b.file(t, b.everyShape(), others...)
		f, result := open(t, data)
		sameItems(t, f.Graph, original, result)
	}
}

func TestOneOddItemSpoilsItsClass(t *testing.T) {
	tree := func(v object.Value) object.Value { return v.Get("data").Deref().Get("meshTree") }
	for name, c := range map[string]struct {
		build func(*builder) object.Value
		spoil func(object.Value)
	}{
		"type byte":            {(*builder).sphere, func(v object.Value) { v.Get("type").SetInt(0) }},
		"index of no vertex":   {(*builder).polytope, func(v object.Value) { v.Get("indices").Index(1).SetInt(3) }},
		"face beyond indices":  {(*builder).polytope, func(v object.Value) { v.Get("faces").Index(0).Get("firstIndex").SetInt(1) }},
		"capsule's end":        {(*builder).capsule, func(v object.Value) { v.Get("b").Clear() }},
		"slot without a patch": {(*builder).capsule, func(v object.Value) { v.Get("connectivity").Raw()[0] = 1 }},
		"too few vertices":     {(*builder).mesh, func(v object.Value) { tree(v).Get("packedVertices").Resize(2) }},
		"too many primitives":  {(*builder).mesh, func(v object.Value) { tree(v).Get("primitives").Resize(2) }},
		"too many nodes":       {(*builder).mesh, func(v object.Value) { tree(v).Get("nodes").Resize(2) }},
		"patch outside a slot": {(*builder).sphere, func(v object.Value) {
			v.Item.SetLink(object.Link{At: v.Get("userData").Offset, To: v.Item, Slot: v.Get("properties").Type})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBuilder(wd2, "")
			odd := c.build(b)
			c.spoil(odd)
			data, _ := b.file(t, b.compound(c.build(b), odd))
			f, result := open(t, data)
			got := child(rootShape(f.Graph), 0).Type
			if !strings.HasPrefix(got.Name, "unknownShape_") || !got.Partial || got.Parent.Name != "hknpShape" || result.Unrecognised < 3 {
				t.Errorf("read as %s, with %d objects unrecognised", got, result.Unrecognised)
			}
		})
	}
}

const foreignClasses = `
mirror : hknpShape
	offset vector4
	child *hknpShape
headless
	padding vector4
	child *hknpShape
body
	shape *hknpShape
	place transform
system : hkReferencedObject
	bodies []body
`

func TestForeignHoldersOfShapes(t *testing.T) {
	b := newBuilder(wd2, foreignClasses)
	mirror := b.shape("mirror", 20)
	headless := b.object("headless")
	system := b.object("system")
	mirror.Get("child").Link(b.sphere().Item)
	headless.Get("child").Link(b.sphere().Item)
	system.Get("bodies").Append().Get("shape").Link(b.sphere().Item)
	// Only its header gives the mirror away, and only the type of the root's pointer the headless one.
	data, original := b.file(t, headless, mirror, system, b.compound(b.sphere()))
	f, result := open(t, data)
	for i, it := range original.Items {
		want := map[string]string{"mirror": "unknownShape_", "headless": "unknownShape_", "system": "unknown_", "nomadRoot": "unknown_"}[it.Type.Name]
		if got := f.Graph.Items[i].Type; !strings.HasPrefix(got.Name, want) || want != "" && got.Is("hknpShape") != (want != "unknown_") {
			t.Errorf("%s was read as %s", it.Type, got)
		}
	}
	if result.Unrecognised != 4 || result.Unplaced != 1 {
		t.Errorf("%d objects are unrecognised and %d shapes unplaced, want 4 and 1", result.Unrecognised, result.Unplaced)
	}
}

// These move every field that the built-in layouts of Legion only suppose.
const otherLegion = `
hknpConvexShape : hknpShape
	maxAllowedPenetration half
	vertices rel[]vector4
hknpCompoundShape : hknpCompositeShape
	instances hkFreeListArrayhknpShapeInstancehkHandleshort32767hknpShapeInstanceIdDiscriminant8hknpShapeInstance
	velocities []vector4
	aabb hkAabb
	boundingRadius float
	boundingVolumeData *hkReferencedObject
hknpCompressedMeshShape : hknpCompositeShape
	quadIsFlat hkBitField
	data *hknpCompressedMeshShapeData
	triangleIsInterior hkBitField
`

func TestOffsetsAreMeasuredWhereTheLayoutDiffers(t *testing.T) {
	b := newBuilder(legion, otherLegion)
	data, original := b.file(t, b.compound(b.mesh(), b.polytope(), b.capsule()))
	f, result := open(t, data)
	got := rootShape(f.Graph)
	want := rootShape(original)
	for i, names := range [][]string{{"data"}, {"vertices", "planes", "faces", "indices", "connectivity"}, {"instances", "aabb", "boundingVolumeData"}} {
		got := got
		want := want
		if i < 2 {
			got = child(got, i)
			want = child(want, i)
		}
		if got.Type.Name != want.Type.Name || !got.Type.Partial {
			t.Fatalf("%s was read as %s, partial: %v", want.Type, got.Type, got.Type.Partial)
		}
		for _, name := range names {
			if got.Get(name).Offset != want.Get(name).Offset {
				t.Errorf("%s.%s is at %#x, want %#x", got.Type, name, got.Get(name).Offset, want.Get(name).Offset)
			}
		}
	}
	if capsule := child(got, 2).Type; !strings.HasPrefix(capsule.Name, "unknownShape_") || result.Unrecognised != 2 {
		t.Errorf("a capsule, whose ends no slot shows, was read as %s, with %d objects unrecognised", capsule, result.Unrecognised)
	}
}

func TestCompoundWithTwoBoxesIsLeftAlone(t *testing.T) {
	b := newBuilder(legion, strings.Replace(otherLegion, "boundingRadius float", "other hkAabb", 1))
	compound := b.compound(b.mesh())
	compound.Get("other").CopyFrom(compound.Get("aabb"))
	data, _ := b.file(t, compound)
	if f, result := open(t, data); !strings.HasPrefix(rootShape(f.Graph).Type.Name, "unknownShape_") || result.Unplaced != 0 {
		t.Errorf("read as %s, with %d shapes unplaced", rootShape(f.Graph).Type, result.Unplaced)
	}
}

func TestEditsNeedANumberForEachType(t *testing.T) {
	for _, c := range []struct{ filled, edited, missing string }{
		{"", "meshTree.packedVertices", ""},
		{"", "meshTree.sharedVerticesIndex", "hkUint16"},
		{"edgeWeldingMap.primaryKeyToIndex", "meshTree.sharedVerticesIndex", ""},
		{"", "connectivity.globalLinks", "hkUint32"}, // Havok has two names for it
	} {
		b := newBuilder(wd2, "")
		mesh := b.mesh()
		if c.filled != "" {
			mesh.Get(c.filled).Resize(1)
		}
		data, _ := b.file(t, mesh)
		f, _ := open(t, data)
		rootShape(f.Graph).Get("data").Deref().Get(c.edited).Resize(40)
		written, err := f.Bytes()
		if missing, ok := errors.AsType[*tagfile.MissingTypeError](err); ok && missing.Type == c.missing {
			continue
		}
		if err != nil || c.missing != "" {
			t.Fatalf("%+v: %v", c, err)
		}
		f, _ = open(t, written)
		if rootShape(f.Graph).Get("data").Deref().Get(c.edited).Len() != 40 {
			t.Errorf("%+v: the edit is lost", c)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, spoil := range map[string]func(*tagfile.File){
		"built in":       func(f *tagfile.File) { f.Version = "20180100" },
		"none of its":    func(f *tagfile.File) { f.Version = legion },
		"table of links": func(f *tagfile.File) { f.Patches = nil },
		"type numbers":   func(f *tagfile.File) { f.Patches[0].Type = 1 << 30 },
	} {
		b := newBuilder(wd2, "")
		data, _ := b.file(t, b.mesh())
		f := parse(t, data)
		spoil(f)
		if _, err := infer.Types(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestSharedArraysCannotMakeTheWorkQuadratic(t *testing.T) {
	b := newBuilder(wd2, "")
	first := b.polytope()
	first.Get("indices").Resize(60000)
	var others []object.Value
	for range 300 {
		others = append(others, b.convex("hknpConvexPolytopeShape", 1, [3]float32{}))
	}
	data, original := b.file(t, first, others...)
	f := parse(t, data)
	long := rootShape(original).Get("indices")
	for _, it := range original.Objects() {
		if it.Type == long.Item.Type {
			copy(f.Data[it.Origin.Offset+long.Offset:], long.Raw())
		}
	}
	if _, err := infer.Types(f); err == nil || !strings.Contains(err.Error(), "tangled") {
		t.Errorf("got %v", err)
	}
}
