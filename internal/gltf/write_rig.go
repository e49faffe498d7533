package gltf

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// joints writes an empty node for each joint whose child is the body.
func (e *encoder) joints(body *scene.Body, parent frame) {
	for _, joint := range e.jointsOf[body] {
		f := e.child(parent, parent.world.Mul(joint.FrameA))
		e.openNode(scene.NodeName("joint", joint.Number, joint.Name), f, len(e.orphans))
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
	return t.raw(`,"`).raw(key).raw(`":`).number(angle)
}

func bodyName(body *scene.Body) string {
	if body == nil {
		return "world"
	}
	return scene.NodeName("body", body.Number, body.Name)
}

// skeleton writes the bones below one node, which is the common root that a skin needs.
func (e *encoder) skeleton(number int, skeleton *scene.Skeleton) {
	childrenOf := map[int][]int{}
	for i, bone := range skeleton.Bones {
		childrenOf[bone.Parent] = append(childrenOf[bone.Parent], i)
	}
	nodeOf := make([]int, len(skeleton.Bones))
	var write func(bone int, name string, f frame) int
	write = func(bone int, name string, f frame) int {
		firstChild := len(e.orphans)
		for _, i := range childrenOf[bone] {
			nodeOf[i] = write(i, skeleton.Bones[i].Name, e.child(f, skeleton.Bones[i].World))
		}
		node := e.openNode(name, f, firstChild)
		e.nodes.raw("}")
		return node
	}
	name := scene.NodeName("skeleton", number, skeleton.Name)
	write(-1, name, e.child(origin, origin.world))

	// A skin makes Blender build an armature. From version 4 it adds a mesh to draw the bones with,
	// which must not end up among shapes that go back into the file.
	if len(nodeOf) > 0 && e.meshes.count == 0 {
		e.skins.add()
		e.skins.raw(`"name":`).quoted(name).raw(`,"joints":`).integers(nodeOf).raw("}")
	}
}
