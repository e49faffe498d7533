package physics

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// The ids that ask the engine to choose one.
const (
	invalidID     = 0x7FFFFFFF
	invalidBodyID = 0xFFFFFF // from 2015, when a body's id gained its serial number
)

// AddBody adds a last body with the settings and the mass of another. It also returns the new body's only shape, which is a
// copy of one of the other's, for the shape editor to fill. Finish works out its centre of mass and its inertia.
func (e *Editor) AddBody(like *Body, name string, world geom.Affine) (added *Body, leaf *shape.Node, err error) {
	subject := "a new body like " + like.NodeName()
	err = attempt(subject, func() { added = e.addBody(like, name, orthonormal(world)) })
	if err != nil {
		return nil, nil, err
	}
	leaf, err = e.Shapes.AddOwner(added.owner, like.owner)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", subject, err)
	}
	return added, leaf, nil
}

func (e *Editor) addBody(like *Body, name string, world geom.Affine) *Body {
	if !world.Finite() {
		object.Fail("its place in the model is flattened, or is not a number; give it a scale of 1")
	}
	var b *Body
	if like.isHkp() {
		b = e.copyHkpBody(like)
	} else {
		b = e.copyHknpBody(like)
	}
	b.isNew = true
	b.value.Get("name").SetText(name)
	b.read(e.nextBody)
	e.moveBody(b, world)
	e.nextBody++
	e.World.Bodies = append(e.World.Bodies, b)
	e.recounted = true
	if e.World.hasBone(like) {
		e.Shapes.Warn("%s follows no bone, since the ragdoll's skeleton stays as it was", b.NodeName())
	}
	return b
}

func (w *World) hasBone(b *Body) bool {
	return slices.ContainsFunc(w.Scene.Skeletons, func(s *scene.Skeleton) bool {
		return slices.ContainsFunc(s.Bones, func(bone scene.Bone) bool { return bone.Body == b.Body })
	})
}

// hkpOwners returns the objects that list hkp bodies and joints.
func (w *World) hkpOwners() []object.Value {
	return w.objectsOf("hkpPhysicsSystem", "hkaRagdollInstance")
}

// indexIn returns the place of an object in an array of pointers, or -1.
func indexIn(pointers object.Value, it *object.Item) int {
	for i, pointer := range pointers.Each {
		if pointer.Target() == it {
			return i
		}
	}
	return -1
}

const noSystem = "no physics system lists the one that it is to be like, and hkxkit doesn't know how the game's own classes would hold another"

func (e *Editor) copyHkpBody(like *Body) *Body {
	twin := e.Shapes.Holders.Clone(like.value.Item)
	twin.Last = true
	listed := false
	for _, owner := range e.World.hkpOwners() {
		if bodies := bodyList(owner); indexIn(bodies, like.value.Item) >= 0 {
			bodies.Append().Link(twin)
			listed = true
		}
	}
	if !listed {
		object.Fail(noSystem)
	}
	if saved := twin.Value().Get("motion.savedMotion"); saved.Deref().Valid() {
		e.Shapes.Holders.Adopt(saved, saved.Target().Clone())
	}
	return &Body{value: twin.Value()}
}

func (e *Editor) copyHknpBody(like *Body) *Body {
	system := like.system
	if !system.Valid() {
		object.Fail(noSystem)
	}
	cinfos := system.Get("bodyCinfos")
	e.World.checkArrayIsPrivate(cinfos)
	b := &Body{system: system, index: cinfos.Len()}
	b.value = cinfos.Append()
	e.World.rebind(system)
	b.value.CopyFrom(like.value)
	b.value.SetIfPresent("attachedBody", -1)
	if distribution := b.value.Find("massDistribution"); distribution.Deref().Valid() {
		e.Shapes.Holders.Adopt(distribution, distribution.Target().Clone())
	}
	if !system.Has("motionCinfos") {
		b.value.SetIfPresent("reservedBodyId", invalidBodyID)
		b.value.SetIfPresent("desiredBodyId", invalidBodyID)
		b.value.SetIfPresent("reservedMotionId", invalidID)
		b.value.SetIfPresent("motionId", invalidID)
		// The other's mass may be its shape's, which the new shape won't have.
		if like.Mass != nil {
			b.value.Get("mass").SetFloat(*like.Mass)
		}
		return b
	}
	b.value.Get("reservedBodyId").SetInt(invalidID)
	if like.motionCinfo().Valid() {
		motions := system.Get("motionCinfos")
		motions.Append().CopyFrom(like.motionCinfo())
		b.value.Get("motionId").SetInt(motions.Len() - 1)
	}
	return b
}

