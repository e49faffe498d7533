package shape

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Transform scales, mirrors, turns and moves every shape. A body's frame takes the turn and the move, so its shapes
// only take by.Local. Mass properties follow the volume, unless keepMass is set.
func (e *Editor) Transform(by geom.Similarity, keepMass bool) error {
	return Attempt(func() {
		var steps []transformStep
		for _, root := range slices.Clone(e.Roots) {
			if root.Body != nil {
				steps = e.planTransform(steps, root, by.Local())
			} else {
				steps = e.planTransform(steps, root, by)
			}
		}
		done := map[*object.Item]bool{}
		for _, step := range steps {
			if done[step.node.value.Item] {
				continue
			}
			done[step.node.value.Item] = true
			e.about(step.node, func() { e.transformShape(step.node, step.by, keepMass) })
		}
	})
}

type transformStep struct {
	node *Node
	by   geom.Similarity
}

// planTransform lists what each shape is to take, parents first. All placements of a shared shape take the same scaling,
// so it stays shared unless it must also turn or move.
func (e *Editor) planTransform(steps []transformStep, n *Node, by geom.Similarity) []transformStep {
	if by.IsLocal() && by.Scale == geom.Splat(1) {
		return steps
	}
	e.about(n, func() {
		e.checkTransformable(n)
		if !by.IsLocal() {
			e.own(n)
		}
	})
	steps = append(steps, transformStep{node: n, by: by})
	if parent, ok := e.partOf(n.value).class.(refitter); ok {
		for _, c := range n.Children {
			steps = e.planTransform(steps, c, parent.passOn(by))
		}
	}
	return steps
}

func (e *Editor) checkTransformable(n *Node) {
	p := e.partOf(n.value)
	class := n.value.Type
	switch {
	case class.Partial && (class.IsStock() || p.class == nil):
		object.Fail("%w description for its %s", object.ErrNoClass, class.Name)
	case p.err != nil:
		object.Fail("it can't be decoded, so it would be left behind: %w", p.err)
	case !is[transformer](p.class):
		object.Fail("hkxkit can't rebuild a %s, so it would be left behind; remove it first, or leave this file as it is", class.Name)
	}
}

func (e *Editor) transformShape(n *Node, by geom.Similarity, keepMass bool) {
	// Stored mass properties are transformed as they are, since a designer may have tuned them.
	delete(e.oldSolids, n.value.Item)
	e.transformMass(n.value, by, keepMass)
	class := e.partOf(n.value).class
	if is[refitter](class) {
		e.changed[n.value.Item] = true
	}
	mendable := is[convexClass](class) && !e.isReadOnly(n) && len(e.checkShape(n).faults) == 0
	class.(transformer).transform(e, n, by)
	if is[leafClass](class) {
		delete(e.parts, n.value.Item)
	}
	e.reshaped = true
	// Havok's own planes miss the vertices a little, and a scale can make that too much.
	if mendable && len(e.checkShape(n).faults) > 0 {
		e.partOf(n.value).class.repair(e, n)
	}
}

func (e *Editor) transformMesh(n *Node, by geom.Similarity) {
	e.checkWritable(n)
	l := e.leafOf(n.value)
	mesh := l.triangles()
	mesh.Mesh = mesh.Transformed(by.Affine())
	e.writeMesh(n.value, mesh, l.radius*by.Factor(), l.mesh, false)
}

// transformPlanes transforms the first count planes of an array. Any others are padding.
func transformPlanes(planes object.Value, count int, by geom.Similarity) {
	for i, stored := range planes.Unshare().Each {
		if i == count {
			return
		}
		p := plane(stored)
		normal := by.Direction(p.Normal)
		hkmath.SetVec(stored, normal, p.Offset*by.Factor()-r3.Dot(normal, by.Rigid.T))
	}
}

// unmirrored returns a transform without a mirror that takes a solid where by does. The solid must be symmetric about the
// plane through centre that has the given unit normal. Its faces and their links then stay as they are.
func unmirrored(by geom.Similarity, centre, normal geom.Vec) geom.Similarity {
	if !by.Mirrors() {
		return by
	}
	reflect := func(v geom.Vec) geom.Vec { return r3.Sub(v, r3.Scale(2*r3.Dot(v, normal), normal)) }
	rigid := geom.Affine{
		X: by.Direction(reflect(geom.V(1, 0, 0))),
		Y: by.Direction(reflect(geom.V(0, 1, 0))),
		Z: by.Direction(reflect(geom.V(0, 0, 1))),
		T: by.Point(r3.Sub(centre, reflect(centre))),
	}
	return geom.Similarity{Scale: geom.Splat(by.Factor()), Rigid: rigid}
}

// isReadOnly reports whether a shape has a layout in which we can change numbers, and which we can't write anew.
func (e *Editor) isReadOnly(n *Node) bool { return e.year >= readOnlyYear && n.value.Is("hknpShape") }
