package gltf

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Read returns the nodes of the default scene of a .glb or a .gltf, and an object for each that has a mesh, on the model's
// own axes. External buffers come from folder, which may be nil. A model without geometry is an error.
func Read(data []byte, folder fs.FS) (*scene.Model, error) {
	doc, blob, err := parse(data)
	if err != nil {
		return nil, err
	}
	r := reader{
		doc:       doc,
		storage:   storage{doc: doc, blob: blob, folder: folder, loaded: map[natural][]byte{}},
		nodes:     make([]*scene.ModelNode, len(doc.Nodes)),
		sources:   map[natural]*source{},
		bindings:  map[natural][]geom.Affine{},
		outsiders: map[natural]geom.Affine{},
		joined:    map[*scene.ModelNode]*builder{},
		filled:    map[*scene.ModelNode]bool{},
		model:     &scene.Model{},
	}
	// Everything is counted and checked before any geometry is built.
	if err := r.visitScene(); err != nil {
		return nil, err
	}
	for _, p := range r.placements {
		if err := r.place(p); err != nil {
			return nil, fmt.Errorf("object %.80q: %w", p.name, err)
		}
	}
	if len(r.model.Objects) == 0 {
		return nil, r.explainNoMeshes()
	}
	r.warnOfUnreadNodes()
	for _, n := range r.model.Nodes {
		if !r.filled[n] && n.Name != "" {
			r.model.Empty = append(r.model.Empty, n.Name)
		}
	}
	return r.model, nil
}

type reader struct {
	doc     *document
	storage storage

	nodes      []*scene.ModelNode  // by the document's numbers; nil for one that is not in the scene
	sources    map[natural]*source // by mesh
	placements []placement
	corners    int64 // of all placements
	renamer    renamer

	bindings  map[natural][]geom.Affine // by skin
	outsiders map[natural]geom.Affine   // the worlds of bones that are not in the scene
	parents   []natural                 // found when such a bone needs them

	joined map[*scene.ModelNode]*builder // the object that a shape's node gets from its unnamed children
	filled map[*scene.ModelNode]bool     // whether a node has geometry, in it or below it
	model  *scene.Model
}

// placement is a node with a mesh.
type placement struct {
	name   string
	source *source
	node   *scene.ModelNode
	skin   *natural
	partOf *scene.ModelNode // the shape's node whose name it took, if any
}

func (r *reader) warn(object, problem string) {
	r.model.Warnings = append(r.model.Warnings, fmt.Sprintf("object %.80q: %s", object, problem))
}

// plan notes a node's mesh for placing.
func (r *reader) plan(n *node, placed *scene.ModelNode, namedAbove *scene.ModelNode) error {
	if n.Extensions.Instancing != nil {
		return errInstances
	}
	src, err := r.source(*n.Mesh)
	if err != nil {
		return err
	}
	r.corners += src.corners
	if r.corners > 3*limit.Triangles {
		return fmt.Errorf("the model has more than %d triangles; simplify it, or export only the collision", limit.Triangles)
	}

	// Optimisers such as gltfpack leave a name on its node, and move the meshes to unnamed nodes below it.
	p := placement{name: placed.Name, source: src, node: placed, skin: n.Skin}
	switch {
	case p.name != "":
	case namedAbove != nil && isShapeName(namedAbove.Name):
		p.name = namedAbove.Name
		p.partOf = namedAbove
	case namedAbove != nil && src.name == "":
		p.name = namedAbove.Name
	default:
		p.name = src.name
	}

	if anyWeight(n.Weights) || n.Weights == nil && src.morphed {
		r.warn(p.name, "its shape keys are not applied; apply them before exporting, or export as OBJ")
	}
	r.placements = append(r.placements, p)
	return nil
}

func isShapeName(name string) bool {
	_, ok := scene.ParseObjectName(name)
	return ok
}

func anyWeight(weights []float64) bool {
	return slices.ContainsFunc(weights, func(w float64) bool { return w != 0 })
}

func (r *reader) place(p placement) error {
	placing := placer{world: p.node.World}
	if p.skin != nil && p.source.skinned {
		var err error
		placing.bones, err = r.binding(*p.skin)
		if err != nil {
			return err
		}
	}
	object, err := p.source.build(&r.renamer, placing)
	if err != nil {
		return err
	}
	if len(object.Vertices) == 0 {
		r.warn(p.name, "it has no geometry, and is left out")
		return nil
	}
	if slices.ContainsFunc(object.Vertices, func(v geom.Vec) bool { return !geom.Finite(v) }) {
		return errors.New("a position is not a usable number; delete that vertex or reset the transform, and export again")
	}
	if p.source.hasFaces && p.source.hasPoints {
		r.warn(p.name, "its loose points and lines are left out; give them faces to keep them")
	}
	for n := p.node; n != nil && !r.filled[n]; n = n.Parent {
		r.filled[n] = true
	}
	object.Name = p.name
	object.Node = p.node
	r.add(object, p.partOf)
	return nil
}

// add puts an object in the model. The unnamed meshes of one shape's node, such as one for each material, become one.
func (r *reader) add(object *scene.Object, partOf *scene.ModelNode) {
	if partOf == nil || len(object.Triangles) == 0 {
		r.model.Objects = append(r.model.Objects, object)
		return
	}
	whole, known := r.joined[partOf]
	if !known {
		whole = &builder{object: &scene.Object{Name: object.Name, Node: partOf}, materialOf: map[string]uint32{}}
		r.joined[partOf] = whole
		r.model.Objects = append(r.model.Objects, whole.object)
	}
	whole.object.Append(object.Mesh)
	for _, material := range object.MaterialOf {
		whole.object.MaterialOf = append(whole.object.MaterialOf, whole.material(object.Materials[material]))
	}
}
