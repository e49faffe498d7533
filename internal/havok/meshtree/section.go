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

// slot is a vertex of the section being drafted.
type slot struct {
	*vertex
	id       uint32
	border   bool
	isPacked bool
	code     uint32     // when packed
	stored   [3]float32 // where decoding will put it
	index    uint8      // what primitives will call it
}

// leaf is a face of the section being drafted.
type leaf struct {
	slots primitive
	value uint32
	node  int32
}

// drafter turns subtrees into sections, and keeps its memory from one to the next.
type drafter struct {
	*builder
	border []bool
	slotOf []uint8 // per vertex; stale unless that slot names the vertex
	slots  []slot
	leaves []leaf
	tree   []branch
}

func (d *drafter) draft(s subtree) draft {
	d.gather(s)
	out := draft{grid: d.chooseGrid()}
	d.protectTriangles()
	d.storeVertices(&out)
	d.storePrimitives(&out)
	fit(d.tree)
	out.domain = d.tree[0].content
	out.nodes = sectionNodes.encode(d.tree, out.domain)
	return out
}

// gather copies a subtree's shape, faces and vertices.
func (d *drafter) gather(s subtree) {
	d.slots, d.leaves, d.tree = d.slots[:0], d.leaves[:0], d.tree[:0]
	for i := s.from; i < s.to; i++ {
		node := &d.nodes[i]
		if node.Second != 0 {
			d.tree = append(d.tree, branch{second: node.Second - s.from})
			continue
		}
		f := &d.faces[node.Item]
		l := leaf{value: f.value, node: i - s.from}
		for k, v := range f.corners {
			if n := int(d.slotOf[v]); n >= len(d.slots) || d.slots[n].id != v {
				d.slotOf[v] = uint8(len(d.slots))
				d.slots = append(d.slots, slot{vertex: &d.vertices[v], id: v, border: d.border[v]})
			}
			l.slots[k] = d.slotOf[v]
		}
		d.tree, d.leaves = append(d.tree, branch{}), append(d.leaves, l)
	}
}

// storeVertices numbers the packed vertices first, as the format requires.
func (d *drafter) storeVertices(out *draft) {
	packed := 0
	for i := range d.slots {
		if d.slots[i].isPacked {
			packed++
		}
	}
	if packed == 0 {
		out.grid = unusedGrid
	}
	out.packed, out.shared = make([]uint32, 0, packed), make([]uint32, 0, len(d.slots)-packed)
	for i := range d.slots {
		s := &d.slots[i]
		if s.isPacked {
			s.index, out.packed = uint8(len(out.packed)), append(out.packed, s.code)
		} else {
			s.index, out.shared = uint8(packed+len(out.shared)), append(out.shared, s.id)
		}
		out.maxError = max(out.maxError, geom.Distance(s.wanted, geom.Widen(s.stored)))
	}
}

// storePrimitives orders the faces by value, so that each value takes one run, and gives the tree its leaves.
func (d *drafter) storePrimitives(out *draft) {
	slices.SortStableFunc(d.leaves, func(a, b leaf) int { return cmp.Compare(a.value, b.value) })
	out.primitives = make([]byte, 0, 4*len(d.leaves))
	for i, l := range d.leaves {
		content := emptyDomain
		for _, n := range l.slots {
			out.primitives = append(out.primitives, d.slots[n].index)
			content.extend(d.slots[n].stored)
		}
		if d.Margin > 0 {
			content = DomainOf(content.Box().Grow(d.Margin))
		}
		d.tree[l.node] = branch{content: content, leaf: int32(i)}
		if i == 0 || l.value != d.leaves[i-1].value {
			out.runs = append(out.runs, Run{Value: l.value, Index: uint8(i)})
		}
		out.runs[len(out.runs)-1].Count++
	}
}
