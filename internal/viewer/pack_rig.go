package viewer

import (
	"fmt"
	"math"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

type jointInfo struct {
	Name        string      `json:"name"`
	Kind        string      `json:"kind"`
	Class       string      `json:"class"`
	Child       int         `json:"child"`
	Parent      int         `json:"parent"`
	Frame       *matrix     `json:"frame"`       // the child's, in the world
	ParentFrame *matrix     `json:"parentFrame"` // in the world
	Limits      [][2]string `json:"limits"`      // each range's name, and the range in words
	Ranges      []rangeInfo `json:"ranges"`
}

type rangeInfo struct {
	Name string  `json:"name"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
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

func describeJoints(outline hkxkit.Scene) []jointInfo {
	infos := make([]jointInfo, len(outline.Joints))
	for number, joint := range outline.Joints {
		infos[number] = jointInfo{
			Name:   scene.NodeName("joint", number, joint.Name),
			Kind:   joint.Kind,
			Class:  joint.Class,
			Child:  joint.Child,
			Parent: joint.Parent,
			Limits: each(joint.Limits, limitInWords),
			Ranges: each(joint.Limits, func(limit hkxkit.Limit) rangeInfo { return rangeInfo(limit) }),
		}
		if joint.HasFrames {
			infos[number].Frame = matrixOf(placeOfBody(outline, joint.Child).Mul(affineOf(joint.ChildFrame)))
			infos[number].ParentFrame = matrixOf(placeOfBody(outline, joint.Parent).Mul(affineOf(joint.ParentFrame)))
		}
	}
	return infos
}

func placeOfBody(outline hkxkit.Scene, index int) geom.Affine {
	if index == hkxkit.None {
		return geom.Identity()
	}
	body := outline.Bodies[index]
	return geom.Compose(vecOf(body.Position), body.Rotation, geom.Splat(1))
}

func limitInWords(limit hkxkit.Limit) [2]string {
	const degrees = 180 / math.Pi
	return [2]string{limit.Name, fmt.Sprintf("%.4g° to %.4g°", limit.Min*degrees, limit.Max*degrees)}
}

func describeSkeleton(skeleton hkxkit.Skeleton) skeletonInfo {
	return skeletonInfo{Name: words.Printable(skeleton.Name), Bones: each(skeleton.Bones, describeBone)}
}

func describeBone(bone hkxkit.Bone) boneInfo {
	info := boneInfo{Name: words.Printable(bone.Name), Parent: bone.Parent, Body: bone.Body}
	if geom.Finite(vecOf(bone.World.Origin)) {
		info.Position = &bone.World.Origin
	}
	return info
}
