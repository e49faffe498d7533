package shape

import (
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// classesByKind names the class that each kind is written as, in hkp and in hknp.
var classesByKind = map[scene.Kind][2]string{
	scene.Mesh:     {"hkpBvCompressedMeshShape", "hknpCompressedMeshShape"},
	scene.Hull:     {"hkpConvexVerticesShape", "hknpConvexPolytopeShape"},
	scene.Box:      {"hkpBoxShape", "hknpBoxShape"},
	scene.Sphere:   {"hkpSphereShape", "hknpSphereShape"},
	scene.Capsule:  {"hkpCapsuleShape", "hknpCapsuleShape"},
	scene.Cylinder: {"hkpCylinderShape", "hknpCylinderShape"},
}

// hknpHeader is what real files have at the start of a shape, for a file that has no shape of the class to copy.
type hknpHeader struct {
	flags, shapeType int
	from, until      int // the years for which the values are known
}

var hknpHeaders = map[string][]hknpHeader{
	"hknpConvexPolytopeShape":  {{0x143, 1, 2014, 2018}},
	"hknpSphereShape":          {{0x111, 2, 2014, 2018}},
	"hknpCapsuleShape":         {{0x1C3, 3, 2014, 2018}},
	"hknpCylinderShape":        {{0x9C3, 4, 2018, 2018}},
	"hknpCompressedMeshShape":  {{4, 0, 2014, 2014}, {4, 9, 2017, 2018}},
	"hknpDynamicCompoundShape": {{4, 0, 2014, 2014}},
	"hknpCompoundShape":        {{4, 12, 2015, 2017}},
}

var hkpTreeTypes = map[string]int{"hkpStaticCompoundShape": 2, "hkpBvCompressedMeshShape": 3}

// isHknp reports which family a node's file uses. Its own class may be unknown, so it looks around.
func (e *Editor) isHknp(n *Node) bool {
	if n.Body != nil {
		return !e.owners[n.Body].IsHkp
	}
	return n.value.Is("hknpShape") || n.Root().value.Is("hknpShape")
}

func (e *Editor) classFor(n *Node, kind scene.Kind) string {
	if e.isHknp(n) {
		return classesByKind[kind][1]
	}
	return classesByKind[kind][0]
}

// Holds reports whether the file can take a shape of some kind at or beside a node.
func (e *Editor) Holds(n *Node, kind scene.Kind) bool {
	if l := e.leafOf(n.value); l != nil && l.geometry.Kind == kind {
		return true
	}
	return e.canMake(e.classFor(n, kind))
}

func (e *Editor) headerOf(class string) (hknpHeader, bool) {
	for _, h := range hknpHeaders[class] {
		if h.from <= e.year && e.year <= h.until {
			return h, true
		}
	}
	return hknpHeader{}, false
}

// canMake reports whether the file describes a class, and what a new object of it must start with is known.
func (e *Editor) canMake(name string) bool {
	if template := e.templates[name]; template.Valid() {
		return !template.Type.Partial
	}
	class := e.graph.Class(name)
	if class == nil || class.Partial || !class.Is("hknpShape") {
		return class != nil && !class.Partial
	}
	_, known := e.headerOf(name)
	if !known {
		return false
	}
	data := classOf(class).hknpDataClass()
	return data == "" || e.graph.Class(data) != nil
}

// create returns a new, empty shape of a class that canMake allows. Its header is copied from the file where possible.
func (e *Editor) create(name string) object.Value {
	template := e.templates[name]
	class := template.Type
	if !template.Valid() {
		class = e.graph.Class(name)
	}
	v := e.graph.New(class)
	v.SetIfPresent("shapeTagCodecInfo", -1)
	v.SetIfPresent("instances.firstFree", -1)
	if template.Valid() {
		for _, field := range []string{"flags", "type", "dispatchType", "shapeInfoCodecType", "bvTreeType", "collectionType", "shapeTagCodecInfo", "materialTable", "isMutable"} {
			if v.Has(field) {
				v.Get(field).CopyFrom(template.Get(field))
			}
		}
		if is[hknpCompound](classOf(class)) {
			e.copyTreeKind(v, template)
		}
	} else if h, ok := e.headerOf(name); ok {
		e.writeHknpHeader(v, h)
	} else {
		const hkpDispatch = 4 // as in every sample
		v.SetIfPresent("dispatchType", hkpDispatch)
		v.SetIfPresent("bvTreeType", hkpTreeTypes[name])
	}
	return v
}

// copyTreeKind gives a new compound the template's kind of tree, which refitting then fills.
func (e *Editor) copyTreeKind(v, template object.Value) {
	trees := v.Get("boundingVolumeData")
	if trees.CopyFrom(template.Get("boundingVolumeData")); trees.Type.Kind == object.Pointer && trees.Deref().Valid() {
		e.Holders.Adopt(trees, e.Holders.Clone(trees.Target()))
	}
}

func (e *Editor) writeHknpHeader(v object.Value, h hknpHeader) {
	dispatch := 1
	if !isConvex(v) {
		dispatch++
	}
	if e.year >= firstTagfileYear {
		dispatch++
	} else {
		v.SetIfPresent("isMutable", 1)
	}
	v.Get("flags").SetInt(h.flags)
	v.SetIfPresent("type", h.shapeType)
	v.Get("dispatchType").SetInt(dispatch)
	if e.year == legionYear {
		e.Warn("the file has no %s to copy, so its flags are those of the Havok versions before and after Legion's", v.Type.Name)
	}
}

// fits reports whether every pointer to an object could also lead to one of another class.
func (e *Editor) fits(it *object.Item, name string) bool {
	class := e.templates[name].Type
	if class == nil {
		class = e.graph.Class(name)
	}
	for _, slot := range e.Holders.Slots(it) {
		if slot != nil && slot.Elem != nil && isShape(slot.Elem) && !class.Is(slot.Elem.Name) {
			return false
		}
	}
	return e.canMake(name)
}
