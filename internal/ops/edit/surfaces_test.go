package edit_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// row returns one object of cubes that stand apart, each of one material.
func row(name string, materials ...string) *scene.Object {
	o := &scene.Object{Name: name, Materials: materials}
	for i := range materials {
		cube := solids.Box(geom.BoxOf(geom.Vec{}, geom.Splat(0.4))).Transformed(shift(float64(i), 0, 0))
		o.Append(cube)
		o.MaterialOf = append(o.MaterialOf, slices.Repeat([]uint32{uint32(i)}, len(cube.Triangles))...)
	}
	return o
}

func TestSurfaceRulesArePatternsAndAreReported(t *testing.T) {
	o := buildOptions(scene.Mesh)
	o.Surfaces = map[string]string{"*GLASS*": "5", "*glass_broken*": "6", "Mat[1]": "7", "steel": "70000", "rubber*": "8"}
	source := from(row("House", "Window_Glass.001", "glass", "Glass_Broken", "Mat[1]", "Wood", "Steel", "", "surface_9"))
	r := build(t, source, generatedDonors(t)[1], o)
	want := []edit.SurfaceUse{
		{Surface: 5, Reason: edit.ByRule, Materials: []string{"Window_Glass.001", "glass"}},
		{Surface: 6, Reason: edit.ByRule, Materials: []string{"Glass_Broken"}},
		{Surface: 7, Reason: edit.ByRule, Materials: []string{"Mat[1]"}},
		{Surface: 1, Reason: edit.FromDonor, Materials: []string{"", "Steel", "Wood"}},
	}
	if !reflect.DeepEqual(r.Surfaces, want) {
		t.Errorf("got %v, want %v", r.Surfaces, want)
	}
	s := r.Document.Scene.Shapes[0]
	for i := range s.Geometry.Triangles {
		a, _, _ := s.Geometry.Corners(i)
		if got := s.Surfaces[s.Geometry.SurfaceIndex(i)].Value; got != []uint64{5, 5, 6, 7, 1, 1, 1, 9}[int(a.X+0.1)] {
			t.Fatalf("the triangle at %v has surface %d", a, got)
		}
	}
	if got := warningsOf(r); len(got) != 1 || !says(got, "rubber* matches no") {
		t.Errorf("got the warnings %q", got)
	}
}

func TestEachHullGetsTheSurfaceOfWhatItCovers(t *testing.T) {
	o := buildOptions(scene.Hulls)
	o.Surfaces = map[string]string{"glass": "5"}
	source := from(row("Shelf", "Wood", "Glass", "Wood"))
	r := build(t, source, generatedDonors(t)[1], o)
	if len(r.Document.Scene.Shapes) != 3 {
		t.Fatalf("got %q", summary(r))
	}
	for _, s := range r.Document.Scene.Shapes {
		if want := []uint64{2, 5, 2}[int(s.Bounds().Center().X)]; s.Surfaces[0].Value != want {
			t.Errorf("the hull at %v has %v", s.Bounds().Center(), s.Surfaces)
		}
	}
	o.As = scene.Hull
	want := edit.SurfaceUse{Surface: 5, Reason: edit.ByMajority, Materials: []string{"Wood"}}
	if got := build(t, source, generatedDonors(t)[1], o).Surfaces; len(got) != 2 || !reflect.DeepEqual(got[1], want) {
		t.Errorf("as one hull: got %v", got)
	}
}

func TestInjectMapsSurfaces(t *testing.T) {
	d, m := car(t)
	named(t, m, leftDoor).Materials[0] = "Tinted glass"
	o := defaults
	o.Surfaces = map[string]string{"*Glass": "30", "5": "31"}
	r := injectWith(t, d, m, o, false)
	var got []uint64
	for _, s := range r.Document.Scene.Shapes {
		got = append(got, s.Surfaces[0].Value)
	}
	if want := []uint64{1, 3, 4, 4, 31, 31, 31, 31, 30, 2}; !slices.Equal(got, want) || len(r.Surfaces) != 2 {
		t.Errorf("got the surfaces %v, and the report %v", got, r.Surfaces)
	}
	noWarnings(t, r)
}

func TestAPartWithoutAMaterialTakesItsNeighboursSurface(t *testing.T) {
	d, m := car(t)
	window := duplicate(m, named(t, m, leftDoor), "hull_new_8", shift(0, 0, 0.6))
	window.Materials = []string{"surface_3"}
	window.InheritsMaterial = true
	r := inject(t, d, m, false)
	onlyChange(t, r, "beside hull_8_door_left; it has no surface_ material, so it takes surface_2 from hull_8_door_left")
	if got := r.Document.Scene.Shapes[leftDoor+1].Surfaces[0].Value; got != 2 {
		t.Errorf("it has surface %d", got)
	}
	built := build(t, from(window), generatedDonors(t)[1], buildOptions(scene.Mesh))
	mentions(t, built.Notes, "has that of the one before it: hull_new_8 (surface_3)")
}

func TestTheDonorsOwnSurfaceIsNeverTooLarge(t *testing.T) {
	ball := documenttest.Sample(t, "real/fallout4/Poolball_Cue.hkx")
	r := build(t, from(object("Thing", "", solids.Ell())), ball, buildOptions(scene.Hulls))
	if len(r.NotCarried) > 0 {
		t.Errorf("got %q", r.NotCarried)
	}
	if says(warningsOf(r), "too large") {
		t.Errorf("got %q", warningsOf(r))
	}
	mentions(t, r.Notes, "as its user data")
}

func BenchmarkInjectAFanWithoutMaterials(b *testing.B) {
	fan := solids.Fan(60_000).Transformed(geom.Scaling(geom.Splat(100)))
	half := len(fan.Triangles) / 2
	builder := fixture.New(fixture.WatchDogs2)
	halves := builder.Mesh(geom.Mesh{Vertices: fan.Vertices, Triangles: fan.Triangles[:half]}, geom.Mesh{Vertices: fan.Vertices, Triangles: fan.Triangles[half:]})
	d := documenttest.Parse(b, builder.Static(halves))
	for name, material := range map[string]string{"with": "surface_1", "without": ""} {
		m := modelOf(object("mesh_0", material, fan.Transformed(shift(0, 0, 0.1))))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := edit.Inject(b.Context(), d, m, edit.InjectOptions{Options: defaults}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
