package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// insertAbove puts a new parent in a node's place, with the node as its only child.
// The parent takes over the node's object, so that whatever pointed to the shape now points to the parent.
func (e *Editor) insertAbove(n *Node, create func(inner object.Value) object.Value) *Node {
	e.own(n)
	outer := &Node{Parent: n.Parent, Children: []*Node{n}, Body: n.Body, World: n.World, Scene: n.Scene, value: n.value, index: n.index}
	e.swapNode(n, outer)
	moved := outer.value.Item
	n.Parent = outer
	n.index = 0
	n.value = moved.Clone().Value()
	e.placed[n.value.Item] = 1
	e.changed[n.value.Item] = true
	e.renumbered[n.value.Item] = e.renumbered[moved]
	delete(e.renumbered, moved)
	if solid, ok := e.oldSolids[moved]; ok {
		e.oldSolids[n.value.Item] = solid
	}
	e.replace(outer, create(n.value))
	return outer
}

// swapNode makes whatever lists a node list another.
func (e *Editor) swapNode(old, fresh *Node) {
	siblings := e.Roots
	if old.Parent != nil {
		siblings = old.Parent.Children
	} else if old.Body != nil {
		e.owners[old.Body].Root = fresh
	}
	siblings[slices.Index(siblings, old)] = fresh
}

// Unwrap takes a leaf out of the parents above it that can only hold a convex shape. Its World changes to theirs.
func (e *Editor) Unwrap(n *Node) error {
	return Attempt(func() { e.unwrap(n) })
}

func (e *Editor) unwrap(n *Node) {
	for n.Parent != nil && isConvex(n.Parent.value) {
		e.own(n)
		outer := n.Parent
		inner := n.value
		e.swapNode(outer, n)
		n.Parent = outer.Parent
		n.index = outer.index
		n.World = outer.World
		n.value = outer.value
		if solid, ok := e.oldSolids[inner.Item]; ok {
			e.oldSolids[n.value.Item] = solid
		}
		e.replace(n, inner.Item.Clone().Value())
	}
}

// compoundFor returns the class of parent that could be put in a node's place to hold shapes of any kind, or "".
func (e *Editor) compoundFor(n *Node) string {
	classes := []string{"hkpListShape", "hkpStaticCompoundShape"}
	if e.isHknp(n) {
		classes = []string{"hknpDynamicCompoundShape", "hknpCompoundShape"}
		// A version makes only one of the two, so don't search other files for the other.
		if e.knows(classes[1]) && !e.knows(classes[0]) {
			slices.Reverse(classes)
		}
	} else if n.Body == nil || n.Body.Motion == scene.Static {
		// Only a static compound has a tree over its children.
		slices.Reverse(classes)
	}
	if i := slices.IndexFunc(classes, func(class string) bool { return e.fits(n.value.Item, class) }); i >= 0 {
		return classes[i]
	}
	return ""
}

// compoundAbove returns the nearest compound above a node, or nil.
func (e *Editor) compoundAbove(n *Node) *Node {
	for n = n.Parent; n != nil && !is[compoundClass](e.partOf(n.value).class); {
		n = n.Parent
	}
	return n
}

// CanAdd reports whether a new part can stand beside a leaf.
func (e *Editor) CanAdd(beside *Node) bool {
	return e.compoundAbove(beside) != nil || e.compoundFor(beside.Root()) != ""
}

// Add makes a new last child in the parent of a leaf, which CanAdd must allow. It is a copy of that leaf, with its filter
// and settings but not its transform, for PutMesh or PutConvex to fill. Name is what messages call it.
func (e *Editor) Add(beside *Node, name string) (added *Node, err error) {
	err = Attempt(func() { added = e.add(beside, name) })
	return added, err
}

