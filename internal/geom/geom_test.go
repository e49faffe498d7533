package geom_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func closeTo(a, b geom.Vec) bool { return geom.Distance(a, b) < 1e-9 }

func sameTransform(a, b geom.Affine) bool {
	return closeTo(a.X, b.X) && closeTo(a.Y, b.Y) && closeTo(a.Z, b.Z) && closeTo(a.T, b.T)
}

func TestExactResults(t *testing.T) {
	a := geom.V(1, -5, 3)
	b := geom.V(3, -2, -3)
	nan := math.NaN()
	box := geom.BoxOf(a, b)
	empty := geom.EmptyBox()
	for name, c := range map[string]struct{ got, want any }{
		"Min":               {geom.Min(a, b), geom.V(1, -5, -3)},
		"Max":               {geom.Max(a, b), geom.V(3, -2, 3)},
		"Abs":               {geom.Abs(b), geom.V(3, 2, 3)},
		"Array":             {geom.Array(a), [3]float64{1, -5, 3}},
		"Largest":           {geom.Largest(a), 5.0},
		"Distance":          {geom.Distance(a, b), 7.0},
		"Lerp":              {geom.Lerp(a, b, 0.25), geom.V(1.5, -4.25, 1.5)},
		"Narrow and Widen":  {geom.Widen(geom.Narrow(geom.V(1<<24+1, 2, 3))), geom.V(1<<24, 2, 3)},
		"Finite":            {geom.Finite(geom.Splat(-math.MaxFloat32)), true},
		"not Finite":        {geom.Finite(geom.V(0, 1e39, 0)) || geom.Finite(geom.V(1, 1, nan)), false},
		"Plane.Distance":    {geom.Plane{Normal: geom.V(0, 0, 1), Offset: -1}.Distance(a), 2.0},
		"Size":              {box.Size(), geom.V(2, 3, 6)},
		"Center":            {box.Center(), geom.V(2, -3.5, 0)},
		"Diagonal":          {box.Diagonal(), 7.0},
		"Area":              {box.Area(), 72.0},
		"Reach":             {box.Reach(), 5.0},
		"Union":             {geom.BoxOf(a).Union(empty).Union(geom.BoxOf(b)), box},
		"Overhang":          {box.Overhang(box.Extend(geom.V(3.5, -7, 0))), 2.0},
		"no Overhang":       {box.Grow(1).Overhang(box), -1.0},
		"Overhang of NaN":   {math.IsNaN(box.Overhang(geom.BoxOf(geom.V(nan, 0, 0)))), true},
		"Corners":           {box.Corners()[0b101], geom.V(3, -5, 3)},
		"Box.Transformed":   {box.Transformed(geom.Scaling(geom.V(-1, 2, 0))), geom.Box{Min: geom.V(-3, -10, 0), Max: geom.V(-1, -4, 0)}},
		"point not Empty":   {geom.BoxOf(a).Empty(), false},
		"Empty":             {geom.BoxOf().Empty() && empty.Grow(1).Empty() && empty.Transformed(geom.Identity()).Empty(), true},
		"empty has no size": {empty.Diagonal() + empty.Reach(), 0.0},
		"Stretch":           {geom.Scaling(a).Stretch(), 5.0},
		"Det":               {geom.Scaling(a).Det(), -15.0},
		"flat Inverse":      {geom.Scaling(geom.V(1, 0, 1)).Inverse().Finite(), false},
		"zero turn":         {geom.Compose(a, geom.Quat{}, geom.Splat(1)), geom.Translation(a)},
		"Compose's order":   {geom.Compose(a, geom.Quat{0, 0, 1, 1}, geom.V(2, 1, 1)).Point(geom.V(1, 0, 0)), geom.V(1, -3, 3)},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestPerpendicularsMakeARightHandedFrame(t *testing.T) {
	r := solids.Random(1)
	axes := []geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Z: -1}}
	for range 200 {
		axes = append(axes, solids.Direction(r))
	}
	for _, axis := range axes {
		if u, v := geom.Perpendiculars(axis); !closeTo(r3.Cross(u, v), axis) || !closeTo(r3.Cross(v, axis), u) {
			t.Fatalf("%v gives %v and %v", axis, u, v)
		}
	}
}

