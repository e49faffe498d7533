package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Repair rebuilds, from the geometry that is there, every shape that breaks a rule, or every one. It returns their nodes.
// A shared shape is mended for all of its placements, and mass stays as it is.
func (e *Editor) Repair(all bool) (rebuilt []*Node, err error) {
	err = Attempt(func() { rebuilt = e.repair(all) })
	return rebuilt, err
}

func (e *Editor) repair(all bool) (rebuilt []*Node) {
	seen := map[*object.Item]bool{}
	for _, root := range e.Roots {
		for n := range root.Each {
			if seen[n.value.Item] {
				continue
			}
			seen[n.value.Item] = true
			e.about(n, func() {
				class := e.partOf(n.value).class
				wanted := all || len(e.checkShape(n).faults) > 0
				if !wanted || class == nil {
					return
				}
				if class.repair(e, n) {
					e.changed[n.value.Item] = true
					rebuilt = append(rebuilt, n)
				}
			})
		}
	}
	return rebuilt
}

func (e *Editor) repairMesh(n *Node) bool {
	l := e.leafOf(n.value)
	if l == nil {
		return false
	}
	e.checkWritable(n)
	e.writeMesh(n.value, l.triangles(), l.radius, l.mesh, false)
	e.reshaped = true
	return true
}

// repairConvex writes a convex shape anew from its own solid, if that can be decoded.
func (e *Editor) repairConvex(n *Node, class convexClass, solidOf func(*leaf) Convex) bool {
	l := e.leafOf(n.value)
	if l == nil {
		return false
	}
	e.checkWritable(n)
	class.write(e, n.value, solidOf(l))
	delete(e.parts, n.value.Item)
	return true
}

// repairCompound leaves the work to Finish, which refits every parent that is marked as changed.
func (e *Editor) repairCompound(n *Node) bool { return e.partOf(n.value).err == nil }

// A face stores its count of vertices in a byte.
const maxFaceVertices = 255

func reducedHull(l *leaf, limits hull.Limits) Convex {
	reduced, _ := mustHull(l.core).Reduce(limits)
	return Convex{Kind: scene.Hull, Radius: l.geometry.Radius, Hull: reduced}
}
