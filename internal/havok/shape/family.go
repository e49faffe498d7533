// Package shape translates between Havok's classes and a scene: it reads, checks and rewrites bodies and shapes.
package shape

import (
	"strings"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// family is what we know of one class of shape and its subclasses. It is a leafFamily or a container.
type family interface {
	check(c *checker, v object.Value)
}

type leafFamily interface {
	family
	// weight is a lower bound on the triangles that decode gives, which costs nothing to learn.
	weight(v object.Value) int
	decode(v object.Value) *leaf
}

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

type container interface {
	family
	children(v object.Value) []child
}

// child is one filled slot of a container.
type child struct {
	index  int
	slot   object.Value // the pointer to the shape
	local  geom.Affine
	tag    object.Value // where the container keeps the child's surface, if it does
	filter object.Value // where it keeps the child's filter, if it does
}

// refitter is a container whose boxes and trees we can rebuild.
type refitter interface {
	container
	refit(e *Editor, v object.Value)
}

// group is a container of any number of children.
type group interface {
	refitter
	// entries returns the array that has an element for each child.
	entries(v object.Value) object.Value
	child(v object.Value, index int) child
	// add appends an unmoved child that holds shape, and returns its index.
	add(v object.Value, shape *object.Item) int
}

// childrenAt returns every slot of a group.
func childrenAt(g group, v object.Value) []child {
	children := make([]child, g.entries(v).Len())
	for i := range children {
		children[i] = g.child(v, i)
	}
	return children
}

// placer is a container that can move a child. It reports false, and changes nothing, when it can't hold the transform.
type placer interface {
	place(v object.Value, index int, local geom.Affine) bool
}

// families names every class that is written too, since a damaged file can give a class any parent.
var families = map[string]family{
	"hkpBvCompressedMeshShape": hkpMesh{},
	"hkpConvexVerticesShape":   hkpHull{},
	"hkpBoxShape":              hkpBox{},
	"hkpSphereShape":           hkpSphere{},
	"hkpCapsuleShape":          hkpCapsule{},
	"hkpCylinderShape":         hkpCylinder{},
	"hkpListShape":             list{},
	"hkpStaticCompoundShape":   staticCompound{},
	"hkpConvexTranslateShape":  convexTranslate{},
	"hkpConvexTransformShape":  convexTransform{},
	"hkpTransformShape":        transformShape{},
	"hkpMoppBvTreeShape":       mopp{},

	"hknpCompressedMeshShape":   hknpMesh{},
	"hknpConvexShape":           hknpHull{},
	"hknpConvexPolytopeShape":   hknpHull{},
	"hknpBoxShape":              hknpBox{},
	"hknpSphereShape":           hknpSphere{},
	"hknpCapsuleShape":          hknpCapsule{},
	"hknpCylinderShape":         hknpCylinder{},
	"hknpCompoundShape":         compound{},
	"hknpDynamicCompoundShape":  compound{},
	"hknpCompoundShapeBase":     compound{},
	"hknpScaledConvexShapeBase": scaledConvex{},
	"hknpScaledConvexShape":     scaledConvex{},
}

// familyOf returns the family of a class's nearest known ancestor, or nil.
func familyOf(class *object.Type) family {
	for t := class; t != nil && class.Size > 0; t = t.Parent {
		if f := families[t.Name]; f != nil {
			return f
		}
	}
	return nil
}

// isShape reports whether a class is a shape. Of a stock class without a layout, only the name can tell.
func isShape(class *object.Type) bool {
	return class.Is("hknpShape") || class.Is("hkpShape") || class.Size == 0 && isStock(class) && strings.HasSuffix(class.Name, "Shape")
}

// isStock reports whether a class is Havok's, and not a game's own.
func isStock(class *object.Type) bool { return strings.HasPrefix(class.Name, "hk") }

func isConvex(v object.Value) bool {
	return v.Is("hkpConvexShape") || v.Is("hknpConvexShape") || v.Is("hknpScaledConvexShapeBase")
}
