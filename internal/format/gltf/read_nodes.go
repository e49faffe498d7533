package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Bones may nest more deeply than objects.
const longestChainOfBones = 16 * limit.Depth

var errTooDeep = fmt.Errorf("objects are nested more than %d deep; clear their parents", limit.Depth)

// ancestry is what a node gets from those above it.
type ancestry struct {
	parent *scene.ModelNode
	named  *scene.ModelNode // the nearest that has a name, unless that name is already a mesh's
	depth  int
}

func (r *reader) visitScene() error {
	roots, err := r.roots()
	if err != nil {
		return err
	}
	for _, root := range roots {
		if err := r.visit(root, ancestry{}); err != nil {
			return err
		}
	}
	return nil
}

// roots returns the default scene's nodes or, in a file without scenes, those without a parent.
func (r *reader) roots() ([]natural, error) {
	if len(r.doc.Scenes) > 0 {
		if int(r.doc.Scene) >= len(r.doc.Scenes) {
			return nil, damaged("the default scene, %d, is missing", r.doc.Scene)
		}
		return r.doc.Scenes[r.doc.Scene].Nodes, nil
	}
	var roots []natural
	for i, parent := range r.doc.parents() {
		if parent == noNode {
			roots = append(roots, natural(i))
		}
	}
	return roots, nil
}

const noNode natural = -1

// parents returns each node's parent, or noNode.
func (d *document) parents() []natural {
	parents := slices.Repeat([]natural{noNode}, len(d.Nodes))
	for i, n := range d.Nodes {
		for _, child := range n.Children {
			if int(child) < len(parents) {
				parents[child] = natural(i)
			}
		}
	}
	return parents
}

func (r *reader) visit(i natural, above ancestry) error {
	if int(i) >= len(r.doc.Nodes) {
		return damaged("node %d is missing", i)
	}
	if r.nodes[i] != nil {
		return damaged("node %d has two parents or is its own ancestor", i)
	}
	n := r.doc.Nodes[i]
	if n.Mesh != nil && above.depth > limit.Depth || above.depth > longestChainOfBones {
		return errTooDeep
	}
	local, err := r.doc.localTransform(i)
	if err != nil {
		return err
	}
	parentWorld := geom.Identity()
	if above.parent != nil {
		parentWorld = above.parent.World
	}
	placed := &scene.ModelNode{Name: words.Printable(n.Name), Parent: above.parent, World: parentWorld.Mul(local), Extras: n.Extras}
	r.nodes[i] = placed
	r.model.Nodes = append(r.model.Nodes, placed)
	if n.Mesh != nil {
		if err := r.plan(n, placed, above.named); err != nil {
			return err
		}
	}

	below := ancestry{parent: placed, named: above.named, depth: above.depth + 1}
	switch {
	case placed.Name != "" && n.Mesh == nil:
		below.named = placed
	case placed.Name != "":
		below.named = nil
	}
	for _, child := range n.Children {
		if err := r.visit(child, below); err != nil {
			return err
		}
	}
	return nil
}

func (d *document) localTransform(i natural) (geom.Affine, error) {
	n := d.Nodes[i]
	if n.Matrix != nil {
		const rounding = 1e-5
		m := n.Matrix
		perspective := max(math.Abs(m[3]), math.Abs(m[7]), math.Abs(m[11]), math.Abs(m[15]-1))
		if perspective >= rounding {
			return geom.Affine{}, damaged("the transform of node %d is malformed", i)
		}
		return fromColumns(m), nil
	}
	p := noPose
	if n.Translation != nil {
		p.translation = vector(n.Translation[:])
	}
	if n.Rotation != nil {
		p.rotation = *n.Rotation
	}
	if n.Scale != nil {
		p.scale = vector(n.Scale[:])
	}
	return p.affine(), nil
}

func vector(numbers []float64) geom.Vec { return geom.V(numbers[0], numbers[1], numbers[2]) }

func fromColumns(m *[16]float64) geom.Affine {
	return geom.Affine{X: vector(m[0:]), Y: vector(m[4:]), Z: vector(m[8:]), T: vector(m[12:])}
}

// unreadMeshes names the nodes with a mesh that the default scene doesn't have.
func (r *reader) unreadMeshes() []string {
	var names []string
	for i, n := range r.doc.Nodes {
		if n.Mesh != nil && r.nodes[i] == nil {
			names = append(names, fmt.Sprintf("%.80q", cmp.Or(n.Name, fmt.Sprint("node ", i))))
		}
	}
	return names
}

func (r *reader) warnOfUnreadNodes() {
	unread := r.unreadMeshes()
	if len(unread) == 0 {
		return
	}
	reason := "objects that are not in the model's scene are left out"
	if len(r.doc.Scenes) > 1 {
		reason = fmt.Sprintf("the model has %d scenes, and only the default one is read, which lacks", len(r.doc.Scenes))
	}
	r.model.Warnings = append(r.model.Warnings, reason+": "+words.List(unread))
}

func (r *reader) explainNoMeshes() error {
	unread := r.unreadMeshes()
	switch {
	case len(unread) == 0:
		return errors.New("the model has no meshes; export it again with its objects included")
	case len(r.doc.Scenes) > 1:
		return fmt.Errorf("the model's default scene is empty, and another scene is not: it has %s; "+
			"switch to that scene in Blender, and export again", words.List(unread))
	}
	return fmt.Errorf("the model's scene is empty, and its meshes are outside it: %s; export it again with its objects included", words.List(unread))
}
