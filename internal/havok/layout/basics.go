package layout

import "github.com/hkxkit/hkxkit/internal/havok/object"

// Basics makes the types that are not classes, for one pointer size.
type Basics struct {
	pointerSize int
	named       map[string]*object.Type
}

// NewBasics returns the basic types of a platform.
func NewBasics(pointerSize int) *Basics {
	b := &Basics{pointerSize: pointerSize, named: map[string]*object.Type{}}
	add := func(spelling, name string, kind object.Kind, size int, signed bool) {
		b.named[spelling] = &object.Type{Name: name, Kind: kind, Size: size, Align: size, Signed: signed}
	}
	for bits, size := range map[string]int{"8": 1, "16": 2, "32": 4, "64": 8} {
		add("int"+bits, "hkInt"+bits, object.Int, size, true)
		add("uint"+bits, "hkUint"+bits, object.Int, size, false)
	}
	add("bool", "hkBool", object.Bool, 1, false)
	add("char", "char", object.Int, 1, false)
	add("ulong", "hkUlong", object.Int, pointerSize, false)
	add("half", "hkHalf16", object.Float, 2, false)
	add("float", "hkReal", object.Float, 4, false)
	add("string", "hkStringPtr", object.String, pointerSize, false)
	for _, v := range []struct {
		spelling, name string
		floats         int
	}{
		{spelling: "vector4", name: "hkVector4", floats: 4},
		{spelling: "quaternion", name: "hkQuaternion", floats: 4},
		{spelling: "matrix3", name: "hkMatrix3", floats: 12},
		{spelling: "qstransform", name: "hkQsTransform", floats: 12},
		{spelling: "matrix4", name: "hkMatrix4", floats: 16},
		{spelling: "transform", name: "hkTransform", floats: 16},
	} {
		b.named[v.spelling] = &object.Type{Name: v.name, Kind: object.Inline, Size: 4 * v.floats, Align: object.VectorAlign, Elem: b.named["float"], Len: v.floats}
	}
	return b
}

// Basic returns a number, string, vector or matrix type by its spelling in the class files, or nil.
func (b *Basics) Basic(spelling string) *object.Type { return b.named[spelling] }

func template(name string, kind object.Kind, size, align int, element *object.Type) *object.Type {
	return &object.Type{Name: name, Params: []object.Param{{Name: "tT", Type: element}}, Kind: kind, Size: size, Align: align, Elem: element}
}

// Pointer returns a pointer type. The target may be nil.
func (b *Basics) Pointer(target *object.Type) *object.Type {
	return template("T*", object.Pointer, b.pointerSize, b.pointerSize, target)
}

// Array returns an hkArray type: a pointer, a size and a capacity.
func (b *Basics) Array(element *object.Type) *object.Type {
	return template("hkArray", object.Array, b.pointerSize+8, b.pointerSize, element)
}

// SimpleArray returns the array type of Havok 5 and 6: a pointer and a size, with no padding after it.
func (b *Basics) SimpleArray(element *object.Type) *object.Type {
	return template("hkSimpleArray", object.Array, b.pointerSize+4, b.pointerSize, element)
}

// RelativeArray returns an hkRelArray type: a size and an offset of 16 bits each.
func (b *Basics) RelativeArray(element *object.Type) *object.Type {
	t := template("hkRelArray", object.Array, 4, 2, element)
	t.Relative = true
	return t
}

// Inline returns the type of n elements in place.
func Inline(element *object.Type, n int) *object.Type {
	t := template("T[N]", object.Inline, n*element.Size, element.Align, element)
	t.Len = n
	t.Params = append(t.Params, object.Param{Name: "vN", Number: uint64(n)})
	return t
}
