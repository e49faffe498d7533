package object

// Holders counts the pointers to each object of a graph during an edit, so that a shared object is copied before it is changed.
type Holders struct {
	graph *Graph
	slots map[*Item][]*Type
}

// Holders counts the pointers that the graph has at present.
func (g *Graph) Holders() *Holders {
	h := &Holders{graph: g, slots: map[*Item][]*Type{}}
	seen := map[*Item]bool{}
	for _, it := range g.Objects() {
		h.count(it, seen)
	}
	return h
}

func (h *Holders) count(it *Item, seen map[*Item]bool) {
	it.Pointers(seen, func(_ *Item, l *Link) { h.slots[l.To] = append(h.slots[l.To], l.Slot) })
}

// Slots returns the type of every pointer to an object. It is nil where the layout around the pointer is unknown.
func (h *Holders) Slots(it *Item) []*Type { return h.slots[it] }

// Clone copies an object, and counts the copy among the holders of what it points to.
func (h *Holders) Clone(it *Item) *Item {
	twin := it.Clone()
	h.count(twin, map[*Item]bool{})
	return twin
}

// Adopt makes a pointer the one holder of a new object.
func (h *Holders) Adopt(pointer Value, fresh *Item) {
	pointer.Link(fresh)
	h.slots[fresh] = []*Type{pointer.Type}
}

// Own returns the object that a pointer leads to, copied first if anything else holds it.
// A null pointer gets a new object of the named class.
func (h *Holders) Own(pointer Value, class string) Value {
	target := pointer.Deref()
	switch {
	case !target.Valid() && h.graph.Class(class) == nil:
		Fail("%w for this edit, %s; start from a file that has one", ErrNoClass, class)
	case !target.Valid():
		h.Adopt(pointer, h.graph.New(h.graph.Class(class)).Item)
	case len(h.slots[target.Item]) > 1:
		h.slots[target.Item] = h.slots[target.Item][1:]
		h.Adopt(pointer, h.Clone(target.Item))
	}
	return pointer.Deref()
}
