package shape_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// addMeshes injects n new meshes beside shape 0.
func addMeshes(d *document.Document, n int) (*edit.Result, error) {
	model := edit.Model{Model: &scene.Model{}}
	for i := range n {
		model.Objects = append(model.Objects, &scene.Object{Name: "mesh_new_0", Mesh: solids.Ell().Transformed(geom.Translation(geom.V(3*float64(i), 0, 0)))})
	}
	return edit.Inject(context.Background(), d, model, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1}})
}

// withSimdTree returns a compound of one mesh whose only tree is a simd tree, with the given data for that child.
func withSimdTree(t *testing.T, data uint32) *document.Document {
	b := fixture.New(fixture.WatchDogs2)
	compound := b.Compound(fixture.Unmoved(b.Mesh(solids.Box(fixture.UnitCube)))...)
	tree := b.Object("hkcdSimdTree", nil)
	tree.Get("nodes").Reset(2)
	root := tree.Get("nodes").Index(1)
	root.Get("data").SetWord(0, data)
	for _, axis := range "xyz" {
		fixture.SetRows(root.Get("l"+string(axis)), geom.V(-1, 9, 9))
		root.Get("l"+string(axis)).SetLane(3, 9)
		root.Get("h"+string(axis)).SetLane(0, 1)
	}
	compound.Get("boundingVolumeData").Link(tree.Item)
	return documenttest.Parse(t, b.Static(compound))
}

func TestACompoundsSimdTreeIsRebuiltOnlyUnderAConfirmedRule(t *testing.T) {
	r, err := addMeshes(withSimdTree(t, 0<<1|1), 9)
	if err != nil {
		t.Fatal(err)
	}
	if findings, unchecked := r.Document.Verify(); findings != nil || unchecked != nil || len(r.Document.Scene.Shapes) != 10 {
		t.Errorf("got %v, with %v and %q", shapeNames(r.Document), findings, unchecked)
	}
	if _, err := addMeshes(withSimdTree(t, 0x80000000), 1); err == nil || !strings.Contains(err.Error(), "can't rebuild") {
		t.Errorf("got the error %v", err)
	}
}

// No real file has a compound of 2018, but one compendium describes the class.
func TestACompoundOf2018TakesNewParts(t *testing.T) {
	d := documenttest.Sample(t, "real/eldenring/h.hkx")
	slot := first(d, "hknpPhysicsSystemData").Get("bodyCinfos").Index(0).Get("shape")
	compound := d.File.Graph.New(d.File.Graph.Class("hknpCompoundShape"))
	entry := compound.Get("instances.elements").Append()
	entry.Get("shape").Link(slot.Target())
	entry.Get("parentShape").Link(compound.Item)
	fixture.SetRows(entry.Get("transform"), geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0, 0, 1))
	fixture.SetRows(entry.Get("scale"), geom.Splat(1))
	slot.Link(compound.Item)
	data, err := d.File.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	d, err = document.Parse(d.Source, data, compendium.NewFinder())
	if err != nil {
		t.Fatal(err)
	}
	r, err := addMeshes(d, 2)
	if err != nil {
		t.Fatal(err)
	}
	documenttest.Verified(t, r.Document)
	written := first(r.Document, "hknpCompoundShape")
	last := written.Get("instances.elements").Index(2)
	if last.Get("instanceId").Int() != 2 || last.Get("parentShape").Target() != written.Item || written.Get("boundingRadius").Float() < 128 {
		t.Errorf("the last child has the id %d, and the compound the radius %g", last.Get("instanceId").Int(), written.Get("boundingRadius").Float())
	}
}

func TestFreeSlotsAreSkippedAndClosedByARemoval(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	compound := b.Compound(fixture.Unmoved(b.Sphere(geom.Vec{}, 1), b.Sphere(geom.V(5, 0, 0), 1), b.Sphere(geom.V(9, 0, 0), 1))...)
	compound.Get("instances.elements").Index(0).Clear()
	compound.Get("instances.elements").Index(0).SetWord(0, 0xFFFFFFFF)
	compound.Get("instances.firstFree").SetInt(0)
	mended, err := edit.Repair(t.Context(), documenttest.Parse(t, b.Static(compound)), false, 0.001)
	if err != nil {
		t.Fatal(err)
	}
	documenttest.Verified(t, mended.Document)
	kept := edit.Model{Model: &scene.Model{Objects: []*scene.Object{{Name: "sphere_1", Mesh: mended.Document.Scene.Shapes[1].WorldMesh()}}}}
	r, err := edit.Inject(t.Context(), mended.Document, kept, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1, RawAxes: true}, Prune: true})
	if err != nil {
		t.Fatal(err)
	}
	instances := first(r.Document, "hknpCompoundShape").Get("instances")
	if !slices.Equal(shapeNames(r.Document), []string{"sphere_0"}) || r.Document.Scene.Bounds().Center().X != 9 || instances.Get("elements").Len() != 1 || instances.Get("firstFree").Int() != -1 {
		t.Errorf("got %v in %v", shapeNames(r.Document), r.Document.Scene.Bounds())
	}
}
