package gltf

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// joints writes an empty node for each joint whose child is the body.
func (e *encoder) joints(body *scene.Body, parent *frame) {
	for _, joint := range e.jointsOf[body] {
		e.openNode(scene.NodeName("joint", joint.Number, joint.Name), e.child(parent, joint.FrameA).pose, brief, len(e.orphans))
		e.nodes.raw(`,"extras":{"kind":`).quoted(joint.Kind)
		e.nodes.raw(`,"child":`).quoted(bodyName(joint.A)).raw(`,"parent":`).quoted(bodyName(joint.B))
		e.nodes.raw(`,"limits":[`)
		for _, l := range joint.Limits {
			e.nodes.comma().raw(`{"name":`).quoted(l.Name).bound("min", l.Min).bound("max", l.Max).raw("}")
		}
		e.nodes.raw("]}}")
	}
}

// bound leaves out an end that JSON can't hold, which limits nothing.
func (t *text) bound(key string, angle float64) *text {
	if math.IsNaN(angle) || math.IsInf(angle, 0) {
		return t
	}
	return t.raw(`,"`).raw(key).raw(`":`).number(exact, angle)
}

func bodyName(body *scene.Body) string {
	if body == nil {
		return "world"
	}
	return scene.NodeName("body", body.Number, body.Name)
}

// bonePose returns a bone's own pose on the model's axes, which are the file's in another order.
func (e *encoder) bonePose(b *scene.Bone) pose {
	p := pose{e.toModel.Direction(b.Translation), noRotation, noPose.scale}
	axis, w := e.toModel.Direction(geom.V(b.Rotation[0], b.Rotation[1], b.Rotation[2])), b.Rotation[3]
	if length := math.Sqrt(r3.Norm2(axis) + w*w); length > 0 {
		k := math.Copysign(1/length, w)
		p.rotation = geom.Quat{k * axis.X, k * axis.Y, k * axis.Z, k * w}
	}
	if geom.Largest(r3.Sub(b.Scale, noPose.scale)) > 1e-6 {
		scaling := e.toModel.Mul(geom.Scaling(b.Scale)).Mul(e.fromModel)
		p.scale = geom.V(scaling.X.X, scaling.Y.Y, scaling.Z.Z)
	}
	return p
}

// skeleton writes the bones below one node, which is the common root that a skin needs.
func (e *encoder) skeleton(number int, skeleton *scene.Skeleton) {
	// Both lists count bones from 1, so that 0 is the skeleton itself, or no bone.
	n := len(skeleton.Bones)
	firstChild, nextSibling, nodeOf := make([]int, n+1), make([]int, n+1), make([]int, n)
	for i := n; i > 0; i-- {
		parent := skeleton.Bones[i-1].Parent + 1
		firstChild[parent], nextSibling[i] = i, firstChild[parent]
	}
	var write func(bone int, name string, p pose) int
	write = func(bone int, name string, p pose) int {
		firstOrphan := len(e.orphans)
		for i := firstChild[bone]; i != 0; i = nextSibling[i] {
			child := &skeleton.Bones[i-1]
			nodeOf[i-1] = write(i, child.Name, e.bonePose(child))
		}
		node := e.openNode(name, p, brief, firstOrphan)
		e.nodes.raw("}")
		return node
	}
	name := scene.NodeName("skeleton", number, skeleton.Name)
	write(0, name, noPose)

	// A skin makes Blender build an armature. From version 4 it adds a mesh to draw the bones with,
	// which must not end up among shapes that go back into the file.
	if len(nodeOf) > 0 && e.meshes.count == 0 {
		e.skins.add()
		e.skins.raw(`"name":`).quoted(name).raw(`,"joints":`).integers(nodeOf).raw("}")
	}
}
