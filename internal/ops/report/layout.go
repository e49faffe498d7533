package report

import "github.com/hkxkit/hkxkit/internal/havok/object"

// Class is the layout of a class, as the file or the built-in tables describe it.
type Class struct {
	Name      string  `json:"name"`
	Parent    string  `json:"parent,omitempty"`
	Size      int     `json:"size"`
	Signature string  `json:"signature,omitempty"`
	Fields    []Field `json:"fields"`
}

// Field is one of a class's own fields.
type Field struct {
	Offset  int    `json:"offset"`
	Name    string `json:"name"`
	Type    string `json:"type"`
	Unsaved bool   `json:"unsaved,omitempty"`
}

// Layout describes a class.
func Layout(t *object.Type) Class {
	class := Class{Name: t.String(), Size: t.Size, Fields: make([]Field, len(t.Fields))}
	if t.Parent != nil {
		class.Parent = t.Parent.String()
	}
	for i, f := range t.Fields {
		class.Fields[i] = Field{Offset: f.Offset, Name: f.Name, Type: f.Type.String(), Unsaved: f.Unsaved}
	}
	return class
}
