package physics

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/anim"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Joint is a joint, tied to its objects.
type Joint struct {
	*scene.Joint
	Sources []JointSource // an hkp ragdoll holds a second copy
}

// JointSource is one stored copy of a joint: the record that names it and its bodies, and its constraint data.
type JointSource struct{ Holder, Data object.Value }

var jointKinds = []struct{ class, kind string }{
	{"hkpRagdollConstraintData", "ragdoll"},
	{"hkpLimitedHingeConstraintData", "limited hinge"},
	{"hkpHingeConstraintData", "hinge"},
	{"hkpBallAndSocketConstraintData", "ball and socket"},
}

// Each atom starts with a number for its type, which confirms that a layout has it in the right place.
var limitAtoms = []struct {
	path, name string
	atomType   int
}{
	{"atoms.angLimit", "angle", 14},
	{"atoms.twistLimit", "twist", 15},
	{"atoms.coneLimit", "cone", 16},
	{"atoms.planesLimit", "plane", 16},
}

// rig reads what ties bodies together.
type rig struct {
	*World
	bodies    map[object.Value]*scene.Body
	skeletons map[*object.Item]*scene.Skeleton
}

// readRig adds joints and skeletons to the scene. A damaged one costs a warning, not the file's shapes.
func (w *World) readRig() {
	r := rig{World: w, bodies: make(map[object.Value]*scene.Body, len(w.Bodies)), skeletons: map[*object.Item]*scene.Skeleton{}}
	w.Rig = anim.ReadRig(w.graph)
	w.Scene.Clips = w.Rig.Clips
	w.Scene.Variables = w.Rig.Variables
	w.Warnings = append(w.Warnings, w.Rig.Warnings...)
	for _, skeleton := range w.Rig.Skeletons {
		r.skeletons[skeleton.Object.Item] = skeleton.Scene
		w.Scene.Skeletons = append(w.Scene.Skeletons, skeleton.Scene)
	}
	var owners []object.Value
	for _, b := range w.Bodies {
		r.bodies[b.value] = b.Body
		if b.system.Valid() && (owners == nil || owners[len(owners)-1] != b.system) {
			owners = append(owners, b.system)
		}
	}
	var constraints []object.Value
	for _, it := range w.graph.Items {
		switch v := it.Value(); {
		case it.Role != object.Object || it.Type.Size == 0:
		case v.Is("hkaRagdollInstance"):
			owners = append(owners, v)
		case v.Is("hkpConstraintInstance"):
			constraints = append(constraints, v)
		}
	}
	r.readHkpJoints(constraints)
	for _, owner := range owners {
		r.attempt(owner, r.readSystemJoints)
		r.attempt(owner, r.tieBones)
	}
}

func (r *rig) attempt(v object.Value, read func(object.Value)) {
	if err := object.Try(func() { read(v) }); err != nil && len(r.Warnings) < 200 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("part of a %s can't be read and is left out: %v", v.Type.Name, err))
	}
}

// readHkpJoints reads each joint once: a ragdoll holds a copy of each of its system's constraints.
func (r *rig) readHkpJoints(constraints []object.Value) {
	type identity struct {
		a, b        *scene.Body
		name, class string
		inA, inB    geom.Affine
	}
	numbers := map[identity]int{}
	for _, constraint := range constraints {
		r.attempt(constraint, func(v object.Value) {
			entities, source := v.Get("entities"), JointSource{v, v.Get("data").Deref()}
			j := joint(source, r.bodies[entities.Index(0).Deref()], r.bodies[entities.Index(1).Deref()])
			id := identity{j.A, j.B, j.Name, j.Class, j.FrameA, j.FrameB}
			if number, seen := numbers[id]; seen {
				r.Joints[number].Sources = append(r.Joints[number].Sources, source)
				return
			}
			r.addJoint(j, source)
			numbers[id] = j.Number
		})
	}
}

func (r *rig) readSystemJoints(system object.Value) {
	for _, v := range system.Find("constraintCinfos").Each {
		a, b := r.bodyAt(system, v.Get("bodyA").Int()&bodyIndexMask), r.bodyAt(system, v.Get("bodyB").Int()&bodyIndexMask)
		source := JointSource{v, v.Get("constraintData").Deref()}
		r.addJoint(joint(source, a, b), source)
	}
}

// The top byte of a body id is a serial number.
const bodyIndexMask = 0xFFFFFF

// bodyAt returns a body of an hknp system or an hkp ragdoll, or nil.
func (r *rig) bodyAt(owner object.Value, index int) *scene.Body {
	if bodies := owner.Find("bodyCinfos"); index >= 0 && index < bodies.Len() {
		return r.bodies[bodies.Index(index)]
	}
	if bodies := owner.Find("rigidBodies"); index >= 0 && index < bodies.Len() {
		return r.bodies[bodies.Index(index).Deref()]
	}
	return nil
}

func (r *rig) addJoint(j *scene.Joint, source JointSource) {
	j.Number = len(r.Scene.Joints)
	checkCount(j.Number)
	r.Scene.Joints = append(r.Scene.Joints, j)
	r.Joints = append(r.Joints, &Joint{Joint: j, Sources: []JointSource{source}})
}

func joint(source JointSource, a, b *scene.Body) *scene.Joint {
	data, name := source.Data, source.Holder.Find("name").Text()
	if !data.Valid() {
		object.Fail("a constraint has no data")
	}
	j := &scene.Joint{Name: name, A: a, B: b, Class: data.Type.Name, Kind: data.Type.Name, FrameA: geom.Identity(), FrameB: geom.Identity()}
	for _, k := range jointKinds {
		if data.Is(k.class) {
			j.Kind = k.kind
		}
	}
	if frames := data.Find("atoms.transforms"); frames.Valid() {
		j.FrameA, j.FrameB, j.HasFrames = hkmath.Transform(frames.Get("transformA")), hkmath.Transform(frames.Get("transformB")), true
	} else if pivots := data.Find("atoms.pivots"); pivots.Valid() {
		j.FrameA.T, j.FrameB.T, j.HasFrames = hkmath.Vec(pivots.Get("translationA")), hkmath.Vec(pivots.Get("translationB")), true
	}
	for _, l := range limitAtoms {
		atom := data.Find(l.path)
		if !atom.Valid() || atom.Get("type").Int() != l.atomType || atom.Get("isEnabled").Int() == 0 {
			continue
		}
		if low, high := setting(atom.Get("minAngle").Float()), setting(atom.Get("maxAngle").Float()); low != nil && high != nil {
			if l.name == "cone" {
				// A cone's angle is never negative, and files switch its lower limit off with -100.
				*low = max(*low, 0)
			}
			j.Limits = append(j.Limits, scene.Limit{Name: l.name, Min: *low, Max: *high})
		}
	}
	return j
}

// tieBones notes which body of a ragdoll follows which bone.
func (r *rig) tieBones(ragdoll object.Value) {
	skeleton := r.skeletons[ragdoll.Find("skeleton").Deref().Item]
	bodies := ragdoll.Find("boneToBodyMap")
	if !bodies.Valid() {
		bodies = ragdoll.Find("boneToRigidBodyMap")
	}
	for i, index := range bodies.Each {
		if skeleton == nil || i >= len(skeleton.Bones) {
			break
		}
		skeleton.Bones[i].Body = r.bodyAt(ragdoll, index.Int())
	}
}
