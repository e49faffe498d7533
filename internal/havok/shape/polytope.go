package shape

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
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
	left := len(indices)
	for _, face := range stored.Each {
		first, count := int(face.Get("firstIndex").Uint()&0xFFFF), int(face.Get("numIndices").Uint()&0xFF)
		if left -= count; first+count > len(indices) || left < 0 {
			return nil, false
		}
		faces = append(faces, indices[first:first+count])
	}
	return faces, true
}

func (f polytope) check(c *checker, v object.Value) {
	points := f.vertices(v)
	faces, whole := f.faces(v)
	box, fields := geom.BoxOf(points...), hullFields(v)
	if len(points) > 256 {
		c.fault(ruleHull, box, "it has %d vertices, and the engine takes 255", len(points))
	}
	if fields == v && len(points) > 1 && !v.Is("hknpSphereShape") {
		checkVertexLanes(c, v.Get("vertices"), points)
	}
	planes := fields.Find("planes")
	switch {
	case !whole || slices.ContainsFunc(slices.Concat(faces...), func(i int) bool { return i >= len(points) }):
		c.fault(ruleHull, box, "a face names an index or a vertex that doesn't exist")
	case planes.Len() < len(faces):
		c.fault(ruleHull, box, "it has %d planes for %d faces", planes.Len(), len(faces))
	default:
		c.checkPlanes(planes, len(faces), points, 0)
		checkFaces(c, planes, faces, points)
		checkEdgeLinks(c, v, faces, points)
	}
}

func checkVertexLanes(c *checker, stored object.Value, points []geom.Vec) {
	box := geom.BoxOf(points...)
	if len(points)%4 != 0 {
		c.fault(ruleHull, box, "its %d vertices are not padded to a multiple of 4", len(points))
	}
	for i, vertex := range stored.Each {
		if n := carried(vertex, 0); vertex.Word(3)&^carriedMask != carrier || n >= len(points) || points[n] != points[i] {
			c.fault(ruleHull, box, "vertex %d doesn't carry its index", i)
			return
		}
	}
}

func checkFaces(c *checker, planes object.Value, faces [][]int, points []geom.Vec) {
	// Havok merges faces that are nearly flat, which leaves their vertices up to 1 cm inside.
	box := geom.BoxOf(points...)
	slack := 0.0125 + meshtree.Slack(box)
	for i, face := range faces {
		p, outline := plane(planes.Index(i)), geom.Mesh{Vertices: points}
		outline.AddPolygon(face...)
		facing := 0.0
		for t := range outline.Triangles {
			facing += r3.Dot(outline.Normal(t), p.Normal)
		}
		if k := slices.IndexFunc(face, func(v int) bool { return -p.Distance(points[v]) > slack }); k >= 0 {
			c.fault(ruleHull, box, "a vertex of face %d lies %.4g m behind the face's plane", i, -p.Distance(points[face[k]]))
			return
		} else if len(face) < 3 || facing < -meshtree.Slack(box)*box.Diagonal() {
			c.fault(ruleHull, box, "face %d has fewer than 3 vertices, or runs clockwise", i)
			return
		}
	}
}

// edge names the side of a face that starts at its index-th vertex.
type edge struct{ face, index int }

func (e edge) ends(faces [][]int) (from, to int) {
	if e.face >= len(faces) || e.index >= len(faces[e.face]) {
		return -1, -1
	}
	face := faces[e.face]
	return face[e.index], face[(e.index+1)%len(face)]
}

func readEdge(v object.Value) edge {
	return edge{int(v.Get("faceIndex").Uint() & 0xFFFF), int(v.Get("edgeIndex").Uint() & 0xFF)}
}

func checkEdgeLinks(c *checker, v object.Value, faces [][]int, points []geom.Vec) {
	tables := hullFields(v)
	if !tables.Has("faceLinks") {
		tables = v.Find("connectivity").Deref()
	}
	links, starts, box := tables.Find("faceLinks"), tables.Find("vertexEdges"), geom.BoxOf(points...)
	if links.Len()+starts.Len() == 0 {
		return
	}
	if indices := hullFields(v).Get("indices").Len(); links.Len() != indices || starts.Len() != len(points) {
		c.fault(ruleTables, box, "its connectivity has %d links and %d vertices, but it has %d and %d", links.Len(), starts.Len(), indices, len(points))
		return
	}
	for i, face := range hullFields(v).Get("faces").Each {
		for k := range faces[i] {
			from, to := edge{i, k}.ends(faces)
			if twinFrom, twinTo := readEdge(links.Index(face.Get("firstIndex").Int() + k)).ends(faces); twinFrom != to || twinTo != from {
				c.fault(ruleHull, box, "its connectivity links edge %d of face %d to another edge", k, i)
				return
			}
		}
	}
	for i, start := range starts.Each {
		if from, _ := readEdge(start).ends(faces); from < 0 || points[from] != points[i] {
			c.fault(ruleHull, box, "its connectivity gives vertex %d an edge that starts elsewhere", i)
			return
		}
	}
}

