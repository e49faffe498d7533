package object

import (
	"slices"
)

// SameLayout reports whether two descriptions, from different files, put the same fields in the same places.
func (t *Type) SameLayout(other *Type) bool {
	if t == other {
		return true
	}
	// A field that files hold zeros in may be described in one and left out of the other.
	saved := func(class *Type) []Field {
		return slices.DeleteFunc(class.AllFields(), func(f Field) bool { return f.Unsaved })
	}
	return t.Kind == other.Kind && t.Size == other.Size && slices.EqualFunc(saved(t), saved(other), func(a, b Field) bool {
		return a.Name == b.Name && a.Offset == b.Offset && a.Type.Size == b.Type.Size
	})
}
