package report

import (
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Joint is a constraint. Body A is the child and body B the parent; one that is left out is the world.
type Joint struct {
	Number int     `json:"number"`
	Name   string  `json:"name"`
	Kind   string  `json:"kind"`
	BodyA  *int    `json:"bodyA,omitempty"`
	BodyB  *int    `json:"bodyB,omitempty"`
	FrameA *Frame  `json:"frameA,omitempty"`
	FrameB *Frame  `json:"frameB,omitempty"`
	Limits []Limit `json:"limits"`
}

// Frame is a joint's pivot and axes in the world, as one of its bodies sees them. The first axis is the hinge or twist axis.
type Frame struct {
	Pivot [3]float64    `json:"pivot"`
	Axes  [3][3]float64 `json:"axes"`
}

// Limit is the range of an angle, in radians.
type Limit struct {
	Name string  `json:"name"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
}

// Skeleton is a list of bones.
type Skeleton struct {
	Name  string `json:"name"`
	Bones []Bone `json:"bones"`
}

// Bone is a bone and its reference pose, which is relative to its parent. A root's parent is -1.
type Bone struct {
	Name        string     `json:"name"`
	Parent      int        `json:"parent"`
	Body        *int       `json:"body,omitempty"`
	Translation [3]float64 `json:"translation"`
	Rotation    [4]float64 `json:"rotation"`
	Scale       [3]float64 `json:"scale"`
}

// Variable is an entry of the exporter's environment.
type Variable struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func numberOf(b *scene.Body) *int {
	if b == nil {
		return nil
	}
	return &b.Number
}

func frameOf(t geom.Affine) *Frame {
	if !t.Finite() {
		return nil
	}
	return &Frame{Pivot: point(t.T), Axes: [3][3]float64{point(t.X), point(t.Y), point(t.Z)}}
}

func (info *Info) describeRig(s *scene.Scene) {
	info.Joints = []Joint{}
	info.Skeletons = []Skeleton{}
	info.Variables = []Variable{}
	for _, j := range s.Joints {
		joint := Joint{Number: j.Number, Name: j.Name, Kind: j.Kind, BodyA: numberOf(j.A), BodyB: numberOf(j.B), Limits: []Limit{}}
		if j.HasFrames {
			joint.FrameA = frameOf(j.WorldA())
			joint.FrameB = frameOf(j.WorldB())
		}
		for _, l := range j.Limits {
			joint.Limits = append(joint.Limits, Limit(l))
		}
		info.Joints = append(info.Joints, joint)
	}
	for _, skeleton := range s.Skeletons {
		bones := make([]Bone, len(skeleton.Bones))
		for i, b := range skeleton.Bones {
			bones[i] = Bone{Name: b.Name, Parent: b.Parent, Body: numberOf(b.Body), Translation: point(b.Translation), Scale: point(b.Scale)}
			for k, x := range b.Rotation {
				bones[i].Rotation[k] = words.Shortest(x)
			}
		}
		info.Skeletons = append(info.Skeletons, Skeleton{Name: skeleton.Name, Bones: bones})
	}
	for _, v := range s.Variables {
		info.Variables = append(info.Variables, Variable(v))
	}
}
