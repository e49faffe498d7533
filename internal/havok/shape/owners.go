package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// AddOwner gives a new body a copy of one leaf of another body's shape, unmoved, for PutMesh or PutConvex to fill.
func (e *Editor) AddOwner(owner, like *Owner) (added *Node, err error) {
	err = Attempt(func() { added = e.addOwner(owner, like) })
	return added, err
}

func (e *Editor) addOwner(owner, like *Owner) *Node {
	pattern := e.patternLeaf(like)
	name := scene.NodeName("body", owner.Body.Number, owner.Body.Name)
	n := &Node{Body: owner.Body, World: owner.Body.World, Scene: &scene.Node{Name: name}, value: e.Holders.Clone(pattern.value.Item).Value()}
	e.checkWritable(n)
	e.Holders.Adopt(owner.Shape, n.value.Item)
	if owner.References.Len() > 0 {
		owner.References.Append().Link(n.value.Item)
	}
	owner.Root = n
	e.owners[owner.Body] = owner
	e.Roots = append(e.Roots, n)
	e.placed[n.value.Item] = 1
	if solid, ok := e.oldSolids[pattern.value.Item]; ok {
		e.oldSolids[n.value.Item] = solid
	}
	// The new body's inertia takes its ratio from the other's, which was stored for that one's old solid.
	solid, touched := e.oldBodies[like.Body]
	if !touched {
		solid = e.solid(like.Root.value)
	}
	e.oldBodies[owner.Body] = solid
	return n
}

// patternLeaf returns a body's first convex leaf, or failing that its first mesh.
func (e *Editor) patternLeaf(owner *Owner) (found *Node) {
	if owner.Root == nil {
		object.Fail("the body that it is to be like has no shape; choose another")
	}
	for n := range owner.Root.Each {
		l := e.leafOf(n.value)
		if l != nil && l.geometry.Kind != scene.Mesh {
			return n
		}
		if l != nil && found == nil {
			found = n
		}
	}
	if found == nil {
		object.Fail("the body that it is to be like has no shape that hkxkit can decode; choose another")
	}
	return found
}

// RemoveRoot forgets the shape of a body that is being removed, or a shape that nothing holds.
// Finish takes it out of the systems' lists.
func (e *Editor) RemoveRoot(root *Node) {
	e.Roots = slices.DeleteFunc(e.Roots, func(n *Node) bool { return n == root })
	e.placed[root.value.Item]--
	e.removed = append(e.removed, root)
}

// Object returns the shape's object.
func (n *Node) Object() *object.Item { return n.value.Item }
