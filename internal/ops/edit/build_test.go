package edit_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
	"github.com/hkxkit/hkxkit/internal/testkit/solids/blender"
)

func buildOptions(mode scene.Kind) edit.BuildOptions {
	return edit.BuildOptions{Options: defaults, As: mode}
}

func build(t *testing.T, source edit.Source, donor *document.Document, o edit.BuildOptions) *edit.Result {
	t.Helper()
	r, err := edit.Build(t.Context(), []edit.Source{source}, donor, o)
	if err != nil {
		t.Fatal(err)
	}
	documenttest.Verified(t, r.Document)
	was := donor.File
	is := r.Document.File
	if is.Version != was.Version || is.Graph.Root.Type.Name != was.Graph.Root.Type.Name || is.Wrapper.Name() != was.Wrapper.Name() || r.Document.Types.Source != donor.Types.Source {
		t.Errorf("the result is a %s with the root %s", r.Document.Summary(), is.Graph.Root.Type.Name)
	}
	return r
}

func from(objects ...*scene.Object) edit.Source { return edit.Source{Model: modelOf(objects...)} }

func kinds(d *document.Document) (kinds []scene.Kind) {
	for _, s := range d.Scene.Shapes {
		kinds = append(kinds, s.Geometry.Kind)
	}
	return kinds
}

// buildsInEveryMode checks what each mode makes of a model on each donor.
func buildsInEveryMode(t *testing.T, m geom.Mesh, donors []*document.Document) {
	for _, donor := range donors {
		for _, mode := range edit.Modes {
			r := build(t, from(object("Thing", "", m)), donor, buildOptions(mode))
			made := kinds(r.Document)
			onlyMeshes := donor.File.Version == fixture.Legion
			if onlyMeshes && mode != scene.Mesh {
				mentions(t, warningsOf(r), "everything becomes one mesh")
			}
			right := !slices.Contains(made, scene.Mesh) && len(made) <= edit.DefaultMaxHulls && (len(made) > 1) == (mode == scene.Hulls)
			if onlyMeshes || mode == scene.Mesh {
				right = slices.Equal(made, []scene.Kind{scene.Mesh})
			}
			if !right {
				t.Errorf("%s as %s: made %v", donor.Path, mode, made)
			}
			off, allowed := offTheModel(t, documenttest.Whole(r.Document), m, mode)
			if off > allowed {
				t.Errorf("%s as %s: lies %g m from the model", donor.Path, mode, off)
			}
		}
	}
}

// offTheModel returns how far collision lies from what a mode should make of a model, and how far it may.
func offTheModel(t *testing.T, got, m geom.Mesh, mode scene.Kind) (off, allowed float64) {
	switch mode {
	case scene.Mesh:
		return documenttest.Apart(got, m), 0.001
	case scene.Box:
		return documenttest.Apart(got, primitive.FitBox(m.Vertices).Mesh()), 0.001
	case scene.Hulls:
		return max(got.Bounds().Overhang(m.Bounds()), m.Bounds().Overhang(got.Bounds())), 0.02
	}
	outer, err := hull.Of(m.Vertices)
	if err != nil {
		t.Fatal(err)
	}
	// A hull of more vertices than the format takes is reduced.
	if len(outer.Vertices) > shape.MaxHullVertices {
		return documenttest.Apart(got, outer.Mesh()), 0.01
	}
	return documenttest.Apart(got, outer.Mesh()), 0.001
}

func generatedDonors(t *testing.T) (donors []*document.Document) {
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2, fixture.Legion} {
		donors = append(donors, documenttest.Parse(t, fixture.Bench(version)))
	}
	return donors
}

func standInDonors(t *testing.T) (donors []*document.Document) {
	for _, name := range []string{"wd1/graphics/building.hkx", "wd1/graphics/platform.hkx", "wd2/graphics/prop.hkx", "wd2/roads/road.phys",
		"wdl/graphics/prop.hkx", "wdl/generated/primitives/prim.hkx"} {
		donors = append(donors, documenttest.Sample(t, "standins/"+name))
	}
	return donors
}

func TestBuildOntoGeneratedDonors(t *testing.T) {
	t.Parallel()
	buildsInEveryMode(t, solids.Ell(), generatedDonors(t))
}

func TestBuildOntoStandIns(t *testing.T) {
	for name, mesh := range map[string]func(*testing.T) geom.Mesh{
		"torus":     func(*testing.T) geom.Mesh { return solids.Torus(1, 0.25, 48, 12) },
		"staircase": func(*testing.T) geom.Mesh { return solids.Staircase(8) },
		"monkey":    func(t *testing.T) geom.Mesh { return blender.Meshes(t, "primitive_monkey_add()")[0] },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			donors := standInDonors(t)
			buildsInEveryMode(t, mesh(t), donors)
		})
	}
}

