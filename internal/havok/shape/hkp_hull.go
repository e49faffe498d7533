package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// hkpHull is hkpConvexVerticesShape. Its vertices come in blocks of four: xxxx yyyy zzzz.
type hkpHull struct{ treeless }

func (hkpHull) weight(v object.Value) int { return 4 * v.Get("rotatedVertices").Len() }

// vertices returns every stored vertex, the padding included.
func (hkpHull) vertices(v object.Value) []geom.Vec {
	blocks := v.Get("rotatedVertices")
	points := make([]geom.Vec, 0, 4*blocks.Len())
	for _, block := range blocks.Each {
		for i := range 4 {
			points = append(points, geom.Widen([3]float32{block.Lane(i), block.Lane(4 + i), block.Lane(8 + i)}))
		}
	}
	return points
}

// faces returns the faces in the shape's connectivity, and whether its two tables agree.
func (hkpHull) faces(v object.Value) (faces [][]int, whole bool) {
	connectivity := v.Find("connectivity").Deref()
	if !connectivity.Has("vertexIndices") {
		return nil, true
	}
	indices := object.Words[uint16](connectivity.Get("vertexIndices"))
	for _, count := range connectivity.Get("numVerticesPerFace").Bytes(1) {
		if int(count) > len(indices) {
			return nil, false
		}
		faces = append(faces, widened(indices[:count]))
		indices = indices[count:]
	}
	return faces, len(indices) == 0
}

func (f hkpHull) decode(v object.Value) *leaf {
	points := f.vertices(v)
	count := v.Get("numVertices").Int()
	if count < 1 || count > len(points) || !geom.Finite(geom.BoxOf(points[:count]...).Size()) {
		object.Fail("it claims %d vertices and stores %d, or one is not a number", count, len(points))
	}
	faces, _ := f.faces(v)
	return hullLeaf(scene.Hull, points[:count], faces, length(v.Get("radius")))
}

func (f hkpHull) check(c *checker, v object.Value) {
	l := c.shapes.leafOf(v)
	padding := f.vertices(v)[len(l.core):]
	planes := v.Get("planeEquations")
	box := geom.BoxOf(l.core...)
	c.checkBox(centredBox(v), box, "vertices")
	if slices.ContainsFunc(padding, func(p geom.Vec) bool { return !slices.Contains(l.core, p) }) {
		c.fault(ruleHull, box, "the padding after its %d vertices is not a copy of one", len(l.core))
	}
	if planes.Len() < 4 && len(l.core) >= 4 {
		c.fault(ruleHull, box, "it has %d planes, which can't enclose it", planes.Len())
	}
	c.checkPlanes(readPlanes(planes, planes.Len(), l.core), hkpPlaneRule(l.radius, box))
	faces, whole := f.faces(v)
	if !whole || !namesOnly(faces, len(l.core)) {
		c.fault(ruleHull, box, "its connectivity doesn't match its %d vertices", len(l.core))
	}
}

func (f hkpHull) write(e *Editor, v object.Value, c Convex) {
	points := c.Hull.Vertices
	v.Get("radius").SetFloat(c.Radius)
	v.Get("numVertices").SetInt(len(points))
	setCentredBox(v, geom.BoxOf(points...))
	blocks := v.Get("rotatedVertices")
	blocks.Reset((len(points) + 3) / 4)
	for i := range 4 * blocks.Len() {
		f.setVertex(blocks, i, points[min(i, len(points)-1)])
	}
	planes := v.Get("planeEquations")
	planes.Reset(len(c.Hull.Planes))
	for i, p := range c.Hull.Planes {
		hkmath.SetVec(planes.Index(i), p.Normal, p.Offset-c.Radius)
	}
	if !v.Find("connectivity").Deref().Valid() {
		return
	}
	f.writeFaces(e, v, c.Hull.Faces)
}

func (hkpHull) setVertex(blocks object.Value, i int, p geom.Vec) {
	for k, x := range geom.Narrow(p) {
		blocks.Index(i/4).SetLane(4*k+i%4, x)
	}
}

func (hkpHull) writeFaces(e *Editor, v object.Value, faces [][]int) {
	var indices []uint16
	var counts []byte
	for _, face := range faces {
		counts = append(counts, byte(len(face)))
		for _, i := range face {
			indices = append(indices, uint16(i))
		}
	}
	connectivity := e.Holders.Own(v.Get("connectivity"), "")
	object.SetWords(connectivity.Get("vertexIndices"), indices)
	connectivity.Get("numVerticesPerFace").SetBytes(1, counts)
}

func widened[N uint8 | uint16](numbers []N) []int {
	wide := make([]int, len(numbers))
	for i, n := range numbers {
		wide[i] = int(n)
	}
	return wide
}

func (f hkpHull) repair(e *Editor, n *Node) bool {
	return e.repairConvex(n, f, func(l *leaf) Convex {
		return reducedHull(l, hull.Limits{FaceVertices: maxFaceVertices})
	})
}

func (f hkpHull) transform(e *Editor, n *Node, by geom.Similarity) {
	v := n.value
	points := by.Affine().Points(f.vertices(v))
	blocks := v.Get("rotatedVertices").Unshare()
	for i, p := range points {
		f.setVertex(blocks, i, p)
	}
	setCentredBox(v, geom.BoxOf(points[:v.Get("numVertices").Int()]...))
	transformPlanes(v.Get("planeEquations"), v.Get("planeEquations").Len(), by)
	hkmath.ScaleNumbers(v, by.Factor(), "radius")
	faces, _ := f.faces(v)
	if !by.Mirrors() || faces == nil {
		return
	}
	for _, face := range faces {
		slices.Reverse(face)
	}
	f.writeFaces(e, v, faces)
}

// setRadius moves the planes too, since they lie the radius outside the vertices.
func (hkpHull) setRadius(e *Editor, v object.Value, radius float64) {
	const offsetLane = 3
	points := e.leafOf(v).core
	v.Get("radius").SetFloat(radius)
	for _, stored := range v.Get("planeEquations").Unshare().Each {
		p := plane(stored)
		front := p.Distance(points[0])
		for _, point := range points {
			front = max(front, p.Distance(point))
		}
		stored.SetLane(offsetLane, float32(p.Offset-front-radius))
	}
}
