package engine

import (
	"encoding/binary"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
)

// reread opens the bytes that saving a file would write.
func reread(tb testing.TB, f *hkxkit.File) *document.Document {
	return documenttest.Parse(tb, f.Bytes())
}

// The ways in which the runner can lay out a mesh; runner/mesh.js describes them.
const (
	exactBoxes  = "exact"
	ownSections = "sections"
	ownSimdTree = "simd"
)

// storedMesh is a file's mesh, and how the engine is to be given it.
type storedMesh struct {
	tree     *meshtree.Tree
	geometry geom.Mesh // as hkx exports it, in the shape's own space
	form     string
	simdTree []byte
	// flatQuads replaces the written order of the quads, unless it is nil. Havok's own files are in no order.
	flatQuads []uint32
	lift      float64
}

var noFlatQuads = []uint32{}

// largestMesh returns the file's mesh with the most triangles, as it is written.
func largestMesh(tb testing.TB, d *document.Document) storedMesh {
	tb.Helper()
	largest := storedMesh{form: exactBoxes}
	for _, leaf := range d.World.Shapes.Leaves {
		tree := d.World.Shapes.MeshTree(leaf)
		if tree != nil && len(leaf.Scene.Shape.Geometry.Triangles) > len(largest.geometry.Triangles) {
			largest.tree = tree
			largest.geometry = leaf.Scene.Shape.Geometry.Mesh
		}
	}
	if largest.tree == nil {
		tb.Fatal("the file has no mesh")
	}
	return largest
}

// objectsOf returns the file's objects of a class.
func objectsOf(d *document.Document, class string) (found []object.Value) {
	for _, item := range d.File.Graph.Objects() {
		if item.Type.Is(class) {
			found = append(found, item.Value())
		}
	}
	return found
}

// underSimdTree returns the only mesh of a Havok 2018 file, under its second tree.
func underSimdTree(tb testing.TB, d *document.Document) storedMesh {
	const simdNodeBytes = 128
	m := largestMesh(tb, d)
	m.form = ownSimdTree
	m.simdTree = objectsOf(d, "hknpCompressedMeshShapeData")[0].Get("simdTree.nodes").Bytes(simdNodeBytes)
	return m
}

func boxFields(d meshtree.Domain) fields {
	return fields{"min": toXYZ(geom.Widen(d.Min)), "max": toXYZ(geom.Widen(d.Max))}
}

func sectionFields(t *meshtree.Tree, s meshtree.Section) fields {
	section := fields{
		"nodes":       s.Nodes,
		"domain":      boxFields(s.Domain),
		"firstPacked": s.FirstPacked,
		"numPacked":   s.NumPacked,
		"firstShared": s.FirstShared,
		"page":        s.Page,
		"primitives":  t.Primitives[4*s.FirstPrimitive:][:4*s.NumPrimitive],
	}
	// An unused grid holds infinities, which JSON can't.
	if s.NumPacked > 0 {
		section["offset"] = toXYZ(geom.Widen(s.Offset))
		section["step"] = toXYZ(geom.Widen(s.Step))
	}
	return section
}

func (e *engine) loadMesh(m storedMesh) shapeID {
	var sections []fields
	for _, s := range m.tree.Sections {
		sections = append(sections, sectionFields(m.tree, s))
	}
	shared, err := binary.Append([]byte{}, binary.LittleEndian, m.tree.SharedVertices)
	check(e.tb, err)
	stored := fields{
		"nodes":          m.tree.Nodes,
		"domain":         boxFields(m.tree.Domain),
		"sections":       sections,
		"packedVertices": m.tree.PackedVertices,
		"sharedIndices":  m.tree.SharedIndices,
		"sharedVertices": shared,
	}
	request := fields{"stored": stored, "form": m.form, "simdTree": m.simdTree, "flatQuads": m.flatQuads, "lift": m.lift}
	return ask[shapeID](e, "load", fields{"mesh": request})
}

// storedHull is the arrays of an hknpConvexPolytopeShape.
type storedHull struct {
	Radius      float64      `json:"radius"`
	Vertices    []xyz        `json:"vertices"`
	Planes      [][4]float32 `json:"planes"`
	Faces       [][]int      `json:"faces"`
	Indices     []int        `json:"indices"`
	FaceLinks   [][]int      `json:"faceLinks"`
	VertexEdges [][]int      `json:"vertexEdges"`

	volume float64 // as the file states it, or 0
}

func numbersOf(array object.Value, names ...string) (rows [][]int) {
	for _, element := range array.Each {
		var row []int
		for _, name := range names {
			row = append(row, element.Get(name).Int())
		}
		rows = append(rows, row)
	}
	return rows
}

func readHull(v object.Value) storedHull {
	connectivity := v.Find("connectivity").Deref()
	h := storedHull{
		Radius:      v.Get("convexRadius").Float(),
		Faces:       numbersOf(v.Get("faces"), "firstIndex", "numIndices", "minHalfAngle"),
		FaceLinks:   numbersOf(connectivity.Find("faceLinks"), "faceIndex", "edgeIndex"),
		VertexEdges: numbersOf(connectivity.Find("vertexEdges"), "faceIndex", "edgeIndex"),
	}
	for _, vertex := range v.Get("vertices").Each {
		h.Vertices = append(h.Vertices, toXYZ(hkmath.Vec(vertex)))
	}
	for i := range h.Faces {
		plane := v.Get("planes").Index(i)
		h.Planes = append(h.Planes, [4]float32{plane.Lane(0), plane.Lane(1), plane.Lane(2), plane.Lane(3)})
	}
	for _, index := range v.Get("indices").Each {
		h.Indices = append(h.Indices, index.Int())
	}
	for _, entry := range v.Find("properties").Deref().Find("entries").Each {
		if volume := entry.Get("object").Deref().Find("compressedMassProperties.volume"); volume.Valid() {
			h.volume = volume.Float()
		}
	}
	return h
}

// hullsOf returns the file's hknp hulls, without its capsules and cylinders.
func hullsOf(tb testing.TB, d *document.Document) (hulls []storedHull) {
	tb.Helper()
	for _, v := range objectsOf(d, "hknpConvexPolytopeShape") {
		if v.Type.Name == "hknpConvexPolytopeShape" {
			hulls = append(hulls, readHull(v))
		}
	}
	if len(hulls) == 0 {
		tb.Fatal("the file has no hull")
	}
	return hulls
}

// surface returns the hull's faces as triangles.
func (h storedHull) surface() (m geom.Mesh) {
	for _, vertex := range h.Vertices {
		m.Vertices = append(m.Vertices, vertex.vec())
	}
	for _, face := range h.Faces {
		first, count := face[0], face[1]
		m.AddPolygon(h.Indices[first:][:count]...)
	}
	return m
}

func (e *engine) loadHull(h storedHull) shapeID { return ask[shapeID](e, "load", fields{"hull": h}) }
