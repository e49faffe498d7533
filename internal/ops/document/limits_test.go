package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func smallHull(b *fixture.Builder) object.Value {
	return b.Hull(1, geom.Box{Max: geom.Splat(1)}.Corners()...)
}

// bareList returns a list without its box, so that nothing below it has to be read.
func bareList(b *fixture.Builder, children ...object.Value) object.Value {
	list := b.Object("hkpListShape", nil)
	list.Get("childInfo").Reset(len(children))
	for i, entry := range list.Get("childInfo").Each {
		entry.Get("shape").Link(children[i].Item)
	}
	return list
}

// multiplied returns lists within lists, which place a shape width to the power of depth times.
func multiplied(b *fixture.Builder, s object.Value, width, depth int) object.Value {
	for range depth {
		s = bareList(b, slices.Repeat([]object.Value{s}, width)...)
	}
	return s
}

// twins returns objects with the bytes of one, and with the very same arrays.
func twins(v object.Value, n int) []object.Value {
	all := make([]object.Value, n)
	for i := range all {
		twin := *v.Item
		all[i] = twin.Value()
	}
	return all
}

// holderOf returns a root that holds objects as the games' own classes do.
func holderOf(b *fixture.Builder, held []object.Value) object.Value {
	root := b.Object("nomadExtraShapes", nil)
	root.Get("shapes").Reset(len(held))
	for i, slot := range root.Get("shapes").Each {
		slot.Link(held[i].Item)
	}
	return root
}

// excesses are files that would cost far more than their size, with what their refusal must say.
var excesses = []struct {
	name, version, want string
	root                func(*fixture.Builder) object.Value
}{
	{"a list in itself", fixture.WatchDogs, "contains itself", func(b *fixture.Builder) object.Value {
		inner := bareList(b, smallHull(b))
		outer := bareList(b, inner)
		inner.Get("childInfo").Index(0).Get("shape").Link(outer.Item)
		return outer
	}},
	{"a compound in itself", fixture.WatchDogs2, "contains itself", func(b *fixture.Builder) object.Value {
		compound := b.Compound(fixture.Unmoved(smallHull(b))...)
		compound.Get("instances.elements").Index(0).Get("shape").Link(compound.Item)
		return compound
	}},
	{"too deep", fixture.WatchDogs, fmt.Sprint(limit.Depth, " deep"), func(b *fixture.Builder) object.Value {
		return multiplied(b, smallHull(b), 1, limit.Depth+1)
	}},
	{"lists that multiply", fixture.WatchDogs, fmt.Sprint(limit.PlacedShapes, " shapes"), func(b *fixture.Builder) object.Value {
		return multiplied(b, smallHull(b), 4, limit.Depth)
	}},
	{"a mesh placed too often", fixture.WatchDogs, fmt.Sprint(limit.Triangles, " triangles"), func(b *fixture.Builder) object.Value {
		return multiplied(b, b.Mesh(scenetest.Hills(32).Mesh), 100, 2)
	}},
	{"too many spheres", fixture.WatchDogs, fmt.Sprint(limit.Triangles, " triangles"), func(b *fixture.Builder) object.Value {
		return bareList(b, twins(b.Sphere(geom.Vec{}, 1), 90_000)...)
	}},
	{"lists with the same children", fixture.WatchDogs, fmt.Sprint(limit.PlacedShapes, " shapes"), func(b *fixture.Builder) object.Value {
		return holderOf(b, twins(multiplied(b, smallHull(b), 1000, 1), 450))
	}},
	{"hulls with the same vertices", fixture.WatchDogs, "share more than", func(b *fixture.Builder) object.Value {
		hull := smallHull(b)
		hull.Get("rotatedVertices").Resize(4000)
		return holderOf(b, twins(hull, 1000))
	}},
	{"meshes with the same data", fixture.Legion, "share more than", func(b *fixture.Builder) object.Value {
		mesh := b.Mesh(scenetest.Hills(2).Mesh)
		mesh.Get("data").Deref().Get("meshTree.packedVertices").Resize(250_000)
		return holderOf(b, twins(mesh, 1000))
	}},
	{"bodies with the same long name", fixture.WatchDogs2, "share more than", func(b *fixture.Builder) object.Value {
		system := b.System([]fixture.Body{{Name: strings.Repeat("x", 1<<20), Shape: smallHull(b), Mass: 1}}, nil)
		bodies := system.Get("bodyCinfos")
		bodies.Resize(1000)
		for _, body := range bodies.Each {
			body.Get("name").Link(bodies.Index(0).Get("name").Target())
		}
		return system
	}},
}

