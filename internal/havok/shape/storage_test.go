package shape_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// storageFile returns a file of three cubes in one storage mesh, after a change to the last subpart and its storage.
func storageFile(t *testing.T, change func(subpart, storage object.Value)) *document.Document {
	b := fixture.New(fixture.WatchDogs2)
	cube := solids.Box(fixture.UnitCube)
	mesh := b.StorageMesh(cube, cube, cube)
	change(mesh.Get("trianglesSubparts").Index(2), mesh.Get("meshstorage").Index(2).Deref())
	return documenttest.Parse(t, b.Static(mesh))
}

func TestAStorageMeshIsDecoded(t *testing.T) {
	d := storageFile(t, func(subpart, storage object.Value) {
		hkmath.SetTransform(subpart.Get("transform"), geom.Translation(geom.V(5, 0, 0)))
		subpart.Get("flipAlternateTriangles").SetInt(1)
		indices := storage.Get("indices32").Bytes(4)
		for triangle := 1; triangle < 12; triangle += 2 {
			second := 4 * (4*triangle + 1)
			third := 4 * (4*triangle + 2)
			indices[second], indices[third] = indices[third], indices[second]
		}
		storage.Get("materials").Append().Get("filterInfo").SetInt(9)
		storage.Get("materialIndices").Resize(12)
	})
	want := fixture.UnitCube
	want.Max.X += 5
	checkPlaced(t, d, []placed{{name: "mesh_0", min: want.Min, max: want.Max}})
	surfaces := []scene.Surface{{Value: 1}, {Value: 2}, {Value: 3, Filter: 9, HasFilter: true}}
	if s := d.Scene.Shapes[0]; !slices.Equal(s.Surfaces, surfaces) || len(s.Geometry.Triangles) != 36 {
		t.Errorf("got %d triangles with the surfaces %v", len(s.Geometry.Triangles), s.Surfaces)
	}
}

func TestAStorageMeshThatCannotBeShownSaysWhy(t *testing.T) {
	for want, change := range map[string]func(subpart, storage object.Value){
		"uses vertex 8":       func(_, storage object.Value) { storage.Get("indices32").Index(0).SetInt(8) },
		"claims 13 triangles": func(subpart, _ object.Value) { subpart.Get("numTriangleShapes").SetInt(13) },
		"unknown type 7":      func(subpart, _ object.Value) { subpart.Get("stridingType").SetInt(7) },
		"hkxkit can't decode": func(subpart, _ object.Value) { subpart.Get("extrusion").SetLane(2, 1) },
	} {
		if d := storageFile(t, change); !says(d.Warnings, want) || len(d.Scene.Decoded()) != 0 {
			t.Errorf("got the warnings %q, want %q", d.Warnings, want)
		}
	}
}

func TestAStorageMeshIsReadOnly(t *testing.T) {
	d := storageFile(t, func(_, _ object.Value) {})
	model := edit.Model{Model: &scene.Model{Objects: []*scene.Object{{Name: "mesh_0", Mesh: solids.Ell()}}}}
	_, err := edit.Inject(t.Context(), d, model, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1}})
	if !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("inject gave the error %v", err)
	}
	repaired, err := repairAll(d)
	if err != nil || !bytes.Equal(repaired.Document.Data, d.Data) {
		t.Errorf("repair changed the file, or gave the error %v", err)
	}
}

func TestRealStorageMeshesFillTheirStoredBoxes(t *testing.T) {
	for name, triangles := range map[string]int{"h03_1500.hkx": 2090, "l04_2500.hkx": 36, "l04_3000.hkx": 203} {
		d := documenttest.Sample(t, "../data/storage/"+name)
		documenttest.Verified(t, d)
		g := d.Scene.Decoded()[0].Geometry
		stored := first(d, "CustomParamStorageExtendedMeshShape")
		box := g.Bounds().Grow(g.Radius)
		offCentre := geom.Distance(box.Center(), hkmath.Vec(stored.Get("aabbCenter")))
		offSize := geom.Distance(geom.Lerp(geom.Vec{}, box.Size(), 0.5), hkmath.Vec(stored.Get("aabbHalfExtents")))
		if len(g.Triangles) != triangles || offCentre+offSize > 1e-4 {
			t.Errorf("%s: %d triangles within %v", name, len(g.Triangles), box)
		}
	}
}
