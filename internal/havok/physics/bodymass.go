package physics

import (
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
	growth        float64 // the factor for the body's mass
	anew          bool    // the body is another thing, to which the old tuning means nothing
}

// centre returns the new centre of mass. Designers move it, on vehicles above all, so an edit keeps their offset.
func (r reshaping) centre(stored geom.Vec) geom.Vec {
	if r.anew {
		return r.after.Center
	}
	return r3.Add(stored, r3.Sub(r.after.Center, r.before.Center))
}

func inverted(v geom.Vec) geom.Vec { return geom.V(1/v.X, 1/v.Y, 1/v.Z) }

func sum(v geom.Vec) float64 { return v.X + v.Y + v.Z }

// turnsFreely reports whether an inverse inertia locks no axis.
func turnsFreely(inverse geom.Vec) bool { return inverse.X*inverse.Y*inverse.Z > 0 }

// redoBody makes a body's centre of mass, inertia and reach follow its new shape.
func (e *Editor) redoBody(b *Body, change shape.Reshaping) {
	r := reshaping{before: change.Before, after: change.After, growth: 1, anew: e.Shapes.Anew || b.isNew}
	if e.Shapes.Anew {
		r.growth = r.after.Volume / r.before.Volume
	}
	switch {
	case b.Motion != scene.Dynamic || !(r.before.Volume > 0 && r.after.Volume > 0):
	case b.isHkp():
		redoHkpMotion(b, r)
	case b.motionCinfo().Valid():
		e.redoMotionCinfo(b, r)
	default:
		e.redoDistribution(b, r)
	}
	state := b.value.Find("motion.motionState")
	if !state.Valid() || change.Box.Empty() {
		return
	}
	centre := hkmath.RawVec(state.Get("sweptTransform"), centerOfMassLocalRow)
	reach := geom.Max(geom.Abs(r3.Sub(change.Box.Min, centre)), geom.Abs(r3.Sub(change.Box.Max, centre)))
	state.Get("objectRadius").SetFloat(r3.Norm(reach))
}

// The rows of an hkSweptTransform, which holds a body's centre of mass in the world and its rotation at two times.
const (
	centerOfMass0Row = iota
	centerOfMass1Row
	rotation0Row
	rotation1Row
	centerOfMassLocalRow
)

// redoHkpMotion keeps to the body's own axes, since an hkp body stores only the diagonal of its inertia.
func redoHkpMotion(b *Body, r reshaping) {
	motion := b.value.Get("motion")
	swept := motion.Get("motionState.sweptTransform")
	centre := r.centre(hkmath.VecAt(swept, centerOfMassLocalRow))
	hkmath.SetVecAt(swept, centerOfMassLocalRow, centre)
	hkmath.SetVecAt(swept, centerOfMass0Row, b.World.Point(centre))
	hkmath.SetVecAt(swept, centerOfMass1Row, b.World.Point(centre))

	inverses := motion.Get("inertiaAndMassInv")
	stored := hkmath.Vec(inverses)
	before := shape.UnitInertia(r.before)
	after := shape.UnitInertia(r.after)
	if motion.Get("type").Int() == hkpMotionSphereInertia {
		before = geom.Splat(geom.Largest(before))
		after = geom.Splat(geom.Largest(after))
	}
	if r.anew && turnsFreely(stored) {
		// The old proportions mean nothing to a new shape, so only the mean ratio is kept.
		before = geom.Splat(sum(before))
		stored = geom.Splat(1 / sum(inverted(stored)))
	}
	redone := geom.V(stored.X*before.X/after.X, stored.Y*before.Y/after.Y, stored.Z*before.Z/after.Z)
	hkmath.SetVec(inverses, r3.Scale(1/r.growth, redone), float64(inverses.Lane(inverseMassLane))/r.growth)
}

func (e *Editor) redoMotionCinfo(b *Body, r reshaping) {
	if e.World.sharesMotion(b) {
		e.Shapes.Warn("its body moves as one with others, so their centre of mass and inertia stay as they were")
		return
	}
	motion := b.motionCinfo()
	centre := motion.Get("centerOfMassWorld")
	inBody := b.World.Inverse().Point(hkmath.Vec(centre))
	hkmath.SetVecAt(centre, 0, b.World.Point(r.centre(inBody)))

	inverseMass := motion.Get("inverseMass")
	inverseInertia := motion.Get("inverseInertiaLocal")
	if stored := hkmath.Vec(inverseInertia); turnsFreely(stored) {
		moments, axes := shape.RedoneInertia(r3.Scale(inverseMass.Float(), inverted(stored)), r.before, r.after)
		hkmath.SetVecAt(inverseInertia, 0, r3.Scale(inverseMass.Float()/r.growth, inverted(moments)))
		_, turn, _ := b.World.Mul(hkmath.Rotation(axes)).Decompose()
		hkmath.SetQuatAt(motion.Get("orientation"), 0, turn)
	}
	inverseMass.SetFloat(inverseMass.Float() / r.growth)
	// The factor is the body's mass over its shape's.
	factor := motion.Get("massFactor")
	factor.SetFloat(factor.Float() * r.growth * r.before.Volume / r.after.Volume)
}

func (e *Editor) redoDistribution(b *Body, r reshaping) {
	if stated := b.value.Get("mass"); stated.Float() > 0 {
		stated.SetFloat(stated.Float() * r.growth)
	}
	stored := e.ownDistribution(b)
	if !stored.Valid() {
		return
	}
	centre := stored.Get("centerOfMassAndVolume")
	inertia := stored.Get("inertiaTensor")
	moments, axes := shape.RedoneInertia(hkmath.Vec(inertia), r.before, r.after)
	hkmath.SetVec(centre, r.centre(hkmath.Vec(centre)), r.after.Volume)
	hkmath.SetVecAt(inertia, 0, moments)
	hkmath.SetQuatAt(stored.Get("majorAxisSpace"), 0, axes)
}

// ownDistribution returns the hknpMassDistribution of a body that has one, copied first if another body shares it.
func (e *Editor) ownDistribution(b *Body) object.Value {
	pointer := b.value.Find("massDistribution")
	if !pointer.Deref().Has("massDistribution") {
		return object.Value{}
	}
	return e.Shapes.Holders.Own(pointer, "").Get("massDistribution")
}
