package edit_test

import (
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func sourceOf(model *scenery.Model) edit.Source {
	var objects []*scene.Object
	for _, o := range model.Objects {
		objects = append(objects, object(o.Material, o.Material, o.Mesh))
	}
	return from(objects...)
}

func simplifying(maxTriangles int, maxError float64) edit.BuildOptions {
	o := buildOptions("")
	o.MaxTriangles = maxTriangles
	o.MaxError = maxError
	return o
}

func staticDonor(t *testing.T) *document.Document {
	return documenttest.Parse(t, fixture.Bench(fixture.WatchDogs2))
}

func TestTheFileOfASimplifiedHouseIsOneMeshThatCanBeWalked(t *testing.T) {
	house := scenery.House(1)
	for _, donor := range generatedDonors(t) {
		r := build(t, sourceOf(house), donor, simplifying(1500, 0))
		collision := documenttest.Whole(r.Document)
		if count := len(collision.Triangles); count > 1500 || count != r.Simplified.After {
			t.Errorf("the file has %d triangles, and the report says %d", count, r.Simplified.After)
		}
		if got := kinds(r.Document); !slices.Equal(got, []scene.Kind{scene.Mesh}) {
			t.Errorf("its shapes are %v", got)
		}
		for _, fault := range house.Faults(collision) {
			t.Error(fault)
		}
	}
}

func TestTheErrorHoldsInTheWrittenFile(t *testing.T) {
	// The bound is no larger than a file's usual rounding.
	const bound = 0.001
	torus := solids.Torus(0.3, 0.1, 160, 60).Transformed(shift(40, 0, 0))
	r := build(t, from(object("ring", "", torus)), staticDonor(t), simplifying(0, bound))
	holds(t, r.Document.Scene.Decoded()[0], torus, bound)
	if done := r.Simplified; 2*done.After > done.Before {
		t.Errorf("%d of %d triangles are left", done.After, done.Before)
	}
}

func TestAReportSaysWhereTheLimitsPinch(t *testing.T) {
	house := sourceOf(scenery.House(1))
	donor := staticDonor(t)
	mentions(t, build(t, house, donor, simplifying(0, 0)).Notes, "heavy for a game")
	mentions(t, build(t, house, donor, simplifying(250, 0)).Notes, "too small for every floor")
	mentions(t, build(t, house, donor, simplifying(20, 0)).Warnings, "the budget of 20 triangles can't be met")
	mentions(t, build(t, house, donor, simplifying(200, 0.05)).Warnings, "can't be met within an error of 50 mm")
}

func TestInjectSimplifiesAlsoTheMeshesThatItHoldsAsTheyWere(t *testing.T) {
	ring := solids.Torus(1, 0.3, 60, 24)
	heavy := build(t, from(object("left", "", ring), object("right", "", ring.Transformed(geom.Translation(geom.V(3, 0, 0))))), staticDonor(t), buildOptions(""))
	r := injectWith(t, heavy.Document, exported(t, heavy.Document, "glb"), simplifying(600, 0).Options, false)
	shapes := r.Document.Scene.Decoded()
	if count := len(documenttest.Whole(r.Document).Triangles); count > 600 || len(shapes) != 2 {
		t.Fatalf("%d triangles in %d shapes", count, len(shapes))
	}
	holds(t, shapes[0], ring, 0.1)
}
