package shape

import (
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// This file has what real files hold at the start of a shape, for a file that has no shape of the class to copy.

// The bits of hknpShape.flags. All but the last are named as a real file of 2014 describes them.
const (
	isConvexShape                           = 1 << 0
	isConvexPolytopeShape                   = 1 << 1
	isCompositeShape                        = 1 << 2
	useSinglePointManifold                  = 1 << 4
	supportsCollisionsWithInteriorTriangles = 1 << 6
	useNormalToFindSupportPlane             = 1 << 7
	useSmallFaceIndices                     = 1 << 8
	noGetShapeKeysOnSpu                     = 1 << 9
	onlyOnCylindersAndBoxes                 = 1 << 11

	polytopeFlags = isConvexShape | isConvexPolytopeShape | supportsCollisionsWithInteriorTriangles | useSmallFaceIndices
	sphereFlags   = isConvexShape | useSinglePointManifold | useSmallFaceIndices
	capsuleFlags  = polytopeFlags | useNormalToFindSupportPlane
	cylinderFlags = capsuleFlags | onlyOnCylindersAndBoxes
)

// The values of hknpShape.type, which Havok 2014 doesn't store.
const (
	typeConvexPolytope = 1
	typeSphere         = 2
	typeCapsule        = 3
	typeCylinder       = 4
	typeCompressedMesh = 9
	typeCompound       = 12
)

// The values of hknpShape.dispatchType. Those of Havok 2014 are one less.
const (
	dispatchConvex    = 2
	dispatchComposite = 3
)

// hknpHeader is the start of a shape, and the years of Havok for which it is known.
type hknpHeader struct {
	flags, shapeType int
	from, until      int
}

var hknpHeaders = map[string][]hknpHeader{
	"hknpConvexPolytopeShape": {{flags: polytopeFlags, shapeType: typeConvexPolytope, from: 2014, until: 2018}},
	"hknpSphereShape":         {{flags: sphereFlags, shapeType: typeSphere, from: 2014, until: 2018}},
	"hknpCapsuleShape":        {{flags: capsuleFlags, shapeType: typeCapsule, from: 2014, until: 2018}},
	"hknpCylinderShape":       {{flags: cylinderFlags, shapeType: typeCylinder, from: 2018, until: 2018}},
	"hknpCompressedMeshShape": {
		{flags: isCompositeShape | noGetShapeKeysOnSpu, from: 2014, until: 2014},
		{flags: isCompositeShape, shapeType: typeCompressedMesh, from: 2017, until: 2018},
	},
	"hknpDynamicCompoundShape": {{flags: isCompositeShape, from: 2014, until: 2014}},
	"hknpCompoundShape":        {{flags: isCompositeShape, shapeType: typeCompound, from: 2015, until: 2017}},
}

// hkcdShape.dispatchType in every packfile, and in the tagfile of 2018. Those of 2015 hold 0.
const hkpDispatchUser = 4

// The values of hkpBvTreeShape.bvTreeType.
var hkpTreeTypes = map[string]int{"hkpStaticCompoundShape": 2, "hkpBvCompressedMeshShape": 3}

func (e *Editor) headerOf(class string) (hknpHeader, bool) {
	for _, h := range hknpHeaders[class] {
		if h.from <= e.year && e.year <= h.until {
			return h, true
		}
	}
	return hknpHeader{}, false
}

func (e *Editor) writeHeader(v object.Value) {
	header, isHknp := e.headerOf(v.Type.Name)
	if !isHknp {
		if e.year != firstTagfileYear {
			v.SetIfPresent("dispatchType", hkpDispatchUser)
		}
		v.SetIfPresent("bvTreeType", hkpTreeTypes[v.Type.Name])
		return
	}
	dispatch := dispatchComposite
	if isConvex(v) {
		dispatch = dispatchConvex
	}
	if e.year < firstTagfileYear {
		dispatch--
		v.SetIfPresent("isMutable", 1)
	}
	v.Get("flags").SetInt(header.flags)
	v.SetIfPresent("type", header.shapeType)
	v.Get("dispatchType").SetInt(dispatch)
	if e.year == legionYear {
		e.Warn("the file has no %s to copy, so its flags are those of the Havok versions before and after Legion's", v.Type.Name)
	}
}
