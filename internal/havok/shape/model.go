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

// Model is a file's scene, tied to the objects that it came from.
type Model struct {
	Scene    *scene.Scene
	Roots    []*Node // the shape of each body that has one, then the shapes that nothing holds
	Leaves   []*Node // by shape number
	Bodies   []*Body
	Warnings []string

	graph *object.Graph
	parts map[*object.Item]*part

	surveyed surveyed
}

// surveyed adds up what distinct shapes cost, so that a file is refused before the sum of many modest ones is spent.
type surveyed struct {
	slots, sharedBytes int
	used               map[*object.Item]bool // objects that are no shapes, such as a mesh's data
}

// Node is one placement of a shape or a container.
type Node struct {
	Parent   *Node
	Children []*Node
	Body     *Body
	World    geom.Affine
	Scene    *scene.Node

	value object.Value
	index int // of its slot in the parent
}

// part is what holds for a shape object wherever it is placed.
type part struct {
	family   family
	children []child
	leaf     *leaf
	err      error // why a shape of a known class can't be read

	open                    bool // being surveyed, so meeting it again is a cycle
	held, warned            bool
	nodes, triangles, depth int
}

// Read finds the bodies, shapes, joints and skeletons of a graph.
func Read(graph *object.Graph) (m *Model, err error) {
	defer object.Catch(&err)
	m = &Model{Scene: &scene.Scene{}, graph: graph, parts: map[*object.Item]*part{}, surveyed: surveyed{used: map[*object.Item]bool{}}}
	m.readBodies()
	loose := m.surveyAll()

	p := placement{Model: m}
	for _, body := range m.Bodies {
		node := &scene.Node{Name: scene.NodeName("body", body.Number, body.Name), Class: body.value.Type.Name, Local: body.World, Body: body.Body}
		m.Scene.Roots = append(m.Scene.Roots, node)
		if root := body.slot.Deref(); root.Valid() {
			body.Root = p.place(&Node{Body: body, World: body.World, value: root}, geom.Identity(), child{})
			m.Roots, node.Children = append(m.Roots, body.Root), []*scene.Node{body.Root.Scene}
		}
	}
	for _, it := range loose {
		root := p.place(&Node{World: geom.Identity(), value: it.Value()}, geom.Identity(), child{})
		m.Roots, m.Scene.Roots = append(m.Roots, root), append(m.Scene.Roots, root.Scene)
	}
	if len(loose) > 1 || len(loose) == 1 && len(m.Bodies) > 0 {
		m.warn("the placement of %s is unknown, because no body or compound holds them; they are shown at the origin", nameList(m.Roots[len(m.Roots)-len(loose):]))
	}
	m.readRig()
	return m, nil
}

func (m *Model) warn(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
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
func (m *Model) surveyAll() (loose []*object.Item) {
	var roots []*part
	for _, body := range m.Bodies {
		if root := body.slot.Deref(); root.Valid() {
			roots = append(roots, m.survey(root, 0))
			roots[len(roots)-1].held = true
		}
	}
	for _, it := range m.graph.Items {
		if it.Role == object.Object && isShape(it.Type) {
			m.survey(it.Value(), 0)
			loose = append(loose, it)
		}
	}
	loose = slices.DeleteFunc(loose, func(it *object.Item) bool { return m.parts[it].held })
	for _, it := range loose {
		roots = append(roots, m.parts[it])
	}
	total := part{nodes: len(m.Bodies)}
	for _, root := range roots {
		total.include(root)
	}
	return loose
}

func (m *Model) survey(v object.Value, depth int) *part {
	p := m.parts[v.Item]
	if p != nil && p.open {
		object.Fail("a %s contains itself; the file is damaged, so unpack it again", v.Type.Name)
	}
	if depth > limit.Depth || p != nil && depth+p.depth > limit.Depth {
		object.Fail("its shapes nest more than %d deep, which is the limit", limit.Depth)
	}
	if p != nil {
		return p
	}
	p = &part{family: familyOf(v.Type), nodes: 1, open: true}
	m.parts[v.Item] = p
	checkSize(len(m.parts), 0)
	m.surveyed.add(v, p.family)
	p.err = object.Try(func() {
		switch f := p.family.(type) {
		case leafFamily:
			p.triangles = f.weight(v)
		case container:
			p.children = filled(f.children(v))
		}
	})
	if p.family == nil || p.err != nil {
		p.children = shapesBelow(v)
		m.surveyed.slots += len(p.children)
		checkSize(m.surveyed.slots, 0)
	}
	for _, c := range p.children {
		below := m.survey(c.slot.Deref(), depth+1)
		below.held = true
		p.include(below)
	}
	p.open = false
	return p
}

func (s *surveyed) add(v object.Value, f family) {
	if g, ok := f.(group); ok {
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

var anyPointer = &object.Type{Name: "pointer", Kind: object.Pointer, Size: 4}

// shapesBelow follows the links of a shape that we can't read to the shapes that it holds.
func shapesBelow(v object.Value) (children []child) {
	v.Item.Pointers(map[*object.Item]bool{}, func(from *object.Item, link *object.Link) {
		if isShape(link.To.Type) && link.Within == 0 && link.To != v.Item {
			slot := object.Value{Item: from, Offset: link.At, Type: anyPointer}
			children = append(children, child{index: len(children), slot: slot, local: geom.Identity()})
			checkSize(len(children), 0)
		}
	})
	return children
}
