package meshtree

// pager fills the pages of shared vertices. A section sees one page, so a vertex that two pages need is stored in both.
type pager struct {
	tree     *Tree
	vertices []vertex
	placed   []int32 // per vertex, its latest index among the shared vertices plus one
	page     int
}

func (p *pager) onThisPage(v uint32) bool { return int(p.placed[v]) > p.page*PageSize }

// place appends the shared indices of a section, and returns its page.
func (p *pager) place(shared []uint32) int {
	t := p.tree
	needed := 0
	for _, v := range shared {
		if !p.onThisPage(v) {
			needed++
		}
	}
	if room := (p.page+1)*PageSize - len(t.SharedVertices); needed > room {
		t.SharedVertices = append(t.SharedVertices, make([]uint64, room)...)
		p.page++
	}
	for _, v := range shared {
		if !p.onThisPage(v) {
			t.SharedVertices = append(t.SharedVertices, p.vertices[v].sharedCode)
			p.placed[v] = int32(len(t.SharedVertices))
		}
		t.SharedIndices = append(t.SharedIndices, uint16((p.placed[v]-1)%PageSize))
	}
	return p.page
}
