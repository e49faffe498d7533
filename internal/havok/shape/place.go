package shape

import (
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// placement numbers and names the shapes, depth first.
type placement struct {
	shapes            *Hierarchy
	groups, triangles int
}

func (p *placement) placeBody(owner *Owner) {
	body := owner.Body
	node := &scene.Node{Name: scene.NodeName("body", body.Number, body.Name), Class: owner.Class, Local: body.World, Body: body}
	p.shapes.Scene.Roots = append(p.shapes.Scene.Roots, node)
	root := owner.Shape.Deref()
	if !root.Valid() {
		return
	}
	owner.Root = p.place(&Node{Body: body, World: body.World, value: root}, geom.Identity(), child{})
	p.shapes.Roots = append(p.shapes.Roots, owner.Root)
	node.Children = []*scene.Node{owner.Root.Scene}
}

// place fills in a node and those below it. Above holds the tag and filter of the nearest parents that have them.
func (p *placement) place(n *Node, local geom.Affine, above child) *Node {
	part := p.shapes.parts[n.value.Item]
	n.Scene = &scene.Node{Class: n.value.Type.Name, Local: local}
	if !n.World.Finite() {
		object.Fail("a %s is placed beyond the range of numbers; the file is damaged, so unpack it again", n.value.Type.Name)
	}
	if _, ok := part.class.(parentClass); ok && part.err == nil {
		n.Scene.Name = scene.NodeName("group", p.groups, "")
		p.groups++
	} else {
		p.placeLeaf(n, part, above)
	}
	for _, c := range part.children {
		if !c.tag.Valid() {
			c.tag = above.tag
		}
		if !c.filter.Valid() {
			c.filter = above.filter
		}
		below := p.place(&Node{Parent: n, Body: n.Body, World: n.World.Mul(c.local), value: c.slot.Deref(), index: c.index}, c.local, c)
		n.Children = append(n.Children, below)
		n.Scene.Children = append(n.Scene.Children, below.Scene)
	}
	return n
}

func (p *placement) placeLeaf(n *Node, part *part, above child) {
	s := &scene.Shape{Number: len(p.shapes.Leaves), Class: n.value.Type.Name, World: n.World}
	kind := scene.Kind("shape")
	bodyName := ""
	if n.Body != nil {
		s.Body = n.Body
		s.Filter = n.Body.Filter
		bodyName = n.Body.Name
	}
	if above.filter.Valid() && above.filter.Uint() != 0 {
		s.Filter = uint32(above.filter.Uint())
	}
	if l := p.shapes.leafOf(n.value); l != nil {
		kind = l.geometry.Kind
		s.Geometry = l.geometry
		s.Surfaces = l.surfaces
		if kind != scene.Mesh {
			s.Surfaces = []scene.Surface{convexSurface(n.value, above.tag)}
		}
		p.triangles += len(l.geometry.Triangles)
		checkSize(0, p.triangles)
	}
	s.Name = scene.ShapeName(kind, s.Number, bodyName)
	n.Scene.Name = s.Name
	n.Scene.Shape = s
	p.shapes.Leaves = append(p.shapes.Leaves, n)
	p.shapes.Scene.Shapes = append(p.shapes.Scene.Shapes, s)
	if !part.warned {
		part.warned = true
		p.warnOfGaps(n, part)
	}
}

func convexSurface(v, tag object.Value) scene.Surface {
	if tag.Valid() {
		return scene.Surface{Value: tag.Uint()}
	}
	if data := v.Find("userData"); data.Valid() {
		return scene.Surface{Value: data.Uint()}
	}
	return scene.Surface{}
}

func (p *placement) warnOfGaps(n *Node, part *part) {
	const maxWarnings = 100
	switch {
	case len(p.shapes.Warnings) > maxWarnings:
		return
	case part.err != nil:
		p.shapes.warn("%s (%s) can't be decoded and is left out: %v", n.Name(), n.value.Type.Name, part.err)
	case part.leaf == nil:
		p.shapes.warn("%s is a %s, which hkxkit can't decode; it is left out", n.Name(), n.value.Type.Name)
	case part.leaf.mesh != nil && part.leaf.mesh.ConvexPieces > 0:
		p.shapes.warn("%s holds %s among its triangles, which hkxkit can't decode and leaves out", n.Name(), words.Count(part.leaf.mesh.ConvexPieces, "convex piece"))
	}
	if len(part.children) > 0 {
		p.shapes.warn("the placement of the shapes inside %s is unknown; they are shown unmoved", n.Name())
	}
	if len(p.shapes.Warnings) > maxWarnings {
		p.shapes.warn("further shapes may be left out too; hkx info counts them")
	}
}

// partOf returns what is known of a shape object, also of one that an edit made.
func (h *Hierarchy) partOf(v object.Value) *part {
	if h.parts[v.Item] == nil {
		h.parts[v.Item] = &part{class: classOf(v.Type)}
	}
	return h.parts[v.Item]
}

// leafOf decodes a shape once. It returns nil for a parent, and for a shape that can't be decoded.
func (h *Hierarchy) leafOf(v object.Value) *leaf {
	p := h.partOf(v)
	if f, ok := p.class.(leafClass); ok && p.leaf == nil && p.err == nil {
		p.err = object.Try(func() { p.leaf = f.decode(v) })
	}
	return p.leaf
}

// childrenOf reads a parent's slots as they are at present. Ok is false for any other shape.
func (h *Hierarchy) childrenOf(v object.Value) (children []child, ok bool) {
	p := h.partOf(v)
	f, ok := p.class.(parentClass)
	if !ok || p.err != nil {
		return nil, false
	}
	return filled(f.children(v)), true
}

// eachLeaf calls visit for every leaf at or below v, with its transform. It reports whether all could be decoded.
func (h *Hierarchy) eachLeaf(v object.Value, t geom.Affine, visit func(*leaf, geom.Affine)) bool {
	if l := h.leafOf(v); l != nil {
		visit(l, t)
		return l.mesh == nil || l.mesh.ConvexPieces == 0
	}
	children, whole := h.childrenOf(v)
	for _, c := range children {
		whole = h.eachLeaf(c.slot.Deref(), t.Mul(c.local), visit) && whole
	}
	return whole
}
