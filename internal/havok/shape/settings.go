package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Nothing follows from a surface or a filter, so an editor that has set only those needs no Finish.

// SetSurfaces gives leaves one surface throughout, and leaves a mesh's tree as it is.
func (e *Editor) SetSurfaces(leaves []*Node, value uint64) error {
	e.editTogether(leaves)
	return e.eachOf(leaves, func(n *Node) { e.resurface(n, scene.Surface{Value: value}) })
}

func (e *Editor) resurface(n *Node, surface scene.Surface) {
	if !e.SurfaceFits(n, n.Scene.Shape.Geometry.Kind, surface) {
		object.Fail("%d is more than this shape can hold as a surface; give a smaller number, such as one up to 65535", surface.Value)
	}
	if mesh, isMesh := e.partOf(n.value).class.(meshClass); isMesh {
		e.own(n)
		mesh.setSurface(e, n.value, uint32(surface.Value))
		return
	}
	tagged := e.nearestWith(n, func(c child) object.Value { return c.tag })
	if tagged == nil {
		e.setSurface(n, surface)
		return
	}
	e.own(tagged.Parent)
	e.slotOf(tagged).tag.SetUint(surface.Value)
}

// nearestWith returns the first node, from n upward, for which its parent keeps some field. It is nil if there is none.
func (e *Editor) nearestWith(n *Node, field func(child) object.Value) *Node {
	for at := n; at.Parent != nil; at = at.Parent {
		if field(e.slotOf(at)).Valid() {
			return at
		}
	}
	return nil
}

// filterHolder returns the node whose parent keeps a filter for this one leaf, or nil.
func (e *Editor) filterHolder(n *Node) *Node {
	return e.nearestWith(n, func(c child) object.Value { return c.filter })
}

// HasOwnFilter reports whether a leaf can have another filter than its body.
func (e *Editor) HasOwnFilter(n *Node) bool {
	return is[hkpMesh](e.partOf(n.value).class) || e.filterHolder(n) != nil
}

// SetFilters gives a collision filter to leaves that HasOwnFilter allows.
func (e *Editor) SetFilters(leaves []*Node, filter uint32) error {
	e.editTogether(leaves)
	return e.eachOf(leaves, func(n *Node) {
		holder := e.filterHolder(n)
		isHkpMesh := is[hkpMesh](e.partOf(n.value).class)
		if isHkpMesh && (holder == nil || len(filterPalette.read(n.value)) > 0) {
			e.own(n)
			filterPalette.fill(n.value, e.leafOf(n.value).mesh, filter)
			return
		}
		e.own(holder.Parent)
		e.slotOf(holder).filter.SetUint(uint64(filter))
	})
}

// SetRadii gives leaves a convex radius, which is the size of a sphere and the thickness of a capsule. Call Finish afterwards.
func (e *Editor) SetRadii(leaves []*Node, radius float64) error {
	e.editTogether(leaves)
	// Every body must have noted its old solid before a shape that they share is changed.
	if err := e.eachOf(leaves, e.own); err != nil {
		return err
	}
	e.reshaped = slices.ContainsFunc(leaves, func(n *Node) bool { return e.leafOf(n.value).mesh != nil })
	done := map[*object.Item]bool{}
	return e.eachOf(leaves, func(n *Node) {
		if done[n.value.Item] {
			return
		}
		done[n.value.Item] = true
		e.partOf(n.value).class.(radiusSetter).setRadius(e, n.value, radius)
		delete(e.parts, n.value.Item)
	})
}

// eachOf runs work about each leaf in turn, up to the first failure.
func (e *Editor) eachOf(leaves []*Node, work func(*Node)) error {
	for _, n := range leaves {
		err := e.About(n, func() error {
			return Attempt(func() {
				e.checkWritable(n)
				work(n)
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// editTogether lets a shape stay shared when all of its placements are to change alike.
func (e *Editor) editTogether(leaves []*Node) {
	chosen := map[*Node]bool{}
	for _, n := range leaves {
		chosen[n] = true
	}
	alike := map[*object.Item]bool{}
	var visit func(n *Node) (wholly bool)
	visit = func(n *Node) bool {
		wholly := chosen[n] || len(n.Children) > 0
		for _, c := range n.Children {
			wholly = visit(c) && wholly
		}
		elsewhere, met := alike[n.value.Item]
		alike[n.value.Item] = wholly && (elsewhere || !met)
		return wholly
	}
	for _, root := range e.Roots {
		visit(root)
	}
	for item, isAlike := range alike {
		if isAlike {
			e.placed[item] = 1
		}
	}
}
