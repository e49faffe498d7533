package shape_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func total(v geom.Vec) float64 { return v.X + v.Y + v.Z }

func TestComputedMassMatchesWhatRealHullsStore(t *testing.T) {
	compared := 0
	worstVolume := 0.0
	worstCentre := 0.0
	for _, row := range documenttest.Collisions(t) {
		d := documenttest.Sample(t, row["file"])
		for _, n := range d.World.Shapes.Leaves {
			stored, computed := d.World.Shapes.StoredMass(n)
			// A flat hull has no solid of its own to compare.
			if g := n.Scene.Shape.Geometry; stored == nil || g == nil || g.Kind != scene.Hull || g.Volume() < 0.001*g.Area() {
				continue
			}
			moments, _ := computed.Principal()
			volume := math.Abs(computed.Volume/stored.Volume - 1)
			centre := geom.Distance(computed.Center, stored.Centre) / n.Scene.Shape.Geometry.Bounds().Diagonal()
			inertia := total(stored.Moments) / stored.Mass / (total(moments) / computed.Volume)
			if volume > 0.005 || centre > 0.0005 || math.Abs(inertia-1.5) > 0.005 {
				t.Errorf("%s %s: the volume is off by %g, the centre by %g, and the stored inertia is %g times the solid's", row["file"], n.Name(), volume, centre, inertia)
			}
			compared++
			worstVolume = max(worstVolume, volume)
			worstCentre = max(worstCentre, centre)
		}
	}
	if compared < 40 {
		t.Errorf("only %d hulls were compared", compared)
	}
	t.Logf("%d hulls: volume within %.2f%%, centre within %.3f%% of the diagonal", compared, 100*worstVolume, 100*worstCentre)
}

// doubled returns a file whose first shape is a cube of 2 m, radius included, with its corner where the old one's was.
func doubled(t *testing.T, d *document.Document) *document.Document {
	t.Helper()
	cube := solids.Box(geom.BoxOf(geom.Splat(-0.49), geom.Splat(1.49))).Transformed(d.Scene.Shapes[0].World)
	model := edit.Model{Model: &scene.Model{Objects: []*scene.Object{{Name: "hull_0", Mesh: cube}}}}
	r, err := edit.Inject(t.Context(), d, model, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1, RawAxes: true}})
	if err != nil {
		t.Fatal(err)
	}
	return r.Document
}

// crate returns a body of 100 kg whose shape is a cube of 1 m, radius included.
func crate(t *testing.T, version string) *document.Document {
	b := fixture.New(version)
	cube := b.Hull(0, fixture.UnitCube.Grow(-0.01).Corners()...)
	return documenttest.Parse(t, b.Container(b.System([]fixture.Body{{Shape: cube, At: geom.V(0, 0, 5), Mass: 100}}, nil)))
}

func closeTo(a, b geom.Vec) bool { return geom.Distance(a, b) <= 1e-4*r3.Norm(b) }

func TestAShapeKeepsItsDensityAndItsInertiaRatio(t *testing.T) {
	for _, version := range []string{havok2014, fixture.WatchDogs2} {
		d := doubled(t, crate(t, version))
		// A cube of side s has the inertia m s² / 6.
		if got, _ := d.World.Shapes.StoredMass(d.World.Shapes.Leaves[0]); math.Abs(got.Mass-8000) > 0.1 || math.Abs(got.Volume-8) > 1e-4 ||
			!closeTo(got.Centre, geom.Splat(0.5)) || !closeTo(got.Moments, geom.Splat(8000*4.0/6)) {
			t.Errorf("%s: got %+v", version, *got)
		}
	}
	before := documenttest.Sample(t, "real/fallout76/deathclaw_fo76.hkx")
	model := edit.Model{Model: &scene.Model{Objects: []*scene.Object{{Name: "hull_2", Mesh: solids.Box(fixture.UnitCube.Grow(-0.01))}}}}
	r, err := edit.Inject(t.Context(), before, model, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1}})
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := r.Document.World.Shapes.StoredMass(r.Document.World.Shapes.Leaves[2]); math.Abs(got.Mass-1000) > 0.1 || geom.Distance(got.Moments, geom.Splat(1.5*1000/6)) > 0.1 {
		t.Errorf("the real hull got %+v", *got)
	}
}

// The generated body's inertia is 0.25 for each kilogram, and twice the size makes that 1.
func TestABodyKeepsItsMassAndFollowsItsShape(t *testing.T) {
	row := func(d *document.Document, class, path string, index, row int) geom.Vec {
		v := first(d, class)
		if index >= 0 {
			v = v.Get("motionCinfos").Index(index)
		}
		v = v.Get(path)
		return geom.Widen([3]float32{v.Lane(4 * row), v.Lane(4*row + 1), v.Lane(4*row + 2)})
	}
	hkp := doubled(t, crate(t, fixture.WatchDogs))
	early := doubled(t, crate(t, havok2014))
	later := doubled(t, crate(t, fixture.WatchDogs2))
	for name, pair := range map[string][2]geom.Vec{
		"masses":       {geom.V(*hkp.Scene.Bodies[0].Mass, *early.Scene.Bodies[0].Mass, *later.Scene.Bodies[0].Mass), geom.Splat(100)},
		"hkp inertia":  {row(hkp, "hkpRigidBody", "motion.inertiaAndMassInv", -1, 0), geom.Splat(0.01)},
		"hkp centre":   {row(hkp, "hkpRigidBody", "motion.motionState.sweptTransform", -1, 4), geom.Splat(0.5)},
		"hkp in world": {row(hkp, "hkpRigidBody", "motion.motionState.sweptTransform", -1, 1), geom.V(0.5, 0.5, 5.5)},
		"hkp reach":    {geom.Splat(first(hkp, "hkpRigidBody").Get("motion.motionState.objectRadius").Float()), geom.Splat(math.Sqrt(3))},
		"2014 inertia": {row(early, "hknpRagdollData", "inverseInertiaLocal", 0, 0), geom.Splat(0.01)},
		"2014 centre":  {row(early, "hknpRagdollData", "centerOfMassWorld", 0, 0), geom.V(0.5, 0.5, 5.5)},
		"2015 inertia": {row(later, "hknpRefMassDistribution", "massDistribution.inertiaTensor", -1, 0), geom.Splat(1)},
		"2015 centre":  {row(later, "hknpRefMassDistribution", "massDistribution.centerOfMassAndVolume", -1, 0), geom.Splat(0.5)},
	} {
		if !closeTo(pair[0], pair[1]) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestEveryNewPartHasMassPropertiesOfItsOwn(t *testing.T) {
	cube := func(name string, side float64) *scene.Object {
		return &scene.Object{Name: name, Mesh: solids.Box(geom.BoxOf(geom.Vec{}, geom.Splat(side)))}
	}
	// The bench's mesh has no mass properties, so as a hull it borrows the density of the file's other hulls.
	model := edit.Model{Model: &scene.Model{Objects: []*scene.Object{cube("hull_0", 1), cube("hull_new_0", 2), cube("hull_new_0.001", 3)}}}
	r, err := edit.Inject(t.Context(), documenttest.Parse(t, fixture.Bench(fixture.WatchDogs2)), model, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1}})
	if err != nil {
		t.Fatal(err)
	}
	for number, want := range map[int]float64{0: 1000, 9: 8000, 10: 27000} {
		if got, _ := r.Document.World.Shapes.StoredMass(r.Document.World.Shapes.Leaves[number]); got == nil || math.Abs(got.Mass-want) > 1 {
			t.Errorf("shape %d has %+v, want %g kg", number, got, want)
		}
	}
}