// AddJoint adds a last joint with the kind, the limits and the parent of another. World is its frame, as its child sees it.
func (e *Editor) AddJoint(like *Joint, name string, child *Body, world geom.Affine) (added *Joint, err error) {
	err = attempt("a new joint like "+like.NodeName(), func() { added = e.addJoint(like, name, child, world) })
	return added, err
}

func (e *Editor) addJoint(like *Joint, name string, child *Body, world geom.Affine) *Joint {
	if child.Body == like.B {
		object.Fail("it would join %s to itself; put it under the body that is to hang from that one", child.NodeName())
	}
	if !orthonormal(world).Finite() {
		object.Fail("its place in the model is flattened, or is not a number; give it a scale of 1")
	}
	var sources []JointSource
	if like.Sources[0].system.Valid() {
		sources = e.copyHknpJoint(like.Sources[0], child)
	} else {
		sources = e.copyHkpJoint(like, child)
	}
	for _, source := range sources {
		if field := source.Holder.Find("name"); field.Valid() {
			field.SetText(name)
		} else if name != "" {
			e.Shapes.Warn("joints have no names in this version of Havok, so %q is not stored", name)
		}
	}
	j := newJoint(sources[0], child.Body, like.B)
	j.Sources = sources
	j.Number = e.nextJoint
	e.nextJoint++
	e.World.Joints = append(e.World.Joints, j)
	e.countData(j, 1)
	e.recounted = true

	// The new joint rests at the same angle as the other, and its pivots meet even if the other's don't.
	by := world.Mul(like.WorldA().Inverse())
	closeGap := geom.Translation(r3.Sub(like.WorldA().T, like.WorldB().T))
	parent := placementOf(like.B)
	e.moveFrames(j, child.World.Inverse().Mul(by).Mul(placementOf(like.A)), parent.Inverse().Mul(by).Mul(closeGap).Mul(parent))
	return j
}

// copyHkpJoint adds a copy beside each of a joint's own, in every system or ragdoll that has the child.
func (e *Editor) copyHkpJoint(like *Joint, child *Body) (copies []JointSource) {
	for _, source := range like.Sources {
		twin := source.Holder.Item.Clone()
		twin.Last = true
		listed := false
		for _, owner := range e.World.hkpOwners() {
			constraints := owner.Get("constraints")
			if indexIn(constraints, source.Holder.Item) >= 0 && indexIn(bodyList(owner), child.value.Item) >= 0 {
				constraints.Append().Link(twin)
				listed = true
			}
		}
		if !listed {
			continue
		}
		copied := JointSource{Holder: twin.Value(), Data: source.Data.Item.Clone().Value()}
		copied.dataPointer().Link(copied.Data.Item)
		copied.Holder.Get("entities").Index(0).Link(child.value.Item)
		copies = append(copies, copied)
	}
	if copies == nil {
		object.Fail("no physics system lists both that joint and %s; choose a joint that is in the body's own system", child.NodeName())
	}
	return copies
}

func (e *Editor) copyHknpJoint(like JointSource, child *Body) []JointSource {
	system := like.system
	if child.system != system {
		object.Fail("%s is in another physics system; choose a joint that is in the body's own", child.NodeName())
	}
	cinfos := system.Get("constraintCinfos")
	e.World.checkArrayIsPrivate(cinfos)
	copied := JointSource{Data: like.Data.Item.Clone().Value(), system: system, index: cinfos.Len()}
	copied.Holder = cinfos.Append()
	e.World.rebind(system)
	copied.Holder.CopyFrom(cinfos.Index(like.index))
	copied.dataPointer().Link(copied.Data.Item)
	copied.Holder.Get("bodyA").SetInt(child.index)
	copied.Holder.SetIfPresent("desiredConstraintId", invalidID)
	if references := system.Find("referencedObjects"); indexIn(references, like.Data.Item) >= 0 {
		references.Append().Link(copied.Data.Item)
	}
	return []JointSource{copied}
}
