package shape

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// polytope is embedded by every hknp convex class, since all store vertices, and most store faces too.
type polytope struct{ treeless }

// hullFields returns what holds the vertices and faces: the shape, or from 2019 its hull field.
func hullFields(v object.Value) object.Value {
	if inner := v.Find("hull"); inner.Valid() {
		return inner
	}
	return v
}

func (polytope) weight(v object.Value) int {
	return hullFields(v).Get("vertices").Len() + hullFields(v).Find("faces").Len()
}

func (polytope) vertices(v object.Value) []geom.Vec {
	stored := hullFields(v).Get("vertices")
	points := make([]geom.Vec, stored.Len())
	for i, vertex := range stored.Each {
		points[i] = hkmath.Vec(vertex)
	}
	if len(points) == 0 {
		object.Fail("it has no vertices")
	}
	return points
}

// faces returns the stored faces, and whether all lie within the table of indices.
func (polytope) faces(v object.Value) (faces [][]int, whole bool) {
	stored := hullFields(v).Find("faces")
	if stored.Len() == 0 {
		return nil, true
	}
	indices := widened(hullFields(v).Get("indices").Bytes(1))
	used := 0
	for _, face := range stored.Each {
		first := int(face.Get("firstIndex").Uint() & math.MaxUint16)
		count := int(face.Get("numIndices").Uint() & math.MaxUint8)
		used += count
		if first+count > len(indices) || used > len(indices) {
			return nil, false
		}
		faces = append(faces, indices[first:first+count])
	}
	return faces, true
}

func (f polytope) decodeAs(kind scene.Kind, v object.Value) *leaf {
	faces, _ := f.faces(v)
	return hullLeaf(kind, f.vertices(v), faces, length(v.Get("convexRadius")))
}

// edge names the side of a face that starts at its index-th vertex.
type edge struct{ face, index int }

// ends returns -1 for an edge that doesn't exist.
func (e edge) ends(faces [][]int) (from, to int) {
	if e.face >= len(faces) || e.index >= len(faces[e.face]) {
		return -1, -1
	}
	face := faces[e.face]
	return face[e.index], face[(e.index+1)%len(face)]
}

func readEdge(v object.Value) edge {
	return edge{face: int(v.Get("faceIndex").Uint() & math.MaxUint16), index: int(v.Get("edgeIndex").Uint() & math.MaxUint8)}
}

func (f polytope) setRadius(_ *Editor, v object.Value, radius float64) {
	v.Get("convexRadius").SetFloat(radius)
	size := geom.BoxOf(f.vertices(v)...).Grow(radius).Size()
	setPenetration(v, min(size.X, size.Y, size.Z))
}
