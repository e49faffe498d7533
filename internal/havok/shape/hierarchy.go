package shape

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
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

// surveyed adds up what distinct shapes cost, so that a file is refused before the sum of many modest ones is spent.
type surveyed struct {
	slots, sharedBytes int
	used               map[*object.Item]bool // objects that are no shapes, such as a mesh's data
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
func Read(graph *object.Graph, owners []*Owner) (h *Hierarchy, err error) {
	defer object.Catch(&err)
	h = &Hierarchy{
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

	p := placement{Hierarchy: h}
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
	return h, nil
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
	return yield(n) && !slices.ContainsFunc(n.Children, func(c *Node) bool { return !c.each(yield) })
}

// surveyAll checks the limits before anything is decoded or placed, and returns the shapes that nothing holds.
func (h *Hierarchy) surveyAll() (loose []*object.Item) {
	var roots []*part
	for _, body := range h.Scene.Bodies {
		if root := h.owners[body].Shape.Deref(); root.Valid() {
			roots = append(roots, h.survey(root, 0))
			roots[len(roots)-1].held = true
		}
	}
	for _, it := range h.graph.Items {
		if it.Role == object.Object && isShape(it.Type) {
			h.survey(it.Value(), 0)
			loose = append(loose, it)
		}
	}
	loose = slices.DeleteFunc(loose, func(it *object.Item) bool { return h.parts[it].held })
	for _, it := range loose {
		roots = append(roots, h.parts[it])
	}
	total := part{nodes: len(h.owners)}
	for _, root := range roots {
		total.include(root)
	}
	return loose
}

func (h *Hierarchy) survey(v object.Value, depth int) *part {
	p := h.parts[v.Item]
	if p != nil && p.open {
		object.Fail("a %s contains itself; the file is damaged, so unpack it again", v.Type.Name)
	}
	if depth > limit.Depth || p != nil && depth+p.depth > limit.Depth {
		object.Fail("its shapes nest more than %d deep, which is the limit", limit.Depth)
	}
	if p != nil {
		return p
	}
	p = &part{class: classOf(v.Type), nodes: 1, open: true}
	if class, ok := p.class.(readOnlyClass); ok && !class.decodes(v) {
		p.class = nil
	}
	h.parts[v.Item] = p
	checkSize(len(h.parts), 0)
	h.surveyed.add(v, p.class)
	p.err = object.Try(func() {
		switch f := p.class.(type) {
		case leafClass:
			p.triangles = f.weight(v)
		case parentClass:
			p.children = filled(f.children(v))
		}
	})
	if p.class == nil || p.err != nil {
		p.children = shapesBelow(v)
		h.surveyed.slots += len(p.children)
		checkSize(h.surveyed.slots, 0)
	}
	for _, c := range p.children {
		below := h.survey(c.slot.Deref(), depth+1)
		below.held = true
		p.include(below)
	}
	p.open = false
	return p
}

func (s *surveyed) add(v object.Value, f shapeClass) {
	if g, ok := f.(compoundClass); ok {
		_ = object.Try(func() { s.slots += g.entries(v).Len() }) // reading the children reports the same error
		checkSize(s.slots, 0)
	}
	for _, l := range v.Item.Links {
		if f == nil || l.To.Role != object.Object || isShape(l.To.Type) {
			continue
		}
		if s.used[l.To] {
			if s.sharedBytes += l.To.Bulk(); s.sharedBytes > limit.SharedBytes {
				object.Fail("%w; no real file does, so unpack it again", object.ErrShared)
			}
		}
		s.used[l.To] = true
	}
}

func (p *part) include(below *part) {
	p.nodes, p.triangles, p.depth = p.nodes+below.nodes, p.triangles+below.triangles, max(p.depth, below.depth+1)
	checkSize(p.nodes, p.triangles)
}

func checkSize(nodes, triangles int) {
	if nodes > limit.PlacedShapes {
		object.Fail("it places more than %d shapes, which is the limit; no real file does, so unpack it again", limit.PlacedShapes)
	}
	if triangles > limit.Triangles {
		object.Fail("it places more than %d triangles, which is the limit; no real file does, so unpack it again", limit.Triangles)
	}
}

// filled drops the slots that hold no shape.
func filled(children []child) []child {
	return slices.DeleteFunc(children, func(c child) bool { return !c.slot.Deref().Valid() })
}

// shapesBelow follows the links of a shape that we can't read to the shapes that it holds.
func shapesBelow(v object.Value) (children []child) {
	v.Item.Pointers(map[*object.Item]bool{}, func(from *object.Item, link *object.Link) {
		if isShape(link.To.Type) && link.Within == 0 && link.To != v.Item {
			slot := from.PointerAt(link.At)
			children = append(children, child{index: len(children), slot: slot, local: geom.Identity()})
			checkSize(len(children), 0)
		}
	})
	return children
}
