package infer

import (
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// copier makes one file's own copies of the built-in types, with the file's numbers. Types that neither have a number nor
// hold a link are the same in every file, and stay shared.
type copier struct {
	matcher *matcher
	types   tagfile.Types
	classes map[*object.Type]*object.Type
	agreed  map[*object.Type]fieldTypes // for a built-in link type, what all filled fields of that type agree on
}

func (m *matcher) table() tagfile.Types {
	highest := m.groups[len(m.groups)-1].number
	c := copier{
		matcher: m,
		types:   make(tagfile.Types, highest+1),
		classes: map[*object.Type]*object.Type{},
		agreed:  m.agreedTypes(),
	}
	// Types refer to one another, so all must exist before any is filled in.
	for _, g := range m.groups {
		t := &object.Type{Number: g.number}
		c.types[g.number] = t
		if g.class != nil && g.class.Kind == object.Record && c.classes[g.class] == nil {
			c.classes[g.class] = t
		}
	}
	for _, g := range m.groups {
		switch t := c.types[g.number]; {
		case g.class != nil:
			c.fill(t, g.class)
		case g.foreignShape:
			shape := m.set.Class("hknpShape")
			t.Name = unknownShape(g, shape).Name
			t.Parent = c.copy(shape)
			t.Partial = true
		default:
			t.Name = "unknown_" + strconv.Itoa(g.number)
		}
	}
	c.markStrings()
	return c.types
}

// agreedTypes leaves out what our layouts spell alike though Havok doesn't: it has several kinds of pointer to a shape or
// to any object, and two names each for a vector and for a 32-bit integer.
func (m *matcher) agreedTypes() map[*object.Type]fieldTypes {
	agreed := map[*object.Type]fieldTypes{}
	ambiguous := []*object.Type{m.set.Class("hknpShape"), m.set.Class("hkReferencedObject"), m.set.Basic("vector4"), m.set.Basic("uint32")}
	for field, seen := range m.fields {
		t := linkType(field.Type)
		if slices.Contains(ambiguous, t.Elem) {
			continue
		}
		if other, ok := agreed[t]; ok && other != seen {
			seen = fieldTypes{}
		}
		agreed[t] = seen
	}
	return agreed
}

// linkType looks through an inline array.
func linkType(t *object.Type) *object.Type {
	if t.Kind == object.Inline {
		return t.Elem
	}
	return t
}

func (c *copier) copy(source *object.Type) *object.Type {
	if source == nil {
		return nil
	}
	if known := c.classes[source]; known != nil {
		return known
	}
	if slots, err := source.Slots(); err == nil && len(slots) == 0 {
		return source
	}
	t := &object.Type{}
	if source.Kind == object.Record {
		c.classes[source] = t
	}
	c.fill(t, source)
	return t
}

func (c *copier) fill(t, source *object.Type) {
	t.Name = source.Name
	t.Kind = source.Kind
	t.Size = source.Size
	t.Align = source.Align
	t.Signed = source.Signed
	t.Len = source.Len
	t.Relative = source.Relative
	t.Partial = source.Partial
	t.Parent = c.copy(source.Parent)
	t.Params = source.Params
	t.Fields = slices.Clone(source.Fields)
	setElem(t, c.copy(source.Elem))
	for i := range t.Fields {
		t.Fields[i].Type = c.fieldType(&source.Fields[i])
	}
}

func setElem(t, element *object.Type) {
	t.Elem = element
	if len(t.Params) > 0 && t.Params[0].Type != element {
		t.Params = slices.Clone(t.Params)
		t.Params[0].Type = element
	}
}

// fieldType gives each link field a type of its own, since fields that we spell alike can differ in their numbers.
func (c *copier) fieldType(field *object.Field) *object.Type {
	t := c.copy(field.Type)
	if link := linkType(t); link.IsLink() {
		seen, filled := c.matcher.fields[field]
		if !filled {
			seen = c.agreed[linkType(field.Type)]
		}
		if seen.slot != nil {
			link.Number = seen.slot.number
		}
		if seen.elements != nil && link.Kind == object.Array {
			setElem(link, c.types[seen.elements.number])
		}
	}
	return t
}

// markStrings keeps the text of unrecognised objects from passing for arrays, whose alignment new arrays would follow.
func (c *copier) markStrings() {
	character := c.matcher.set.Basic("char")
	for _, it := range c.matcher.items[1:] {
		for i, link := range it.Links {
			if slot := it.slots[i]; slot.class == nil && len(slot.items) == 0 && link.To.Type == character {
				c.types[slot.number].Kind = object.String
			}
		}
	}
}
