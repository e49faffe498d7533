package gltf

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// joints writes an empty node for each joint whose child is the body.
func (e *encoder) joints(body *scene.Body, parent frame) {
	for _, joint := range e.jointsOf[body] {
		f := e.child(parent, parent.world.Mul(joint.FrameA))
		e.openNode(scene.NodeName("joint", joint.Number, joint.Name), f, brief, len(e.orphans))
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

// skeleton writes the bones below one node, which is the common root that a skin needs.
func (e *encoder) skeleton(number int, skeleton *scene.Skeleton) {
	// Both lists count bones from 1, so that 0 is the skeleton itself, or no bone.
	n := len(skeleton.Bones)
	firstChild, nextSibling, nodeOf := make([]int, n+1), make([]int, n+1), make([]int, n)
	for i := n; i > 0; i-- {
		parent := skeleton.Bones[i-1].Parent + 1
		firstChild[parent], nextSibling[i] = i, firstChild[parent]
	}
	var write func(bone int, name string, f frame) int
	write = func(bone int, name string, f frame) int {
		firstOrphan := len(e.orphans)
		for i := firstChild[bone]; i != 0; i = nextSibling[i] {
			child := &skeleton.Bones[i-1]
			nodeOf[i-1] = write(i, child.Name, e.child(f, child.World))
		}
		node := e.openNode(name, f, brief, firstOrphan)
		e.nodes.raw("}")
		return node
	}
	name := scene.NodeName("skeleton", number, skeleton.Name)
	write(0, name, e.child(origin, origin.world))

	// A skin makes Blender build an armature. From version 4 it adds a mesh to draw the bones with,
	// which must not end up among shapes that go back into the file.
	if len(nodeOf) > 0 && e.meshes.count == 0 {
		e.skins.add()
		e.skins.raw(`"name":`).quoted(name).raw(`,"joints":`).integers(nodeOf).raw("}")
	}
}