func excess(version string, root func(*fixture.Builder) object.Value) []byte {
	b := fixture.New(version)
	return b.Container(root(b))
}

func TestExcessesAreRefusedCheaply(t *testing.T) {
	for _, c := range excesses {
		t.Run(c.name, func(t *testing.T) {
			data := excess(c.version, c.root)
			containertest.Frugal(t, func() {
				if _, err := document.Parse(input.Alone("big.hkx"), data, nil); err == nil || !strings.Contains(err.Error(), c.want) {
					t.Errorf("got %v, want %q", err, c.want)
				}
			})
		})
	}
}

func TestShapesAtTheDepthLimitOpen(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	d, err := document.Parse(input.Alone("deep.hkx"), b.Static(multiplied(b, smallHull(b), 1, limit.Depth)), nil)
	if err != nil || len(d.Scene.Shapes) != 1 {
		t.Fatalf("got %v", err)
	}
}

// A search for bodies that followed every field of these classes would take 500 to the power of 4 steps.
func TestOverlappingFieldsDontMultiply(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	class := &object.Type{Name: "inner", Kind: object.Record, Size: 64, Align: 16}
	for range 4 {
		class = &object.Type{Name: "outer", Kind: object.Record, Size: 64, Align: 16, Fields: slices.Repeat([]object.Field{{Name: "field", Type: class}}, 500)}
	}
	d, err := document.Parse(input.Alone("fields.hkx"), b.Container(b.Graph.New(class)), nil)
	if err != nil || len(d.Scene.Bodies) != 0 {
		t.Fatalf("got %v", err)
	}
}

func TestBodiesInsideAGamesOwnClassAreFound(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	system := b.System([]fixture.Body{{Name: "door", Shape: smallHull(b), Mass: 1}}, nil)
	root := b.Graph.New(&object.Type{Name: "nomadHolder", Kind: object.Record, Size: 16 + system.Type.Size, Align: 16,
		Fields: []object.Field{{Name: "system", Offset: 16, Type: system.Type}}})
	root.Get("system").CopyFrom(system)
	d, err := document.Parse(input.Alone("held.hkx"), b.Container(root), nil)
	if err != nil || len(d.Scene.Bodies) != 1 || d.Scene.Bodies[0].Friction == nil {
		t.Fatalf("got %v", err)
	}
}

// Verify passes over most vertices of a large mesh that is placed many times, and must still find its outermost.
func TestTheBoxAroundManyPlacementsIsCheckedExactly(t *testing.T) {
	for side := range 6 {
		b := fixture.New(fixture.WatchDogs2)
		compound := b.Compound(fixture.Child{Shape: inARow(b, terrain(b, 4000), 12), At: fixture.Turn(geom.V(1, 0, 0), 40, geom.Vec{})})
		lane := side%3 + 4*(side/3)
		compound.Get("aabb").SetLane(lane, compound.Get("aabb").Lane(lane)+[]float32{0.01, -0.01}[side/3])
		d, err := document.Parse(input.Alone("tight.hkx"), b.Static(compound), nil)
		if err != nil {
			t.Fatal(err)
		}
		if findings, _ := d.Verify(); len(findings) != 1 || findings[0].Rule != "containment" {
			t.Errorf("side %d, 1 cm short: got %v", side, findings)
		}
	}
}
