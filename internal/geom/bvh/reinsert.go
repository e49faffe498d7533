package bvh

import (
	"math"
	"slices"
)

const (
	none = -1
	// Each pass tries to move one node in movedShare, or leastMoved nodes if that is more.
	// Small boxes hardly add to the summed area, and further passes gain under 1%.
	passes     = 2
	movedShare = 32
	leastMoved = 4096
	// mostTries bounds one search, which would see the whole tree where everything overlaps.
	mostTries = 256
	// leastSaving is the share of its parent's area that a move must save. Less may be rounding.
	leastSaving = 1e-4
)

// linkedTree is a tree whose subtrees can be moved.
type linkedTree struct {
	nodes    []linkedNode
	root     int32
	maxDepth int32
}

type linkedNode struct {
	bounds   bounds
	area     float32
	height   int32 // the levels below it
	parent   int32
	children [2]int32 // a leaf has none, and then its item
}

func (n *linkedNode) isLeaf() bool { return n.children[0] == none }

func newLinkedTree(links []Link, cells []cell) *linkedTree {
	t := &linkedTree{nodes: make([]linkedNode, len(links)), maxDepth: int32(maxDepth(len(cells)))}
	for i := int32(len(links) - 1); i >= 0; i-- {
		node := &t.nodes[i]
		link := links[i]
		node.parent = none
		if link.Second == 0 {
			node.children = [2]int32{none, link.Item}
			node.bounds = cells[link.Item].bounds
			node.area = node.bounds.halfArea()
			continue
		}
		node.children = [2]int32{i + 1, link.Second}
		t.nodes[i+1].parent = i
		t.nodes[link.Second].parent = i
		t.refit(node)
	}
	return t
}

// refit fits an inner node to its children, and reports whether that changed it.
func (t *linkedTree) refit(node *linkedNode) bool {
	first, second := &t.nodes[node.children[0]], &t.nodes[node.children[1]]
	fitted := first.bounds.union(second.bounds)
	height := 1 + max(first.height, second.height)
	if fitted == node.bounds && height == node.height {
		return false
	}
	node.bounds = fitted
	node.area = fitted.halfArea()
	node.height = height
	return true
}

func (t *linkedTree) refitFrom(index int32) {
	for index != none {
		changed := t.refit(&t.nodes[index])
		if !changed {
			return
		}
		index = t.nodes[index].parent
	}
}

func (t *linkedTree) sibling(index int32) int32 {
	pair := t.nodes[t.nodes[index].parent].children
	return pair[0] + pair[1] - index
}

// reinsertLargest moves each of the largest subtrees to where it adds least to the summed area.
// A split from the top down can't see what it costs further down; this is Bittner's method of mending that.
func (t *linkedTree) reinsertLargest() {
	count := max(len(t.nodes)/movedShare, min(len(t.nodes), leastMoved))
	candidates := t.largest(count)
	for range passes {
		for _, index := range candidates {
			target := t.bestPlace(index)
			if target != none && t.depthAfterMove(index, target) <= t.maxDepth {
				t.move(index, target)
			}
		}
	}
}

// depthAfterMove bounds the depth of the leaves under a node and under its new sibling.
func (t *linkedTree) depthAfterMove(index, target int32) int32 {
	depth := 1 + max(t.nodes[index].height, t.nodes[target].height)
	for at := target; at != t.root; at = t.nodes[at].parent {
		depth++
	}
	return depth
}

// largest returns some nodes, by falling area.
func (t *linkedTree) largest(count int) []int32 {
	// Positive floats are ordered as their bits are.
	order := ascending(len(t.nodes), func(i int) uint32 { return ^math.Float32bits(t.nodes[i].area) })
	indices := make([]int32, count)
	for i := range indices {
		indices[i] = order[i].index()
	}
	return indices
}

// placeSearch looks for the node beside which a subtree saves most area.
type placeSearch struct {
	nodes  []linkedNode
	moving *linkedNode
	best   int32
	saving float32
	tries  int
}

// bestPlace returns the node that should become the sibling of one, or none when it is best where it is.
func (t *linkedTree) bestPlace(index int32) int32 {
	moving := &t.nodes[index]
	if moving.parent == none {
		return none
	}
	parent := &t.nodes[moving.parent]
	search := placeSearch{nodes: t.nodes, moving: moving, best: none, saving: parent.area * leastSaving}
	// Taking the subtree out frees its parent, and shrinks each ancestor below the one under which it is put back.
	freed := parent.area
	rest := t.nodes[t.sibling(index)].bounds
	search.below(t.sibling(index), freed)
	for at := moving.parent; t.nodes[at].parent != none; at = t.nodes[at].parent {
		uncle := t.sibling(at)
		search.below(uncle, freed)
		rest = rest.union(t.nodes[uncle].bounds)
		freed += t.nodes[t.nodes[at].parent].area - rest.halfArea()
	}
	return search.best
}

// below tries a node and those under it. Freed is the area that is saved if nothing at or under the node grows.
func (s *placeSearch) below(index int32, freed float32) {
	if freed-s.moving.area <= s.saving || s.tries == mostTries {
		return
	}
	s.tries++
	node := &s.nodes[index]
	joined := node.bounds.union(s.moving.bounds)
	saving := freed - joined.halfArea()
	if saving > s.saving {
		s.best = index
		s.saving = saving
	}
	if !node.isLeaf() {
		s.below(node.children[0], saving+node.area)
		s.below(node.children[1], saving+node.area)
	}
}

// move makes a node the sibling of target. Its parent goes with it.
func (t *linkedTree) move(index, target int32) {
	parent := t.nodes[index].parent
	sibling := t.sibling(index)
	t.replace(parent, sibling)
	t.refitFrom(t.nodes[sibling].parent)

	t.replace(target, parent)
	t.nodes[parent].children = [2]int32{target, index}
	t.nodes[target].parent = parent
	t.refit(&t.nodes[parent])
	t.refitFrom(t.nodes[parent].parent)
}

// replace hangs a node where another hung.
func (t *linkedTree) replace(old, with int32) {
	parent := t.nodes[old].parent
	t.nodes[with].parent = parent
	if parent == none {
		t.root = with
		return
	}
	children := t.nodes[parent].children[:]
	children[slices.Index(children, old)] = with
}

func (t *linkedTree) inPreOrder() []Link {
	links := make([]Link, 0, len(t.nodes))
	var visit func(index int32)
	visit = func(index int32) {
		node := &t.nodes[index]
		if node.isLeaf() {
			links = append(links, Link{Item: node.children[1]})
			return
		}
		at := len(links)
		links = append(links, Link{Item: noItem})
		visit(node.children[0])
		links[at].Second = int32(len(links))
		visit(node.children[1])
	}
	visit(t.root)
	return links
}
