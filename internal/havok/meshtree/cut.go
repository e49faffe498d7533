package meshtree

import "iter"

// partition divides the tree over all faces into a top and the subtrees that become sections.
type partition struct {
	top         []plainNode
	sections    []subtree
	onBorder    []bool // per vertex, whether more than one section uses it
	borderCount int
}

// subtree is a range of the builder's nodes.
type subtree struct{ start, end int32 }

func (s subtree) leaves() int { return int(s.end-s.start+1) / 2 }

// mark is a number other than 0 that no other subtree has.
func (s subtree) mark() int32 { return s.start + 1 }

// cut makes a section of each largest subtree that has at most size faces, and few enough vertices.
func (b *builder) cut(size int) *partition {
	p := &partition{}
	countedBy := make([]int32, len(b.vertices)) // the mark of the last subtree to count each vertex
	var descend func(s subtree)
	descend = func(s subtree) {
		at := len(p.top)
		p.top = append(p.top, plainNode{leaf: int32(len(p.sections))})
		if s.leaves() <= size && b.countVertices(s, countedBy) <= maxVertices {
			p.sections = append(p.sections, s)
			return
		}
		second := b.nodes[s.start].Second
		descend(subtree{start: s.start + 1, end: second})
		p.top[at].second = int32(len(p.top))
		descend(subtree{start: second, end: s.end})
	}
	descend(subtree{end: int32(len(b.nodes))})
	b.findBorders(p)
	return p
}

func (b *builder) countVertices(s subtree, countedBy []int32) int {
	count := 0
	for f := range b.facesOf(s) {
		for _, v := range f.corners {
			if countedBy[v] != s.mark() {
				countedBy[v] = s.mark()
				count++
			}
		}
	}
	return count
}

func (b *builder) findBorders(p *partition) {
	p.onBorder = make([]bool, len(b.vertices))
	usedBy := make([]int32, len(b.vertices)) // the mark of the last section to use each vertex
	for _, s := range p.sections {
		for f := range b.facesOf(s) {
			for _, v := range f.corners {
				if usedBy[v] != 0 && usedBy[v] != s.mark() && !p.onBorder[v] {
					p.onBorder[v] = true
					p.borderCount++
				}
				usedBy[v] = s.mark()
			}
		}
	}
}

func (b *builder) facesOf(s subtree) iter.Seq[*face] {
	return func(yield func(*face) bool) {
		for _, node := range b.nodes[s.start:s.end] {
			if node.Second != 0 {
				continue
			}
			if !yield(&b.faces[node.Item]) {
				return
			}
		}
	}
}
