package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Repair rebuilds, from the geometry that is there, every shape that breaks a rule, or every one. It returns their nodes.
// A shared shape is mended for all of its placements, and mass stays as it is.
func (e *Editor) Repair(all bool) (rebuilt []*Node) {
	seen := map[*object.Item]bool{}
	for _, root := range e.Roots {
		for n := range root.Each {
			if seen[n.value.Item] {
				continue
			}
			seen[n.value.Item] = true
			e.About(n, func() {
				if (all || len(e.checkShape(n).faults) > 0) && e.rebuild(n) {
					e.changed[n.value.Item], rebuilt = true, append(rebuilt, n)
				}
			})
		}
	}
	return rebuilt
}

// rebuild reports whether the shape has anything that follows from its geometry. Finish does the containers.
func (e *Editor) rebuild(n *Node) bool {
	v, l := n.value, e.leafOf(n.value)
	switch f := e.partOf(v).family.(type) {
	case meshFamily:
		if l != nil {
			e.checkWritable(n)
			e.writeMesh(v, l.triangles(), l.radius, l.mesh, false)
			e.reshaped = true
		}
		return l != nil
	case hkpHull, hknpHull, hknpBox, hknpCapsule, hknpCylinder:
		if l != nil {
			e.checkWritable(n)
			f.(convexFamily).write(e, v, solidOf(v, l))
			delete(e.parts, v.Item)
		}
		return l != nil
	case group:
		return e.partOf(v).err == nil
	}
	return false
}

// solidOf returns a polytope's solid in the form that writing takes.
func solidOf(v object.Value, l *leaf) Convex {
	c := Convex{Kind: l.geometry.Kind, Radius: l.geometry.Radius}
	switch c.Kind {
	case scene.Capsule:
		c.Capsule = primitive.Capsule{A: l.core[0], B: l.core[1], Radius: l.radius}
	case scene.Cylinder:
		c.Cylinder = hknpCylinder{}.outer(v)
	case scene.Box:
		c.Box = primitive.FitBox(l.core)
	default:
		limits := hull.Limits{FaceVertices: 255}
		if v.Is("hknpShape") {
			limits.Vertices = MaxHullVertices
		}
		c.Hull, _ = mustHull(l.core).Reduce(limits)
	}
	return c
}
