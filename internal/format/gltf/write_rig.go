package gltf

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// addJoints adds an empty node for each joint whose child is the body.
func (e *encoder) addJoints(body *scene.Body, parent frame) []int {
	var added []int
	for _, joint := range e.jointsOf[body] {
		extras := &jointExtras{
			Kind:   words.Printable(joint.Kind),
			Child:  bodyName(joint.A),
			Parent: bodyName(joint.B),
			Limits: []outLimit{},
		}
		for _, limit := range joint.Limits {
			extras.Limits = append(extras.Limits, outLimit{Name: limit.Name, Min: bound(limit.Min), Max: bound(limit.Max)})
		}
		node := outNode{Name: scene.NodeName("joint", joint.Number, joint.Name), Extras: extras}
		added = append(added, e.addNode(node, e.child(parent, joint.FrameA).pose))
	}
	return added
}

// bound leaves out an end that JSON can't hold, which limits nothing.
func bound(angle float64) *float64 {
	if math.IsNaN(angle) || math.IsInf(angle, 0) {
		return nil
	}
	return &angle
}

func bodyName(body *scene.Body) string {
	if body == nil {
		return "world"
	}
	return scene.NodeName("body", body.Number, body.Name)
}

// onModelAxes returns a pose of the file on the model's axes, which are the file's in another order.
func (e *encoder) onModelAxes(translation geom.Vec, rotation geom.Quat, scale geom.Vec) pose {
	p := noPose
	p.translation = e.toModel.Direction(translation)

	axis := e.toModel.Direction(geom.V(rotation[0], rotation[1], rotation[2]))
	w := rotation[3]
	length := math.Sqrt(r3.Norm2(axis) + w*w)
	if length > 0 {
		k := math.Copysign(1/length, w)
		p.rotation = geom.Quat{k * axis.X, k * axis.Y, k * axis.Z, k * w}
	}

	const rounding = 1e-6
	if geom.Largest(r3.Sub(scale, noPose.scale)) > rounding {
		scaling := e.toModel.Mul(geom.Scaling(scale)).Mul(e.fromModel)
		p.scale = geom.V(scaling.X.X, scaling.Y.Y, scaling.Z.Z)
	}
	return p
}

// addSkeleton adds the bones below one node, which is the common root that a skin needs.
// It returns that node, and the node of each bone.
func (e *encoder) addSkeleton(number int, skeleton *scene.Skeleton) (root int, nodeOf []int, err error) {
	const noParent = -1
	childrenOf := make(map[int][]int, len(skeleton.Bones))
	poses := make([]pose, len(skeleton.Bones))
	for i, bone := range skeleton.Bones {
		childrenOf[bone.Parent] = append(childrenOf[bone.Parent], i)
		poses[i] = e.onModelAxes(bone.Translation, bone.Rotation, bone.Scale).shortened()
		if !poses[i].affine().Finite() {
			return 0, nil, fmt.Errorf("the bone %q has a pose that is not a number; the file is damaged", bone.Name)
		}
	}

	nodeOf = make([]int, len(skeleton.Bones))
	var addChildren func(parent int) []int
	addChildren = func(parent int) []int {
		var added []int
		for _, i := range childrenOf[parent] {
			node := outNode{Name: skeleton.Bones[i].Name, Children: addChildren(i)}
			nodeOf[i] = e.addNode(node, poses[i])
			added = append(added, nodeOf[i])
		}
		return added
	}
	name := scene.NodeName("skeleton", number, skeleton.Name)
	root = e.addNode(outNode{Name: name, Children: addChildren(noParent)}, noPose)

	// A skin makes Blender build an armature. From version 4 it adds a mesh to draw the bones with,
	// which must not end up among shapes that go back into the file.
	if len(nodeOf) > 0 && len(e.doc.Meshes) == 0 {
		e.doc.Skins = append(e.doc.Skins, outSkin{Name: name, Joints: nodeOf})
	}
	return root, nodeOf, nil
}
