package physics

import (
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
)

// This file finds what else links to the things that an edit removes or moves.

// removal holds the objects that are being removed, each with the name of what it belongs to.
type removal map[*object.Item]string

// isExporterNote reports whether a class only records, for Havok's own tools, how the file was exported.
func isExporterNote(class *object.Type) bool {
	return class.Is("hkMemoryResourceHandle") || class.Is("hkpShapeInfo")
}

// release cuts the last links to removed objects, and fails if one comes from a class that may need it.
func (e *Editor) release(gone removal) {
	w := e.World
	for _, system := range append(w.systems(), w.objectsOf("hknpPhysicsSystemData")...) {
		references := system.Find("referencedObjects")
		for i := references.Len() - 1; i >= 0; i-- {
			if gone[references.Index(i).Target()] != "" {
				references.Remove(i)
			}
		}
	}
	if name := gone[w.graph.Root]; name != "" {
		object.Fail("%s can't be removed: it is all that the file holds", name)
	}
	for _, link := range w.linksTo(gone) {
		class := link.owner.Type
		switch {
		case isExporterNote(class):
			link.pointer.Clear()
		case class.IsStock():
			object.Fail("%s can't be removed: a %s links to it, and hkxkit doesn't know how that would do without it", link.name, class.Name)
		default:
			object.Fail("%s can't be removed: the game's own %s links to it, and hkxkit doesn't know that class, so the game could crash without it; make it small, or move it out of the way", link.name, class.Name)
		}
	}
}

// dropExporterLinks keeps the shapes of removed bodies from living on in the exporter's notes.
func (e *Editor) dropExporterLinks(roots []*shape.Node) {
	gone := removal{}
	for _, root := range roots {
		gone[root.Object()] = root.Name()
	}
	for _, root := range e.Shapes.Roots {
		for n := range root.Each {
			delete(gone, n.Object())
		}
	}
	for _, link := range e.World.linksTo(gone) {
		if isExporterNote(link.owner.Type) {
			link.pointer.Clear()
		}
	}
}

// heldLink is a pointer to a removed object, from one that stays.
type heldLink struct {
	owner   *object.Item
	pointer object.Value
	name    string
}

func (w *World) linksTo(gone removal) (links []heldLink) {
	seen := map[*object.Item]bool{}
	for _, owner := range w.graph.Objects() {
		if gone[owner] != "" {
			continue
		}
		owner.Pointers(seen, func(from *object.Item, link *object.Link) {
			if name := gone[link.To]; name != "" {
				links = append(links, heldLink{owner: owner, pointer: from.PointerAt(link.At), name: name})
			}
		})
	}
	return links
}

// checkArrayIsPrivate fails if anything but its own system links to an array of bodies or joints, which is about to move.
func (w *World) checkArrayIsPrivate(array object.Value) {
	elements := array.Target()
	if elements == nil || elements.Edited {
		return
	}
	seen := map[*object.Item]bool{}
	for _, owner := range w.graph.Objects() {
		owner.Walk(seen, func(part *object.Item) {
			for _, link := range part.Links {
				if link.To == elements && (part != array.Item || link.At != array.Offset) {
					object.Fail("the game's own %s links into the list of bodies or joints, and hkxkit doesn't know that class, so none can be added or removed", owner.Type.Name)
				}
			}
		})
	}
}
