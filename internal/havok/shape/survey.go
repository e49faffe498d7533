package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// surveyed adds up what distinct shapes cost, so that a file is refused before the sum of many modest ones is spent.
type surveyed struct {
	slots, sharedBytes int
	used               map[*object.Item]bool // objects that are no shapes, such as a mesh's data
}

// surveyAll checks the limits before anything is decoded or placed, and returns the shapes that nothing holds.
func (h *Hierarchy) surveyAll() (loose []*object.Item) {
	var roots []*part
	for _, body := range h.Scene.Bodies {
		if root := h.owners[body].Shape.Deref(); root.Valid() {
			p := h.survey(root, 0)
			p.held = true
			roots = append(roots, p)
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
			s.sharedBytes += l.To.Bulk()
			if s.sharedBytes > limit.SharedBytes {
				object.Fail("%w; no real file does, so unpack it again", object.ErrShared)
			}
		}
		s.used[l.To] = true
	}
}

func (p *part) include(below *part) {
	p.nodes += below.nodes
	p.triangles += below.triangles
	p.depth = max(p.depth, below.depth+1)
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
