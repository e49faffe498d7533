package primitive_test

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
)

func TestAStretchedCapsuleKeepsItsRadiusAndLength(t *testing.T) {
	pill := primitive.Capsule{A: geom.V(0, 0, -0.3), B: geom.V(0, 0, 0.3), Radius: 0.1}.Mesh()
	place := geom.Compose(geom.V(3, -2, 1), geom.Quat{0.1, 0.5, -0.3, 0.8}, geom.Splat(1))
	for _, scale := range []geom.Vec{geom.V(1, 1, 1.2), geom.V(1, 1, 0.5), geom.V(1.5, 1.5, 1), geom.V(0.2, 0.2, 3), geom.V(3.5, 3.5, 1)} {
		got, misfit := primitive.FitStretchedCapsule(place.Mul(geom.Scaling(scale)).Points(pill.Vertices))
		length := geom.Distance(got.A, got.B) + 2*got.Radius
		if misfit > 1e-6 || math.Abs(got.Radius-0.1*scale.X) > 1e-6 || math.Abs(length-0.8*scale.Z) > 1e-6 {
			t.Errorf("scaled by %v: got the radius %g and the length %g, with a misfit of %g", scale, got.Radius, length, misfit)
		}
	}
}

func TestOtherShapesAreNoStretchedCapsules(t *testing.T) {
	pill := primitive.Capsule{B: geom.V(0, 0, 0.6), Radius: 0.1}.Mesh()
	for name, points := range map[string][]geom.Vec{
		"oval":     geom.Scaling(geom.V(1.3, 1, 1)).Points(pill.Vertices),
		"cylinder": primitive.Cylinder{B: geom.V(0, 0, 1), Radius: 0.1}.Mesh().Vertices,
		"box":      geom.BoxOf(geom.Vec{}, geom.V(0.2, 0.2, 1)).Corners(),
		"nothing":  nil,
	} {
		if _, misfit := primitive.FitStretchedCapsule(points); misfit < 0.005 {
			t.Errorf("%s: the misfit is only %g", name, misfit)
		}
	}
}
