package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Read returns an object for each node with a mesh in the default scene of a .glb or a .gltf, on the model's own axes.
// External buffers come from folder, which may be nil. A model without geometry is an error.
func Read(data []byte, folder fs.FS) (*scene.Model, error) {
	doc, blob, err := parse(data)
	if err != nil {
		return nil, err
	}
	if err := doc.checkSupported(); err != nil {
		return nil, err
	}
	r := reader{
		storage: storage{doc: doc, blob: blob, folder: folder, loaded: map[natural][]byte{}},
		visited: make([]bool, len(doc.Nodes)),
		sources: map[natural]*source{},
	}
	roots, err := r.roots()
	if err != nil {
		return nil, err
	}
	// Everything is counted and checked before any geometry is built.
	for _, root := range roots {
		if err := r.visit(root, geom.Identity(), 0); err != nil {
			return nil, err
		}
	}
	for _, p := range r.placements {
		if err := r.place(p); err != nil {
			return nil, fmt.Errorf("object %.80q: %w", p.name, err)
		}
	}
	if len(r.model.Objects) == 0 {
		return nil, errors.New("the model has no meshes; export it again with its objects included")
	}
	return &scene.Model{Objects: r.model.Objects, Warnings: r.model.Warnings}, nil
}

type reader struct {
	storage
	visited    []bool
	sources    map[natural]*source // by mesh
	placements []placement
	primitives int
	corners    int64 // of all placements
	renamer    renamer
	model      scene.Model
}

type placement struct {
	name   string
	source *source
	world  geom.Affine
}

func (r *reader) warn(object, problem string) {
	r.model.Warnings = append(r.model.Warnings, fmt.Sprintf("object %.80q: %s", object, problem))
}

// roots returns the default scene's nodes or, in a file without scenes, those without a parent.
func (r *reader) roots() ([]natural, error) {
	if scenes := r.doc.Scenes; len(scenes) > 0 {
		if int(r.doc.Scene) >= len(scenes) {
			return nil, damaged("the default scene, %d, is missing", r.doc.Scene)
		}
		if len(scenes) > 1 {
			r.model.Warnings = append(r.model.Warnings, fmt.Sprintf("the model has %d scenes, and only the default one is read", len(scenes)))
		}
		return scenes[r.doc.Scene].Nodes, nil
	}
	isChild := map[natural]bool{}
	for _, n := range r.doc.Nodes {
		for _, child := range n.Children {
			isChild[min(child, natural(len(r.doc.Nodes)))] = true
		}
	}
	var roots []natural
	for i := range natural(len(r.doc.Nodes)) {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

func (r *reader) visit(i natural, parent geom.Affine, depth int) error {
	if int(i) >= len(r.doc.Nodes) {
		return damaged("node %d is missing", i)
	}
	if r.visited[i] {
		return damaged("node %d has two parents or is its own ancestor", i)
	}
	r.visited[i] = true
	n := r.doc.Nodes[i]
	local, ok := n.transform()
	if !ok {
		return damaged("the transform of node %d is malformed", i)
	}
	const longestChainOfBones = 16 * limit.Depth
	if n.Mesh != nil && depth > limit.Depth || depth > longestChainOfBones {
		return fmt.Errorf("objects are nested more than %d deep; clear their parents", limit.Depth)
	}
	world := parent.Mul(local)
	if n.Mesh != nil {
		if err := r.plan(n, world); err != nil {
			return err
		}
	}
	for _, child := range n.Children {
		if err := r.visit(child, world, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (n *node) transform() (geom.Affine, bool) {
	vec := func(v []float64) geom.Vec { return geom.V(v[0], v[1], v[2]) }
	if m := n.Matrix; m != nil {
		if len(m) != 16 {
			return geom.Affine{}, false
		}
		perspective := max(geom.Largest(geom.V(m[3], m[7], m[11])), m[15]-1, 1-m[15])
		return geom.Affine{X: vec(m), Y: vec(m[4:]), Z: vec(m[8:]), T: vec(m[12:])}, perspective < 1e-5
	}
	t, r, s := orElse(n.Translation, 0, 0, 0), orElse(n.Rotation, 0, 0, 0, 1), orElse(n.Scale, 1, 1, 1)
	if len(t) != 3 || len(r) != 4 || len(s) != 3 {
		return geom.Affine{}, false
	}
	return geom.Compose(vec(t), geom.Quat(r), vec(s)), true
}

func orElse(values []float64, standard ...float64) []float64 {
	if values == nil {
		return standard
	}
	return values
}

func (r *reader) plan(n *node, world geom.Affine) error {
	if n.Extensions.Instancing != nil {
		return errInstances
	}
	src, err := r.source(*n.Mesh)
	if err != nil {
		return err
	}
	if r.corners += src.corners; r.corners > 3*limit.Triangles {
		return fmt.Errorf("the model has more than %d triangles; simplify it, or export only the collision", limit.Triangles)
	}
	name := cmp.Or(words.Printable(n.Name), src.name)
	if anyWeight(n.Weights) || n.Weights == nil && src.morphed {
		r.warn(name, "its shape keys are not applied; apply them before exporting, or export as OBJ")
	}
	if n.Skin != nil {
		r.warn(name, "its armature's pose is not applied; apply the Armature modifier before exporting, or export as OBJ")
		world = geom.Identity() // glTF ignores the transform of a skinned node
	}
	r.placements = append(r.placements, placement{name, src, world})
	return nil
}

func anyWeight(weights []float64) bool {
	return slices.ContainsFunc(weights, func(w float64) bool { return w != 0 })
}

func (r *reader) place(p placement) error {
	local, err := p.source.build(&r.renamer)
	if err != nil {
		return err
	}
	if len(local.Vertices) == 0 {
		r.warn(p.name, "it has no geometry, and is left out")
		return nil
	}
	if p.source.hasFaces && p.source.hasPoints {
		r.warn(p.name, "its loose points and lines are left out; give them faces to keep them")
	}
	o := &scene.Object{Name: p.name, Mesh: local.Transformed(p.world), Materials: slices.Clone(local.Materials), MaterialOf: slices.Clone(local.MaterialOf)}
	o.Triangles = slices.Clone(o.Triangles) // placements of one mesh are edited apart
	if slices.ContainsFunc(o.Vertices, func(v geom.Vec) bool { return !geom.Finite(v) }) {
		return errors.New("a position is not a usable number; delete that vertex or reset the transform, and export again")
	}
	r.model.Objects = append(r.model.Objects, o)
	return nil
}
