package shape

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Hierarchy is a file's placed shapes, tied to the objects that they came from.
type Hierarchy struct {
	Scene    *scene.Scene
	Roots    []*Node // the shape of each body that has one, then the shapes that nothing holds
	Leaves   []*Node // by shape number
	Warnings []string

	graph  *object.Graph
	owners map[*scene.Body]*Owner
	parts  map[*object.Item]*part

	surveyed surveyed
}

// Owner is a body, as far as its shapes need to know it.
type Owner struct {
	Body       *scene.Body
	Class      string
	IsHkp      bool
	Shape      object.Value // the pointer to its shape
	References object.Value // the list by which an hknp system keeps its bodies' shapes alive, up to 2017
	Root       *Node        // Read fills this in; it is nil for a body without a shape
}

// Node is one placement of a shape or a parent.
type Node struct {
	Parent   *Node
	Children []*Node
	Body     *scene.Body
	World    geom.Affine
	Scene    *scene.Node

	value object.Value
	index int // of its slot in the parent
}

// part is what holds for a shape object wherever it is placed.
type part struct {
	class    shapeClass
	children []child
	leaf     *leaf
	err      error // why a shape of a known class can't be read

	open                    bool // being surveyed, so meeting it again is a cycle
	held, warned            bool
	nodes, triangles, depth int
}

// Read places the shapes of some bodies, and then those of the graph that nothing holds.
func Read(graph *object.Graph, owners []*Owner) (*Hierarchy, error) {
	return object.TryFor(func() *Hierarchy { return read(graph, owners) })
}

func read(graph *object.Graph, owners []*Owner) *Hierarchy {
	h := &Hierarchy{
		Scene:    &scene.Scene{},
		graph:    graph,
		owners:   map[*scene.Body]*Owner{},
		parts:    map[*object.Item]*part{},
		surveyed: surveyed{used: map[*object.Item]bool{}},
	}
	for _, owner := range owners {
		h.owners[owner.Body] = owner
		h.Scene.Bodies = append(h.Scene.Bodies, owner.Body)
	}
	loose := h.surveyAll()

	p := placement{shapes: h}
	for _, owner := range owners {
		p.placeBody(owner)
	}
	for _, it := range loose {
		root := p.place(&Node{World: geom.Identity(), value: it.Value()}, geom.Identity(), child{})
		h.Roots = append(h.Roots, root)
		h.Scene.Roots = append(h.Scene.Roots, root.Scene)
	}
	if len(loose) > 1 || len(loose) == 1 && len(owners) > 0 {
		h.warn("the placement of %s is unknown, because no body or compound holds them; they are shown at the origin", nameList(h.Roots[len(h.Roots)-len(loose):]))
	}
	return h
}

func (h *Hierarchy) warn(format string, args ...any) {
	h.Warnings = append(h.Warnings, fmt.Sprintf(format, args...))
}

func nameList(nodes []*Node) string {
	var names []string
	for _, n := range nodes {
		names = append(names, n.Name())
	}
	return words.List(names)
}

// Name returns the node's name in exported models and in messages.
func (n *Node) Name() string { return n.Scene.Name }

// Root returns the topmost shape above n, which may be n.
func (n *Node) Root() *Node {
	for n.Parent != nil {
		n = n.Parent
	}
	return n
}

// Each yields n and every node below it, parents first.
func (n *Node) Each(yield func(*Node) bool) { n.each(yield) }

func (n *Node) each(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, c := range n.Children {
		if !c.each(yield) {
			return false
		}
	}
	return true
}

// filled drops the slots that hold no shape.
func filled(children []child) []child {
	return slices.DeleteFunc(children, func(c child) bool { return !c.slot.Deref().Valid() })
}
