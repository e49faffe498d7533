package meshtree

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
)

// leastParallelSections is the fewest sections that are worth a processor of their own.
const leastParallelSections = 8

// assemble drafts the sections and joins them into a tree.
func (b *builder) assemble(p *partition, keepFlat bool) (*Tree, Report, error) {
	if len(p.sections) > maxSections {
		return nil, Report{}, fmt.Errorf("the mesh needs %d sections, and the format holds at most %d; simplify or split it", len(p.sections), maxSections)
	}
	drafts := make([]draft, len(p.sections))
	parallel.Ranges(len(drafts), leastParallelSections, func(start, end int) {
		d := drafter{builder: b, onBorder: p.onBorder, keepFlat: keepFlat, localOf: make([]uint8, len(b.vertices))}
		for i := start; i < end; i++ {
			drafts[i] = d.draft(p.sections[i])
		}
	})

	t := b.reserve(drafts)
	pages := pager{tree: t, vertices: b.vertices, placed: make([]int32, len(b.vertices))}
	var report Report
	for i := range drafts {
		t.appendSection(&drafts[i], &pages)
		report.MaxError = max(report.MaxError, drafts[i].maxError)
	}
	report.Pages = pages.page + 1
	t.setTopTree(p.top)

	keys := t.countKeys(primitive.triangles)
	t.NumPrimitiveKeys = keys.count
	t.MaxKeyValue = keys.highest
	t.BitsPerKey = keyBits(keys.highest)
	return t, report, nil
}

// reserve returns an empty tree with room for the drafts, since growing its arrays would take several times their memory.
func (b *builder) reserve(drafts []draft) *Tree {
	var packed, shared int
	for i := range drafts {
		packed += len(drafts[i].packed)
		shared += len(drafts[i].shared)
	}
	return &Tree{
		Domain:         b.domain,
		Sections:       make([]Section, 0, len(drafts)),
		Primitives:     make([]byte, 0, primitiveBytes*len(b.faces)),
		SharedIndices:  make([]uint16, 0, shared),
		PackedVertices: make([]uint32, 0, packed),
		SharedVertices: make([]uint64, 0, shared+shared/maxVertices), // a page can end with a section's worth of padding
	}
}

func (t *Tree) appendSection(d *draft, pages *pager) {
	s := Section{
		Nodes:          d.nodes,
		Domain:         d.domain,
		Offset:         d.grid.offset,
		Step:           d.grid.step,
		FirstPacked:    len(t.PackedVertices),
		NumPacked:      len(d.packed),
		FirstShared:    len(t.SharedIndices),
		NumShared:      len(d.shared),
		FirstPrimitive: t.primitiveCount(),
		NumPrimitive:   len(d.primitives) / primitiveBytes,
		FirstRun:       len(t.Runs),
		NumRun:         len(d.runs),
	}
	s.Page = pages.place(d.shared)
	t.Sections = append(t.Sections, s)
	t.PackedVertices = append(t.PackedVertices, d.packed...)
	t.Primitives = append(t.Primitives, d.primitives...)
	t.Runs = append(t.Runs, d.runs...)
}

// setTopTree fits and encodes the tree over the sections, and tells each section its leaf.
func (t *Tree) setTopTree(top []plainNode) {
	for i := range top {
		if node := &top[i]; node.second == 0 {
			section := &t.Sections[node.leaf]
			node.content = section.Domain
			section.LeafIndex = i
		}
	}
	refit(top)
	t.Nodes = topNodes.encode(top, t.Domain)
}
