package meshtree

import (
	"fmt"
	"slices"
)

// innerNode stands for the leaf number of a node that is no leaf.
const innerNode = -1

// visit is a node as a query meets it.
type visit struct {
	box          Domain
	index, depth int32
	leaf         int32
}

// walker decodes trees, and keeps its memory from one to the next.
type walker struct {
	visits, pending []visit
	seen            []bool
}

// walk returns the nodes that can be reached from the root, parents first. They are valid until the next call.
// It goes on past a link that leaves the array or meets a node again, and returns the first such link as an error.
func (w *walker) walk(f nodeFormat, nodes []byte, domain Domain) (visits []visit, err error) {
	count := len(nodes) / f.size
	if count == 0 {
		return nil, nil
	}
	w.visits = slices.Grow(w.visits[:0], count)
	w.seen = slices.Grow(w.seen[:0], count)[:count]
	clear(w.seen)
	w.seen[0] = true
	w.pending = append(w.pending[:0], visit{box: domain})
	for len(w.pending) > 0 {
		last := len(w.pending) - 1
		w.visits = append(w.visits, w.pending[last])
		w.pending = w.pending[:last]
		v := &w.visits[len(w.visits)-1]
		at := int(v.index)
		node := nodes[at*f.size:]
		v.box.shrink(node)
		payload, inner := f.link(node)
		if !inner {
			v.leaf = int32(payload)
			continue
		}
		v.leaf = innerNode
		// The first child goes on the stack last, so that it is visited first.
		for _, child := range [2]int{at + 2*payload, at + 1} {
			if child < count && !w.seen[child] {
				w.seen[child] = true
				w.pending = append(w.pending, visit{box: v.box, index: int32(child), depth: v.depth + 1})
			} else if err == nil {
				err = linkError(at, child, count)
			}
		}
	}
	return w.visits, err
}

func linkError(from, to, count int) error {
	if to >= count {
		return fmt.Errorf("node %d leads to node %d, but there are only %d", from, to, count)
	}
	return fmt.Errorf("node %d leads to node %d, which is already in the tree", from, to)
}
