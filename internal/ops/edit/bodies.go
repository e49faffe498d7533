package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// lackedBodies returns the bodies of which a model has neither a shape nor the node.
func (in *injection) lackedBodies() (map[*scene.Body]bool, error) {
	s := in.document.Scene
	exported := map[*scene.Body]bool{}
	present := map[*scene.Body]bool{}
	for _, shape := range s.Decoded() {
		exported[shape.Body] = true
		if len(in.claims[shape.Number]) > 0 || in.faceless[shape.Number] {
			present[shape.Body] = true
		}
	}
	for _, n := range in.rig.newJoints {
		if j := s.Joints[n.parsed.Number]; j.B != nil && !present[j.B] && in.nodeOfBody(j.B) == nil {
			return nil, refuse("%s ties its body to %s, which the model lacks and the option PruneBodies removes; export that body too", n.name, bodyName(j.B))
		}
	}
	lacked := map[*scene.Body]bool{}
	for _, body := range s.Bodies {
		// A model without nodes had no way to show a body that has no shape.
		couldBeShown := exported[body] || len(in.rig.bodies) > 0
		if couldBeShown && !present[body] && in.nodeOfBody(body) == nil {
			lacked[body] = true
		}
	}
	return lacked, nil
}

// removeBodies takes out the pruned bodies, with their joints.
func (in *injection) removeBodies() error {
	var doomed []*physics.Body
	for _, body := range in.document.Scene.Bodies {
		if in.pruned[body] {
			doomed = append(doomed, in.bodies[body.Number])
			in.result.note(bodyName(body), Removed, "not in the model")
		}
	}
	if len(doomed) == 0 {
		return nil
	}
	for _, j := range in.document.Scene.Joints {
		if in.pruned[j.A] || in.pruned[j.B] {
			in.result.note(jointName(j), Removed, "its body is gone")
		}
	}
	in.changed = true
	in.result.Renumbered = true
	_, err := in.world.RemoveBodies(doomed...)
	return err
}

// bodyPlan is what a new body is to get.
type bodyPlan struct {
	body   *newBody
	like   *scene.Body
	shapes *plan // its node is a shape of the body that it is like, until the new one has been made
}

// planNewBodies compares each new body's objects with the body that it is like, which gives them a radius and a surface.
func (in *injection) planNewBodies() ([]bodyPlan, error) {
	var plans []bodyPlan
	s := in.document.Scene
	for _, body := range in.rig.newBodies {
		like := s.Bodies[body.at.parsed.Number]
		first := slices.IndexFunc(s.Shapes, func(shape *scene.Shape) bool { return shape.Body == like && shape.Geometry != nil })
		if first < 0 {
			return nil, refuse("%s can't be like %s, which has no shape that hkxkit can copy; give it another body's number", body.at.name, bodyName(like))
		}
		sibling := s.Shapes[first]
		usual := scene.Hulls
		if like.Motion == scene.Static && sibling.Geometry.Kind == scene.Mesh {
			usual = scene.Mesh
		}
		p := &plan{node: in.editor.Leaves[first]}
		old := newReference(sibling.WorldMesh(), in.writer.precision)
		for _, o := range body.objects {
			named := kindByName(o, like.Motion != scene.Static)
			p.beside = append(p.beside, in.compare(claim{object: o, kind: cmp.Or(named.kind, usual), isNew: true}, sibling, old))
		}
		plans = append(plans, bodyPlan{body: body, like: like, shapes: p})
	}
	return plans, nil
}

// addBody makes a new body and its shapes.
func (in *injection) addBody(p bodyPlan) (*physics.Body, error) {
	at := p.body.at
	frame := rigid(at.frame)
	if !frame.Finite() {
		return nil, refuse("it has a scale of zero")
	}
	body, leaf, err := in.world.AddBody(in.bodies[p.like.Number], at.parsed.Label, frame)
	if err != nil {
		return nil, err
	}
	in.changed = true
	in.result.Renumbered = true
	detail := "a body with the settings of " + bodyName(p.like)
	if p.like.Mass != nil {
		detail += ", and its mass of " + describeMass(*p.like.Mass)
	}
	in.result.note(at.name, Added, detail)

	shapes := p.shapes.beside
	leaf.Scene.Name = shapes[0].piece.name
	if len(shapes) > 1 && !in.editor.CanAdd(leaf) {
		return nil, refuseSecondShape(shapes[1])
	}
	for i, c := range shapes {
		n := leaf
		if i > 0 {
			n, err = in.editor.Add(leaf, c.piece.name)
			if err != nil {
				return nil, err
			}
		}
		if err := in.writeNew(n, c, "in "+at.name); err != nil {
			return nil, err
		}
	}
	return body, nil
}

// addBodiesAndJoints puts what is new after what the file had.
func (in *injection) addBodiesAndJoints(plans []bodyPlan) error {
	added := map[*scene.ModelNode]*physics.Body{}
	for _, p := range plans {
		body, err := in.addBody(p)
		if err != nil {
			return fmt.Errorf("%s: %w", p.body.at.name, err)
		}
		added[p.body.at.node] = body
	}
	for _, n := range in.rig.newJoints {
		node, name := nearestAbove(n.node, scene.BodyRole)
		child := added[node]
		if !name.New {
			child = in.bodies[name.Number]
		}
		if err := in.addJoint(n, child, node.Name); err != nil {
			return fmt.Errorf("%s: %w", n.name, err)
		}
	}
	return nil
}

func (in *injection) addJoint(n *rigNode, child *physics.Body, childName string) error {
	like := in.document.Scene.Joints[n.parsed.Number]
	parentName := "the world"
	if like.B != nil {
		parentName = bodyName(like.B)
	}
	if like.B != nil && child == in.bodies[like.B.Number] {
		return refuse("it would tie %s to itself; put it under the body that is to move", parentName)
	}
	frame := rigid(n.frame)
	if !frame.Finite() {
		return refuse("it has a scale of zero")
	}
	if in.rig.rotationsApplied && in.atOrigin(frame) {
		in.result.warnOfSource(in.model.Path, "%s lies at the origin, where applying its transform sends an empty; if it should be elsewhere, move it and don't apply that", n.name)
	}
	if _, err := in.world.AddJoint(in.joints[like.Number], n.parsed.Label, child, frame); err != nil {
		return err
	}
	in.changed = true
	in.result.note(n.name, Added, fmt.Sprintf("a joint like %s, from %s to %s, at %s", jointName(like), childName, parentName, describePoint(frame.T)))
	return nil
}

// describeMass gives a mass to four digits.
func describeMass(kilograms float64) string {
	return strconv.FormatFloat(words.Rounded(kilograms, 4), 'f', -1, 64) + " kg"
}
