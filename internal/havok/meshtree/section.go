package meshtree

import (
	"cmp"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// draft is a finished section that has yet to be given its place in the tree's arrays.
type draft struct {
	nodes      []byte
	domain     Domain
	grid       grid
	primitives []byte
	packed     []uint32
	shared     []uint32 // indices of the builder's vertices
	runs       []Run
	maxError   float64
}

// localVertex is a vertex of the section being drafted.
type localVertex struct {
	id         uint32 // its index among the builder's vertices
	wanted     geom.Vec
	asShared   [3]float32
	oldSection int32
	onBorder   bool

	isPacked   bool
	packedCode uint32
	stored     [3]float32 // where decoding will put it
	index      uint8      // what primitives will call it
}

// localFace is a face of the section being drafted.
type localFace struct {
	corners primitive // indices of the local vertices
	value   uint32
	flat    bool  // before quantising
	node    int32 // its leaf
}

// drafter turns subtrees into sections, and keeps its memory from one to the next.
type drafter struct {
	builder  *builder
	onBorder []bool  // per vertex of the mesh
	keepFlat bool    // whether flat quads are worth sharing their corners
	localOf  []uint8 // per vertex of the mesh; stale unless that local vertex has its id
	vertices []localVertex
	faces    []localFace
	tree     []plainNode
}

func (d *drafter) draft(s subtree) draft {
	d.gather(s)
	out := draft{grid: d.chooseGrid()}
	d.protectFaces()
	d.storeVertices(&out)
	d.storePrimitives(&out)
	refit(d.tree)
	out.domain = d.tree[0].content
	out.nodes = sectionNodes.encode(d.tree, out.domain)
	return out
}

// gather copies a subtree's nodes, faces and vertices.
func (d *drafter) gather(s subtree) {
	d.vertices = d.vertices[:0]
	d.faces = d.faces[:0]
	d.tree = d.tree[:0]
	for i, node := range d.builder.nodes[s.start:s.end] {
		if node.Second != 0 {
			d.tree = append(d.tree, plainNode{second: node.Second - s.start})
			continue
		}
		d.tree = append(d.tree, plainNode{})
		f := &d.builder.faces[node.Item]
		corners := primitive{d.local(f.corners[0]), d.local(f.corners[1]), d.local(f.corners[2]), d.local(f.corners[3])}
		d.faces = append(d.faces, localFace{corners: corners, value: f.value, flat: f.flat, node: int32(i)})
	}
}

// local returns the section's number for a vertex of the mesh, which it adds if it is new.
func (d *drafter) local(id uint32) uint8 {
	if known := d.localOf[id]; int(known) < len(d.vertices) && d.vertices[known].id == id {
		return known
	}
	d.localOf[id] = uint8(len(d.vertices))
	v := &d.builder.vertices[id]
	d.vertices = append(d.vertices, localVertex{
		id:         id,
		wanted:     d.builder.positions[id],
		asShared:   v.asShared,
		oldSection: v.oldSection,
		onBorder:   d.onBorder[id],
	})
	return d.localOf[id]
}

// storeVertices numbers the packed vertices first, as the format requires.
func (d *drafter) storeVertices(out *draft) {
	packed := 0
	for i := range d.vertices {
		if d.vertices[i].isPacked {
			packed++
		}
	}
	if packed == 0 {
		out.grid = unusedGrid
	}
	out.packed = make([]uint32, 0, packed)
	out.shared = make([]uint32, 0, len(d.vertices)-packed)
	for i := range d.vertices {
		v := &d.vertices[i]
		if v.isPacked {
			v.index = uint8(len(out.packed))
			out.packed = append(out.packed, v.packedCode)
		} else {
			v.index = uint8(packed + len(out.shared))
			out.shared = append(out.shared, v.id)
		}
		out.maxError = max(out.maxError, geom.Distance(v.wanted, geom.Widen(v.stored)))
	}
}

// storePrimitives orders the faces by value, so that each value takes one run, and gives the tree its leaves.
func (d *drafter) storePrimitives(out *draft) {
	slices.SortStableFunc(d.faces, func(a, b localFace) int { return cmp.Compare(a.value, b.value) })
	out.primitives = make([]byte, 0, primitiveBytes*len(d.faces))
	var values [maxPrimitives]uint32
	for i, f := range d.faces {
		a, b, c, last := d.cornersOf(f)
		p := primitive{a.index, b.index, c.index, last.index}
		if p.triangles() == 2 && p.marksFlat() != d.isStoredFlat(f) {
			p = p.turned()
		}
		out.primitives = append(out.primitives, p[:]...)
		values[i] = f.value

		leaf := &d.tree[f.node]
		leaf.leaf = int32(i)
		leaf.content.fitCorners(&a.stored, &b.stored, &c.stored, &last.stored)
		if margin := d.builder.options.Margin; margin > 0 {
			leaf.content = DomainOf(leaf.content.Box().Grow(margin))
		}
	}
	out.runs = runsOver(values[:len(d.faces)])
}

func (d *drafter) cornersOf(f localFace) (a, b, c, last *localVertex) {
	return &d.vertices[f.corners[0]], &d.vertices[f.corners[1]], &d.vertices[f.corners[2]], &d.vertices[f.corners[3]]
}

func (d *drafter) isStoredFlat(f localFace) bool {
	a, b, c, last := d.cornersOf(f)
	q := quad{a: geom.Widen(a.stored), b: geom.Widen(b.stored), c: geom.Widen(c.stored), d: geom.Widen(last.stored)}
	return q.flatAndConvex()
}

// runsOver returns the runs that give a section's primitives their values.
func runsOver(values []uint32) (runs []Run) {
	for i, value := range values {
		if i == 0 || value != values[i-1] {
			runs = append(runs, Run{Value: value, Index: uint8(i)})
		}
		runs[len(runs)-1].Count++
	}
	return runs
}
