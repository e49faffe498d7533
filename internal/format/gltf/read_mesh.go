package gltf

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// source is a mesh whose accessors have been checked.
type source struct {
	name                         string
	pieces                       []piece
	corners                      int64 // what building it costs
	hasFaces, hasPoints, morphed bool
	built                        *scene.Object
}

// piece is one primitive.
type piece struct {
	positions *elements
	indices   *elements // nil for the positions in their order
	accessor  natural   // of the positions
	mode      natural
	material  string
}

func (p piece) length() int {
	if p.indices == nil {
		return p.positions.count
	}
	return p.indices.count
}

func (p piece) triangles() int {
	switch p.mode {
	case triangleList:
		return p.length() / 3
	case triangleStrip, triangleFan:
		return max(p.length()-2, 0)
	}
	return 0
}

// corners returns the places in the piece of one triangle's corners.
func (p piece) corners(i int) [3]int {
	switch p.mode {
	case triangleStrip:
		return [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case triangleFan:
		return [3]int{0, i + 1, i + 2}
	}
	return [3]int{3 * i, 3*i + 1, 3*i + 2}
}

func (r *reader) source(i natural) (*source, error) {
	if s := r.sources[i]; s != nil {
		return s, nil
	}
	if int(i) >= len(r.doc.Meshes) {
		return nil, damaged("mesh %d is missing", i)
	}
	var m mesh
	if err := decode(r.doc.Meshes[i], &m); err != nil {
		return nil, err
	}
	if r.primitives += len(m.Primitives); r.primitives > maxElements {
		return nil, errTooManyParts
	}
	s := &source{name: words.Printable(m.Name), morphed: anyWeight(m.Weights)}
	for _, primitive := range m.Primitives {
		if primitive.Attributes.Position == nil {
			continue // the format says to skip it
		}
		p, err := r.piece(primitive)
		if err != nil {
			return nil, err
		}
		s.pieces = append(s.pieces, p)
		s.corners += max(3*int64(p.triangles()), int64(p.length()), int64(p.positions.sparseCount()), int64(p.indices.sparseCount()))
		s.hasFaces, s.hasPoints = s.hasFaces || p.triangles() > 0, s.hasPoints || p.mode < triangleList
	}
	r.sources[i] = s
	return s, nil
}

func (r *reader) piece(from primitive) (p piece, err error) {
	p = piece{accessor: *from.Attributes.Position, mode: triangleList}
	if p.positions, err = r.accessor(p.accessor, 3); err != nil {
		return p, err
	}
	if from.Indices != nil {
		if p.indices, err = r.accessor(*from.Indices, 1); err != nil {
			return p, err
		}
	}
	if from.Mode != nil {
		p.mode = *from.Mode
	}
	if p.mode > triangleFan || p.mode == triangleList && p.length()%3 != 0 {
		return p, damaged("a primitive of mode %d can't have %d corners", p.mode, p.length())
	}
	if from.Material != nil {
		if int(*from.Material) >= len(r.doc.Materials) {
			return p, damaged("material %d is missing", *from.Material)
		}
		p.material = r.doc.Materials[*from.Material].Name
	}
	return p, nil
}

// build returns the mesh in its own space, the same for every placement.
func (s *source) build(names *renamer) (*scene.Object, error) {
	if s.built != nil {
		return s.built, nil
	}
	o, materialOf := &scene.Object{}, map[string]uint32{}
	for i, p := range s.pieces {
		if i == 0 || p.accessor != s.pieces[i-1].accessor {
			names.reset(p.positions.count)
		}
		if s.hasFaces && p.triangles() == 0 {
			continue
		}
		vertices, err := names.addVertices(&o.Mesh, p)
		if err != nil {
			return nil, err
		}
		material, known := materialOf[p.material]
		if !known && s.hasFaces {
			material = uint32(len(o.Materials))
			materialOf[p.material], o.Materials = material, append(o.Materials, p.material)
		}
		o.Triangles, o.MaterialOf = slices.Grow(o.Triangles, p.triangles()), slices.Grow(o.MaterialOf, p.triangles())
		for k := range p.triangles() {
			c := p.corners(k)
			o.Triangles, o.MaterialOf = append(o.Triangles, [3]uint32{vertices[c[0]], vertices[c[1]], vertices[c[2]]}), append(o.MaterialOf, material)
		}
	}
	s.built = o
	return o, nil
}

// renamer numbers the positions of one accessor in the order that they are used.
type renamer struct {
	renamed []uint32 // per position, its index in the mesh plus one
	used    []uint32
	result  []uint32
}

func (n *renamer) reset(positions int) {
	for _, v := range n.used {
		n.renamed[v] = 0
	}
	n.used = n.used[:0]
	if missing := positions - len(n.renamed); missing > 0 {
		n.renamed = append(n.renamed, make([]uint32, missing)...)
	}
}

// addVertices adds the positions that a piece uses to m, and returns the piece's indices into m, valid until the next call.
func (n *renamer) addVertices(m *geom.Mesh, p piece) ([]uint32, error) {
	if !p.positions.ordered() || !p.indices.ordered() {
		return nil, damaged("the indices of a sparse accessor are out of order or range")
	}
	n.result = slices.Grow(n.result[:0], p.length())
	for i := range p.length() {
		v := uint32(i)
		if p.indices != nil {
			v = p.indices.index(i)
		}
		if v >= uint32(p.positions.count) {
			return nil, damaged("a face uses vertex %d of %d", v, p.positions.count)
		}
		if n.renamed[v] == 0 {
			m.Vertices, n.used = append(m.Vertices, p.positions.point(int(v))), append(n.used, v)
			n.renamed[v] = uint32(len(m.Vertices))
		}
		n.result = append(n.result, n.renamed[v]-1)
	}
	return n.result, nil
}
