package gltf

import (
	"bytes"
	"encoding/binary"
	"io"
	"sync"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Write writes the scene as a GLB, in one call to w: its hierarchy, a mesh for each shape that has triangles,
// and its joints and skeletons. The model is Y-up unless rawAxes is set.
func Write(w io.Writer, s *scene.Scene, rawAxes bool) error {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.reset(scene.ModelAxes(rawAxes))
	if err := e.scene(s); err != nil {
		return err
	}
	var room []byte
	if buffer, ok := w.(*bytes.Buffer); ok {
		room = buffer.AvailableBuffer() // which saves copying the file
	}
	_, err := w.Write(e.container(room))
	return err
}

var encoders = sync.Pool{New: func() any {
	return &encoder{materialOf: map[scene.Surface]int{}, jointsOf: map[*scene.Body][]*scene.Joint{}}
}}

type encoder struct {
	toModel, fromModel geom.Affine

	nodes, meshes, materials, accessors, skins list
	positions, indices                         []byte

	orphans    []int // written nodes that wait for their parent; in the end, the roots
	materialOf map[scene.Surface]int
	jointsOf   map[*scene.Body][]*scene.Joint

	separator geom.Separator
	topology  topology
	order     []uint64
}

func (e *encoder) reset(axes geom.Affine) {
	e.toModel, e.fromModel = axes, axes.Inverse()
	for _, l := range []*list{&e.nodes, &e.meshes, &e.materials, &e.accessors, &e.skins} {
		l.reset()
	}
	e.positions, e.indices, e.orphans = e.positions[:0], e.indices[:0], e.orphans[:0]
	e.topology.first = nil
	clear(e.materialOf)
	clear(e.jointsOf)
}

func (e *encoder) scene(s *scene.Scene) error {
	for _, joint := range s.Joints {
		if joint.HasFrames {
			e.jointsOf[joint.A] = append(e.jointsOf[joint.A], joint)
		}
	}
	for _, root := range s.Roots {
		if err := e.node(root, &origin); err != nil {
			return err
		}
	}
	e.joints(nil, &origin)
	for i, skeleton := range s.Skeletons {
		e.skeleton(i, skeleton)
	}
	return nil
}

// frame is where a node stands.
type frame struct {
	world  geom.Affine // in the scene, on the file's axes
	placed geom.Affine // in the model, as the poses of the node and its ancestors multiply out
	pose   pose
}

var origin = frame{world: geom.Identity(), placed: geom.Identity(), pose: noPose}

// child returns the frame below parent that comes nearest to a place in parent's space.
func (e *encoder) child(parent *frame, local geom.Affine) frame {
	if local == origin.world {
		return frame{parent.world, parent.placed, noPose}
	}
	world := parent.world.Mul(local)
	p := nearestPose(parent.placed.Inverse().Mul(e.toModel.Mul(world).Mul(e.fromModel)))
	return frame{world, parent.placed.Mul(p.affine()), p}
}

func (e *encoder) node(n *scene.Node, parent *frame) error {
	if n.Shape != nil && (n.Shape.Geometry == nil || len(n.Shape.Geometry.Triangles) == 0) {
		return nil
	}
	f, firstChild := e.child(parent, n.Local), len(e.orphans)
	for _, child := range n.Children {
		if err := e.node(child, &f); err != nil {
			return err
		}
	}
	if n.Body != nil {
		e.joints(n.Body, &f)
	}
	e.openNode(n.Name, f.pose, exact, firstChild)
	if n.Shape != nil {
		mesh, err := e.mesh(n.Shape, f.placed)
		if err != nil {
			return err
		}
		e.nodes.raw(`,"mesh":`).integer(mesh)
	}
	e.nodes.raw("}")
	return nil
}

// openNode starts a node that adopts the orphans from firstChild on, and returns its index.
func (e *encoder) openNode(name string, p pose, digits precision, firstChild int) int {
	index := e.nodes.add()
	e.nodes.raw(`"name":`).quoted(name).pose(p, digits)
	if children := e.orphans[firstChild:]; len(children) > 0 {
		e.nodes.raw(`,"children":`).integers(children)
	}
	e.orphans = append(e.orphans[:firstChild], index)
	return index
}

// container returns the finished file, in out if it fits. The limit on triangles keeps it below the format's 4 GB.
func (e *encoder) container(out text) []byte {
	const jsonStart = headerSize + chunkHeaderSize
	out = append(out, make([]byte, jsonStart)...)
	e.document(&out)
	for len(out)%4 != 0 {
		out.raw(" ")
	}
	jsonSize := len(out) - jsonStart
	if size := len(e.positions) + len(e.indices); size > 0 {
		out = append(append(appendChunkHeader(out, size, binaryChunk), e.positions...), e.indices...)
	}
	header := binary.LittleEndian.AppendUint32(append(out[:0], magic...), version)
	appendChunkHeader(binary.LittleEndian.AppendUint32(header, uint32(len(out))), jsonSize, jsonChunk)
	return out
}

func appendChunkHeader(out []byte, size int, kind string) []byte {
	return append(binary.LittleEndian.AppendUint32(out, uint32(size)), kind...)
}

func (e *encoder) document(t *text) {
	t.raw(`{"asset":{"version":"2.0","generator":"hkxkit"},"scene":0,"scenes":[{`)
	if len(e.orphans) > 0 {
		t.raw(`"nodes":`).integers(e.orphans)
	}
	t.raw("}]")
	t.member("nodes", &e.nodes)
	t.member("skins", &e.skins)
	t.member("meshes", &e.meshes)
	t.member("materials", &e.materials)
	t.member("accessors", &e.accessors)
	if len(e.positions) > 0 {
		t.raw(`,"bufferViews":[{"buffer":0,"target":34962,"byteStride":12,"byteLength":`).integer(len(e.positions))
		t.raw(`},{"buffer":0,"target":34963,"byteOffset":`).integer(len(e.positions)).raw(`,"byteLength":`).integer(len(e.indices))
		t.raw(`}],"buffers":[{"byteLength":`).integer(len(e.positions) + len(e.indices)).raw("}]")
	}
	t.raw("}")
}
