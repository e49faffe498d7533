package edit_test

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func block(x0, y0, z0, x1, y1, z1 float64) geom.Mesh {
	return solids.Box(geom.BoxOf(geom.V(x0, y0, z0), geom.V(x1, y1, z1)))
}

func TestAFlatFloorAsHullsIsAsThinAsOneHull(t *testing.T) {
	r := build(t, from(object("Floor", "", block(-50, -50, 0, 50, 50, 0))), generatedDonors(t)[1], buildOptions(scene.Hulls))
	mentions(t, warningsOf(r), "it is flat, so its hull is made 1 mm thick")
	shapes := r.Document.Scene.Shapes
	if thickness := shapes[0].WorldMesh().Bounds().Size().Z; len(shapes) != 1 || math.Abs(thickness-0.001) > 1e-5 {
		t.Errorf("%d shapes, the first %v thick", len(shapes), thickness)
	}
}

func TestMaxErrorLimitsHullsOrWarns(t *testing.T) {
	torus := from(object("Torus", "", solids.Torus(1, 0.25, 24, 8)))
	o := buildOptions(scene.Hulls)
	o.Radius = new(0.0)
	o.MaxError = 0.1
	r := build(t, torus, generatedDonors(t)[1], o)
	noWarnings(t, r)
	if count := len(r.Document.Scene.Shapes); count >= edit.DefaultMaxHulls || r.Fit.Largest > o.MaxError {
		t.Errorf("%d hulls lie %v from the model", count, r.Fit.Largest)
	}
	o.MaxHulls = 3
	r = build(t, torus, generatedDonors(t)[1], o)
	mentions(t, r.Warnings, "3 hulls can't stay within an error of 100 mm")
}

func TestMoreObjectsThanHullsShareThem(t *testing.T) {
	o := buildOptions(scene.Hulls)
	o.MaxHulls = 2
	r := build(t, from(
		object("Crate", "surface_3", block(0, 0, 0, 1, 1, 1)),
		object("Label", "surface_4", block(0.4, 0.4, 1, 0.6, 0.6, 1.01)),
		object("Post", "surface_5", block(3, 0, 0, 3.2, 0.2, 1)),
	), generatedDonors(t)[1], o)
	mentions(t, r.Notes, "the hulls of other objects also cover Label")
	shapes := r.Document.Scene.Shapes
	if len(shapes) != 2 || shapes[0].Surfaces[0].Value != 3 || shapes[1].Surfaces[0].Value != 5 {
		t.Errorf("got %v", summary(r))
	}
}

func TestABlockedDoorwayIsReported(t *testing.T) {
	wall := block(0, 0, 0, 2, 0.2, 3)
	wall.Append(block(2, 0, 2.1, 3, 0.2, 3))
	wall.Append(block(3, 0, 0, 5, 0.2, 3))
	for hulls, blocked := range map[int]bool{1: true, 3: false} {
		o := buildOptions(scene.Hulls)
		o.MaxHulls = hulls
		r := build(t, from(object("Wall", "", wall)), generatedDonors(t)[1], o)
		if says(r.Notes, "is blocked near x 2.") != blocked {
			t.Errorf("%d hulls: %q", hulls, r.Notes)
		}
	}
}

func TestTheFitOfHullsLeavesOutBuriedFaces(t *testing.T) {
	cross := block(-2, -0.5, -0.5, 2, 0.5, 0.5)
	cross.Append(block(-0.5, -2, -0.4, 0.5, 2, 0.4))
	o := buildOptions(scene.Hulls)
	o.Radius = new(0.0)
	o.MaxError = 0.01
	r := build(t, from(object("Cross", "", cross)), generatedDonors(t)[1], o)
	noWarnings(t, r)
	if r.Fit.Largest > o.MaxError {
		t.Errorf("the fit is %+v", *r.Fit)
	}
}