func TestMulAndInverse(t *testing.T) {
	r := solids.Random(2)
	for range 200 {
		a := solids.Pose(r, 3).Mul(geom.Scaling(geom.V(-1, 2, 0.3))).Mul(solids.Pose(r, 1))
		b := solids.Pose(r, 2)
		p := solids.Direction(r)
		if !closeTo(a.Mul(b).Point(p), a.Point(b.Point(p))) || !sameTransform(a.Inverse().Mul(a), geom.Identity()) {
			t.Fatalf("%v and %v", a, b)
		}
	}
}

func TestDecomposeUndoesCompose(t *testing.T) {
	r := solids.Random(3)
	turns := []geom.Quat{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {1, -1, 0, 0}}
	for range 200 {
		turns = append(turns, geom.Quat{r.NormFloat64(), r.NormFloat64(), r.NormFloat64(), r.NormFloat64()})
	}
	for _, turn := range turns {
		for _, scale := range []geom.Vec{geom.V(1, 2, 3), geom.V(1, -2, 3), geom.V(-1, -2, 3)} {
			a := geom.Compose(geom.V(4, 5, 6), turn, scale)
			move, q, s := a.Decompose()
			unit := math.Abs(q[0]*q[0]+q[1]*q[1]+q[2]*q[2]+q[3]*q[3]-1) < 1e-12
			if !unit || s.Y < 0 || s.Z < 0 || !sameTransform(geom.Compose(move, q, s), a) {
				t.Fatalf("%v and %v give %v and %v", turn, scale, q, s)
			}
		}
	}
	if _, q, s := geom.Scaling(geom.V(2, 0, 3)).Decompose(); q != (geom.Quat{0, 0, 0, 1}) || s != geom.V(2, 0, 3) {
		t.Errorf("a flat transform gives %v and %v", q, s)
	}
}

func TestMeshMeasures(t *testing.T) {
	bounds := geom.BoxOf(geom.Splat(1e6), geom.V(1e6+1, 1e6+2, 1e6+3))
	m := solids.Box(bounds)
	if m.Volume() != 6 || m.Area() != 22 || m.Bounds() != bounds || m.Normal(0) != geom.V(-6, 0, 0) {
		t.Errorf("volume %v, area %v, bounds %v, normal %v", m.Volume(), m.Area(), m.Bounds(), m.Normal(0))
	}
	if flipped, mirrored := m.Flipped().Volume(), m.Transformed(geom.Scaling(geom.V(-2, 1, 1))).Volume(); flipped != -6 || mirrored != 12 || m.Volume() != 6 {
		t.Errorf("flipped %v, mirrored %v, and then the original %v", flipped, mirrored, m.Volume())
	}
}

func TestClosed(t *testing.T) {
	m := solids.Ell()
	first := m.Triangles[0]
	for name, c := range map[string]struct {
		triangles [][3]uint32
		want      bool
	}{
		"whole":      {m.Triangles, true},
		"empty":      {nil, false},
		"holed":      {m.Triangles[1:], false},
		"one turned": {slices.Concat(m.Triangles[1:], [][3]uint32{{first[0], first[2], first[1]}}), false},
		"collapsed":  {slices.Concat(m.Triangles, [][3]uint32{{0, 0, 1}}), true},
	} {
		if got := (geom.Mesh{Vertices: m.Vertices, Triangles: c.triangles}).Closed(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAppendAndWeld(t *testing.T) {
	m := geom.Mesh{Vertices: []geom.Vec{{Z: 9}, {}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}}
	m.AddPolygon(1, 2)
	m.AddPolygon(1, 2, 3, 4)
	m.Append(geom.Mesh{Vertices: []geom.Vec{{X: 1}, {X: math.Copysign(0, -1)}, {Z: 1}}, Triangles: [][3]uint32{{0, 1, 2}}})
	want := geom.Mesh{Vertices: []geom.Vec{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}, {Z: 1}}, Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}, {1, 0, 4}}}
	if got := m.Welded(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
