package fields

import (
	"strconv"

	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

const (
	rootName     = "root"
	objectPrefix = "object:"

	// An item that lies further from the root starts a tree of its own, since JSON readers limit nesting.
	maxDepth     = 48
	maxPathBytes = 400
	// A string up to this size is shown wherever it is used.
	maxRepeatedText = 256
)

// Tree gives each item of a file a number, and a home: the link nearest to the root that leads to it.
type Tree struct {
	file        *resource.File
	pointerSize int
	items       []*object.Item // by id: the objects, then the rest in file order
	homes       map[*object.Item]*home
	others      []*object.Item // those besides the root whose home is no link
	fields      map[*object.Type][]object.Field
}

type home struct {
	id    int
	depth int
	path  string // "" until it is settled
	link  *object.Link
}

// New returns the tree of a file.
func New(f *resource.File) *Tree {
	t := &Tree{file: f, pointerSize: 8, items: f.Graph.Objects(), homes: map[*object.Item]*home{}, fields: map[*object.Type][]object.Field{}}
	if f.Packfile != nil {
		t.pointerSize = f.Packfile.Rules.PointerSize
	}
	for _, it := range f.Graph.Items {
		if it.Role != object.Object {
			t.items = append(t.items, it)
		}
	}
	for id, it := range t.items {
		t.homes[it] = &home{id: id}
	}
	t.settle(f.Graph.Root, rootName)
	for id, it := range t.items {
		if t.homes[it].path == "" {
			t.others = append(t.others, it)
			t.settle(it, objectPrefix+strconv.Itoa(id))
		}
	}
	return t
}

// settle gives a home to everything that first leads to, breadth first, so that each gets its shortest path.
func (t *Tree) settle(first *object.Item, path string) {
	t.homes[first].path = path
	for queue := []*object.Item{first}; len(queue) > 0; queue = queue[1:] {
		from := t.homes[queue[0]]
		t.eachLink(top(queue[0], ""), from.path, from.depth, func(link *object.Link, path string, depth int) {
			h := t.homes[link.To]
			if h == nil || h.path != "" || link.Within != 0 || depth > maxDepth || len(path) > maxPathBytes {
				return
			}
			h.path = path
			h.depth = depth
			h.link = link
			queue = append(queue, link.To)
		})
	}
}

func (t *Tree) eachLink(n Node, path string, depth int, visit func(link *object.Link, path string, depth int)) {
	switch n.Form {
	case Link:
		if link := n.Item.LinkAt(n.Offset); link != nil {
			visit(link, path, depth)
		}
	case List:
		for i := 0; len(n.Item.Links) > 0 && i < n.Len(); i++ {
			e := n.Element(i)
			if e.HasLinks() {
				t.eachLink(e, Indexed(path, i), depth+1, visit)
			}
		}
	case Record:
		for m := range t.Members(n) {
			if m.HasLinks() {
				t.eachLink(m, path+"."+m.Name, depth+1, visit)
			}
		}
	}
}

// Indexed returns the path of element i of a list.
func Indexed(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

// Root returns the node of the root object.
func (t *Tree) Root() Node { return top(t.file.Graph.Root, "") }

// Unlinked returns the nodes of the items that the dump doesn't show below the root.
func (t *Tree) Unlinked() []Node {
	nodes := make([]Node, len(t.others))
	for i, it := range t.others {
		nodes[i] = top(it, "")
	}
	return nodes
}

// Home returns the path under which the dump shows the item that a link led to. A string has the link's own path.
func (t *Tree) Home(target Node, linkPath string) string {
	h := t.homes[target.Item]
	if h != nil && (target.Form != Text || linkPath == "") {
		return h.path
	}
	return linkPath
}

// Locate returns the node and the path of a value, or of the smallest node around it.
func (t *Tree) Locate(v object.Value) (Node, string) {
	n := top(v.Item, "")
	path := t.Home(n, "")
	for n.Value != v {
		inner, step := t.childAt(n, v.Offset)
		if step == "" {
			break
		}
		n = inner
		path += step
	}
	return n, path
}

func (t *Tree) childAt(n Node, offset int) (child Node, step string) {
	if n.Len() > 0 && offset < n.Offset+n.Size {
		i := (offset - n.Offset) / n.element.Size
		return n.Element(i), Indexed("", i)
	}
	if n.Form == Record {
		for m := range t.Members(n) {
			if m.Offset <= offset && offset < m.Offset+m.Size {
				return m, "." + m.Name
			}
		}
	}
	return Node{}, ""
}
