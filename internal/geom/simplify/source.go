package simplify

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// source is the welded input, with what is known of its faces. It never changes.
type source struct {
	mesh    geom.Mesh
	labels  []label
	edges   []edge
	index   *index
	box     geom.Box
	normals []geom.Vec // of length 1, or 0 where a face has no area
	areas   []float64
	area    float64
	parts   []part
	partOf  []int32 // for each face
}

// part is a set of faces that hang together.
type part struct {
	faces  []int32
	mesh   uint32
	box    geom.Box
	area   float64
	open   bool    // some edge has no face that runs the other way
	ridges float64 // the length of the edges, each weighted by its share of a full turn; for a rod, that is its length
	buried bool
}

func newSource(meshes []Mesh, weldTolerance float64) *source {
	welded, edges := weld(meshes, weldTolerance)
	s := &source{mesh: welded.mesh, labels: welded.labels, edges: edges}
	parallel.All(
		func() { s.index = newIndex(s.mesh) },
		func() {
			s.measure()
			s.findParts()
		},
	)
	return s
}

func (s *source) measure() {
	s.box = s.mesh.Bounds()
	s.normals = make([]geom.Vec, len(s.labels))
	s.areas = make([]float64, len(s.labels))
	for face := range s.mesh.Triangles {
		normal := s.mesh.Normal(face)
		s.normals[face] = unit(normal)
		s.areas[face] = length(normal) / 2
		s.area += s.areas[face]
	}
}

func (s *source) triangle(face int32) triangle { return triangleOf(&s.mesh, face) }

// slack returns the distance from which a ray is stray.
func (s *source) slack() float64 { return strayShare * s.box.Diagonal() }

func (s *source) findParts() {
	joined := newSets(len(s.mesh.Triangles))
	firstAt := nones(len(s.mesh.Vertices))
	for face, corners := range s.mesh.Triangles {
		for _, v := range corners {
			if firstAt[v] == none {
				firstAt[v] = int32(face)
			}
			joined.join(firstAt[v], int32(face))
		}
	}
	var count int
	s.partOf, count = joined.numbered()
	s.parts = make([]part, count)
	for number, faces := range bucketed(count, len(s.partOf), func(face int) int32 { return s.partOf[face] }).all() {
		p := part{faces: faces, mesh: s.labels[faces[0]].mesh, box: geom.EmptyBox()}
		for _, face := range faces {
			p.box = p.box.Union(geom.BoxOf(s.mesh.Corners(int(face))))
			p.area += s.areas[face]
		}
		s.parts[number] = p
	}
	for _, e := range s.edges {
		p := &s.parts[s.partOf[e.faces[0]]]
		p.open = p.open || e.balance != 0
		p.ridges += length(s.edgeVector(e)) * s.bend(e) / (2 * math.Pi)
	}
}