func TestBuiltTorusKeepsItsHole(t *testing.T) {
	r := build(t, from(object("Torus", "", solids.Torus(1, 0.25, 48, 12))), generatedDonors(t)[1], buildOptions(scene.Hulls))
	if _, _, hole := bvh.NewSurface(documenttest.Whole(r.Document)).Nearest(geom.Vec{}); hole < 0.7 || r.Fit.Largest > 0.06 {
		t.Errorf("the hole's radius is %g, and the fit %+v", hole, *r.Fit)
	}
}

func TestPortsInAllSixDirections(t *testing.T) {
	for name, files := range map[string]func(*testing.T) []*document.Document{"generated": generatedDonors, "stand-ins": standInDonors} {
		t.Run(name, func(t *testing.T) {
			files := files(t)
			for _, source := range files {
				for _, donor := range files {
					r := build(t, edit.Source{File: source}, donor, buildOptions(""))
					want := kinds(source)
					if donor.File.Version == fixture.Legion {
						want = []scene.Kind{scene.Mesh}
					}
					whole := documenttest.Whole(source)
					apart := documenttest.Apart(documenttest.Whole(r.Document), whole)
					if apart > max(0.001, whole.Bounds().Diagonal()/(1<<21)) || !slices.Equal(kinds(r.Document), want) {
						t.Errorf("%s onto %s: made %v, %g m from the source", source.Summary(), donor.Summary(), kinds(r.Document), apart)
					}
				}
			}
		})
	}
}

func TestPortMapsSurfacesAndListsWhatItLeaves(t *testing.T) {
	o := buildOptions("")
	o.Surfaces = map[string]string{"1": "0x10", "surface_5": "9", "77": "1"}
	r := build(t, edit.Source{File: documenttest.Parse(t, fixture.Car())}, generatedDonors(t)[1], o)
	var surfaces []uint64
	for _, s := range r.Document.Scene.Shapes {
		surfaces = append(surfaces, s.Surfaces[0].Value)
	}
	if want := []uint64{16, 3, 4, 4, 9, 9, 9, 9, 2, 2}; !slices.Equal(surfaces, want) {
		t.Errorf("got the surfaces %v, want %v", surfaces, want)
	}
	mentions(t, r.NotCarried, "3 bodies")
	mentions(t, r.NotCarried, "2 joints")
	mentions(t, summary(r), "this file has no class for a cylinder")
	mentions(t, warningsOf(r), "surface_77 matches no")
}

func TestBuildReplacesASurfaceThatTheDonorCannotHold(t *testing.T) {
	r := build(t, from(object("Slab", "surface_70000", solids.Ell())), generatedDonors(t)[1], buildOptions(scene.Mesh))
	if got := r.Document.Scene.Shapes[0].Surfaces; !slices.Equal(got, []scene.Surface{{Value: 1}}) {
		t.Errorf("got %v, want the donor's surface", got)
	}
	mentions(t, r.NotCarried, "surface_70000")
}

// crate returns a donor with one moving body: a cubic metre of 100 kg.
func crate(t *testing.T, version string) *document.Document {
	b := fixture.New(version)
	cube := b.Hull(6, geom.BoxOf(geom.Splat(-0.49), geom.Splat(0.49)).Corners()...)
	return documenttest.Parse(t, b.Container(b.System([]fixture.Body{{Name: "crate", Shape: cube, At: geom.V(0, 0, 2), Mass: 100}}, nil)))
}

func TestBuildOnAMovingBodyComputesItsMass(t *testing.T) {
	plank := solids.Box(geom.BoxOf(geom.V(0.01, 0.01, 0.01), geom.V(1.99, 0.99, 2.99)))
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2, "hk_2014.1.0-r1"} {
		r := build(t, from(object("Plank", "", plank)), crate(t, version), buildOptions(""))
		s := r.Document.Scene.Shapes[0]
		holds(t, s, plank, 1e-5)
		if mass := *s.Body.Mass; math.Abs(mass-600) > 0.01 || s.Geometry.Kind != scene.Hull || s.Surfaces[0].Value != 6 {
			t.Errorf("%s: got a %s of %g kg with %v", version, s.Geometry.Kind, mass, s.Surfaces)
		}
		// The mean is the radius, and the largest distance is within a corner's.
		if math.Abs(r.Fit.Mean-0.01) > 1e-4 || r.Fit.Largest > 0.0175 {
			t.Errorf("%s: the fit is %+v", version, *r.Fit)
		}
	}
}

