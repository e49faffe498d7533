package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// transformPoints transforms what every hknp convex shape has. After a mirror, its faces run the wrong way round.
func (polytope) transformPoints(v object.Value, by geom.Similarity) {
	fields := hullFields(v)
	for _, vertex := range fields.Get("vertices").Unshare().Each {
		hkmath.MovePoint(vertex, 0, by)
	}
	transformPlanes(fields.Find("planes"), fields.Find("faces").Len(), by)
	hkmath.ScaleNumbers(v, by.Factor(), "convexRadius", "maxAllowedPenetration")
}

// transformRound transforms a capsule or a cylinder that states its ends a and b. From 2015, a's w lane is its radius.
func (f polytope) transformRound(e *Editor, v object.Value, by geom.Similarity) {
	a := v.Get("a")
	b := v.Get("b")
	from := hkmath.Vec(a)
	to := hkmath.Vec(b)
	by = unmirrored(by, geom.Lerp(from, to, 0.5), axisOf(from, to))
	f.transformPoints(v, by)
	hkmath.MovePoint(a, 0, by)
	hkmath.MovePoint(b, 0, by)
	if e.year >= firstTagfileYear {
		hkmath.ScaleLane(a, hkmath.WLane, by.Factor())
	}
}

// reverseFaces makes each face run the other way round, and renumbers the edges in the connectivity to match.
func (f polytope) reverseFaces(e *Editor, v object.Value) {
	faces, _ := f.faces(v)
	if faces == nil {
		return
	}
	fields := hullFields(v)
	tables := fields
	if v.Find("connectivity").Deref().Valid() {
		tables = e.Holders.Own(v.Get("connectivity"), "")
	}
	sizeOf := func(face int) int {
		if face >= len(faces) || len(faces[face]) == 0 {
			object.Fail("its connectivity names a face that doesn't exist; repair the file first")
		}
		return len(faces[face])
	}
	// The edge from corner k to corner k+1 starts at the latter afterwards.
	reversed := func(face, k int) int { return (2*sizeOf(face) - 2 - k) % sizeOf(face) }

	indices := fields.Get("indices").Unshare().Bytes(1)
	links := tables.Find("faceLinks").Unshare()
	for i, face := range fields.Get("faces").Each {
		first := face.Get("firstIndex").Int()
		slices.Reverse(indices[first : first+len(faces[i])])
		if links.Len() == 0 {
			continue
		}
		twins := make([]edge, len(faces[i]))
		for k := range twins {
			twins[k] = readEdge(links.Index(first + k))
		}
		for k, twin := range twins {
			link := links.Index(first + reversed(i, k))
			link.Get("faceIndex").SetInt(twin.face)
			link.Get("edgeIndex").SetInt(reversed(twin.face, twin.index))
		}
	}
	for _, stored := range tables.Find("vertexEdges").Unshare().Each {
		start := readEdge(stored)
		stored.Get("edgeIndex").SetInt(sizeOf(start.face) - 1 - start.index)
	}
}
