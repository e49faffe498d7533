package primitive_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
	"github.com/hkxkit/hkxkit/internal/testkit/solids/blender"
)

var fits = map[string]func([]geom.Vec) shape{
	"box":      func(p []geom.Vec) shape { return primitive.FitBox(p) },
	"sphere":   func(p []geom.Vec) shape { return primitive.FitSphere(p) },
	"capsule":  func(p []geom.Vec) shape { return primitive.FitCapsule(p) },
	"cylinder": func(p []geom.Vec) shape { return primitive.FitCylinder(p) },
}

// difference returns how far a fit is from a shape under a rigid pose.
func difference(fit, want shape, pose geom.Affine) float64 {
	switch w := want.(type) {
	case primitive.Sphere:
		f := fit.(primitive.Sphere)
		return max(geom.Distance(f.Center, pose.Point(w.Center)), math.Abs(f.Radius-w.Radius))
	case primitive.Cylinder:
		return difference(primitive.Capsule(fit.(primitive.Cylinder)), primitive.Capsule(w), pose)
	case primitive.Capsule:
		f := fit.(primitive.Capsule)
		a := pose.Point(w.A)
		b := pose.Point(w.B)
		ends := min(max(geom.Distance(f.A, a), geom.Distance(f.B, b)), max(geom.Distance(f.A, b), geom.Distance(f.B, a)))
		return max(ends, math.Abs(f.Radius-w.Radius))
	}
	worst := 0.0
	for _, corner := range pose.Points(want.Mesh().Vertices) {
		nearest := math.Inf(1)
		for _, v := range fit.Mesh().Vertices {
			nearest = min(nearest, geom.Distance(v, corner))
		}
		worst = max(worst, nearest)
	}
	return worst
}

// checkRecovery fits a tessellation of want after moving, subdividing and exporting it.
func checkRecovery(t *testing.T, r *rand.Rand, kind string, m geom.Mesh, want shape, rounds int) {
	t.Helper()
	fine := solids.Subdivided(m).Vertices
	for i := range rounds {
		pose := solids.Pose(r, []float64{0, 2, 50, 1000}[i%4])
		points := [][]geom.Vec{m.Vertices, fine, slices.Concat(m.Vertices, fine[:len(fine)/3])}[i%3]
		points = solids.Exported(r, pose.Points(points))
		fit := fits[kind](points)
		tolerance := 4 * (1.8e-6 + 2.1e-7*geom.BoxOf(points...).Reach())
		if off, misfit := difference(fit, want, pose), fit.Misfit(points); off > tolerance || misfit > tolerance || math.IsNaN(off+misfit) {
			t.Errorf("%v, round %d: the fit is %.2g off with misfit %.2g; rounding allows %.2g", want, i, off, misfit, tolerance)
			return
		}
	}
}

func TestFitsRecoverOurTessellations(t *testing.T) {
	r := solids.Random(1)
	for _, half := range []geom.Vec{geom.Splat(1), geom.V(1, 1, 3), geom.V(0.2, 0.5, 0.7), geom.V(5, 0.05, 0.02), geom.V(1, 2, 0), geom.V(1, 0, 0), {}} {
		box := primitive.Box{Frame: geom.Identity(), Half: half}
		checkRecovery(t, r, "box", box.Mesh(), box, 60)
	}
	for _, radius := range []float64{0.1, 3} {
		sphere := primitive.Sphere{Radius: radius}
		checkRecovery(t, r, "sphere", sphere.Mesh(), sphere, 12)
		// At √2 and √3 a cylinder's rims, or its volume, spread alike in all directions.
		for _, slenderness := range []float64{0, 0.002, 0.05, 1, math.Sqrt2, math.Sqrt(3), 2, 50} {
			capsule := primitive.Capsule{B: geom.V(0, 0, slenderness*radius), Radius: radius}
			checkRecovery(t, r, "capsule", capsule.Mesh(), capsule, 12)
			if cylinder := primitive.Cylinder(capsule); slenderness > 0 {
				checkRecovery(t, r, "cylinder", cylinder.Mesh(), cylinder, 12)
			}
		}
	}
}

