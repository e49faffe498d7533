package scene

import "github.com/hkxkit/hkxkit/internal/geom"

// Joint is a constraint between two bodies.
type Joint struct {
	Number int
	Name   string // as the file has it: any bytes, often none
	Kind   string // ragdoll, hinge, limited hinge, ball and socket, or the class of another constraint
	Class  string
	// A is the child and B the parent. Either is nil when the joint is fixed to the world.
	A, B *Body
	// FrameA and FrameB are the joint's pivot and axes in each body's space. X is the hinge or twist axis.
	FrameA, FrameB geom.Affine
	HasFrames      bool // false for a constraint whose layout is not known
	Limits         []Limit
}

// Limit is the range of one of a joint's angles, in radians.
type Limit struct {
	Name     string
	Min, Max float64
}

// WorldA returns the joint's frame in the world, as its child sees it.
func (j *Joint) WorldA() geom.Affine { return inWorld(j.A, j.FrameA) }

// WorldB returns the joint's frame in the world, as its parent sees it.
func (j *Joint) WorldB() geom.Affine { return inWorld(j.B, j.FrameB) }

func inWorld(body *Body, frame geom.Affine) geom.Affine {
	if body == nil {
		return frame
	}
	return body.World.Mul(frame)
}

// Skeleton is a tree of bones in its reference pose.
type Skeleton struct {
	Name       string
	Bones      []Bone
	FloatSlots []string // the names of the numbers that float tracks drive
}

// Bone is one bone. Its pose is relative to its parent. Parents never form a cycle.
type Bone struct {
	Name        string
	Parent      int // -1 for a root
	Translation geom.Vec
	Rotation    geom.Quat
	Scale       geom.Vec
	World       geom.Affine
	Body        *Body // the ragdoll body that follows this bone, if any
}

// Variable is an entry of the environment that Havok's exporter records.
type Variable struct{ Name, Value string }
