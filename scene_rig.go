package hkxkit

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// The values of [Joint.Kind]. Any other constraint has its class there.
const (
	JointRagdoll       = "ragdoll"
	JointHinge         = "hinge"
	JointLimitedHinge  = "limited hinge"
	JointBallAndSocket = "ball and socket"
)

// The values of [Limit.Name]. A limited hinge has the first, and a ragdoll joint the others.
const (
	LimitAngle = "angle" // of the child's Y axis from the parent's, about the hinge's axis
	LimitTwist = "twist" // the same, about the twist axis
	LimitCone  = "cone"  // between the child's X axis and the parent's
	LimitPlane = "plane" // of the child's X axis out of the parent's XZ plane
)

// Joint is a constraint between two bodies.
type Joint struct {
	Name          string // as the file has it: often none
	Kind          string
	Class         string
	Child, Parent int // indices into Scene.Bodies; None stands for the world
	Limits        []Limit

	// HasFrames is false for a constraint whose layout is not known. The fields below are then zero.
	HasFrames bool
	// ChildFrame and ParentFrame are the joint's pivot and axes in each body's space. X is the hinge or twist axis.
	ChildFrame, ParentFrame Frame
	// Pivot and Axis are ChildFrame's origin and X axis, in the world.
	Pivot, Axis [3]float64
}

// Limit is the range of one of a joint's angles, in radians.
type Limit struct {
	Name     string
	Min, Max float64
}

// Skeleton is a tree of bones in its reference pose.
type Skeleton struct {
	Name       string
	Bones      []Bone
	FloatSlots []string // the names of the numbers that a clip's float tracks can drive
}

// Bone is one bone. Its translation, rotation and scale are relative to its parent.
type Bone struct {
	Name        string
	Parent      int // an index into Skeleton.Bones, or None
	Body        int // the ragdoll body that follows it, as an index into Scene.Bodies, or None
	Translation [3]float64
	Rotation    [4]float64 // a quaternion: x, y, z, w
	Scale       [3]float64
	World       Frame
}

func publicJoint(source *scene.Joint) Joint {
	joint := Joint{
		Name:      source.Name,
		Kind:      source.Kind,
		Class:     source.Class,
		Child:     bodyIndex(source.A),
		Parent:    bodyIndex(source.B),
		HasFrames: source.HasFrames,
	}
	for _, limit := range source.Limits {
		joint.Limits = append(joint.Limits, Limit{Name: limit.Name, Min: limit.Min, Max: limit.Max})
	}
	if source.HasFrames {
		world := source.WorldA()
		joint.ChildFrame = publicFrame(source.FrameA)
		joint.ParentFrame = publicFrame(source.FrameB)
		joint.Pivot = geom.Array(world.T)
		joint.Axis = geom.Array(world.X)
	}
	return joint
}

func publicSkeleton(source *scene.Skeleton) Skeleton {
	skeleton := Skeleton{Name: source.Name, FloatSlots: slices.Clone(source.FloatSlots)}
	for _, bone := range source.Bones {
		skeleton.Bones = append(skeleton.Bones, Bone{
			Name:        bone.Name,
			Parent:      bone.Parent,
			Body:        bodyIndex(bone.Body),
			Translation: geom.Array(bone.Translation),
			Rotation:    bone.Rotation,
			Scale:       geom.Array(bone.Scale),
			World:       publicFrame(bone.World),
		})
	}
	return skeleton
}
