package shape

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// maxPaddedVertices is the 255 vertices that the engine takes, padded to a multiple of four.
const maxPaddedVertices = 256

func (f polytope) check(c *checker, v object.Value) {
	points := f.vertices(v)
	box := geom.BoxOf(points...)
	if len(points) > maxPaddedVertices {
		c.fault(ruleHull, box, "it has %d vertices, and the engine takes 255", len(points))
	}
	fields := hullFields(v)
	if fields == v && len(points) > 1 && !v.Is("hknpSphereShape") {
		checkVertexLanes(c, v.Get("vertices"), points)
	}
	faces, whole := f.faces(v)
	if !whole || !namesOnly(faces, len(points)) {
		c.fault(ruleHull, box, "a face names an index or a vertex that doesn't exist")
		return
	}
	stored := fields.Find("planes")
	if stored.Len() < len(faces) {
		c.fault(ruleHull, box, "it has %d planes for %d faces", stored.Len(), len(faces))
		return
	}
	planes := readPlanes(stored, len(faces), points)
	c.checkPlanes(planes, hknpPlaneRule)
	checkFaces(c, planes, faces)
	checkEdgeLinks(c, v, faces, points)
}

// namesOnly reports whether the faces name none but the first so many vertices.
func namesOnly(faces [][]int, vertices int) bool {
	return !slices.ContainsFunc(slices.Concat(faces...), func(i int) bool { return i >= vertices })
}

func checkVertexLanes(c *checker, stored object.Value, points []geom.Vec) {
	box := geom.BoxOf(points...)
	if len(points)%4 != 0 {
		c.fault(ruleHull, box, "its %d vertices are not padded to a multiple of 4", len(points))
	}
	for i, vertex := range stored.Each {
		number := carried(vertex, 0)
		carriesNumber := vertex.Word(3)&^carriedMask == carrier
		if !carriesNumber || number >= len(points) || points[number] != points[i] {
			c.fault(ruleHull, box, "vertex %d doesn't carry its index", i)
			return
		}
	}
}

func checkFaces(c *checker, h hullPlanes, faces [][]int) {
	rounding := meshtree.Slack(h.box)
	for i, face := range faces {
		p := h.planes[i]
		for _, vertex := range face {
			if behind := -p.Distance(h.vertices[vertex]); behind > mergedFaceSlack+rounding {
				c.fault(ruleHull, h.box, "a vertex of face %d lies %.4g m behind the face's plane", i, behind)
				return
			}
		}
		if len(face) < 3 || r3.Dot(areaNormal(h.vertices, face), p.Normal) < -rounding*h.box.Diagonal() {
			c.fault(ruleHull, h.box, "face %d has fewer than 3 vertices, or runs clockwise", i)
			return
		}
	}
}

// areaNormal is as long as twice the face's area.
func areaNormal(vertices []geom.Vec, face []int) (sum geom.Vec) {
	fan := geom.Mesh{Vertices: vertices}
	fan.AddPolygon(face...)
	for i := range fan.Triangles {
		sum = r3.Add(sum, fan.Normal(i))
	}
	return sum
}

func checkEdgeLinks(c *checker, v object.Value, faces [][]int, points []geom.Vec) {
	fields := hullFields(v)
	tables := fields
	if !tables.Has("faceLinks") {
		tables = v.Find("connectivity").Deref()
	}
	links := tables.Find("faceLinks")
	starts := tables.Find("vertexEdges")
	if links.Len()+starts.Len() == 0 {
		return
	}
	box := geom.BoxOf(points...)
	if indices := fields.Get("indices").Len(); links.Len() != indices || starts.Len() != len(points) {
		c.fault(ruleTables, box, "its connectivity has %d links and %d vertices, but it has %d and %d", links.Len(), starts.Len(), indices, len(points))
		return
	}
	for i, face := range fields.Get("faces").Each {
		first := face.Get("firstIndex").Int()
		for k := range faces[i] {
			from, to := edge{face: i, index: k}.ends(faces)
			twinFrom, twinTo := readEdge(links.Index(first + k)).ends(faces)
			if twinFrom != to || twinTo != from {
				c.fault(ruleHull, box, "its connectivity links edge %d of face %d to another edge", k, i)
				return
			}
		}
	}
	for i, start := range starts.Each {
		from, _ := readEdge(start).ends(faces)
		if from < 0 || points[from] != points[i] {
			c.fault(ruleHull, box, "its connectivity gives vertex %d an edge that starts elsewhere", i)
			return
		}
	}
}

// checkAxis tests that a round shape's vertices reach along its stated axis to within inset of its ends.
func checkAxis(c *checker, points []geom.Vec, a, b geom.Vec, inset float64) {
	axis := axisOf(a, b)
	low := math.Inf(1)
	high := math.Inf(-1)
	for _, p := range points {
		along := r3.Dot(axis, r3.Sub(p, a))
		low = min(low, along)
		high = max(high, along)
	}
	box := geom.BoxOf(points...)
	slack := planeSlack + meshtree.Slack(box)
	offCentre := geom.Distance(box.Center(), geom.Lerp(a, b, 0.5)) > slack+0.01*box.Diagonal()
	if offCentre || low > inset+slack || high < geom.Distance(a, b)-inset-slack {
		c.fault(ruleHull, box, "its vertices are not where its ends a and b are")
	}
}
