package physics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// MoveJoint carries both of a joint's frames along with a transform of the world. A scale moves the pivots and leaves
// the axes their length, and after a mirror the joint opens the mirrored way.
func (e *Editor) MoveJoint(j *Joint, by geom.Affine) error {
	return attempt(j.NodeName(), func() { e.moveJoint(j, by) })
}

func (e *Editor) moveJoint(j *Joint, by geom.Affine) {
	seenFrom := func(b *scene.Body) geom.Affine { return placementOf(b).Inverse().Mul(by).Mul(placementOf(b)) }
	e.moveFrames(j, seenFrom(j.A), seenFrom(j.B))
}

// placementOf returns where a joint's body is. Nil is the world.
func placementOf(b *scene.Body) geom.Affine {
	if b == nil {
		return geom.Identity()
	}
	return b.World
}

// SetPivot moves a joint to a point in the world, and keeps its axes.
func (e *Editor) SetPivot(j *Joint, pivot geom.Vec) error {
	return attempt(j.NodeName(), func() {
		e.moveJoint(j, geom.Translation(r3.Sub(pivot, j.WorldA().T)))
		if j.gap() > j.gapSlack() {
			e.Shapes.Warn("%s: its two pivots were %s apart, and both moved by the same amount", j.NodeName(), words.Length(j.gap()))
		}
	})
}

// moveFrames transforms each of a joint's frames within its own body's space.
func (e *Editor) moveFrames(j *Joint, inChild, inParent geom.Affine) {
	if !j.HasFrames {
		object.Fail("hkxkit doesn't know where a %s keeps its pivot, so it can't be moved; remove the joint, or leave it as it is", j.Class)
	}
	for _, data := range e.ownData(j) {
		if pivots := data.Find("atoms.pivots"); pivots.Valid() {
			movePivot(pivots.Get("translationA"), 0, inChild)
			movePivot(pivots.Get("translationB"), 0, inParent)
			continue
		}
		// A mirror leaves a frame left-handed, and reversing axes mends that.
		reversed := geom.Splat(1)
		if inChild.Det() < 0 {
			reversed = mirrorLimits(data)
		}
		moveFrame(data.Get("atoms.transforms.transformA"), inChild, reversed)
		moveFrame(data.Get("atoms.transforms.transformB"), inParent, reversed)
		// The motors' target is the child's frame as the parent is to see it.
		if motors := atomAt(data, "atoms.ragdollMotors", atomRagdollMotor); motors.Valid() {
			moveAxes(motors.Get("target_bRca"), inParent, reversed)
		}
	}
	j.readData()
}

// mirrorLimits prepares a joint for a mirror, and returns -1 for each axis of its frames that is then to be reversed.
//
// Reversing the third leaves the hinge or twist axis its mirror image, and angles about it change sign.
// Where we can't reach the limits, all three are reversed, which leaves every angle between the two frames as it was.
func mirrorLimits(data object.Value) (reversed geom.Vec) {
	mirrored := false
	for _, l := range limitAtoms {
		atom := l.in(data)
		if !atom.Valid() || !l.aboutAxis || !hasUsualAxes(data) {
			continue
		}
		low := atom.Get("minAngle").Float()
		high := atom.Get("maxAngle").Float()
		atom.Get("minAngle").SetFloat(negated(high))
		atom.Get("maxAngle").SetFloat(negated(low))
		mirrored = true
	}
	if !mirrored {
		return geom.Splat(-1)
	}
	if motor := atomAt(data, "atoms.angMotor", atomAngMotor); motor.Valid() {
		motor.Get("targetAngle").SetFloat(negated(motor.Get("targetAngle").Float()))
	}
	return geom.V(1, 1, -1)
}

// negated never gives -0, which reports would print with its sign.
func negated(angle float64) float64 { return 0 - angle }

// usualAxes holds which of a frame's axes each limit uses, in every sample.
var usualAxes = map[string]int{
	"atoms.angLimit.limitAxis":       0,
	"atoms.twistLimit.twistAxis":     0,
	"atoms.coneLimit.twistAxisInA":   0,
	"atoms.coneLimit.refAxisInB":     0,
	"atoms.planesLimit.twistAxisInA": 0,
	"atoms.planesLimit.refAxisInB":   1,
}

func hasUsualAxes(data object.Value) bool {
	for path, usual := range usualAxes {
		if axis := data.Find(path); axis.Valid() && axis.Int() != usual {
			return false
		}
	}
	return true
}

