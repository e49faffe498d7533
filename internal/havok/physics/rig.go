package physics

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/anim"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// rigReader reads what ties bodies together.
type rigReader struct {
	world     *World
	bodies    map[object.Value]*scene.Body
	skeletons map[*object.Item]*scene.Skeleton
}

// readRig adds joints, skeletons and clips to the scene. A damaged one costs a warning, not the file's shapes.
func (w *World) readRig() {
	w.Rig = anim.ReadRig(w.graph)
	w.Scene.Clips = w.Rig.Clips
	w.Scene.Variables = w.Rig.Variables
	w.Warnings = append(w.Warnings, w.Rig.Warnings...)

	r := rigReader{world: w, bodies: map[object.Value]*scene.Body{}, skeletons: map[*object.Item]*scene.Skeleton{}}
	for _, skeleton := range w.Rig.Skeletons {
		r.skeletons[skeleton.Object.Item] = skeleton.Scene
		w.Scene.Skeletons = append(w.Scene.Skeletons, skeleton.Scene)
	}
	for _, b := range w.Bodies {
		r.bodies[b.value] = b.Body
	}
	r.readHkpJoints()
	for _, system := range w.systems() {
		r.attempt(system, r.readHknpJoints)
		r.attempt(system, r.tieBones)
	}
	for _, ragdoll := range w.objectsOf("hkaRagdollInstance") {
		r.attempt(ragdoll, r.tieBones)
	}
}

func (r *rigReader) attempt(v object.Value, read func(object.Value)) {
	const maxWarnings = 200
	err := object.Try(func() { read(v) })
	if err != nil && len(r.world.Warnings) < maxWarnings {
		r.world.Warnings = append(r.world.Warnings, fmt.Sprintf("part of a %s can't be read and is left out: %v", v.Type.Name, err))
	}
}

// readHkpJoints reads each joint once: a ragdoll holds a copy of each of its system's constraints.
func (r *rigReader) readHkpJoints() {
	type identity struct {
		a, b        *scene.Body
		name, class string
		inA, inB    geom.Affine
	}
	known := map[identity]*Joint{}
	for _, constraint := range r.world.objectsOf("hkpConstraintInstance") {
		r.attempt(constraint, func(v object.Value) {
			entities := v.Get("entities")
			source := JointSource{Holder: v, Data: v.Get("data").Deref()}
			j := newJoint(source, r.bodies[entities.Index(0).Deref()], r.bodies[entities.Index(1).Deref()])
			id := identity{a: j.A, b: j.B, name: j.Name, class: j.Class, inA: j.FrameA, inB: j.FrameB}
			if twin := known[id]; twin != nil {
				twin.Sources = append(twin.Sources, source)
				return
			}
			r.add(j)
			known[id] = j
		})
	}
}

func (r *rigReader) readHknpJoints(system object.Value) {
	for i, cinfo := range system.Find("constraintCinfos").Each {
		child := r.bodyAt(system, bodyIndex(cinfo.Get("bodyA")))
		parent := r.bodyAt(system, bodyIndex(cinfo.Get("bodyB")))
		source := JointSource{Holder: cinfo, Data: cinfo.Get("constraintData").Deref(), system: system, index: i}
		r.add(newJoint(source, child, parent))
	}
}

func (r *rigReader) add(j *Joint) {
	w := r.world
	j.Number = len(w.Joints)
	checkCount(j.Number)
	w.Joints = append(w.Joints, j)
	w.Scene.Joints = append(w.Scene.Joints, j.Joint)
}

// The top byte of an hknpBodyId is a serial number. With all of the other bits set, it names no body.
const bodyIndexMask = 0xFFFFFF

// bodyIndex returns the index in a body id or in a map of bones, or -1 for none.
func bodyIndex(id object.Value) int {
	index := id.Int() & bodyIndexMask
	if index == bodyIndexMask {
		return -1
	}
	return index
}

// bodyList returns the array of bodies in an hknp system, an hkp system or an hkp ragdoll.
func bodyList(owner object.Value) object.Value {
	if cinfos := owner.Find("bodyCinfos"); cinfos.Valid() {
		return cinfos
	}
	return owner.Find("rigidBodies")
}

// boneMap returns the array that gives the index of each bone's body, if the owner is a ragdoll.
func boneMap(owner object.Value) object.Value {
	if hknp := owner.Find("boneToBodyMap"); hknp.Valid() {
		return hknp
	}
	return owner.Find("boneToRigidBodyMap")
}

// bodyAt returns a body of an hknp system or an hkp ragdoll, or nil.
func (r *rigReader) bodyAt(owner object.Value, index int) *scene.Body {
	bodies := bodyList(owner)
	if index < 0 || index >= bodies.Len() {
		return nil
	}
	entry := bodies.Index(index)
	if entry.Type.Kind == object.Pointer {
		entry = entry.Deref()
	}
	return r.bodies[entry]
}

// tieBones notes which body of a ragdoll follows which bone.
func (r *rigReader) tieBones(ragdoll object.Value) {
	skeleton := r.skeletons[ragdoll.Find("skeleton").Deref().Item]
	for i, index := range boneMap(ragdoll).Each {
		if skeleton == nil || i >= len(skeleton.Bones) {
			break
		}
		skeleton.Bones[i].Body = r.bodyAt(ragdoll, index.Int())
	}
}
