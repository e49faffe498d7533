package packxml

import (
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// fields writes the fields of a record that one of its classes declares, after those that it inherits.
func (w *writer) fields(record object.Value, class *object.Type) {
	if class.Parent != nil {
		w.fields(record, class.Parent)
	}
	for i := range class.Fields {
		field := &class.Fields[i]
		w.newLine()
		if field.Unsaved {
			w.print("<!-- %s SERIALIZE_IGNORED -->", inComment(field.Name))
			continue
		}
		w.print(`<hkparam name="%s"`, escaped(field.Name))
		w.fieldValue(record.Member(field), field.Name, w.enums[class.Name+"."+field.Name])
		w.print("</hkparam>")
	}
}

// fieldValue ends the field's opening tag, and writes what it holds.
func (w *writer) fieldValue(v object.Value, name string, enum *layout.Enum) {
	if v.Type.Kind == object.Array {
		w.array(v, name)
		return
	}
	w.print(">")
	switch {
	case v.Type.Kind == object.Record:
		w.nested(func() { w.structure(v) })
	case isPlainInline(v.Type) && v.Type.Elem.Kind == object.Record:
		w.nested(func() {
			for _, element := range v.Each {
				w.structure(element)
			}
		})
	case enum != nil && v.Type.Kind == object.Int:
		w.print("%s", escaped(enumText(enum, v)))
	default:
		w.value(v, name)
	}
}

func (w *writer) structure(v object.Value) {
	w.newLine()
	w.print("<hkobject>")
	w.nested(func() { w.fields(v, v.Type) })
	w.print("</hkobject>")
}

func (w *writer) array(v object.Value, name string) {
	element := v.Type.Elem
	if w.follow(v) != nil && (element == nil || element.Size == 0) {
		object.Fail("the elements of its array %s are not known", name)
	}
	count := v.Len()
	w.print(` numelements="%d">`, count)
	if count == 0 {
		return
	}
	w.nested(func() {
		for i, stored := range v.Each {
			stored.Type = element // as XML spells it
			w.element(stored, name, i)
		}
	})
}

func (w *writer) element(v object.Value, name string, index int) {
	const numbersInLine = 16
	switch {
	case v.Type.Kind == object.Record:
		w.structure(v)
	case v.Type.Kind == object.String:
		w.newLine()
		w.print("<hkcstring>")
		w.value(v, name)
		w.print("</hkcstring>")
	case v.Type.Kind == object.Inline || index%numbersInLine == 0:
		w.newLine()
		w.value(v, name)
	default:
		w.out = append(w.out, ' ')
		w.value(v, name)
	}
}

// follow returns a slot's link, or nil, and notes that the XML accounts for it.
func (w *writer) follow(v object.Value) *object.Link {
	link := v.Item.LinkAt(v.Offset)
	w.written[link] = true
	return link
}
