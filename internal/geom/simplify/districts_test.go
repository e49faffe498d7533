package simplify_test

import (
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/simplify"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
)

// inDistricts returns a model that is large enough for its collapses to be shared among the cores.
func inDistricts(t *testing.T) simplify.Mesh {
	t.Helper()
	whole, objectOf := scenery.Street(2).Whole()
	if len(whole.Triangles) < 3*simplify.DistrictFaces {
		t.Fatalf("%d triangles make too few districts", len(whole.Triangles))
	}
	return simplify.Mesh{Geometry: whole, Surfaces: objectOf}
}

func TestTheResultIgnoresTheCoreCount(t *testing.T) {
	house, objectOf := scenery.House(1).Whole()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for budget, model := range map[int]simplify.Mesh{1500: {Geometry: house, Surfaces: objectOf}, 3000: inDistricts(t)} {
		for _, o := range []simplify.Options{{MaxTriangles: budget}, {MaxError: 0.05}} {
			runtime.GOMAXPROCS(1)
			first := run(t, o, model)
			runtime.GOMAXPROCS(5)
			if !reflect.DeepEqual(first, run(t, o, model)) {
				t.Errorf("%d triangles, %v: the results differ", len(model.Geometry.Triangles), o)
			}
		}
	}
}

func TestTheBoundHoldsAcrossDistricts(t *testing.T) {
	const bound = 0.05
	street := inDistricts(t)
	result := run(t, simplify.Options{MaxError: bound}, street)
	collision := result.Meshes[0].Geometry
	if bare := farthest(result.Touchable, collision); bare > bound {
		t.Errorf("the model lies up to %g from the collision", bare)
	}
	if jutting := farthest(collision, street.Geometry); jutting > bound {
		t.Errorf("the collision lies up to %g from the model", jutting)
	}
}

func TestNoDistrictTakesTheLastFacesOfAMesh(t *testing.T) {
	meshes := []simplify.Mesh{inDistricts(t)}
	for i := range 20 {
		var specks geom.Mesh
		for k := range 10 {
			specks.Append(sheet(geom.V(float64(4*k), float64(i), 30), 0.002, 1))
		}
		meshes = append(meshes, simplify.Mesh{Geometry: specks})
	}
	var counts []int
	for _, m := range run(t, simplify.Options{MaxTriangles: 3000}, meshes...).Meshes[1:] {
		counts = append(counts, len(m.Geometry.Triangles))
	}
	// A mesh that loses all its faces comes back as it was.
	if slices.Min(counts) == 0 || slices.Max(counts) > 2 {
		t.Errorf("the meshes of specks have %v triangles", counts)
	}
}