func TestBuildFollowsNamesAndThenTheDonor(t *testing.T) {
	ball := primitive.Sphere{Center: geom.V(3, 0, 0), Radius: 0.5}.Mesh()
	source := from(object("Wall", "", solids.Ell()), object("lid.hull", "", solids.Ell()), object("Sphere.002", "", ball), object("Mailbox", "", solids.Ell()))
	got := kinds(build(t, source, generatedDonors(t)[1], buildOptions("")).Document)
	if want := []scene.Kind{scene.Mesh, scene.Hull, scene.Sphere, scene.Mesh}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	ported := build(t, edit.Source{File: generatedDonors(t)[2]}, crate(t, fixture.WatchDogs), buildOptions(""))
	if slices.Contains(kinds(ported.Document), scene.Mesh) {
		t.Error("a moving body got a mesh unasked")
	}
	mentions(t, ported.NotCarried, "the donor moves")
}

func TestBuildReportsAPoorFit(t *testing.T) {
	o := buildOptions(scene.Hull)
	o.Radius = new(0.0)
	// The middle of the hull's lid lies as far from the ring as the ring's centre line does, less its thickness.
	fit := build(t, from(object("Ring", "", solids.Torus(1, 0.25, 24, 8))), generatedDonors(t)[0], o).Fit
	if want := math.Hypot(1, 0.25) - 0.25; math.Abs(fit.Largest-want) > 0.06 || fit.Mean < 0.03 || fit.Mean > 0.2 {
		t.Errorf("got %+v, want a largest distance near %g", *fit, want)
	}
}

func TestBuildWarnsOfUnits(t *testing.T) {
	donor := generatedDonors(t)[0]
	for scale, suspect := range map[float64]bool{100: true, 1: false, 0.01: true} {
		o := buildOptions(scene.Mesh)
		o.Scale = scale
		r := build(t, edit.Source{File: donor}, donor, o)
		if got := strings.Contains(strings.Join(warningsOf(r), "\n"), "the option Scale"); got != suspect {
			t.Errorf("at scale %g: %q", scale, warningsOf(r))
		}
	}
}

func TestBuildSaysWhichDonorItNeeds(t *testing.T) {
	source := from(object("Thing", "", solids.Ell()))
	_, err := edit.Build(t.Context(), []edit.Source{source}, documenttest.Parse(t, fixture.Car()), buildOptions(""))
	refused(t, err, "a job for inject")
	_, err = edit.Build(t.Context(), []edit.Source{source}, crate(t, fixture.WatchDogs2), buildOptions(scene.Mesh))
	refused(t, err, "choose a donor that has a mesh")
}

func TestBuildReportsOrSetsTheMass(t *testing.T) {
	source := from(object("Plank", "", solids.Box(geom.BoxOf(geom.V(0.01, 0.01, 0.01), geom.V(1.99, 0.99, 2.99)))))
	o := buildOptions("")
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2, "hk_2014.1.0-r1"} {
		o.Mass = nil
		mentions(t, build(t, source, crate(t, version), o).Notes, "Its mass is 600 kg, at the donor's density; the option Mass")
		o.Mass = new(7.5)
		r := build(t, source, crate(t, version), o)
		if got := *r.Document.Scene.Bodies[0].Mass; math.Abs(got-7.5) > 1e-5 || *r.Mass != got {
			t.Errorf("%s: the body has %g kg, and the report %g", version, got, *r.Mass)
		}
	}
	_, err := edit.Build(t.Context(), []edit.Source{source}, generatedDonors(t)[0], o)
	refused(t, err, "needs a donor whose body moves")
}

func TestBuildMergesItsSources(t *testing.T) {
	donors := generatedDonors(t)
	table := object("Table", "Oak", solids.Ell().Transformed(shift(3, 0, 0)))
	o := buildOptions("")
	o.Surfaces = map[string]string{"oak": "9"}
	o.Ignore = []string{"hull_8"}
	r, err := edit.Build(t.Context(), []edit.Source{{File: donors[0]}, from(table)}, donors[1], o)
	if err != nil {
		t.Fatal(err)
	}
	noWarnings(t, r)
	shapes := r.Document.Scene.Shapes
	if len(shapes) != 9 {
		t.Fatalf("got %q", summary(r))
	}
	holds(t, shapes[1], donors[0].Scene.Shapes[1].WorldMesh(), 1e-5)
	holds(t, shapes[8], table.Mesh, 0.001)
	mentions(t, summary(r), "added Table of model.obj")
}

func TestAnEditStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	heard := 0
	ctx = progress.With(ctx, func(string, int, int) {
		heard++
		cancel()
	})
	source := from(object("A", "", solids.Ell()), object("B", "", solids.Ell()), object("C", "", solids.Ell()))
	_, err := edit.Build(ctx, []edit.Source{source}, generatedDonors(t)[1], buildOptions(scene.Hull))
	if !errors.Is(err, context.Canceled) || heard != 1 {
		t.Errorf("got %v after %d reports", err, heard)
	}
}
