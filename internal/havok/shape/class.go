// Package shape translates between Havok's shape classes and a scene: it reads, checks and rewrites shapes.
package shape

import (
	"strings"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// shapeClass is what we know of one of Havok's classes and its subclasses. Each has a file of its own, and a row in one of
// the tables below, so a class that lacks one of its table's methods doesn't compile.
type shapeClass interface {
	// check reports the rules that the shape breaks, without those of its children.
	check(c *checker, v object.Value)
	// keyBits returns how many bits a key needs to name any triangle or convex part at or below the shape.
	keyBits(h *Hierarchy, v object.Value) int
	// searchTree returns the boxes of the tree that the engine searches, if the shape has one.
	searchTree(h *Hierarchy, v object.Value) []meshtree.BoxNode
	// repair rebuilds what follows from the shape's geometry, and reports whether anything does.
	repair(e *Editor, n *Node) bool
	// hknpDataClass names a second class without which no hknp shape of this one can be made, or is "".
	hknpDataClass() string
}

// transformer is a shape that can be scaled, mirrored, turned and moved. A file that has any other is refused.
type transformer interface {
	// transform changes the shape's own fields, and not its children.
	transform(e *Editor, n *Node, by geom.Similarity)
}

// leafClass is a shape with geometry of its own.
type leafClass interface {
	shapeClass
	transformer
	// weight is a lower bound on the triangles that decode gives, which costs nothing to learn.
	weight(v object.Value) int
	decode(v object.Value) *leaf
}

// radiusSetter is a leaf whose convex radius can be changed. A cylinder keeps its outer size.
type radiusSetter interface {
	setRadius(e *Editor, v object.Value, radius float64)
}

// convexClass is a leaf that is one convex solid.
type convexClass interface {
	leafClass
	radiusSetter
	write(e *Editor, v object.Value, c Convex)
}

// meshClass is a compressed mesh.
type meshClass interface {
	leafClass
	radiusSetter
	// setSurface gives every triangle one surface, and leaves the tree as it is.
	setSurface(e *Editor, v object.Value, surface uint32)
	// write stores a mesh and redoes every table around its tree. Old is what v held, or nil.
	write(e *Editor, v object.Value, mesh Triangles, old *meshFacts, build treeBuilder)
}

// readOnlyClass is a leaf that we show and export, but can't write.
type readOnlyClass interface {
	leafClass
	// decodes is false for a shape that uses a part of its class that we don't know. It then counts as of an unknown class.
	decodes(v object.Value) bool
}

// parentClass is a shape that holds others.
type parentClass interface {
	shapeClass
	children(v object.Value) []child
}

// refitter is a parent whose boxes and trees we can rebuild. An edit below any other parent is refused.
type refitter interface {
	parentClass
	transformer
	refit(e *Editor, v object.Value)
	// passOn returns what is left of a transform for the children, once the parent has taken what it can.
	passOn(by geom.Similarity) geom.Similarity
}

// compoundClass is a parent of any number of children.
type compoundClass interface {
	refitter
	// entries returns the array that has an element for each child.
	entries(v object.Value) object.Value
	child(v object.Value, index int) child
	// add appends an unmoved child that holds shape, and returns its index.
	add(v object.Value, shape *object.Item) int
}

// placer is a parent that can move a child. Below any other parent, a child is moved by a new transform shape.
type placer interface {
	// place reports false, and changes nothing, when the parent can't hold the transform.
	place(v object.Value, index int, local geom.Affine) bool
}

// The tables name every class that is written too, since a damaged file can give a class any ancestor.
var (
	convexClasses = map[string]convexClass{
		"hkpConvexVerticesShape":  hkpHull{},
		"hkpBoxShape":             hkpBox{},
		"hkpSphereShape":          hkpSphere{},
		"hkpCapsuleShape":         hkpCapsule{},
		"hkpCylinderShape":        hkpCylinder{},
		"hknpConvexShape":         hknpHull{},
		"hknpConvexPolytopeShape": hknpHull{},
		"hknpBoxShape":            hknpBox{},
		"hknpSphereShape":         hknpSphere{},
		"hknpCapsuleShape":        hknpCapsule{},
		"hknpCylinderShape":       hknpCylinder{},
	}
	meshClasses = map[string]meshClass{
		"hkpBvCompressedMeshShape": hkpMesh{},
		"hknpCompressedMeshShape":  hknpMesh{},
	}
	readOnlyClasses = map[string]readOnlyClass{
		"hkpStorageExtendedMeshShape": storageMesh{},
	}
	parentClasses = map[string]parentClass{
		"hkpListShape":              list{},
		"hkpStaticCompoundShape":    staticCompound{},
		"hkpConvexTranslateShape":   convexTranslate{},
		"hkpConvexTransformShape":   convexTransform{},
		"hkpTransformShape":         hkpTransform{},
		"hkpMoppBvTreeShape":        mopp{},
		"hknpCompoundShape":         hknpCompound{},
		"hknpDynamicCompoundShape":  hknpCompound{},
		"hknpCompoundShapeBase":     hknpCompound{},
		"hknpScaledConvexShapeBase": scaledConvex{},
		"hknpScaledConvexShape":     scaledConvex{},
	}
)

// classOf returns what we know of a class's nearest known ancestor, or nil.
func classOf(class *object.Type) shapeClass {
	for t := class; t != nil && class.Size > 0; t = t.Parent {
		if known := classByName(t.Name); known != nil {
			return known
		}
	}
	return nil
}

func classByName(name string) shapeClass {
	if known, ok := convexClasses[name]; ok {
		return known
	}
	if known, ok := meshClasses[name]; ok {
		return known
	}
	if known, ok := readOnlyClasses[name]; ok {
		return known
	}
	if known, ok := parentClasses[name]; ok {
		return known
	}
	return nil
}

// is reports whether a class is of some kind, or has some ability.
func is[T any](class shapeClass) bool {
	_, ok := class.(T)
	return ok
}

// treeless is embedded by the classes that have no search tree, and so no second object for one.
type treeless struct{}

func (treeless) keyBits(h *Hierarchy, v object.Value) int               { return h.statedKeyBits(v) }
func (treeless) searchTree(*Hierarchy, object.Value) []meshtree.BoxNode { return nil }
func (treeless) hknpDataClass() string                                  { return "" }

// leaf is a decoded shape, in its own space.
type leaf struct {
	geometry *scene.Geometry
	surfaces []scene.Surface // a mesh's; a convex shape's depends on its placement
	// The solid is the core grown by the radius. It can bulge beyond that by sag, where the core stands for a curve.
	core        []geom.Vec
	radius, sag float64
	mass        func() mass.Properties
	mesh        *meshFacts
}

// child is one filled slot of a parent.
type child struct {
	index  int
	slot   object.Value // the pointer to the shape
	local  geom.Affine
	tag    object.Value // where the parent keeps the child's surface, if it does
	filter object.Value // where it keeps the child's filter, if it does
}

// childrenAt returns every slot of a compound.
func childrenAt(g compoundClass, v object.Value) []child {
	children := make([]child, g.entries(v).Len())
	for i := range children {
		children[i] = g.child(v, i)
	}
	return children
}

// isShape reports whether a class is a shape. Of a stock class without a layout, only the name can tell.
func isShape(class *object.Type) bool {
	return class.Is("hknpShape") || class.Is("hkpShape") || class.Size == 0 && class.IsStock() && strings.HasSuffix(class.Name, "Shape")
}

func isConvex(v object.Value) bool {
	return v.Is("hkpConvexShape") || v.Is("hknpConvexShape") || v.Is("hknpScaledConvexShapeBase")
}
