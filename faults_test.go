package hkxkit_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestAFaultNamesTheTrianglesOfTheSectionThatMoved(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	mesh := b.Mesh(solids.Torus(1, 0.3, 48, 16))
	offset := mesh.Get("tree.sections").Index(0).Get("codecParms")
	offset.SetLane(2, offset.Lane(2)+0.05)
	file := must(hkxkit.Parse("stale.hkx", b.Static(mesh), hkxkit.OpenOptions{}))

	faults, _ := file.Faults()
	findings, _ := file.Verify()
	if len(faults) == 0 || len(faults) != len(findings) || faults[0].Finding != findings[0] {
		t.Fatalf("the faults are %v, and verify finds %v", faults, findings)
	}
	fault := faults[0]
	sectionOf := file.Geometries()[0].SectionOf
	elsewhere := slices.DeleteFunc(slices.Clone(fault.Triangles), func(triangle int) bool { return sectionOf[triangle] == 0 })
	if len(fault.Places) < 10 || len(fault.Triangles) < 20 || len(elsewhere) > len(fault.Triangles)/10 {
		t.Errorf("%d places hold %d triangles, %d of them in sound sections", len(fault.Places), len(fault.Triangles), len(elsewhere))
	}
}

func TestAFitShowsWhatTheModelLacks(t *testing.T) {
	car := must(hkxkit.Parse("car.hkx", fixture.Car(), hkxkit.OpenOptions{}))
	model := car.Model()
	model.Objects = slices.DeleteFunc(model.Objects, func(o hkxkit.Object) bool { return o.Name == "hull_1_chassis" })
	fit := must(car.MeasureFit(t.Context(), model, hkxkit.FitOptions{}))
	const cabinHeight = 0.52
	if fit.FromModel.Largest > 1e-6 || fit.FromCollision.Largest < cabinHeight-1e-3 || fit.FromCollision.Largest > cabinHeight+1e-3 {
		t.Errorf("%g m from the model, and %g m from the collision", fit.FromModel.Largest, fit.FromCollision.Largest)
	}
	_, err := car.MeasureFit(t.Context(), &hkxkit.Model{}, hkxkit.FitOptions{})
	if !errors.Is(err, hkxkit.ErrBadModel) {
		t.Errorf("an empty model gives %v", err)
	}
}
