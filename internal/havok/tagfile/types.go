package tagfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Types is a table of class descriptions, by type number. Entry 0 is nil.
type Types []*object.Type

// What a type's body states.
const (
	hasFormat = 1 << iota
	hasElem
	hasVersion
	hasSize
	hasFlags
	hasFields
	hasInterfaces
	hasAttribute

	hasInherited // ours: its parent's values are filled in
	hasBody
)

const (
	formatKind        = 0x1F
	formatInline      = 0x20
	formatSigned      = 0x200
	formatLengthShift = 8 // of an inline array

	alignMask = 0xFFF
	maxParams = 64

	fieldCountMask = 0xFFFF
	fieldUnsaved   = 1
	fieldHasExtra  = 0x80

	maxTypes    = 1 << 16
	maxTypeSize = 1 << 24
)

// kinds holds what the low bits of a format mean. Void and all that we don't know are opaque.
var kinds = [formatKind + 1]object.Kind{
	2: object.Bool,
	3: object.String,
	4: object.Int,
	5: object.Float,
	6: object.Pointer,
	7: object.Record,
	8: object.Array,
}

// Class returns the named class if the table describes it, or nil.
func (types Types) Class(name string) *object.Type {
	for _, t := range types {
		if t != nil && t.Name == name && t.Size > 0 {
			return t
		}
	}
	return nil
}

type typeReader struct {
	types  Types
	stated []int // for each type, the mask of its body
}

func readTypes(chunk *Chunk) (Types, error) {
	var r typeReader
	typeNames := splitNames(chunk.Child("TSTR", "TST1").payload())
	fieldNames := splitNames(chunk.Child("FSTR", "FST1").payload())
	if slices.ContainsFunc(typeNames, tooLong) || slices.ContainsFunc(fieldNames, tooLong) {
		return nil, fmt.Errorf("the name of a class or a field has more than %d bytes, which is the limit", limit.NameBytes)
	}
	if err := r.readNames(chunk.Child("TNAM", "TNA1").payload(), typeNames); err != nil {
		return nil, err
	}
	if err := r.readBodies(chunk.Child("TBOD", "TBDY").payload(), fieldNames); err != nil {
		return nil, err
	}
	for _, t := range r.types[1:] {
		if err := t.CheckLineage(); err != nil {
			return nil, err
		}
		r.inherit(t)
	}
	return r.types, nil
}

func tooLong(name string) bool { return len(name) > limit.NameBytes }

// splitNames always returns at least one name, so that index 0 is safe after an error.
func splitNames(data []byte) []string {
	return strings.SplitN(string(data), "\x00", min(bytes.Count(data, []byte{0})+1, 4*maxTypes))
}

func (r *typeReader) readNames(data []byte, names []string) error {
	in := varints{data: data}
	count := in.below(min(len(data)/2+2, maxTypes))
	if count == 0 {
		return errors.New("the table of class names is missing or has a false count")
	}
	types := make([]object.Type, count)
	r.types = make(Types, count)
	r.stated = make([]int, count)
	for i := 1; i < count; i++ {
		r.types[i] = &types[i]
	}
	params := make([]object.Param, 0, count)
	for i := 1; i < count && in.err == nil; i++ {
		t := r.types[i]
		t.Number = i
		t.Name = names[in.below(len(names))]
		t.Relative = strings.HasPrefix(t.Name, "hkRelArray")
		first := len(params)
		for range in.below(maxParams) {
			p := object.Param{Name: names[in.below(len(names))]}
			if strings.HasPrefix(p.Name, "t") {
				p.Type = r.types[in.below(count)]
			} else {
				p.Number = in.uint()
			}
			params = append(params, p)
			if len(params) > 4*maxTypes {
				in.fail(errors.New("the class descriptions have too many template arguments"))
			}
		}
		t.Params = params[first:len(params):len(params)]
	}
	return in.err
}

func (r *typeReader) readBodies(data []byte, names []string) error {
	in := varints{data: data}
	// Real files have about one field for so many bytes.
	const bytesPerField = 7
	fields := make([]object.Field, 0, min(len(data)/bytesPerField, maxTypes))
	for in.left() > 0 {
		t := r.types[in.below(len(r.types))]
		if t == nil {
			continue
		}
		if r.stated[t.Number] != 0 {
			return fmt.Errorf("class %s is described twice", t.Name)
		}
		t.Parent = r.types[in.below(len(r.types))]
		mask := in.below(hasInherited)
		r.stated[t.Number] = mask | hasBody
		r.readLayout(&in, t, mask)
		if mask&hasFields != 0 {
			first := len(fields)
			fields = r.readFields(&in, fields, names)
			t.Fields = fields[first:len(fields):len(fields)]
		}
		if mask&hasInterfaces != 0 {
			for range 2 * in.below(in.left()+1) {
				in.uint()
			}
		}
		if mask&hasAttribute != 0 {
			in.uint()
		}
	}
	return in.err
}

func (r *typeReader) readLayout(in *varints, t *object.Type, mask int) {
	if mask&hasFormat != 0 {
		format := in.uint()
		t.Kind = kinds[format&formatKind]
		t.Signed = t.Kind == object.Int && format&formatSigned != 0
		if t.Kind == object.Array && format&formatInline != 0 {
			t.Kind = object.Inline
			t.Len = int(min(format>>formatLengthShift, maxTypeSize))
		}
	}
	if mask&hasElem != 0 {
		t.Elem = r.types[in.below(len(r.types))]
	}
	if mask&hasVersion != 0 {
		in.uint()
	}
	if mask&hasSize != 0 {
		t.Size = in.below(maxTypeSize)
		// Some files keep flags above the alignment's 12 bits.
		align := int(in.uint() & alignMask)
		t.Align = align & -align // its lowest bit, so that it is a power of two
	}
	if mask&hasFlags != 0 {
		in.uint()
	}
}

func (r *typeReader) readFields(in *varints, fields []object.Field, names []string) []object.Field {
	for n := in.uint() & fieldCountMask; n > 0 && in.err == nil; n-- {
		name := names[in.below(len(names))]
		flags := in.uint()
		if flags&fieldHasExtra != 0 {
			in.uint()
		}
		f := object.Field{Name: name, Unsaved: flags&fieldUnsaved != 0, Offset: in.below(maxTypeSize), Type: r.types[in.below(len(r.types))]}
		if f.Type == nil {
			f.Type = object.Unknown
		}
		fields = append(fields, f)
		if len(fields) > 4*maxTypes {
			in.fail(errors.New("the class descriptions have too many fields"))
		}
	}
	return fields
}

// inherit fills in from its parent what a type doesn't state.
func (r *typeReader) inherit(t *object.Type) {
	stated := r.stated[t.Number]
	parent := t.Parent
	if stated&hasInherited != 0 || parent == nil {
		return
	}
	r.stated[t.Number] |= hasInherited
	r.inherit(parent)
	if stated&hasFormat == 0 {
		t.Kind = parent.Kind
		t.Signed = parent.Signed
		t.Len = parent.Len
		t.Relative = parent.Relative
	}
	if stated&hasElem == 0 {
		t.Elem = parent.Elem
	}
	if stated&hasSize == 0 {
		t.Size = parent.Size
		t.Align = parent.Align
	}
}