func TestFitsRecoverBlendersPrimitives(t *testing.T) {
	sphere := primitive.Sphere{Radius: 1}
	cylinder := primitive.Cylinder{A: geom.V(0, 0, -1), B: geom.V(0, 0, 1), Radius: 1}
	cases := []struct {
		call, kind string
		want       shape
	}{
		{"primitive_cube_add()", "box", primitive.Box{Frame: geom.Identity(), Half: geom.Splat(1)}},
		{"primitive_uv_sphere_add()", "sphere", sphere},
		{"primitive_ico_sphere_add()", "sphere", sphere},
		{"primitive_cylinder_add()", "cylinder", cylinder},
		{"primitive_cylinder_add(vertices=9)", "cylinder", cylinder},
		{"primitive_cylinder_add(vertices=256, end_fill_type='TRIFAN')", "cylinder", cylinder},
	}
	var calls []string
	for _, c := range cases {
		calls = append(calls, c.call)
	}
	for i, m := range blender.Meshes(t, calls...) {
		t.Run(calls[i], func(t *testing.T) { checkRecovery(t, solids.Random(2), cases[i].kind, m, cases[i].want, 12) })
	}
}

func TestFitBoxPrefersTheIdentity(t *testing.T) {
	bounds := geom.BoxOf(geom.V(1, 2, 3), geom.V(2, 5, 3.5))
	floor := geom.BoxOf(geom.V(1, 2, 3), geom.V(2, 5, 3))
	for _, b := range []geom.Box{bounds, floor} {
		want := primitive.Box{Frame: geom.Translation(b.Center()), Half: r3.Scale(0.5, b.Size())}
		if got := primitive.FitBox(b.Corners()); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	turn := geom.Compose(geom.Vec{}, geom.Quat{0.1, -0.1, 0.2, 1}, geom.Splat(1))
	got := primitive.FitBox(turn.Points(bounds.Corners()))
	if max(geom.Distance(got.Frame.X, turn.X), geom.Distance(got.Frame.Y, turn.Y), geom.Distance(got.Frame.Z, turn.Z)) > 1e-9 {
		t.Errorf("got axes %v, want %v", got.Frame, turn)
	}
	if flat := primitive.FitBox(solids.Exported(solids.Random(1), turn.Points(floor.Corners()))); flat.Half.Z != 0 {
		t.Errorf("a flat box has half extents %v", flat.Half)
	}
}

func TestFitsEncloseAnyPoints(t *testing.T) {
	r := solids.Random(3)
	for i := range 100 {
		points := make([]geom.Vec, 1+i%25)
		stretch := solids.Pose(r, 5).Mul(geom.Scaling(geom.V(1, r.Float64(), 3*r.Float64())))
		for k := range points {
			points[k] = stretch.Point(solids.Direction(r))
		}
		box := primitive.FitBox(points)
		ball := primitive.FitSphere(points)
		capsule := primitive.FitCapsule(points)
		cylinder := primitive.FitCylinder(points)
		width := 0.0
		for _, p := range points {
			worst := max(hull.Distance(p, box.Mesh().Vertices), geom.Distance(p, ball.Center)-ball.Radius,
				hull.Distance(p, []geom.Vec{capsule.A, capsule.B})-capsule.Radius)
			if axis := r3.Sub(cylinder.B, cylinder.A); r3.Norm(axis) > 1e-9 {
				along := r3.Dot(r3.Sub(p, cylinder.A), axis) / r3.Norm2(axis)
				worst = max(worst, -along, along-1, geom.Distance(p, geom.Lerp(cylinder.A, cylinder.B, along))-cylinder.Radius)
			}
			if worst > 1e-6 || math.IsNaN(worst) {
				t.Fatalf("case %d leaves a point %v outside", i, worst)
			}
			for _, q := range points {
				width = max(width, geom.Distance(p, q))
			}
		}
		// By Jung's theorem, a ball of 0.613 times the width always suffices.
		if size := geom.BoxOf(points...).Size(); ball.Radius > 0.63*width || 8*box.Half.X*box.Half.Y*box.Half.Z > size.X*size.Y*size.Z*1.001 {
			t.Fatalf("case %d: %v or %v is loose", i, ball, box)
		}
	}
}

func TestFitsSurviveBadPoints(t *testing.T) {
	for kind, fit := range fits {
		for _, points := range [][]geom.Vec{nil, {{X: math.NaN()}, {}}, {{X: math.Inf(1)}, {}}} {
			if s := fit(points); s.Mesh().Bounds().Diagonal() != 0 || s.Misfit(points) < math.MaxFloat32 {
				t.Errorf("%s of %v: got %v with misfit %v", kind, points, s, s.Misfit(points))
			}
		}
	}
}

func TestMisfitSeesOtherShapes(t *testing.T) {
	cube := geom.Box{Min: geom.Splat(-1), Max: geom.Splat(1)}.Corners()
	ball := primitive.Sphere{Radius: 1}.Mesh().Vertices
	can := primitive.Cylinder{A: geom.V(0, 0, -1), B: geom.V(0, 0, 1), Radius: 1}.Mesh().Vertices
	pill := primitive.Capsule{A: geom.V(0, 0, -1), B: geom.V(0, 0, 1), Radius: 1}.Mesh().Vertices
	bent := func(points []geom.Vec, bend func(p geom.Vec) geom.Vec) []geom.Vec {
		points = slices.Clone(points)
		for i, p := range points {
			points[i] = bend(p)
		}
		return points
	}
	taper := func(p geom.Vec) geom.Vec { return geom.V(p.X*(1-0.03*p.Z), p.Y*(1-0.03*p.Z), p.Z) }
	shear := func(p geom.Vec) geom.Vec { return geom.V(p.X+0.05*p.Z, p.Y, p.Z) }
	oval := geom.Scaling(geom.V(1.06, 1, 1)).Points
	corner := func(with ...geom.Vec) []geom.Vec { return slices.Concat(cube[:7], with) }
	for kind, others := range map[string]map[string][]geom.Vec{
		"box": {
			"sheared": bent(cube, shear), "tapered": bent(cube, taper), "round": can,
			"pulled": corner(geom.Splat(1.05)), "pushed": corner(geom.Splat(0.95)),
			"cut": corner(geom.V(0.9, 1, 1), geom.V(1, 0.9, 1), geom.V(1, 1, 0.9)),
		},
		"sphere": {
			"cube": cube, "oval": oval(ball), "cylinder": can, "capsule": pill,
			"half": slices.DeleteFunc(slices.Clone(ball), func(p geom.Vec) bool { return p.Z < 0 }),
		},
		"capsule": {"cube": cube, "cylinder": can, "oval": oval(pill), "stretched": geom.Scaling(geom.V(1, 1, 1.3)).Points(pill)},
		"cylinder": {
			"cube": cube, "sphere": ball, "capsule": pill, "oval": oval(can), "tapered": bent(can, taper), "sheared": bent(can, shear),
			"cone": slices.Concat(can[:16], []geom.Vec{{Z: 1}}),
		},
	} {
		for name, points := range others {
			points = solids.Pose(solids.Random(4), 3).Points(points)
			if misfit := fits[kind](points).Misfit(points); misfit < 0.03 || misfit > 2.5 {
				t.Errorf("%s as a %s has misfit %v", name, kind, misfit)
			}
		}
	}
}

func BenchmarkFit(b *testing.B) {
	points := solids.Pose(solids.Random(1), 1).Points(solids.Globe(32, 16).Vertices)
	for kind, fit := range fits {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				fit(points).Misfit(points)
			}
		})
	}
}