func (e *Editor) add(beside *Node, name string) *Node {
	e.checkWritable(beside)
	home := e.compoundAbove(beside)
	if home == nil {
		home = e.gather(beside)
	}
	e.own(home)
	g := e.partOf(home.value).class.(compoundClass)
	n := &Node{Parent: home, Body: home.Body, World: home.World, Scene: &scene.Node{Name: name}, value: e.Holders.Clone(beside.value.Item).Value()}
	n.index = g.add(home.value, n.value.Item)
	home.Children = append(home.Children, n)
	e.placed[n.value.Item] = 1
	if solid, ok := e.oldSolids[beside.value.Item]; ok {
		e.oldSolids[n.value.Item] = solid
	}

	sibling := beside
	for sibling.Parent != home {
		sibling = sibling.Parent
	}
	entry := g.entries(home.value).Index(n.index)
	pattern := g.entries(home.value).Index(sibling.index)
	for _, field := range []string{"collisionFilterInfo", "filterInfo", "childFilterInfoMask", "userData", "shapeTag", "destructionTag"} {
		if entry.Has(field) {
			entry.Get(field).CopyFrom(pattern.Get(field))
		}
	}
	return n
}

// gather puts a compound above a body's only shape.
func (e *Editor) gather(leaf *Node) *Node {
	root := leaf.Root()
	class := e.compoundFor(root)
	home := e.insertAbove(root, func(inner object.Value) object.Value {
		v := e.create(class)
		classOf(v.Type).(compoundClass).add(v, inner.Item)
		v.Get("userData").CopyFrom(inner.Get("userData"))
		if massSlot(inner).Valid() {
			e.Holders.Adopt(v.Get("properties"), e.Holders.Clone(inner.Get("properties").Target()))
		}
		return v
	})
	if class == "hkpStaticCompoundShape" && home.Body != nil && home.Body.Motion != scene.Static {
		e.Warn("the file can't take an hkpListShape, so the moving body's parts are held by an hkpStaticCompoundShape")
	}
	// In a compound, a convex shape's surface is its tag and no longer its user data.
	tag := e.slotOf(root).tag
	data := leaf.value.Get("userData").Uint()
	if tag.Valid() && isConvex(leaf.value) && data <= maxShapeTag {
		tag.SetUint(data)
	}
	return home
}

// Remove takes a leaf out, with the parents that hold nothing else. Another leaf must remain under the same root.
func (e *Editor) Remove(n *Node) error {
	return Attempt(func() { e.remove(n) })
}

func (e *Editor) remove(n *Node) {
	e.checkWritable(n)
	e.removed = append(e.removed, n)
	for len(n.Parent.Children) == 1 {
		n = n.Parent
	}
	home := n.Parent
	e.own(home)
	e.slotOf(n).slot.Link(nil)
	e.placed[n.value.Item]--
	home.Children = slices.DeleteFunc(home.Children, func(c *Node) bool { return c == n })
	e.renumbered[home.value.Item] = true
	if slices.ContainsFunc(home.Children, func(c *Node) bool { return c.index > n.index }) && !e.Anew {
		e.shifted = true
	}
}

// closeGaps drops a parent's empty slots.
func (e *Editor) closeGaps(v object.Value) {
	g := e.partOf(v).class.(compoundClass)
	children, _ := e.childrenOf(v)
	entries := g.entries(v)
	for to, c := range children {
		if c.index != to {
			entries.Index(to).CopyFrom(entries.Index(c.index))
		}
	}
	entries.Resize(len(children))
}

// forgetRemoved takes shapes that are no longer placed out of the systems' lists, where they would live on as loose shapes.
func (e *Editor) forgetRemoved() {
	placed := map[*object.Item]bool{}
	for _, root := range e.Roots {
		for n := range root.Each {
			placed[n.value.Item] = true
		}
	}
	cleaned := map[object.Value]bool{}
	for _, owner := range e.owners {
		references := owner.References
		for i := references.Len() - 1; i >= 0 && !cleaned[references]; i-- {
			if it := references.Index(i).Target(); it != nil && isShape(it.Type) && !placed[it] {
				references.Remove(i)
			}
		}
		cleaned[references] = true
	}
	if len(e.removed) == 0 {
		return
	}
	kept := map[*object.Item]bool{}
	for _, it := range e.graph.Objects() {
		kept[it] = true
	}
	for _, n := range e.removed {
		if kept[n.value.Item] && !placed[n.value.Item] {
			e.about(n, func() { e.Warn("a game's own class still points to it, so it stays in the file, outside its body") })
		}
	}
}