// writePolytope stores a hull's vertices and, where the class has them, its faces. Widest caps each face's minHalfAngle.
func writePolytope(e *Editor, v object.Value, h *hull.Hull, radius float64, widest int) {
	v.Get("convexRadius").SetFloat(radius)
	vertices := v.Get("vertices")
	vertices.Reset(object.AlignUp(len(h.Vertices), 4))
	for i, vertex := range vertices.Each {
		i = min(i, len(h.Vertices)-1)
		hkmath.SetVecAt(vertex, 0, h.Vertices[i])
		setCarried(vertex, 0, i)
	}
	size := geom.BoxOf(h.Vertices...).Grow(radius).Size()
	setPenetration(v, min(size.X, size.Y, size.Z))
	if !v.Has("faces") {
		return
	}
	writePlanes(e, v.Get("planes"), h.Planes)

	edgeOf := map[[2]int]edge{}
	for i, face := range h.Faces {
		for k := range face {
			from, to := edge{i, k}.ends(h.Faces)
			edgeOf[[2]int{from, to}] = edge{i, k}
		}
	}
	var indices []byte
	var twins []edge
	starts := make([]edge, vertices.Len())
	faces := v.Get("faces")
	faces.Reset(len(h.Faces))
	for i, face := range faces.Each {
		face.Get("firstIndex").SetInt(len(indices))
		face.Get("numIndices").SetInt(len(h.Faces[i]))
		angle := math.Pi
		for k := range h.Faces[i] {
			from, to := edge{i, k}.ends(h.Faces)
			twin := edgeOf[[2]int{to, from}]
			indices, twins, starts[from] = append(indices, byte(from)), append(twins, twin), edge{i, k}
			angle = min(angle, math.Acos(max(-1, min(1, r3.Dot(h.Planes[i].Normal, h.Planes[twin.face].Normal)))))
		}
		face.Get("minHalfAngle").SetInt(min(int(angle/math.Pi*255), widest))
	}
	v.Get("indices").SetBytes(1, indices)
	for i := len(h.Vertices); i < len(starts); i++ {
		starts[i] = starts[i-1]
	}
	writeEdgeLinks(e, v, twins, starts)
}

// setPenetration keeps to the sixth of a shape's thickness that files from 2018 on allow.
func setPenetration(v object.Value, thickness float64) {
	if allowed := v.Find("maxAllowedPenetration"); allowed.Valid() {
		allowed.SetFloat(thickness / 6)
	}
}

func writePlanes(e *Editor, stored object.Value, planes []geom.Plane) {
	count := len(planes)
	if e.year < firstTagfileYear {
		count = object.AlignUp(count, 4)
	}
	stored.Reset(count)
	for i, slot := range stored.Each {
		if hkmath.SetVec(slot, geom.Vec{}, -farthest); i < len(planes) {
			hkmath.SetVec(slot, planes[i].Normal, planes[i].Offset)
		}
	}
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
	for name, edges := range map[string][]edge{"faceLinks": twins, "vertexEdges": starts} {
		table := connectivity.Get(name)
		table.Reset(len(edges))
		for i, entry := range table.Each {
			entry.Get("faceIndex").SetInt(edges[i].face)
			entry.Get("edgeIndex").SetInt(edges[i].index)
		}
	}
}

const anyAngle = 255

func (f polytope) decodeAs(kind scene.Kind, v object.Value) *leaf {
	faces, _ := f.faces(v)
	return hullLeaf(kind, f.vertices(v), faces, length(v.Get("convexRadius")))
}

// addPlane adds the plane of the next face that lacks one.
func addPlane(h *hull.Hull, normal geom.Vec) {
	corner := h.Vertices[h.Faces[len(h.Planes)][0]]
	h.Planes = append(h.Planes, geom.Plane{Normal: normal, Offset: -r3.Dot(normal, corner)})
}

// checkAxis tests that a round shape's vertices reach along its stated axis to within inset of its ends.
func checkAxis(c *checker, points []geom.Vec, a, b geom.Vec, inset float64) {
	box, axis, size := geom.BoxOf(points...), axisOf(a, b), geom.Distance(a, b)
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, r3.Dot(axis, r3.Sub(p, a))), max(high, r3.Dot(axis, r3.Sub(p, a)))
	}
	slack := 0.0025 + meshtree.Slack(box)
	if geom.Distance(box.Center(), geom.Lerp(a, b, 0.5)) > slack+0.01*box.Diagonal() || low > inset+slack || high < size-inset-slack {
		c.fault(ruleHull, box, "its vertices are not where its ends a and b are")
	}
}
