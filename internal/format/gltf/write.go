package gltf

import (
	"encoding/json"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Encode returns the scene as a GLB: its hierarchy, a mesh for each shape that has triangles,
// its joints and skeletons, and an animation for each take. The model is Y-up unless rawAxes is set.
func Encode(s *scene.Scene, rawAxes bool, takes ...scene.Take) ([]byte, error) {
	e := newEncoder(rawAxes)
	if err := e.addScene(s, takes); err != nil {
		return nil, err
	}
	return e.finish()
}

// encoder collects a GLB's JSON and binary data. Its add methods return the index of what they added.
type encoder struct {
	toModel   geom.Affine
	fromModel geom.Affine

	doc       outDocument
	roots     []int
	views     []*outView // those in use, as the JSON numbers them
	positions outView
	indices   outView
	keys      outView

	materials  scene.Materials
	materialOf map[scene.Surface]int
	jointsOf   map[*scene.Body][]*scene.Joint // by child
	solids     map[solidKey]solidFaces
	separator  geom.Separator
}

// outView is a buffer view that is being filled.
type outView struct {
	target int
	stride int
	parts  [][]byte // joined only once, in the file
	size   int
	inUse  bool
	index  int // once it is in use
}

// The targets of a buffer view.
const (
	arrayBuffer        = 34962
	elementArrayBuffer = 34963
)

func newEncoder(rawAxes bool) *encoder {
	axes := scene.ModelAxes(rawAxes)
	return &encoder{
		toModel:    axes,
		fromModel:  axes.Inverse(),
		positions:  outView{target: arrayBuffer, stride: 3 * componentSize(float32Type)},
		indices:    outView{target: elementArrayBuffer},
		materialOf: map[scene.Surface]int{},
		solids:     map[solidKey]solidFaces{},
		jointsOf:   map[*scene.Body][]*scene.Joint{},
	}
}

func (e *encoder) addScene(s *scene.Scene, takes []scene.Take) error {
	e.materials = s.Materials
	e.reserve(s)
	for _, joint := range s.Joints {
		if joint.HasFrames {
			e.jointsOf[joint.A] = append(e.jointsOf[joint.A], joint)
		}
	}
	roots, err := e.addNodes(s.Roots, origin)
	if err != nil {
		return err
	}
	e.roots = append(e.roots, roots...)
	e.roots = append(e.roots, e.addJoints(nil, origin)...)
	return e.addArmatures(s.Skeletons, takes)
}

// reserve makes room for a scene's lists, since growing them would be most of the memory that an export takes.
func (e *encoder) reserve(s *scene.Scene) {
	// A body has a node, and often one for a group.
	nodes := 2*len(s.Roots) + len(s.Shapes) + len(s.Joints)
	for _, skeleton := range s.Skeletons {
		nodes += 1 + len(skeleton.Bones)
	}
	e.doc.Nodes = make([]outNode, 0, nodes)
	e.doc.Meshes = make([]outMesh, 0, len(s.Shapes))
	e.doc.Accessors = make([]outAccessor, 0, 2*len(s.Shapes))
}

// frame is where a node stands.
type frame struct {
	world  geom.Affine // in the scene, on the file's axes
	placed geom.Affine // in the model, as the poses of the node and its ancestors multiply out
	pose   pose
}

var origin = frame{world: geom.Identity(), placed: geom.Identity(), pose: noPose}

// child returns the frame below parent that comes nearest to a place in parent's space.
func (e *encoder) child(parent frame, local geom.Affine) frame {
	if local == geom.Identity() {
		return frame{world: parent.world, placed: parent.placed, pose: noPose}
	}
	world := parent.world.Mul(local)
	inModel := e.toModel.Mul(world).Mul(e.fromModel)
	nearest := nearestPose(parent.placed.Inverse().Mul(inModel))
	return frame{world: world, placed: parent.placed.Mul(nearest.affine()), pose: nearest}
}

// addNodes adds nodes with all that is below them, but for shapes without triangles.
func (e *encoder) addNodes(nodes []*scene.Node, parent frame) ([]int, error) {
	var added []int
	for _, n := range nodes {
		if n.Shape != nil && (n.Shape.Geometry == nil || len(n.Shape.Geometry.Triangles) == 0) {
			continue
		}
		at := e.child(parent, n.Local)
		children, err := e.addNodes(n.Children, at)
		if err != nil {
			return nil, err
		}
		if n.Body != nil {
			children = append(children, e.addJoints(n.Body, at)...)
		}
		node := outNode{Name: n.Name, Children: children}
		if n.Shape != nil {
			mesh, err := e.addMesh(n.Shape, at.placed)
			if err != nil {
				return nil, err
			}
			node.Mesh = &mesh
		}
		added = append(added, e.addNode(node, at.pose))
	}
	return added, nil
}

func (e *encoder) addNode(node outNode, p pose) int {
	node.Name = words.Printable(node.Name)
	if p.translation != noPose.translation {
		node.Translation = geom.Array(p.translation)
	}
	if p.rotation != noPose.rotation {
		node.Rotation = p.rotation
	}
	if p.scale != noPose.scale {
		node.Scale = []float64{p.scale.X, p.scale.Y, p.scale.Z}
	}
	e.doc.Nodes = append(e.doc.Nodes, node)
	return len(e.doc.Nodes) - 1
}

// addAccessor stores data at the end of a view, and adds the accessor that describes it.
func (e *encoder) addAccessor(view *outView, data []byte, accessor outAccessor) int {
	if !view.inUse {
		view.inUse = true
		view.index = len(e.views)
		e.views = append(e.views, view)
	}
	accessor.BufferView = view.index
	accessor.ByteOffset = view.size
	view.parts = append(view.parts, data)
	view.size += aligned(len(data))
	e.doc.Accessors = append(e.doc.Accessors, accessor)
	return len(e.doc.Accessors) - 1
}

func (e *encoder) finish() ([]byte, error) {
	e.doc.Asset = outAsset{Version: "2.0", Generator: "hkxkit"}
	e.doc.Scenes = []outScene{{Nodes: e.roots}}
	size := 0
	for _, view := range e.views {
		e.doc.BufferViews = append(e.doc.BufferViews, outBufferView{
			Target: view.target, ByteStride: view.stride, ByteOffset: size, ByteLength: view.size,
		})
		size += view.size
	}
	if size > 0 {
		e.doc.Buffers = []outBuffer{{ByteLength: size}}
	}
	text, err := json.Marshal(&e.doc)
	if err != nil {
		return nil, fmt.Errorf("it has a number that glTF can't hold (%w); the file is damaged", err)
	}
	return joinGLB(text, e.views), nil
}
