package physics

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Transform scales, mirrors, turns and moves everything in the file. Mass follows the volume, unless keepMass is set.
func (e *Editor) Transform(by geom.Similarity, keepMass bool) error {
	if err := e.Shapes.Transform(by, keepMass); err != nil {
		return err
	}
	growth := shape.MassGrowth(by, keepMass)
	moved := map[object.Value]bool{} // bodies can share a motion
	for _, b := range e.World.Bodies {
		if err := attempt(b.NodeName(), func() { e.transformBody(b, by, growth, moved) }); err != nil {
			return err
		}
	}
	for _, j := range e.World.Joints {
		if err := attempt(j.NodeName(), func() { e.transformJoint(j, by) }); err != nil {
			return err
		}
	}
	if err := shape.Attempt(func() { e.transformSkeletons(by) }); err != nil {
		return err
	}
	e.warnOfLeftBehind(by)
	e.warnOfLooseShapes(by)
	return nil
}

// moveBody gives a body another place in the world. Its joints are not told.
func (e *Editor) moveBody(b *Body, world geom.Affine) {
	by := geom.Similarity{Scale: geom.Splat(1), Rigid: orthonormal(world.Mul(b.World.Inverse()))}
	e.transformBody(b, by, 1, map[object.Value]bool{})
}

// transformBody transforms a body whose mass grows by some factor. It passes over a motion that is in moved.
func (e *Editor) transformBody(b *Body, by geom.Similarity, growth float64, moved map[object.Value]bool) {
	if b.isHkp() {
		transformHkpMotion(b.value.Get("motion"), by, growth)
		if saved := b.value.Get("motion.savedMotion").Deref(); saved.Has("motionState") && !moved[saved] {
			moved[saved] = true
			transformHkpMotion(saved, by, growth)
		}
		hkmath.ScaleNumbers(b.value, by.Factor(), "collidable.allowedPenetrationDepth")
	} else {
		e.transformCinfo(b, by, growth)
	}
	if motion := b.motionCinfo(); motion.Valid() && !moved[motion] {
		moved[motion] = true
		transformMotionCinfo(b, by, growth)
	}
	b.World = b.placement()
	if motion, kilograms := b.motionAndMass(); motion != b.Motion || b.Mass != nil && (kilograms == nil || *kilograms == 0) {
		object.Fail("its mass would be beyond the range of numbers; scale it less, or set the option KeepMass")
	}
}

func transformHkpMotion(motion object.Value, by geom.Similarity, growth float64) {
	state := motion.Get("motionState")
	hkmath.MoveFrame(state.Get("transform"), by)
	hkmath.ScaleNumbers(state, by.Factor(), "objectRadius")

	swept := state.Get("sweptTransform")
	hkmath.MovePoint(swept, centerOfMass0Row, by)
	hkmath.MovePoint(swept, centerOfMass1Row, by)
	hkmath.MoveRotation(swept, rotation0Row, by)
	hkmath.MoveRotation(swept, rotation1Row, by)
	hkmath.MovePoint(swept, centerOfMassLocalRow, by.Local())

	inverses := motion.Get("inertiaAndMassInv")
	hkmath.ScaleVec(inverses, 1/(growth*by.Factor()*by.Factor()))
	hkmath.ScaleLane(inverses, inverseMassLane, 1/growth)
	transformVelocities(motion, by)
}

func transformVelocities(v object.Value, by geom.Similarity) {
	if linear := v.Find("linearVelocity"); linear.Valid() {
		hkmath.SetVecAt(linear, 0, r3.Scale(by.Factor(), by.Direction(hkmath.Vec(linear))))
	}
	if angular := v.Find("angularVelocity"); angular.Valid() {
		hkmath.SetVecAt(angular, 0, by.Axis(hkmath.Vec(angular)))
	}
}

func (e *Editor) transformCinfo(b *Body, by geom.Similarity, growth float64) {
	hkmath.MovePoint(b.value.Get("position"), 0, by)
	hkmath.MoveRotation(b.value.Get("orientation"), 0, by)
	hkmath.ScaleNumbers(b.value, by.Factor(), "collisionLookAheadDistance")
	transformVelocities(b.value, by)
	// A mass below zero says that the shape's counts.
	if stated := b.value.Find("mass"); stated.Valid() && stated.Float() > 0 {
		stated.SetFloat(stated.Float() * growth)
	}
	if by.Scale == geom.Splat(1) {
		return
	}
	distribution := e.ownDistribution(b)
	if !distribution.Valid() {
		return
	}
	const volumeLane = 3
	centre := distribution.Get("centerOfMassAndVolume")
	hkmath.MovePoint(centre, 0, by.Local())
	hkmath.ScaleLane(centre, volumeLane, math.Pow(by.Factor(), 3))
	hkmath.MoveRotation(distribution.Get("majorAxisSpace"), 0, by.Local())
	// This inertia is stored for each kilogram.
	hkmath.ScaleVec(distribution.Get("inertiaTensor"), by.Factor()*by.Factor())
}

