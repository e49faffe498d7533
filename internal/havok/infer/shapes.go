package infer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// A shape's type byte. That of a mesh is not known for every version.
const (
	typeConvex   = 0
	typePolytope = 1
	typeSphere   = 2
	typeCapsule  = 3
	typeCompound = 12
)

const maxConvexVertices = 256 // with their padding

// hasShapeHeader reports whether an object of an unknown class begins as every shape does.
func hasShapeHeader(_ *matcher, v object.Value) bool {
	const maxType, maxDispatchType, maxKeyBits = 31, 7, 32
	flags := v.Get("flags")
	dispatch := v.Get("dispatchType")
	radius := v.Get("convexRadius")
	if links := v.Item.Links; len(links) > 0 && links[0].At < v.Get("properties").Offset {
		return false
	}
	return slices.Max(v.Item.Data[:flags.Offset]) == 0 && slices.Max(v.Item.Data[dispatch.Offset+1:radius.Offset]) == 0 &&
		flags.Int() != 0 && dispatch.Int() > 0 && dispatch.Int() <= maxDispatchType &&
		v.Get("type").Int() <= maxType && v.Get("numShapeKeyBits").Int() <= maxKeyBits && isAmount(radius.Float())
}

func hasType(v object.Value, shapeType int) bool {
	return v.Get("type").Int() == shapeType && isAmount(v.Get("convexRadius").Float())
}

func hasVertices(v object.Value) bool {
	vertices := v.Get("vertices")
	return vertices.Len() > 0 && vertices.Len() <= maxConvexVertices && all(vertices, func(p object.Value) bool { return isPoint(hkmath.RawVec(p, 0)) })
}

func isPlainConvex(_ *matcher, v object.Value) bool { return hasType(v, typeConvex) && hasVertices(v) }

func isSphere(_ *matcher, v object.Value) bool { return hasType(v, typeSphere) && hasVertices(v) }

func isPolytope(_ *matcher, v object.Value) bool { return hasType(v, typePolytope) && hasFaces(v) }

func hasFaces(v object.Value) bool {
	faces := v.Get("faces")
	planes := v.Get("planes")
	indices := v.Get("indices").Bytes(1)
	if !hasVertices(v) || faces.Len() > planes.Len() {
		return false
	}
	for i, face := range faces.Each {
		if face.Get("firstIndex").Int()+face.Get("numIndices").Int() > len(indices) || !isUnit(r3.Norm(hkmath.RawVec(planes.Index(i), 0))) {
			return false
		}
	}
	return len(indices) == 0 || int(slices.Max(indices)) < v.Get("vertices").Len()
}

// isCapsule also shows that the ends are where the layout has them: the vertices are a thin box around the axis.
func isCapsule(_ *matcher, v object.Value) bool {
	if !hasType(v, typeCapsule) || !hasFaces(v) {
		return false
	}
	a := hkmath.RawVec(v.Get("a"), 0)
	b := hkmath.RawVec(v.Get("b"), 0)
	reach := 0.1*v.Get("convexRadius").Float() + 1e-3 + 1e-5*r3.Norm(a)
	return all(v.Get("vertices"), func(vertex object.Value) bool {
		p := hkmath.RawVec(vertex, 0)
		return min(r3.Norm(r3.Sub(p, a)), r3.Norm(r3.Sub(p, b))) <= reach
	})
}

// isConnectivity relies on every vertex starting at least one edge, but for up to three that are padding.
func isConnectivity(_ *matcher, v object.Value) bool {
	vertices := v.Get("vertexEdges").Len()
	return vertices > 0 && vertices <= min(maxConvexVertices, v.Get("faceLinks").Len()+3)
}

func isMesh(m *matcher, v object.Value) bool {
	if bits := v.Find("triangleIsInterior.storage"); bits.Valid() && bits.Get("numBits").Uint() > 32*uint64(bits.Get("words").Len()) {
		return false
	}
	shapeType := v.Get("type").Int()
	return shapeType > typeCapsule && shapeType != typeCompound && m.leadsTo(v.Get("data"), meshData)
}

// isMeshData requires that the sections divide the tree's arrays among them.
func isMeshData(_ *matcher, v object.Value) bool {
	tree := v.Get("meshTree")
	sections := tree.Get("sections")
	primitives := tree.Get("primitives").Len()
	packed := tree.Get("packedVertices").Len()
	shared := tree.Get("sharedVerticesIndex").Len()
	runs := tree.Get("primitiveDataRuns").Len()
	used := 0
	for _, s := range sections.Each {
		firstPrimitive, numPrimitives := splitRange(s.Get("primitives"))
		firstRun, numRuns := splitRange(s.Get("dataRuns"))
		firstShared, numPacked := splitRange(s.Get("sharedVertices"))
		if !within(firstPrimitive, numPrimitives, primitives) || !within(firstRun, numRuns, runs) {
			return false
		}
		if !within(s.Get("firstPackedVertex").Int(), numPacked, packed) || !within(firstShared, s.Get("numSharedIndices").Int(), shared) {
			return false
		}
		used += numPrimitives
	}
	return used == primitives && (sections.Len() == 0 || isBox(tree.Get("domain")) && tree.Get("nodes").Len() == 2*sections.Len()-1)
}

// splitRange reads a field that has a count in its low byte, and an index above that.
func splitRange(v object.Value) (first, count int) { return v.Int() >> 8, v.Int() & math.MaxUint8 }

func within(first, count, length int) bool { return count == 0 || first+count <= length }

func isCompound(_ *matcher, v object.Value) bool {
	instances := v.Get("instances.elements")
	return hasType(v, typeCompound) && all(instances, isInstance) && (instances.Len() == 0 || isBox(v.Get("aabb")))
}

// isInstance accepts a free slot, which has no shape.
func isInstance(v object.Value) bool {
	if v.Get("shape").Target() == nil {
		return true
	}
	transform := v.Get("transform")
	for column := range 3 {
		if !isUnit(r3.Norm(hkmath.RawVec(transform, column))) {
			return false
		}
	}
	return isPoint(hkmath.RawVec(transform, 3)) && isPoint(hkmath.RawVec(v.Get("scale"), 0))
}

func isDynamicTree(_ *matcher, v object.Value) bool {
	tree := v.Get("aabbTree")
	nodes := tree.Get("nodes")
	root := tree.Get("root").Int()
	leaves := tree.Get("numLeaves").Int()
	return root > 0 && root < nodes.Len() && leaves > 0 && 2*leaves <= nodes.Len() && isBox(nodes.Index(root).Get("aabb"))
}

func isStaticTree(_ *matcher, v object.Value) bool {
	return v.Get("aabbTree.nodes").Len()%2 == 1 && isBox(v.Get("aabbTree.domain"))
}

func all(array object.Value, holds func(object.Value) bool) bool {
	for _, element := range array.Each {
		if !holds(element) {
			return false
		}
	}
	return true
}

func isPoint(p r3.Vec) bool { return geom.Finite(p) }

func isUnit(length float64) bool { return math.Abs(length-1) < 0.05 }

const leastNormalFloat32 = 0x1p-126

// isAmount reports whether x can be a length or a mass. A small integer, read as a float, cannot.
func isAmount(x float64) bool { return x == 0 || x >= leastNormalFloat32 && x <= math.MaxFloat32 }

func isBox(v object.Value) bool {
	size := r3.Sub(hkmath.RawVec(v.Get("max"), 0), hkmath.RawVec(v.Get("min"), 0))
	return isPoint(size) && min(size.X, size.Y, size.Z) >= 0
}
