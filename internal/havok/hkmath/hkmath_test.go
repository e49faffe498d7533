package hkmath_test

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// transforms returns an hkTransform and an hkQsTransform.
func transforms() (columns, qs object.Value) {
	b := fixture.New(fixture.WatchDogs)
	return b.Object("hkpTransformShape", nil).Get("transform"), b.Object("hkpConvexTransformShape", nil).Get("transform")
}

func TestATransformIsStoredOnlyWhereItFits(t *testing.T) {
	columns, qs := transforms()
	rigid := fixture.Turn(geom.V(0.6, 0, 0.8), 25, geom.V(1, 2, 3))
	scaled := rigid.Mul(geom.Scaling(geom.V(2, 3, 4)))
	sheared := geom.Scaling(geom.V(2, 3, 4)).Mul(rigid)
	for name, c := range map[string]struct {
		field object.Value
		value geom.Affine
		fits  bool
	}{
		"rigid in columns":  {columns, rigid, true},
		"scaled in columns": {columns, scaled, false},
		"scaled in Qs":      {qs, scaled, true},
		"sheared in Qs":     {qs, sheared, false},
	} {
		if hkmath.SetTransform(c.field, c.value) != c.fits {
			t.Errorf("%s: want that it fits to be %v", name, c.fits)
		}
		got := hkmath.Transform(c.field)
		if c.fits && (!hkmath.SameAxes(got, c.value) || !hkmath.Near(got.T, c.value.T)) {
			t.Errorf("%s: got %v back, want %v", name, got, c.value)
		}
	}
}

// The w lane often carries flags or an index.
func TestScalingLeavesTheFourthLaneAlone(t *testing.T) {
	v, _ := transforms()
	hkmath.SetVec(v, geom.V(1, 2, 3), 0.5)
	hkmath.ScaleVec(v, 2)
	if hkmath.Vec(v) != geom.V(2, 4, 6) || v.Lane(hkmath.WLane) != 0.5 {
		t.Errorf("got %v and %g", hkmath.Vec(v), v.Lane(hkmath.WLane))
	}
}

func TestNoLimitIsNotScaled(t *testing.T) {
	sphere := fixture.New(fixture.WatchDogs).Object("hkpSphereShape", nil)
	for before, after := range map[float64]float64{0.25: 0.5, math.MaxFloat32: math.MaxFloat32} {
		sphere.Get("radius").SetFloat(before)
		hkmath.ScaleNumbers(sphere, 2, "radius", "absent")
		if got := sphere.Get("radius").Float(); got != after {
			t.Errorf("%g became %g", before, got)
		}
	}
}

func TestWhatIsNoNumberFails(t *testing.T) {
	v, _ := transforms()
	v.SetLane(1, float32(math.NaN()))
	if object.Try(func() { hkmath.Vec(v) }) == nil {
		t.Error("a vector that is no number was read")
	}
}
