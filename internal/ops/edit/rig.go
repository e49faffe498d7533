package edit

import (
	"regexp"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// rig is what a model's nodes say of a file's bodies, joints and skeletons. An OBJ has no nodes, but can name new bodies.
type rig struct {
	bodies, joints map[int][]*rigNode // by number; the original comes before its copies
	newBodies      []*newBody
	newJoints      []*rigNode
	skeletons      map[int][]*rigNode // the bones of each
	strays         []*rigNode         // named after a body or joint that the file lacks
	unnumbered     []*scene.ModelNode // named like a new body or joint, without the number that it needs
	skippedJoints  map[int]bool       // by the option Ignore

	// rotationsApplied is set when no node is turned at all, which is what Blender's Apply > Rotation leaves.
	rotationsApplied bool

	newBodyAt map[*scene.ModelNode]*newBody
	skipped   map[*scene.ModelNode]bool
}

// rigNode is a node that stands for a body, a joint or a bone.
type rigNode struct {
	name   string
	parsed scene.RigName
	frame  geom.Affine // in the world, on the file's axes
	node   *scene.ModelNode
}

// newBody is a body that a model adds.
type newBody struct {
	at      *rigNode
	objects []*scene.Object
}

// readRig sorts a model's nodes. An error is about a new body or joint that names none of the file's.
func readRig(model *scene.Model, s *scene.Scene, chosen *selection) (*rig, error) {
	r := &rig{
		bodies:           map[int][]*rigNode{},
		joints:           map[int][]*rigNode{},
		skeletons:        map[int][]*rigNode{},
		skippedJoints:    map[int]bool{},
		newBodyAt:        map[*scene.ModelNode]*newBody{},
		skipped:          map[*scene.ModelNode]bool{},
		rotationsApplied: true,
	}
	for _, node := range model.Nodes {
		found := &rigNode{name: node.Name, frame: chosen.frameOf(node), node: node}
		// A bone can have any name, also a joint's.
		if skeleton, _ := nearestAbove(node.Parent, scene.SkeletonRole); skeleton != nil {
			name, _ := scene.ParseRigName(skeleton.Name)
			r.skeletons[name.Number] = append(r.skeletons[name.Number], found)
			continue
		}
		name, isRig := scene.ParseRigName(node.Name)
		_, isShape := scene.ParseObjectName(node.Name)
		if (isRig || isShape) && !isUnturned(node.World) {
			r.rotationsApplied = false
		}
		if !isRig {
			if newWithoutNumber.MatchString(node.Name) && !chosen.ignores(node.Name) {
				r.unnumbered = append(r.unnumbered, node)
			}
			continue
		}
		found.parsed = name
		if chosen.ignores(node.Name) || r.underSkippedBody(node) {
			r.skip(found)
			continue
		}
		if err := r.add(found, s); err != nil {
			return nil, err
		}
	}
	for _, byNumber := range []map[int][]*rigNode{r.bodies, r.joints} {
		for _, copies := range byNumber {
			slices.SortStableFunc(copies, func(a, b *rigNode) int { return copyNumber(a.name) - copyNumber(b.name) })
		}
	}
	return r, r.checkNewJoints(s)
}

var newWithoutNumber = regexp.MustCompile(`(?i)^(body|joint)_new([_. -]|$)`)

const numberRemedy = "give it the number of the one whose settings it takes, as in body_new_1_spoiler or joint_new_0_mount"

func (r *rig) checkNewJoints(s *scene.Scene) error {
	for _, n := range r.newJoints {
		node, name := nearestAbove(n.node, scene.BodyRole)
		if node == nil || name.Number >= len(s.Bodies) {
			return refuse("%s is under no body, so nothing says what it holds; in Blender, select it and then its body, and press Ctrl+P", n.name)
		}
	}
	return nil
}

// unnumberedBodyOf returns the name of the new body that an object was meant for, if that lacks its number.
func unnumberedBodyOf(o *scene.Object) string {
	if _, isShape := scene.ParseObjectName(o.Name); isShape {
		return ""
	}
	names := []string{o.Name}
	for node := o.Node; node != nil; node = node.Parent {
		names = append(names, node.Name)
	}
	for _, name := range names {
		if _, isRig := scene.ParseRigName(name); !isRig && newWithoutNumber.MatchString(name) {
			return name
		}
	}
	return ""
}

func (r *rig) skip(n *rigNode) {
	r.skipped[n.node] = true
	if n.parsed.Role == scene.JointRole && !n.parsed.New {
		r.skippedJoints[n.parsed.Number] = true
	}
}

// underSkippedBody reports whether a node belongs to a new body that is to be skipped.
func (r *rig) underSkippedBody(node *scene.ModelNode) bool {
	body, name := nearestAbove(node, scene.BodyRole)
	return body != nil && name.New && r.skipped[body]
}

func (r *rig) add(n *rigNode, s *scene.Scene) error {
	name := n.parsed
	count := len(s.Bodies)
	if name.Role == scene.JointRole {
		count = len(s.Joints)
	}
	switch {
	case name.Role == scene.SkeletonRole:
	case name.New && count == 0:
		return refuse("%s needs a %s of the file to take its settings from, and the file has none; start from a file that has one", n.name, name.Role)
	case name.New && name.Number >= count:
		return refuse("%s is to have the settings of %s %d, and the file's last is %d; change the number", n.name, name.Role, name.Number, count-1)
	case name.Number >= count:
		r.strays = append(r.strays, n)
	case name.New && name.Role == scene.BodyRole:
		body := &newBody{at: n}
		r.newBodies = append(r.newBodies, body)
		r.newBodyAt[n.node] = body
	case name.New:
		r.newJoints = append(r.newJoints, n)
	case name.Role == scene.BodyRole:
		r.bodies[name.Number] = append(r.bodies[name.Number], n)
	default:
		r.joints[name.Number] = append(r.joints[name.Number], n)
	}
	return nil
}

// nearestAbove returns the nearest node with some role, starting at the node itself, or nil.
func nearestAbove(node *scene.ModelNode, role scene.Role) (*scene.ModelNode, scene.RigName) {
	for ; node != nil; node = node.Parent {
		if name, ok := scene.ParseRigName(node.Name); ok && name.Role == role {
			return node, name
		}
	}
	return nil, scene.RigName{}
}

// shareOut gives the new bodies their objects, and returns the others.
func (r *rig) shareOut(objects []*scene.Object, s *scene.Scene) (others []*scene.Object, err error) {
	for _, o := range objects {
		node, _ := nearestAbove(o.Node, scene.BodyRole)
		name, isRig := scene.ParseRigName(o.Name)
		switch {
		case r.underSkippedBody(o.Node):
		case r.newBodyAt[node] != nil:
			r.newBodyAt[node].objects = append(r.newBodyAt[node].objects, o)
		case o.Node == nil && isRig && name.New && name.Role == scene.BodyRole:
			// Without a hierarchy, the object is both the body and its only shape.
			if err := r.add(&rigNode{name: o.Name, parsed: name, frame: geom.Translation(o.Bounds().Center())}, s); err != nil {
				return nil, err
			}
			r.newBodies[len(r.newBodies)-1].objects = []*scene.Object{o}
		case unnumberedBodyOf(o) != "":
			return nil, refuse("%s has no number; %s", unnumberedBodyOf(o), numberRemedy)
		default:
			others = append(others, o)
		}
	}
	for _, body := range r.newBodies {
		if len(body.objects) == 0 {
			return nil, refuse("%s has no object under it, and a body needs a shape; in Blender, select the object and then the body, and press Ctrl+P", body.at.name)
		}
	}
	return others, nil
}
