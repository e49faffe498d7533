package physics

import (
	"bytes"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Setting is a number of a body that means the same in both families of classes.
type Setting string

// The settings of a body.
const (
	Mass        Setting = "mass"
	Friction    Setting = "friction"
	Restitution Setting = "restitution"
	Filter      Setting = "filter"
)

// Settings lists every setting.
var Settings = []Setting{Mass, Friction, Restitution, Filter}

// Setting returns a setting as the body's fields have it at present, or NaN when they don't state it.
func (b *Body) Setting(s Setting) float64 {
	var stated *float64
	switch {
	case s == Filter:
		return float64(uint32(b.filter().Uint()))
	case s == Mass:
		_, stated = b.motionAndMass()
	case !b.material().Valid():
	case s == Friction:
		stated = setting(b.frictions()[0].Float())
	default:
		stated = setting(b.material().Get("restitution").Float())
	}
	if stated == nil {
		return math.NaN()
	}
	return *stated
}

// Set changes a setting of one body, and returns a warning or "".
func (w *World) Set(b *Body, s Setting, x float64) (warning string, err error) {
	err = shape.Attempt(func() { warning = w.set(b, s, x) })
	return warning, err
}

func (w *World) set(b *Body, s Setting, x float64) (warning string) {
	switch {
	case s == Filter:
		b.filter().SetUint(uint64(x))
	case s == Mass:
		return w.setMass(b, x)
	case s == Friction && !(x >= 0 && x <= 255):
		object.Fail("%g is out of range; give a friction from 0 to 255, where 0.5 is usual", float32(x))
	case s == Restitution && !(x >= 0 && x < 2):
		object.Fail("%g is out of range; give a restitution from 0 to below 2, where 1 loses no energy", float32(x))
	case !b.material().Valid():
		object.Fail("the file holds no material for this body where hkxkit expects one; look for it with hkx dump, and set it by its path")
	default:
		return w.setMaterial(b, s, x)
	}
	return ""
}

func (w *World) setMass(b *Body, mass float64) (warning string) {
	if motion, _ := b.motionAndMass(); motion != scene.Dynamic {
		object.Fail("the body is %s, so it has no mass; only a dynamic body's can be set", motion)
	}
	if !(mass >= 1e-6 && mass <= 1e12) {
		object.Fail("%g is out of range; give a mass from 0.000001 to 1e12 kilograms", float32(mass))
	}
	old := b.Setting(Mass)
	if float32(old) == float32(mass) {
		return ""
	}
	motion := b.motionCinfo()
	switch {
	case !b.isHkp() && !motion.Valid():
		// Its inertia is stored for each kilogram.
		b.value.Get("mass").SetFloat(mass)
	case !(old > 0):
		object.Fail("the body's mass is not a positive number, so its inertia can't be scaled; set both by their paths from hkx dump")
	case b.isHkp():
		inverses := b.value.Get("motion.inertiaAndMassInv")
		hkmath.SetVec(inverses, scaledInverse(hkmath.Vec(inverses), old, mass), 1/mass)
	default:
		inertia := motion.Get("inverseInertiaLocal")
		hkmath.SetVecAt(inertia, 0, scaledInverse(hkmath.Vec(inertia), old, mass))
		factor := motion.Get("massFactor")
		factor.SetFloat(factor.Float() * mass / old)
		motion.Get("inverseMass").SetFloat(1 / mass)
		if w.sharesMotion(b) {
			return "the body moves as one with others, so this is the mass of them all"
		}
	}
	return ""
}

func scaledInverse(inverseInertia geom.Vec, oldMass, mass float64) geom.Vec {
	scaled := r3.Scale(oldMass/mass, inverseInertia)
	if !geom.Finite(scaled) {
		object.Fail("the inertia for that mass is out of range; give a larger mass")
	}
	return scaled
}

func (w *World) setMaterial(b *Body, s Setting, x float64) (warning string) {
	shared := len(w.usersOf(b.material())) > 1
	if shared {
		materials := b.system.Get("materials")
		original := b.material()
		materials.Append().CopyFrom(original)
		b.value.Get("materialId").SetInt(materials.Len() - 1)
	}
	before := bytes.Clone(b.material().Raw())
	fields := b.frictions()
	if s == Restitution {
		fields = []object.Value{b.material().Get("restitution")}
	} else if len(fields) > 1 && fields[0].Float() != fields[1].Float() {
		fields = fields[:1]
		warning = "its friction at rest differs from its sliding friction, and stays as it was; set staticFriction by its path"
	}
	for _, field := range fields {
		field.SetFloat(x)
	}
	if !b.isHkp() && (shared || !bytes.Equal(before, b.material().Raw())) {
		w.rejoinMaterial(b, shared)
	}
	return warning
}

func (w *World) usersOf(material object.Value) []*Body {
	return slices.DeleteFunc(slices.Clone(w.Bodies), func(b *Body) bool { return b.material() != material })
}

// rejoinMaterial drops a copy that was made for one body once it equals another material, so that setting a value back
// restores the file. A system that came with a material for each body keeps them.
func (w *World) rejoinMaterial(b *Body, justCopied bool) {
	materials := b.system.Get("materials")
	last := materials.Len() - 1
	oneEach := !justCopied && last == b.system.Get("bodyCinfos").Len()-1 && b.value == b.system.Get("bodyCinfos").Index(last)
	if b.material() != materials.Index(last) || oneEach {
		return
	}
	for i := range last {
		if sameMaterial(materials.Index(i), b.material()) && len(w.usersOf(materials.Index(i))) > 0 {
			b.value.Get("materialId").SetInt(i)
			materials.Remove(last)
			return
		}
	}
}

// sameMaterial compares strings by their text, since a copy has its own.
func sameMaterial(a, b object.Value) bool {
	return !slices.ContainsFunc(a.Type.AllFields(), func(f object.Field) bool {
		x := a.Member(&f)
		y := b.Member(&f)
		switch {
		case f.Type.Kind == object.String:
			return x.Text() != y.Text()
		case f.Type.IsLink():
			return x.Target() != y.Target()
		}
		return !bytes.Equal(x.Raw(), y.Raw())
	})
}
