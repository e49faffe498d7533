package meshtree

import "iter"

// cutting divides the tree over all faces into a top and the subtrees that become sections.
type cutting struct {
	top      []branch
	sections []subtree
	border   []bool // per vertex, whether more than one section uses it
	borders  int
}

type subtree struct{ from, to int32 } // a range of the builder's nodes

func (s subtree) leaves() int { return int(s.to-s.from+1) / 2 }

// cut makes a section of each largest subtree that has at most size faces, and few enough vertices.
func (b *builder) cut(size int) *cutting {
	c := &cutting{border: make([]bool, len(b.vertices))}
	lastUser := make([]int32, len(b.vertices)) // the last subtree to count each vertex, by its root plus one
	var descend func(s subtree)
	descend = func(s subtree) {
		at := len(c.top)
		c.top = append(c.top, branch{leaf: int32(len(c.sections))})
		if s.leaves() <= size && b.countVertices(s, lastUser) <= maxVertices {
			c.sections = append(c.sections, s)
			return
		}
		second := b.nodes[s.from].Second
		descend(subtree{s.from + 1, second})
		c.top[at].second = int32(len(c.top))
		descend(subtree{second, s.to})
	}
	descend(subtree{0, int32(len(b.nodes))})

	clear(lastUser)
	for _, s := range c.sections {
		for f := range b.facesOf(s) {
			for _, v := range f.corners {
				if user := lastUser[v]; user != 0 && user != s.from+1 && !c.border[v] {
					c.border[v] = true
					c.borders++
				}
				lastUser[v] = s.from + 1
			}
		}
	}
	return c
}

func (b *builder) countVertices(s subtree, lastUser []int32) int {
	count := 0
	for f := range b.facesOf(s) {
		for _, v := range f.corners {
			if lastUser[v] != s.from+1 {
				lastUser[v] = s.from + 1
				count++
			}
		}
	}
	return count
}

func (b *builder) facesOf(s subtree) iter.Seq[*face] {
	return func(yield func(*face) bool) {
		for i := s.from; i < s.to; i++ {
			if n := &b.nodes[i]; n.Second == 0 && !yield(&b.faces[n.Item]) {
				return
			}
		}
	}
}
