package gltf

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// source is a mesh whose accessors have been checked.
type source struct {
	name      string
	pieces    []piece
	corners   int64 // what building it costs
	hasFaces  bool
	hasPoints bool
	morphed   bool
	skinned   bool
}

// piece is one primitive.
type piece struct {
	positions  *elements
	accessor   natural   // of the positions
	indices    *elements // nil for the positions in their order
	influences []influences
	mode       natural
	material   string
}

func (p *piece) length() int {
	if p.indices == nil {
		return p.positions.count
	}
	return p.indices.count
}

func (p *piece) triangles() int {
	switch p.mode {
	case triangleList:
		return p.length() / 3
	case triangleStrip, triangleFan:
		return max(p.length()-2, 0)
	}
	return 0
}

// corners returns the places in the piece of one triangle's corners.
func (p *piece) corners(i int) [3]int {
	switch p.mode {
	case triangleStrip:
		return [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case triangleFan:
		return [3]int{0, i + 1, i + 2}
	}
	return [3]int{3 * i, 3*i + 1, 3*i + 2}
}

// accessors returns all that the piece reads. One may be nil.
func (p *piece) accessors() []*elements {
	all := []*elements{p.positions, p.indices}
	for _, set := range p.influences {
		all = append(all, set.joints, set.weights)
	}
	return all
}

// cost is the work of building the piece once, in corners.
func (p *piece) cost() int64 {
	corners := max(3*int64(p.triangles()), int64(p.length()), 1)
	for _, e := range p.accessors() {
		corners = max(corners, int64(e.sparseCount()))
	}
	return corners * int64(max(len(p.influences), 1))
}

func (r *reader) source(i natural) (*source, error) {
	if s, known := r.sources[i]; known {
		return s, nil
	}
	if int(i) >= len(r.doc.Meshes) {
		return nil, damaged("mesh %d is missing", i)
	}
	m := r.doc.Meshes[i]
	s := &source{name: words.Printable(m.Name), morphed: anyWeight(m.Weights)}
	for _, primitive := range m.Primitives {
		positions, hasPositions := primitive.Attributes["POSITION"]
		if !hasPositions {
			continue // the format says to skip it
		}
		p, err := r.piece(primitive, positions)
		if err != nil {
			return nil, err
		}
		s.pieces = append(s.pieces, p)
		s.corners += p.cost()
		s.hasFaces = s.hasFaces || p.triangles() > 0
		s.hasPoints = s.hasPoints || p.mode < triangleList
		s.skinned = s.skinned || len(p.influences) > 0
	}
	r.sources[i] = s
	return s, nil
}

func (r *reader) piece(from primitive, positions natural) (p piece, err error) {
	p = piece{accessor: positions, mode: triangleList}
	p.positions, err = r.storage.accessor(positions, asPoints)
	if err != nil {
		return p, err
	}
	if from.Indices != nil {
		p.indices, err = r.storage.accessor(*from.Indices, asIndices)
		if err != nil {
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
	p.influences, err = r.influences(from, p.positions.count)
	return p, err
}

// build returns the mesh as one node places it.
func (s *source) build(names *renamer, placing placer) (*scene.Object, error) {
	b := builder{names: names, placing: placing, object: &scene.Object{}, materialOf: map[string]uint32{}}
	for i := range s.pieces {
		p := &s.pieces[i]
		if i == 0 || p.accessor != s.pieces[i-1].accessor {
			names.reset(p.positions.count)
		}
		if s.hasFaces && p.triangles() == 0 {
			continue
		}
		vertices, err := b.addVertices(p)
		if err != nil {
			return nil, err
		}
		if s.hasFaces {
			b.addTriangles(p, vertices)
		}
	}
	return b.object, nil
}

// builder collects the pieces of one object.
type builder struct {
	names      *renamer
	placing    placer
	object     *scene.Object
	mirrored   []bool // per vertex, whether its transform mirrors
	materialOf map[string]uint32
}

// addVertices adds the positions that a piece uses, and returns the piece's indices into the object.
func (b *builder) addVertices(p *piece) ([]uint32, error) {
	for _, e := range p.accessors() {
		if err := e.checkOrder(); err != nil {
			return nil, err
		}
	}
	vertices := make([]uint32, p.length())
	for i := range vertices {
		position := uint32(i)
		if p.indices != nil {
			position = p.indices.index(i)
		}
		if position >= uint32(p.positions.count) {
			return nil, damaged("a face uses vertex %d of %d", position, p.positions.count)
		}
		if !b.names.has(position) {
			transform, err := b.placing.transformOf(p, int(position))
			if err != nil {
				return nil, err
			}
			b.names.set(position, len(b.object.Vertices))
			b.addVertex(p.positions.point(int(position)), transform)
		}
		vertices[i] = b.names.get(position)
	}
	return vertices, nil
}

func (b *builder) addVertex(point geom.Vec, transform geom.Affine) {
	b.object.Vertices = append(b.object.Vertices, transform.Point(point))
	b.mirrored = append(b.mirrored, transform.Det() < 0)
}

// material returns the index of a material, which it adds the first time.
func (b *builder) material(name string) uint32 {
	index, known := b.materialOf[name]
	if !known {
		index = uint32(len(b.object.Materials))
		b.materialOf[name] = index
		b.object.Materials = append(b.object.Materials, name)
	}
	return index
}

func (b *builder) addTriangles(p *piece, vertices []uint32) {
	o := b.object
	material := b.material(p.material)
	o.Triangles = slices.Grow(o.Triangles, p.triangles())
	for i := range p.triangles() {
		corners := p.corners(i)
		triangle := [3]uint32{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}
		if b.mirrored[triangle[0]] {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
		o.Triangles = append(o.Triangles, triangle)
		o.MaterialOf = append(o.MaterialOf, material)
	}
}

// renamer numbers the positions of one accessor in the order that they are used. It is kept from mesh to mesh,
// so that a large accessor which many small meshes share is paid for once.
type renamer struct {
	renamed []uint32 // per position, its index in the object plus one
	used    []uint32
}

func (n *renamer) reset(positions int) {
	for _, position := range n.used {
		n.renamed[position] = 0
	}
	n.used = n.used[:0]
	if positions > len(n.renamed) {
		n.renamed = append(n.renamed, make([]uint32, positions-len(n.renamed))...)
	}
}

func (n *renamer) has(position uint32) bool   { return n.renamed[position] != 0 }
func (n *renamer) get(position uint32) uint32 { return n.renamed[position] - 1 }

func (n *renamer) set(position uint32, index int) {
	n.renamed[position] = uint32(index) + 1
	n.used = append(n.used, position)
}
