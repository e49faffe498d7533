package object

import (
	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// Import copies a value of another file into one of ours, field by field, with the arrays and objects that it leads to.
// The two may differ in their byte order. It is for small trees of data, and fails on a cycle.
func (g *Graph) Import(to, from Value) { g.importWithin(to, from, limit.Depth) }

func (g *Graph) importWithin(to, from Value, depth int) {
	if depth == 0 {
		Fail("a %s in the other file nests too deep", from.Item.Type.Name)
	}
	switch to.Type.Kind {
	case Record:
		for _, f := range to.Type.AllFields() {
			if !f.Unsaved {
				g.importWithin(to.Member(&f), from.Get(f.Name), depth-1)
			}
		}
	case Array, Inline:
		if to.Type.Kind == Array {
			to.Reset(from.Len())
		}
		for i, element := range to.Each {
			g.importWithin(element, from.Index(i), depth-1)
		}
	case Pointer:
		g.importObject(to, from.Deref(), depth-1)
	case String:
		if from.Target() != nil {
			to.SetText(from.Text())
		}
	case Bool, Int, Float:
		to.SetUint(from.Uint())
	case Opaque:
		copy(to.Raw(), from.Raw())
	}
}

func (g *Graph) importObject(pointer, from Value, depth int) {
	if !from.Valid() {
		return
	}
	class := g.Class(from.Type.Name)
	if class == nil {
		Fail("%w, %s", ErrNoClass, from.Type.Name)
	}
	fresh := g.New(class)
	pointer.Link(fresh.Item)
	g.importWithin(fresh, from, depth)
}
