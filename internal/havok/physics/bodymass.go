package physics

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// reshaping is how a body's solid changed.
type reshaping struct {
	before, after mass.Properties
	anew          bool // the body is another thing, and keeps only its density
}

// growth returns the factor for the body's mass.
func (r reshaping) growth() float64 {
	if r.anew {
		return r.after.Volume / r.before.Volume
	}
	return 1
}

// centre returns the new centre of mass. Designers move it, on vehicles above all, so an edit keeps their offset.
func (r reshaping) centre(stored geom.Vec) geom.Vec {
	if r.anew {
		return r.after.Center
	}
	return r3.Add(stored, r3.Sub(r.after.Center, r.before.Center))
}

func inverted(v geom.Vec) geom.Vec { return geom.V(1/v.X, 1/v.Y, 1/v.Z) }

// redoBody makes a body's centre of mass, inertia and reach follow its new shape.
func (e *Editor) redoBody(b *Body, change shape.Reshaping) {
	r := reshaping{before: change.Before, after: change.After, anew: e.Shapes.Anew}
	if b.Motion == scene.Dynamic && r.before.Volume > 0 && r.after.Volume > 0 {
		switch {
		case b.isHkp():
			redoHkpMotion(b, r)
		case b.motionCinfo().Valid():
			e.redoMotionCinfo(b, r)
		default:
			e.redoDistribution(b, r)
		}
	}
	if state := b.value.Find("motion.motionState"); state.Valid() {
		box := change.Box
		centre := hkmath.RawVec(sweptTransform(state), localCentreRow)
		if reach := r3.Norm(geom.Max(geom.Abs(r3.Sub(box.Min, centre)), geom.Abs(r3.Sub(box.Max, centre)))); !box.Empty() {
			state.Get("objectRadius").SetFloat(reach)
		}
	}
}

// The swept transform is the centre of mass in the world at two times, two rotations, and the centre in the body.
const localCentreRow = 4

func sweptTransform(state object.Value) object.Value { return state.Get("sweptTransform") }

// redoHkpMotion keeps to the body's own axes, since an hkp body stores only the diagonal of its inertia.
func redoHkpMotion(b *Body, r reshaping) {
	motion := b.value.Get("motion")
	swept, inverses := sweptTransform(motion.Get("motionState")), motion.Get("inertiaAndMassInv")
	centre := r.centre(hkmath.VecAt(swept, localCentreRow))
	hkmath.SetVecAt(swept, localCentreRow, centre)
	hkmath.SetVecAt(swept, 0, b.World.Point(centre))
	hkmath.SetVecAt(swept, 1, b.World.Point(centre))

	was, is, stored := shape.UnitInertia(r.before), shape.UnitInertia(r.after), hkmath.Vec(inverses)
	if motion.Get("type").Int() == hkpSphereInertia {
		was, is = geom.Splat(geom.Largest(was)), geom.Splat(geom.Largest(is))
	}
	if r.anew && stored.X*stored.Y*stored.Z > 0 {
		// The donor's proportions mean nothing to a new shape, so only the mean ratio is kept.
		was, stored = geom.Splat(sum(was)), geom.Splat(1/sum(inverted(stored)))
	}
	hkmath.SetVecAt(inverses, 0, r3.Scale(1/r.growth(), geom.V(stored.X*was.X/is.X, stored.Y*was.Y/is.Y, stored.Z*was.Z/is.Z)))
	inverses.SetLane(3, float32(float64(inverses.Lane(3))/r.growth()))
}

func (e *Editor) redoMotionCinfo(b *Body, r reshaping) {
	motion := b.motionCinfo()
	if slices.ContainsFunc(e.World.Bodies, func(other *Body) bool { return other != b && other.motionCinfo() == motion }) {
		e.Shapes.Warn("its body moves as one with others, so their centre of mass and inertia stay as they were")
		return
	}
	inverseMass, inverseInertia, centre := motion.Get("inverseMass"), motion.Get("inverseInertiaLocal"), motion.Get("centerOfMassWorld")
	hkmath.SetVecAt(centre, 0, b.World.Point(r.centre(b.World.Inverse().Point(hkmath.Vec(centre)))))
	if stored := hkmath.Vec(inverseInertia); stored.X*stored.Y*stored.Z > 0 {
		moments, axes := shape.RedoneInertia(r3.Scale(inverseMass.Float(), inverted(stored)), r.before, r.after)
		hkmath.SetVecAt(inverseInertia, 0, r3.Scale(inverseMass.Float()/r.growth(), inverted(moments)))
		_, turn, _ := b.World.Mul(hkmath.Rotation(axes)).Decompose()
		hkmath.SetQuatAt(motion.Get("orientation"), 0, turn)
	}
	inverseMass.SetFloat(inverseMass.Float() / r.growth())
	// The factor is the body's mass over its shape's.
	factor := motion.Get("massFactor")
	factor.SetFloat(factor.Float() * r.growth() * r.before.Volume / r.after.Volume)
}

func (e *Editor) redoDistribution(b *Body, r reshaping) {
	if stated := b.value.Get("mass"); stated.Float() > 0 {
		stated.SetFloat(stated.Float() * r.growth())
	}
	if !b.value.Find("massDistribution").Deref().Has("massDistribution") {
		return
	}
	stored := e.Shapes.Holders.Own(b.value.Get("massDistribution"), "").Get("massDistribution")
	moments, axes := shape.RedoneInertia(hkmath.Vec(stored.Get("inertiaTensor")), r.before, r.after)
	hkmath.SetVec(stored.Get("centerOfMassAndVolume"), r.centre(hkmath.Vec(stored.Get("centerOfMassAndVolume"))), r.after.Volume)
	hkmath.SetVecAt(stored.Get("inertiaTensor"), 0, moments)
	hkmath.SetQuatAt(stored.Get("majorAxisSpace"), 0, axes)
}

func sum(v geom.Vec) float64 { return v.X + v.Y + v.Z }
