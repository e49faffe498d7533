package shape

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// anyAngle is the highest minHalfAngle, which stands for π.
const anyAngle = 255

// writePolytope stores a hull's vertices and, where the class has them, its faces. Widest caps each face's minHalfAngle.
func writePolytope(e *Editor, v object.Value, h *hull.Hull, radius float64, widest int) {
	v.Get("convexRadius").SetFloat(radius)
	vertices := v.Get("vertices")
	vertices.Reset(object.AlignUp(len(h.Vertices), 4))
	for i, vertex := range vertices.Each {
		number := min(i, len(h.Vertices)-1)
		hkmath.SetVecAt(vertex, 0, h.Vertices[number])
		setCarried(vertex, 0, number)
	}
	size := geom.BoxOf(h.Vertices...).Grow(radius).Size()
	setPenetration(v, min(size.X, size.Y, size.Z))
	if !v.Has("faces") {
		return
	}
	writePlanes(e, v.Get("planes"), h.Planes)
	twins := twinEdges(h.Faces)
	writeFaces(v, h, twins, widest)
	writeEdgeLinks(e, v, twins, vertexEdges(h, vertices.Len()))
}

// setPenetration keeps to the sixth of a shape's thickness that files from 2018 on allow.
func setPenetration(v object.Value, thickness float64) {
	if allowed := v.Find("maxAllowedPenetration"); allowed.Valid() {
		allowed.SetFloat(thickness / 6)
	}
}

// writePlanes pads 2014's planes to a multiple of four, with ones that nothing lies in front of.
func writePlanes(e *Editor, stored object.Value, planes []geom.Plane) {
	count := len(planes)
	if e.year < firstTagfileYear {
		count = object.AlignUp(count, 4)
	}
	stored.Reset(count)
	for i, slot := range stored.Each {
		p := geom.Plane{Offset: -realMax}
		if i < len(planes) {
			p = planes[i]
		}
		hkmath.SetVec(slot, p.Normal, p.Offset)
	}
}

// twinEdges returns, for each edge of each face in turn, the same edge in the neighbouring face.
func twinEdges(faces [][]int) (twins []edge) {
	type ends struct{ from, to int }
	edgeWith := map[ends]edge{}
	var reversed []ends
	for i, face := range faces {
		for k := range face {
			own := edge{face: i, index: k}
			from, to := own.ends(faces)
			edgeWith[ends{from: from, to: to}] = own
			reversed = append(reversed, ends{from: to, to: from})
		}
	}
	for _, wanted := range reversed {
		twins = append(twins, edgeWith[wanted])
	}
	return twins
}

// vertexEdges returns an edge that starts at each stored vertex, the padding included.
func vertexEdges(h *hull.Hull, stored int) []edge {
	starts := make([]edge, stored)
	for i, face := range h.Faces {
		for k, vertex := range face {
			starts[vertex] = edge{face: i, index: k}
		}
	}
	for i := len(h.Vertices); i < stored; i++ {
		starts[i] = starts[i-1]
	}
	return starts
}

func writeFaces(v object.Value, h *hull.Hull, twins []edge, widest int) {
	var indices []byte
	faces := v.Get("faces")
	faces.Reset(len(h.Faces))
	for i, face := range faces.Each {
		first := len(indices)
		smallest := math.Pi
		for k, vertex := range h.Faces[i] {
			indices = append(indices, byte(vertex))
			cosine := r3.Dot(h.Planes[i].Normal, h.Planes[twins[first+k].face].Normal)
			smallest = min(smallest, math.Acos(max(-1, min(1, cosine))))
		}
		face.Get("firstIndex").SetInt(first)
		face.Get("numIndices").SetInt(len(h.Faces[i]))
		face.Get("minHalfAngle").SetInt(min(int(smallest/math.Pi*anyAngle), widest))
	}
	v.Get("indices").SetBytes(1, indices)
}

// writeEdgeLinks fills the connectivity. The samples' capsules have none, and their other polytopes do.
func writeEdgeLinks(e *Editor, v object.Value, twins, starts []edge) {
	pointer := v.Find("connectivity")
	if !pointer.Valid() {
		return
	}
	class := ""
	if pointer.Type.Elem != nil {
		class = pointer.Type.Elem.Name
	}
	if !pointer.Deref().Valid() && (v.Is("hknpCapsuleShape") || e.graph.Class(class) == nil) {
		return
	}
	connectivity := e.Holders.Own(pointer, class)
	writeEdges(connectivity.Get("faceLinks"), twins)
	writeEdges(connectivity.Get("vertexEdges"), starts)
}

func writeEdges(table object.Value, edges []edge) {
	table.Reset(len(edges))
	for i, entry := range table.Each {
		entry.Get("faceIndex").SetInt(edges[i].face)
		entry.Get("edgeIndex").SetInt(edges[i].index)
	}
}

// addPlane adds the plane of the next face that lacks one.
func addPlane(h *hull.Hull, normal geom.Vec) {
	corner := h.Vertices[h.Faces[len(h.Planes)][0]]
	h.Planes = append(h.Planes, geom.Plane{Normal: normal, Offset: -r3.Dot(normal, corner)})
}
