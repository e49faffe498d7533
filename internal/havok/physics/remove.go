package physics

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// RemoveJoints removes joints, with every copy of each. It passes over those that are gone already.
func (e *Editor) RemoveJoints(joints ...*Joint) error {
	return shape.Attempt(func() {
		gone := removal{}
		e.removeJoints(joints, gone)
		e.release(gone)
	})
}

// RemoveBodies removes bodies with their shapes, and returns the joints that went with them.
// A bone that followed one stays, and follows none.
func (e *Editor) RemoveBodies(bodies ...*Body) (joints []*Joint, err error) {
	err = shape.Attempt(func() { joints = e.removeBodies(bodies) })
	return joints, err
}

func (e *Editor) removeBodies(bodies []*Body) (joints []*Joint) {
	doomed := map[*scene.Body]bool{}
	for _, b := range bodies {
		doomed[b.Body] = true
	}
	for _, j := range e.World.Joints {
		if doomed[j.A] || doomed[j.B] {
			joints = append(joints, j)
		}
		if doomed[j.B] && j.A != nil && !doomed[j.A] {
			e.Shapes.Warn("%s hung from %s, and is loose without it", e.World.BodyOf(j.A).NodeName(), e.World.BodyOf(j.B).NodeName())
		}
	}
	gone := removal{}
	e.removeJoints(joints, gone)
	var roots []*shape.Node
	for _, b := range bodies {
		if e.World.BodyOf(b.Body) == nil {
			continue
		}
		e.removeBody(b, gone)
		if b.owner.Root != nil {
			roots = append(roots, b.owner.Root)
			e.Shapes.RemoveRoot(b.owner.Root)
		}
	}
	e.release(gone)
	e.dropExporterLinks(roots)
	return joints
}

func (e *Editor) removeBody(b *Body, gone removal) {
	w := e.World
	w.Bodies = slices.DeleteFunc(w.Bodies, func(other *Body) bool { return other == b })
	e.recounted = true
	switch {
	case b.system.Valid():
		w.removeHknpBody(b)
	case b.isHkp() && b.value.Item.Type.Is("hkpRigidBody"):
		gone[b.value.Item] = b.NodeName()
		for _, owner := range w.hkpOwners() {
			if index := indexIn(bodyList(owner), b.value.Item); index >= 0 {
				bodyList(owner).Remove(index)
				renumberBones(owner, index)
			}
		}
	default:
		object.Fail("%s can't be removed: it is part of one of the game's own classes, and hkxkit doesn't know how that would do without it", b.NodeName())
	}
}

func (w *World) removeHknpBody(b *Body) {
	system := b.system
	cinfos := system.Get("bodyCinfos")
	w.checkArrayIsPrivate(cinfos)
	if b.motionCinfo().Valid() && !w.sharesMotion(b) {
		removeMotion(system, b.value.Get("motionId").Int())
	}
	cinfos.Remove(b.index)
	for _, cinfo := range cinfos.Each {
		if attached := cinfo.Find("attachedBody"); attached.Valid() {
			renumber(attached, b.index)
		}
	}
	for _, cinfo := range system.Find("constraintCinfos").Each {
		for _, id := range []object.Value{cinfo.Get("bodyA"), cinfo.Get("bodyB")} {
			if bodyIndex(id) == b.index {
				object.Fail("%s can't be removed: it has a joint that hkxkit can't read", b.NodeName())
			}
			renumber(id, b.index)
		}
	}
	renumberBones(system, b.index)
	for _, other := range w.Bodies {
		if other.system == system && other.index > b.index {
			other.index--
		}
	}
	w.rebind(system)
}

func removeMotion(system object.Value, index int) {
	motions := system.Get("motionCinfos")
	for _, cinfo := range system.Get("bodyCinfos").Each {
		if id := cinfo.Get("motionId"); id.Int() > index && id.Int() < motions.Len() {
			id.SetInt(id.Int() - 1)
		}
	}
	motions.Remove(index)
}

// renumber brings a body's index up to date after another's removal. The removed one's becomes -1.
func renumber(id object.Value, removed int) {
	switch index := bodyIndex(id); {
	case index == removed:
		id.SetInt(-1)
	case index > removed:
		id.SetInt(id.Int() - 1)
	}
}

func renumberBones(ragdoll object.Value, removed int) {
	for _, index := range boneMap(ragdoll).Unshare().Each {
		renumber(index, removed)
	}
}

func (e *Editor) removeJoints(joints []*Joint, gone removal) {
	w := e.World
	for _, j := range joints {
		at := slices.Index(w.Joints, j)
		if at < 0 {
			continue
		}
		w.Joints = slices.Delete(w.Joints, at, at+1)
		e.countData(j, -1)
		e.recounted = true
		for _, source := range j.Sources {
			if e.dataUsers[source.Data.Item] == 0 {
				gone[source.Data.Item] = j.NodeName()
			}
			if source.system.Valid() {
				w.removeHknpJoint(source)
				continue
			}
			gone[source.Holder.Item] = j.NodeName()
			for _, owner := range w.hkpOwners() {
				unlist(owner.Get("constraints"), source.Holder.Item)
			}
		}
	}
}

func (w *World) removeHknpJoint(source JointSource) {
	cinfos := source.system.Get("constraintCinfos")
	w.checkArrayIsPrivate(cinfos)
	cinfos.Remove(source.index)
	for _, j := range w.Joints {
		if other := &j.Sources[0]; other.system == source.system && other.index > source.index {
			other.index--
		}
	}
	w.rebind(source.system)
}

// unlist takes an object out of an array of pointers.
func unlist(pointers object.Value, it *object.Item) {
	for i := pointers.Len() - 1; i >= 0; i-- {
		if pointers.Index(i).Target() == it {
			pointers.Remove(i)
		}
	}
}

// RemoveShapes removes leaves, with the parents that hold nothing else. A body must keep at least one.
func (e *Editor) RemoveShapes(leaves ...*shape.Node) error {
	doomed := map[*shape.Node]bool{}
	for _, leaf := range leaves {
		doomed[leaf] = true
	}
	for _, root := range slices.Clone(e.Shapes.Roots) {
		var going []*shape.Node
		kept := false
		for n := range root.Each {
			if doomed[n] {
				going = append(going, n)
			} else if len(n.Children) == 0 {
				kept = true
			}
		}
		if err := e.removeUnder(root, going, kept); err != nil {
			return err
		}
	}
	return nil
}

func (e *Editor) removeUnder(root *shape.Node, leaves []*shape.Node, anyKept bool) error {
	switch {
	case len(leaves) == 0:
		return nil
	case !anyKept && root.Body != nil:
		body := e.World.BodyOf(root.Body).NodeName()
		return fault.Errorf(fault.ErrRefused, "%s: %s would have no shape left; to remove the whole body, name %s", leaves[0].Name(), body, body)
	case !anyKept:
		e.Shapes.RemoveRoot(root)
		return shape.Attempt(func() { e.release(removal{root.Object(): root.Name()}) })
	}
	for _, leaf := range leaves {
		if err := e.Shapes.About(leaf, func() error { return e.Shapes.Remove(leaf) }); err != nil {
			return err
		}
	}
	return nil
}
