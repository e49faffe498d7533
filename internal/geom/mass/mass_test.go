package mass

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func diagonal(x, y, z float64) [3][3]float64 { return [3][3]float64{{x, 0, 0}, {0, y, 0}, {0, 0, z}} }

func checkClose(t *testing.T, name string, got, want Properties, part float64) {
	t.Helper()
	worst := max(math.Abs(got.Volume/want.Volume-1), geom.Distance(got.Center, want.Center)/math.Cbrt(want.Volume))
	for i := range 9 {
		worst = max(worst, math.Abs(got.Inertia[i/3][i%3]-want.Inertia[i/3][i%3])/trace(want.Inertia))
	}
	if worst > part || math.IsNaN(worst) {
		t.Errorf("%s: got %v, want %v", name, got, want)
	}
}

func TestTextbookValues(t *testing.T) {
	const pi = math.Pi
	bounds := geom.BoxOf(geom.V(1000, 0, 0), geom.V(1001, 2, 3))
	brick := Properties{Volume: 6, Center: bounds.Center(), Inertia: diagonal(6.5, 5, 2.5)}
	checkClose(t, "box", OfBox(primitive.FitBox(bounds.Corners())), brick, 1e-12)
	checkClose(t, "mesh", OfMesh(solids.Box(bounds)), brick, 1e-12)

	const ball = 32 * pi / 3
	checkClose(t, "sphere", OfSphere(primitive.Sphere{Center: geom.V(1, 2, 3), Radius: 2}),
		Properties{Volume: ball, Center: geom.V(1, 2, 3), Inertia: diagonal(1.6*ball, 1.6*ball, 1.6*ball)}, 1e-12)
	checkClose(t, "cylinder", OfCylinder(primitive.Cylinder{B: geom.V(0, 3, 0), Radius: 2}),
		Properties{Volume: 12 * pi, Center: geom.V(0, 1.5, 0), Inertia: diagonal(21*pi, 24*pi, 21*pi)}, 1e-12)

	const ring = 2 * pi * pi * 3
	checkClose(t, "torus", OfMesh(solids.Torus(3, 1, 200, 200)),
		Properties{Volume: ring, Inertia: diagonal(ring*(4.5+0.625), ring*(4.5+0.625), ring*9.75)}, 1e-3)
}

func TestCapsuleMatchesAFineMesh(t *testing.T) {
	m := solids.Globe(200, 201)
	pose := solids.Pose(solids.Random(1), 4)
	for i, v := range m.Vertices {
		m.Vertices[i].Z += math.Copysign(1.5, v.Z)
	}
	capsule := primitive.Capsule{A: pose.Point(geom.V(0, 0, -1.5)), B: pose.Point(geom.V(0, 0, 1.5)), Radius: 1}
	checkClose(t, "capsule", OfCapsule(capsule), OfMesh(m.Transformed(pose)), 1e-3)
}

func TestTransformedAndSumMatchTheMeshes(t *testing.T) {
	r := solids.Random(2)
	for range 50 {
		shear := geom.Affine{X: solids.Direction(r), Y: r3.Scale(2, solids.Direction(r)), Z: solids.Direction(r), T: solids.Direction(r)}
		chair := solids.Chair().Transformed(shear)
		moved := OfMesh(solids.Chair()).Transformed(shear)
		checkClose(t, "transformed", moved, OfMesh(chair), 1e-9)

		chair.Append(solids.Arch())
		checkClose(t, "sum", Sum(Properties{}, moved, OfMesh(solids.Arch())), OfMesh(chair), 1e-9)
	}
}

func TestOfHullMovesEachPlaneOut(t *testing.T) {
	r := solids.Random(3)
	for _, radius := range []float64{0, 1e-4, 0.03} {
		pose := solids.Pose(r, 100)
		check := func(name string, points []geom.Vec, want Properties) {
			h, err := hull.Of(pose.Points(points))
			if err != nil {
				t.Fatal(err)
			}
			checkClose(t, name, OfHull(h, radius), want.Transformed(pose), 1e-6)
		}
		for _, size := range []geom.Vec{geom.V(1, 2, 3), geom.V(10, 10, 0.002)} {
			box := geom.BoxOf(geom.Vec{}, size)
			check("box", box.Corners(), OfMesh(solids.Box(box.Grow(radius))))
		}
		// Four planes meet at each corner of an octahedron, and all are 1/√3 from its middle.
		octahedron := solids.Globe(4, 2)
		check("octahedron", octahedron.Vertices, OfMesh(octahedron).Transformed(geom.Scaling(geom.Splat(1+radius*math.Sqrt(3)))))
	}
}

func TestOfHullBevelsCornersThatWouldGrowLong(t *testing.T) {
	const radius = 0.05
	blade, err := hull.Of([]geom.Vec{
		geom.V(0, 0, 0), geom.V(1, 0, 0), geom.V(1, 0, 0.02),
		geom.V(0, 1, 0), geom.V(1, 1, 0), geom.V(1, 1, 0.02),
	})
	if err != nil {
		t.Fatal(err)
	}
	// The faces moved out, and at most a quarter of a cylinder along each of eight metres of edge.
	least := 0.01 + 2*radius
	most := least + 8*math.Pi/4*radius*radius
	if volume := OfHull(blade, radius).Volume; volume < least || volume > most {
		t.Errorf("the volume is %v, want from %v to %v", volume, least, most)
	}
}

func TestPrincipalRebuildsTheTensor(t *testing.T) {
	r := solids.Random(4)
	for i := range 90 {
		half := []geom.Vec{geom.V(3, 1, 2), geom.V(1, 2, 1), geom.Splat(1)}[i%3]
		p := OfBox(primitive.Box{Frame: solids.Pose(r, 1), Half: half})
		moments, axes := p.Principal()
		upright := Properties{Volume: p.Volume, Inertia: diagonal(moments.X, moments.Y, moments.Z)}
		checkClose(t, "rebuilt", upright.Transformed(geom.Compose(p.Center, axes, geom.Splat(1))), p, 1e-9)
		// No turn is more than 62.8° from one of the 24 that swap axes, and a cube needs none.
		if w := math.Abs(axes[3]); w < math.Cos(31.5*math.Pi/180) || i%3 == 2 && w != 1 {
			t.Errorf("half extents %v: the turn %v is not the smallest", half, axes)
		}
	}
	if moments, axes := (Properties{Inertia: diagonal(3, 1, 2)}).Principal(); moments != geom.V(3, 1, 2) || axes != (geom.Quat{0, 0, 0, 1}) {
		t.Errorf("a diagonal tensor gives %v and %v", moments, axes)
	}
}

func TestNothingWeighsNothing(t *testing.T) {
	for i, p := range []Properties{
		Sum(), OfMesh(geom.Mesh{}), OfMesh(solids.Box(geom.Box{})), OfBox(primitive.Box{}),
		OfSphere(primitive.Sphere{}), OfCapsule(primitive.Capsule{}), OfCylinder(primitive.Cylinder{Radius: 1}),
	} {
		if moments, axes := p.Principal(); p != (Properties{}) || moments != (geom.Vec{}) || axes[3] != 1 {
			t.Errorf("case %d: got %v, %v, %v", i, p, moments, axes)
		}
	}
}
