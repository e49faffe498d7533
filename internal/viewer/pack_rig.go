package viewer

import (
	"fmt"
	"math"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

type jointInfo struct {
	Name   string      `json:"name"`
	Kind   string      `json:"kind"`
	Class  string      `json:"class"`
	Child  int         `json:"child"`
	Parent int         `json:"parent"`
	Frame  *matrix     `json:"frame"`
	Limits [][2]string `json:"limits"`
}

type skeletonInfo struct {
	Name  string     `json:"name"`
	Bones []boneInfo `json:"bones"`
}

type boneInfo struct {
	Name     string      `json:"name"`
	Parent   int         `json:"parent"`
	Body     int         `json:"body"`
	Position *[3]float64 `json:"position"`
}

func describeJoint(j *scene.Joint) jointInfo {
	info := jointInfo{scene.NodeName("joint", j.Number, j.Name), j.Kind, j.Class, bodyNumber(j.A), bodyNumber(j.B), nil, each(j.Limits, describeLimit)}
	if world := j.WorldA(); j.HasFrames && world.Finite() {
		info.Frame = new(matrixOf(world))
	}
	return info
}

func describeLimit(l scene.Limit) [2]string {
	const degrees = 180 / math.Pi
	return [2]string{l.Name, fmt.Sprintf("%.4g° to %.4g°", l.Min*degrees, l.Max*degrees)}
}

func describeSkeleton(s *scene.Skeleton) skeletonInfo {
	return skeletonInfo{words.Printable(s.Name), each(s.Bones, describeBone)}
}

func describeBone(b scene.Bone) boneInfo {
	info := boneInfo{words.Printable(b.Name), b.Parent, bodyNumber(b.Body), nil}
	if geom.Finite(b.World.T) {
		info.Position = new(geom.Array(b.World.T))
	}
	return info
}
