package physics

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Body is a rigid body of either family, tied to its objects.
type Body struct {
	*scene.Body

	value  object.Value // an hkpRigidBody or an hknpBodyCinfo
	system object.Value // what holds an hknp body's material and motion, if anything does
	index  int          // of an hknp body in its system
	owner  *shape.Owner
	isNew  bool
}

// The values of hkpMotion.type that matter here.
const (
	hkpMotionSphereInertia = 2
	hkpMotionKeyframed     = 4
	hkpMotionFixed         = 5
)

// The values of hknpBodyCinfo.motionType, from 2015.
const (
	hknpMotionStatic    = 0
	hknpMotionKeyframed = 1
)

// The range of hkpMaterial.responseType.
const (
	firstResponseType = 1
	lastResponseType  = 4
)

// The lane of an hkp body's inertiaAndMassInv that holds the inverse of its mass.
const inverseMassLane = 3

// NodeName returns the body's name in exported models and in messages.
func (b *Body) NodeName() string { return scene.NodeName("body", b.Number, b.Name) }

// read fills in the body from its objects.
func (b *Body) read(number int) {
	b.Body = &scene.Body{Number: number, Name: b.value.Find("name").Text(), World: b.placement(), Filter: uint32(b.filter().Uint())}
	b.owner = &shape.Owner{
		Body:       b.Body,
		Class:      b.value.Type.Name,
		IsHkp:      b.isHkp(),
		Shape:      b.shapePointer(),
		References: b.system.Find("referencedObjects"),
	}
	b.Motion, b.Mass = b.motionAndMass()
	if frictions := b.frictions(); frictions != nil {
		b.Friction = setting(frictions[0].Float())
		b.Restitution = setting(b.material().Get("restitution").Float())
	}
}

// setting returns a number as float32 would print it, or nil for one that isn't finite.
func setting(x float64) *float64 {
	if !isFinite(x) {
		return nil
	}
	return new(words.Shortest(x))
}

func isFinite(x float64) bool { return geom.Finite(geom.Splat(x)) }

func (b *Body) isHkp() bool { return b.value.Is("hkpRigidBody") }

func (b *Body) shapePointer() object.Value {
	if b.isHkp() {
		return b.value.Get("collidable.shape")
	}
	return b.value.Get("shape")
}

func (b *Body) placement() geom.Affine {
	if b.isHkp() {
		return hkmath.Transform(b.value.Get("motion.motionState.transform"))
	}
	return geom.Compose(hkmath.Vec(b.value.Get("position")), hkmath.QuatAt(b.value.Get("orientation"), 0), geom.Splat(1))
}

// motionAndMass reads how the body moves, and the mass of one that is dynamic.
func (b *Body) motionAndMass() (scene.Motion, *float64) {
	if b.isHkp() {
		return hkpMotionAndMass(b.value.Get("motion"))
	}
	if kind := b.value.Find("motionType"); kind.Valid() && kind.Int() != hknpMotionStatic {
		if kind.Int() == hknpMotionKeyframed {
			return scene.Keyframed, nil
		}
		return scene.Dynamic, b.hknpMass()
	}
	motion := b.motionCinfo()
	if !motion.Valid() {
		return scene.Static, nil
	}
	kilograms := massOfInverse(motion.Get("inverseMass").Float())
	if kilograms == nil {
		return scene.Keyframed, nil
	}
	return scene.Dynamic, kilograms
}

func hkpMotionAndMass(motion object.Value) (scene.Motion, *float64) {
	switch motion.Get("type").Int() {
	case hkpMotionFixed:
		return scene.Static, nil
	case hkpMotionKeyframed:
		return scene.Keyframed, nil
	}
	return scene.Dynamic, massOfInverse(float64(motion.Get("inertiaAndMassInv").Lane(inverseMassLane)))
}

// massOfInverse returns the roundest mass that is stored as this inverse, so that 30 kg doesn't read back as 29.999998.
func massOfInverse(inverse float64) *float64 {
	const float32Digits = 7
	for digits := 1; digits < float32Digits; digits++ {
		rounded := words.Rounded(1/inverse, digits)
		if float32(1/rounded) == float32(inverse) {
			return setting(rounded)
		}
	}
	return setting(1 / inverse)
}

// hknpMass returns the mass that a body of 2015 or later states, or else its shape's.
func (b *Body) hknpMass() *float64 {
	if own := b.value.Get("mass").Float(); own > 0 {
		return setting(own)
	}
	if stated, ok := shape.StatedMass(b.shapePointer().Deref()); ok {
		return setting(stated)
	}
	return nil
}

// entry returns the element of one of the system's arrays that a field of the body numbers, if there is one.
func (b *Body) entry(array, id string) object.Value {
	entries := b.system.Find(array)
	index := b.value.Find(id)
	if !index.Valid() || index.Uint() >= uint64(entries.Len()) {
		return object.Value{}
	}
	return entries.Index(index.Int())
}

// motionCinfo returns where Havok 2014 keeps an hknp body's mass.
func (b *Body) motionCinfo() object.Value { return b.entry("motionCinfos", "motionId") }

// sharesMotion reports whether a body of Havok 2014 moves as one with another.
func (w *World) sharesMotion(b *Body) bool {
	motion := b.motionCinfo()
	return slices.ContainsFunc(w.Bodies, func(other *Body) bool { return other != b && other.motionCinfo() == motion })
}

// material returns the body's material, if the file holds it where we expect.
func (b *Body) material() object.Value {
	if !b.isHkp() {
		return b.entry("materials", "materialId")
	}
	// No real body of 2011 to 2013 was to be had, and in 2010 the material lies elsewhere. A valid response confirms the place.
	material := b.value.Get("material")
	response := material.Get("responseType").Int()
	if response < firstResponseType || response > lastResponseType {
		return object.Value{}
	}
	return material
}

// frictions returns the material's friction fields, the sliding one first.
func (b *Body) frictions() []object.Value {
	material := b.material()
	switch {
	case !material.Valid():
		return nil
	case b.isHkp():
		return []object.Value{material.Get("friction")}
	}
	return []object.Value{material.Get("dynamicFriction"), material.Get("staticFriction")}
}

func (b *Body) filter() object.Value {
	if b.isHkp() {
		return b.value.Get("collidable.broadPhaseHandle.collisionFilterInfo")
	}
	return b.value.Get("collisionFilterInfo")
}
