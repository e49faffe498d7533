package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// kindClasses names the class that a kind of shape is written as, in each family.
type kindClasses struct{ hkp, hknp string }

var classesByKind = map[scene.Kind]kindClasses{
	scene.Mesh:     {hkp: "hkpBvCompressedMeshShape", hknp: "hknpCompressedMeshShape"},
	scene.Hull:     {hkp: "hkpConvexVerticesShape", hknp: "hknpConvexPolytopeShape"},
	scene.Box:      {hkp: "hkpBoxShape", hknp: "hknpBoxShape"},
	scene.Sphere:   {hkp: "hkpSphereShape", hknp: "hknpSphereShape"},
	scene.Capsule:  {hkp: "hkpCapsuleShape", hknp: "hknpCapsuleShape"},
	scene.Cylinder: {hkp: "hkpCylinderShape", hknp: "hknpCylinderShape"},
}

// classFields are the numbers at the start of a shape that follow from its class. No version has them all.
var classFields = []string{"flags", "type", "dispatchType", "shapeInfoCodecType", "bvTreeType", "collectionType", "isMutable"}

// fileFields say how the file's own tags and materials are read, so they are only copied within a file.
var fileFields = []string{"shapeTagCodecInfo", "materialTable"}

const (
	noShapeTagCodec = -1
	noFreeInstance  = -1
)

// isHknp reports which family a node's file uses. Its own class may be unknown, so it looks around.
func (e *Editor) isHknp(n *Node) bool {
	if n.Body != nil {
		return !e.owners[n.Body].IsHkp
	}
	return n.value.Is("hknpShape") || n.Root().value.Is("hknpShape")
}

func (e *Editor) classFor(n *Node, kind scene.Kind) string {
	if e.isHknp(n) {
		return classesByKind[kind].hknp
	}
	return classesByKind[kind].hkp
}

// Holds reports whether the file can take a shape of some kind at or beside a node.
func (e *Editor) Holds(n *Node, kind scene.Kind) bool {
	if l := e.leafOf(n.value); l != nil && l.geometry.Kind == kind {
		return true
	}
	return e.canMake(e.classFor(n, kind))
}

// canMake reports whether a new object of a class can be made, if need be after borrowing from another file.
func (e *Editor) canMake(name string) bool {
	// Legion's headers are only inferred, so a real one is better.
	inferred := e.year == legionYear && !e.templates[name].Valid()
	if inferred || !e.knows(name) {
		e.borrow(name)
	}
	return e.knows(name)
}

// knows reports whether the file describes a class, and what a new object of it must start with is known.
func (e *Editor) knows(name string) bool {
	if template := e.templates[name]; template.Valid() {
		return !template.Type.Partial
	}
	class := e.graph.Class(name)
	if class == nil || class.Partial {
		return false
	}
	if !class.Is("hknpShape") {
		return true
	}
	if _, known := e.headerOf(name); !known {
		return false
	}
	data := classOf(class).hknpDataClass()
	return data == "" || e.graph.Class(data) != nil
}

func (e *Editor) classNamed(name string) *object.Type {
	if template := e.templates[name]; template.Valid() {
		return template.Type
	}
	return e.graph.Class(name)
}

// create returns a new, empty shape of a class that canMake allows. Its header is copied from a template where there is one.
func (e *Editor) create(name string) object.Value {
	v := e.graph.New(e.classNamed(name))
	v.SetIfPresent("shapeTagCodecInfo", noShapeTagCodec)
	v.SetIfPresent("instances.firstFree", noFreeInstance)
	template := e.templates[name]
	if !template.Valid() {
		e.writeHeader(v)
		return v
	}
	for _, field := range slices.Concat(classFields, fileFields) {
		if v.Has(field) {
			v.Get(field).CopyFrom(template.Get(field))
		}
	}
	// A compound takes the template's kind of tree, which refitting then fills.
	if trees := v.Find("boundingVolumeData"); trees.Valid() {
		trees.CopyFrom(template.Get("boundingVolumeData"))
		if trees.Type.Kind == object.Pointer && trees.Deref().Valid() {
			e.Holders.Adopt(trees, e.Holders.Clone(trees.Target()))
		}
	}
	return v
}

// fits reports whether an object could become one of another class: that can be made, and every pointer could lead to it.
func (e *Editor) fits(it *object.Item, name string) bool {
	if !e.canMake(name) {
		return false
	}
	class := e.classNamed(name)
	return !slices.ContainsFunc(e.Holders.Slots(it), func(slot *object.Type) bool {
		return slot != nil && slot.Elem != nil && isShape(slot.Elem) && !class.Is(slot.Elem.Name)
	})
}