func moveFrame(frame object.Value, by geom.Affine, reversed geom.Vec) {
	moveAxes(frame, by, reversed)
	movePivot(frame, hkmath.TranslationRow, by)
}

func movePivot(v object.Value, row int, by geom.Affine) {
	pivot := by.Point(hkmath.VecAt(v, row))
	if !geom.Finite(pivot) {
		object.Fail("its pivot would lie beyond the range of numbers; move or scale it less")
	}
	hkmath.SetVecAt(v, row, pivot)
}

// moveAxes transforms the three columns of a rotation. They stay as they are if they span no space.
func moveAxes(v object.Value, by geom.Affine, reversed geom.Vec) {
	if hkmath.Unturned(by) {
		return
	}
	axes := geom.Affine{X: hkmath.VecAt(v, 0), Y: hkmath.VecAt(v, 1), Z: hkmath.VecAt(v, 2)}
	axes = orthonormal(by.Mul(axes).Mul(geom.Scaling(reversed)))
	if !axes.Finite() {
		return
	}
	for row, axis := range []geom.Vec{axes.X, axes.Y, axes.Z} {
		hkmath.SetVecAt(v, row, axis)
	}
}

// orthonormal returns the nearest right-handed frame that keeps the direction of the first axis.
func orthonormal(frame geom.Affine) geom.Affine {
	x := r3.Unit(frame.X)
	z := r3.Unit(r3.Cross(x, frame.Y))
	return geom.Affine{X: x, Y: r3.Cross(z, x), Z: z, T: frame.T}
}

// ownData returns each constraint data of a joint once, copied first if another joint shares it.
func (e *Editor) ownData(j *Joint) (owned []object.Value) {
	e.countData(j, -1)
	for i := range j.Sources {
		source := &j.Sources[i]
		if e.dataUsers[source.Data.Item] > 0 {
			source.Data = source.Data.Item.Clone().Value()
			source.dataPointer().Link(source.Data.Item)
		}
		if !slices.Contains(owned, source.Data) {
			owned = append(owned, source.Data)
		}
	}
	e.countData(j, 1)
	return owned
}

// Angles are stored as float32, and users give them in rounded degrees.
const angleSlack = 1e-4

const fullTurn = 2 * math.Pi

// SetLimit sets one of a joint's limits, in radians, and switches it on.
func (e *Editor) SetLimit(j *Joint, name string, low, high float64) error {
	return attempt(j.NodeName(), func() {
		l := j.limitNamed(name)
		if why := rangeFault(low, high); why != "" {
			object.Fail("that %s limit %s; give the lower angle and then the higher, at most 360 degrees apart", name, why)
		}
		if l.name == coneLimit && (low < 0 || high > math.Pi+angleSlack) {
			object.Fail("a cone's angles lie between 0 and 180 degrees; give 0 and then how far it opens")
		}
		for _, data := range e.ownData(j) {
			atom := l.in(data)
			atom.Get("isEnabled").SetInt(1)
			switchedOff := l.name == coneLimit && low == 0 && atom.Get("minAngle").Float() < 0
			if !switchedOff {
				setAngle(atom, low, "minAngle", "invCosMinAngle", "tanMinAngle")
			}
			setAngle(atom, high, "maxAngle", "invCosMaxAngle", "tanMaxAngle")
		}
		j.readData()
	})
}

func (j *Joint) limitNamed(name string) limitAtom {
	data := j.Sources[0].Data
	var names []string
	for _, l := range limitAtoms {
		if !l.in(data).Valid() {
			continue
		}
		if l.name == name {
			return l
		}
		names = append(names, l.name)
	}
	switch {
	case names != nil:
		object.Fail("a %s joint has no %s limit; it has %s", j.Kind, name, words.List(names))
	case data.Type.Partial || data.Type.Size == 0:
		object.Fail("hkxkit doesn't know where this version of %s keeps its limits; look for them in its dump, and set them by their paths", j.Class)
	}
	object.Fail("a %s joint has no limits", j.Kind)
	return limitAtom{}
}

// setAngle stores one end of a limit. From 2019, a cone's atom also stores two functions of each.
func setAngle(atom object.Value, angle float64, field, inverseCosine, tangent string) {
	atom.Get(field).SetFloat(angle)
	if atom.Has(inverseCosine) {
		atom.Get(inverseCosine).SetFloat(1 / math.Cos(angle))
		atom.Get(tangent).SetFloat(math.Tan(angle))
	}
}