func transformMotionCinfo(b *Body, by geom.Similarity, growth float64) {
	motion := b.motionCinfo()
	hkmath.MovePoint(motion.Get("centerOfMassWorld"), 0, by)
	hkmath.MoveRotation(motion.Get("orientation"), 0, by)
	hkmath.ScaleVec(motion.Get("inverseInertiaLocal"), 1/(growth*by.Factor()*by.Factor()))
	hkmath.ScaleNumbers(motion, 1/growth, "inverseMass")
	transformVelocities(motion, by)
	// The factor is the body's mass over its shape's. A shape that states no mass has its volume in that place.
	if _, stated := shape.StatedMass(b.shapePointer().Deref()); !stated {
		hkmath.ScaleNumbers(motion, growth/math.Pow(by.Factor(), 3), "massFactor")
	}
}

func (e *Editor) transformJoint(j *Joint, by geom.Similarity) {
	within := func(b *scene.Body) geom.Affine {
		if b == nil {
			return by.Affine()
		}
		return by.Local().Affine()
	}
	if within(j.A) == geom.Identity() && within(j.B) == geom.Identity() {
		return
	}
	e.moveFrames(j, within(j.A), within(j.B))
	hasOtherLengths := j.Kind == j.Class && j.Class != "hkpFixedConstraintData"
	if hasOtherLengths && by.Scale != geom.Splat(1) {
		e.Shapes.Warn("the frames of each %s were transformed, and its other lengths and limits stay as they were", j.Class)
	}
}

func (e *Editor) transformSkeletons(by geom.Similarity) {
	for _, skeleton := range e.World.Rig.Skeletons {
		poses := skeleton.Object.Get("referencePose").Unshare()
		for i, bone := range skeleton.Scene.Bones {
			if bone.Parent < 0 {
				hkmath.MoveFrame(poses.Index(i), by)
			} else {
				hkmath.MoveFrame(poses.Index(i), by.Local())
			}
		}
	}
	// A mapper holds where each bone of one skeleton lies within a bone of another.
	for _, mapper := range e.World.objectsOf("hkaSkeletonMapper") {
		for _, mapping := range mapper.Find("mapping.simpleMappings").Unshare().Each {
			hkmath.MoveFrame(mapping.Get("aFromBTransform"), by.Local())
		}
		for _, mapping := range mapper.Find("mapping.chainMappings").Unshare().Each {
			hkmath.MoveFrame(mapping.Get("startAFromBTransform"), by.Local())
			hkmath.MoveFrame(mapping.Get("endAFromBTransform"), by.Local())
		}
	}
}

// The stock classes that hold places or sizes, and that Transform leaves alone.
// The first have them in the world, and the second within a body or a bone.
var (
	placedInWorld = []string{
		"hkaAnimation", "hkaAnimationBinding", "hkaMeshBinding", "hkxScene",
		"hkpPhantom", "hkpAabbPhantom", "hkpSimpleShapePhantom", "hkpAction", "hkpShapeInfo",
	}
	placedWithin = []string{"hkLocalFrame", "hkSimpleLocalFrame", "hkaBoneAttachment", "hknpRefDragProperties"}
)

func (e *Editor) warnOfLeftBehind(by geom.Similarity) {
	var names []string
	for _, it := range e.World.graph.Objects() {
		class := it.Type
		within := slices.ContainsFunc(placedWithin, class.Is) || class.Is("hkaSkeletonMapper") && class.Field("mapping") == nil
		left := slices.ContainsFunc(placedInWorld, class.Is) || within && by.Scale != geom.Splat(1)
		if left && !slices.Contains(names, class.Name) {
			names = append(names, class.Name)
		}
	}
	if names != nil {
		e.Shapes.Warn("hkxkit doesn't transform the data in its %s, which stays as it was", words.List(names))
	}
}

func (e *Editor) warnOfLooseShapes(by geom.Similarity) {
	var names []string
	for _, root := range e.Shapes.Roots {
		if root.Body == nil {
			names = append(names, root.Name())
		}
	}
	if names != nil && len(e.World.Bodies) > 0 && !by.IsLocal() {
		e.Shapes.Warn("%s turned and moved about the origin, since no body holds them; if the game puts them on a body, they are now out of place", words.List(names))
	}
}
