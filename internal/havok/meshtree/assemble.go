package meshtree

import "fmt"

// assemble drafts the sections and joins them into a tree.
func (b *builder) assemble(c *cutting) (*Tree, Report, error) {
	if len(c.sections) > maxSections {
		return nil, Report{}, fmt.Errorf("the mesh needs %d sections, and the format holds at most %d; simplify or split it", len(c.sections), maxSections)
	}
	drafts := make([]draft, len(c.sections))
	inParallel(len(drafts), 8, func(from, to int) {
		d := drafter{builder: b, border: c.border, slotOf: make([]uint8, len(b.vertices))}
		for i := from; i < to; i++ {
			drafts[i] = d.draft(c.sections[i])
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

	for i := range c.top {
		if node := &c.top[i]; node.second == 0 {
			node.content, t.Sections[node.leaf].LeafIndex = t.Sections[node.leaf].Domain, i
		}
	}
	fit(c.top)
	t.Nodes = topNodes.encode(c.top, t.Domain)

	keys, _ := t.countKeys()
	t.NumPrimitiveKeys, t.MaxKeyValue, t.BitsPerKey = keys.count, keys.highest, keyBits(keys.highest)
	return t, report, nil
}

// reserve returns an empty tree with room for the drafts, since growing its arrays would take several times their memory.
func (b *builder) reserve(drafts []draft) *Tree {
	packed, shared := 0, 0
	for i := range drafts {
		packed, shared = packed+len(drafts[i].packed), shared+len(drafts[i].shared)
	}
	return &Tree{
		Domain:         b.domain,
		Sections:       make([]Section, 0, len(drafts)),
		Primitives:     make([]byte, 0, 4*len(b.faces)),
		SharedIndices:  make([]uint16, 0, shared),
		PackedVertices: make([]uint32, 0, packed),
		SharedVertices: make([]uint64, 0, shared+shared/maxVertices), // a page can end with a section's worth of padding
	}
}

func (t *Tree) appendSection(d *draft, pages *pager) {
	s := Section{
		Nodes: d.nodes, Domain: d.domain, Offset: d.grid.offset, Step: d.grid.step,
		FirstPacked: len(t.PackedVertices), NumPacked: len(d.packed),
		FirstShared: len(t.SharedIndices), NumShared: len(d.shared),
		FirstPrimitive: len(t.Primitives) / 4, NumPrimitive: len(d.primitives) / 4,
		FirstRun: len(t.Runs), NumRun: len(d.runs),
	}
	s.Page = pages.place(d.shared)
	t.Sections = append(t.Sections, s)
	t.PackedVertices = append(t.PackedVertices, d.packed...)
	t.Primitives = append(t.Primitives, d.primitives...)
	t.Runs = append(t.Runs, d.runs...)
}

// pager fills the pages of shared vertices. A section sees one page, so a vertex that two pages need is stored in both.
type pager struct {
	tree     *Tree
	vertices []vertex
	placed   []int32 // per vertex, its latest index among the shared vertices plus one
	page     int
}

// place appends the shared indices of a section, and returns its page.
func (p *pager) place(shared []uint32) int {
	t := p.tree
	missing := func(v uint32) bool { return int(p.placed[v]) <= p.page*pageSize }
	room := (p.page+1)*pageSize - len(t.SharedVertices)
	needed := 0
	for _, v := range shared {
		if missing(v) {
			needed++
		}
	}
	if needed > room {
		t.SharedVertices = append(t.SharedVertices, make([]uint64, room)...)
		p.page++
	}
	for _, v := range shared {
		if missing(v) {
			t.SharedVertices = append(t.SharedVertices, p.vertices[v].shared)
			p.placed[v] = int32(len(t.SharedVertices))
		}
		t.SharedIndices = append(t.SharedIndices, uint16((p.placed[v]-1)%pageSize))
	}
	return p.page
}
