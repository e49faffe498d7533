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
	owner  *shape.Owner
}

// The values of hkpMotion.type that matter here.
const (
	hkpSphereInertia = 2
	hkpKeyframed     = 4
	hkpFixed         = 5
)

// readBodies lists the bodies in file order.
func (w *World) readBodies() {
	s := bodySearch{World: w, inSystem: map[*object.Item]bool{}}
	for _, it := range w.graph.Items {
		const depth = 4
		if it.Type.Kind != object.Record || !s.canHold(it.Type, depth) {
			continue
		}
		for i := 0; i < it.Count && !s.inSystem[it]; i++ {
			s.find(it.Element(i), depth)
		}
	}
}

type bodySearch struct {
	*World
	inSystem map[*object.Item]bool
	holders  map[nesting][]object.Field
}

type nesting struct {
	class *object.Type
	depth int // how many more levels to look into
}

func (s *bodySearch) canHold(t *object.Type, depth int) bool {
	return t.Is("hkpRigidBody") || t.Is("hknpBodyCinfo") || t.Is("hknpPhysicsSystemData") || len(s.embedded(t, depth)) > 0
}

// embedded returns the fields in which a game's own class holds a system or a body by value.
// None overlap, so a false description can't multiply them.
func (s *bodySearch) embedded(t *object.Type, depth int) []object.Field {
	if t.IsStock() || depth == 0 {
		return nil
	}
	fields, known := s.holders[nesting{t, depth}]
	if known {
		return fields
	}
	for _, f := range t.AllFields() {
		overlaps := func(g object.Field) bool { return f.Offset < g.Offset+g.Type.Size && g.Offset < f.Offset+f.Type.Size }
		if f.Type.Kind == object.Record && f.Type.Size >= 64 && f.Offset+f.Type.Size <= t.Size && s.canHold(f.Type, depth-1) && !slices.ContainsFunc(fields, overlaps) {
			fields = append(fields, f)
		}
	}
	if s.holders == nil {
		s.holders = map[nesting][]object.Field{}
	}
	s.holders[nesting{t, depth}] = fields
	return fields
}

// find adds the bodies that v is, lists or embeds.
func (s *bodySearch) find(v object.Value, depth int) {
	switch {
	case v.Is("hkpRigidBody"):
		s.addBody(hkpBody(v))
	case v.Is("hknpBodyCinfo"):
		s.addBody(hknpBody(v, object.Value{}))
	case v.Is("hknpPhysicsSystemData"):
		checkCount(len(s.Bodies) + v.Get("bodyCinfos").Len())
		for _, body := range v.Get("bodyCinfos").Each {
			s.inSystem[body.Item] = true
			s.addBody(hknpBody(body, v))
		}
	default:
		for _, f := range s.embedded(v.Type, depth) {
			s.find(v.Member(&f), depth-1)
		}
	}
}

func (w *World) addBody(b *Body) {
	b.Number = len(w.Bodies)
	checkCount(b.Number)
	b.Name, b.Filter = b.value.Find("name").Text(), uint32(b.filter().Uint())
	if friction := b.frictions(); friction != nil {
		b.Friction, b.Restitution = setting(friction[0].Float()), setting(b.material().Get("restitution").Float())
	}
	b.owner.Body = b.Body
	b.owner.Class = b.value.Type.Name
	w.Bodies = append(w.Bodies, b)
}

// setting returns a number as float32 would print it, or nil for one that isn't finite.
func setting(x float64) *float64 {
	if !geom.Finite(geom.Splat(x)) {
		return nil
	}
	return new(words.Shortest(x))
}

func hkpBody(v object.Value) *Body {
	motion := v.Get("motion")
	b := &Body{value: v, owner: &shape.Owner{IsHkp: true, Shape: v.Get("collidable.shape")}, Body: &scene.Body{World: hkmath.Transform(motion.Get("motionState.transform"))}}
	switch motion.Get("type").Int() {
	case hkpFixed:
		b.Motion = scene.Static
	case hkpKeyframed:
		b.Motion = scene.Keyframed
	default:
		b.Motion, b.Mass = scene.Dynamic, setting(1/float64(motion.Get("inertiaAndMassInv").Lane(3)))
	}
	return b
}

func hknpBody(v, system object.Value) *Body {
	world := geom.Compose(hkmath.Vec(v.Get("position")), hkmath.QuatAt(v.Get("orientation"), 0), geom.Splat(1))
	b := &Body{value: v, system: system, owner: &shape.Owner{Shape: v.Get("shape"), References: system.Find("referencedObjects")}, Body: &scene.Body{World: world, Motion: scene.Static}}
	if motion := b.motionCinfo(); motion.Valid() {
		if b.Motion, b.Mass = scene.Dynamic, setting(1/motion.Get("inverseMass").Float()); b.Mass == nil {
			b.Motion = scene.Keyframed
		}
	}
	switch kind := v.Find("motionType"); {
	case !kind.Valid() || kind.Int() == 0:
	case kind.Int() == 1:
		b.Motion = scene.Keyframed
	case v.Get("mass").Float() > 0:
		b.Motion, b.Mass = scene.Dynamic, setting(v.Get("mass").Float())
	default:
		// The mass is then the shape's.
		b.Motion = scene.Dynamic
		if stated, ok := shape.StatedMass(b.owner.Shape.Deref()); ok {
			b.Mass = setting(stated)
		}
	}
	return b
}

func (b *Body) isHkp() bool { return b.value.Is("hkpRigidBody") }

// entry returns the element of one of the system's arrays that a field of the body numbers, if there is one.
func (b *Body) entry(array, id string) object.Value {
	entries, index := b.system.Find(array), b.value.Find(id)
	if !index.Valid() || index.Uint() >= uint64(entries.Len()) {
		return object.Value{}
	}
	return entries.Index(index.Int())
}

// motionCinfo returns where Havok 2014 keeps an hknp body's mass.
func (b *Body) motionCinfo() object.Value { return b.entry("motionCinfos", "motionId") }

// material returns the body's material, if the file holds it where we expect.
func (b *Body) material() object.Value {
	if !b.isHkp() {
		return b.entry("materials", "materialId")
	}
	// No real body of 2011 to 2013 was to be had, and in 2010 the material lies elsewhere. A valid response confirms the place.
	if material := b.value.Get("material"); material.Get("responseType").Int() >= 1 && material.Get("responseType").Int() <= 4 {
		return material
	}
	return object.Value{}
}

// frictions returns the material's friction fields, the sliding one first.
func (b *Body) frictions() []object.Value {
	switch material := b.material(); {
	case !material.Valid():
		return nil
	case b.isHkp():
		return []object.Value{material.Get("friction")}
	default:
		return []object.Value{material.Get("dynamicFriction"), material.Get("staticFriction")}
	}
}

func (b *Body) filter() object.Value {
	if b.isHkp() {
		return b.value.Get("collidable.broadPhaseHandle.collisionFilterInfo")
	}
	return b.value.Get("collisionFilterInfo")
}
