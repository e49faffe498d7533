package packfile

import (
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// A member's type byte.
const (
	memberPointer     = 20
	memberArray       = 22
	memberEnum        = 24
	memberStruct      = 25
	memberSimpleArray = 26
	memberVariant     = 28
	memberFlags       = 31
	memberRelArray    = 34

	memberUnsaved = 0x400
)

const (
	maxTypeBytes = 4 << 20
	maxClassSize = 1 << 24
)

// basicMembers spells the other values of hkClassMember::Type.
var basicMembers = [256]string{
	1:  "bool",
	2:  "char",
	3:  "int8",
	4:  "uint8",
	5:  "int16",
	6:  "uint16",
	7:  "int32",
	8:  "uint32",
	9:  "int64",
	10: "uint64",
	11: "float",
	12: "vector4",
	13: "quaternion",
	14: "matrix3",
	15: "matrix3",
	16: "qstransform",
	17: "matrix4",
	18: "transform",
	29: "string",
	30: "ulong",
	32: "half",
	33: "string",
}

// typeReader reads the hkClass objects of a __types__ section.
type typeReader struct {
	file     *File
	section  int
	bytes    []byte
	text     string
	pointers []int32 // for each aligned word, one more than the offset it points to
	classes  map[int]*object.Type
	members  int // how many more fit in the section, which stops classes from sharing one huge list
}

// readOwnTypes returns the classes that the file describes, or nil.
func (f *File) readOwnTypes() (map[string]*object.Type, error) {
	return object.TryFor(func() map[string]*object.Type {
		r := f.newTypeReader()
		if r == nil {
			return nil
		}
		return r.read(f.fixups(r.section, virtualFixups))
	})
}

// newTypeReader returns nil for a file without descriptions.
func (f *File) newTypeReader() *typeReader {
	for index, s := range f.sections {
		data := s.parts[contents]
		if s.name != "__types__" || len(data) == 0 || index == f.data {
			continue
		}
		if len(data) > maxTypeBytes {
			object.Fail("its class descriptions take %d bytes, and the limit is %d MB", len(data), maxTypeBytes>>20)
		}
		const smallestMember = 24
		r := &typeReader{
			file: f, section: index, bytes: data, text: string(data),
			pointers: make([]int32, len(data)/4), classes: map[int]*object.Type{}, members: len(data) / smallestMember,
		}
		for _, row := range append(f.fixups(index, localFixups), f.fixups(index, globalFixups)...) {
			if row.section == index && row.from >= 0 && row.from/4 < len(r.pointers) && row.to >= 0 && row.to < len(r.bytes) {
				r.pointers[row.from/4] = int32(row.to + 1)
			}
		}
		return r
	}
	return nil
}

func (r *typeReader) read(objects []fixup) map[string]*object.Type {
	p := r.file.Rules.PointerSize
	meta := r.file.classes.named("hkClass")
	own := map[string]*object.Type{}
	var offsets []int
	for _, row := range objects {
		if meta != nil && row.to == meta.at && r.classes[row.from] == nil {
			class := &object.Type{Name: r.name(row.from), Kind: object.Record, Size: r.count(row.from+2*p, maxClassSize), Align: object.VectorAlign}
			r.classes[row.from] = class
			own[class.Name] = class
			offsets = append(offsets, row.from)
		}
		if len(offsets) > maxClasses {
			object.Fail("it describes more than %d classes, which is the limit", maxClasses)
		}
	}
	for _, at := range offsets {
		class := r.classes[at]
		class.Parent = r.classes[r.pointer(at+p)]
		count := r.count(r.membersOf(at)+p, r.members+1)
		r.members -= count
		class.Fields = make([]object.Field, count)
		for i := range class.Fields {
			class.Fields[i] = r.member(r.memberAt(at, i))
		}
	}
	for _, at := range offsets {
		if err := r.classes[at].CheckLineage(); err != nil {
			object.Fail("%w", err)
		}
	}
	return own
}

// membersOf returns where an hkClass points to its members, and then counts them. Before that stand its name, its parent,
// two 32-bit numbers, and its enums, which take the room of two pointers.
func (r *typeReader) membersOf(class int) int { return class + 4*r.file.Rules.PointerSize + 8 }

// memberAt returns the offset of one of a class's hkClassMembers, each of which is four pointers and 8 bytes.
func (r *typeReader) memberAt(class, index int) int {
	return r.pointer(r.membersOf(class)) + index*(4*r.file.Rules.PointerSize+8)
}

func (r *typeReader) slice(at, n int) []byte {
	if at < 0 || at+n > len(r.bytes) {
		object.Fail("a class description reaches outside its section, to offset %#x", at)
	}
	return r.bytes[at : at+n]
}

func (r *typeReader) count(at, end int) int {
	n := r.file.int(r.slice(at, 4), 0)
	if n < 0 || n >= end {
		object.Fail("a class description has the false size or count %d", n)
	}
	return n
}

// pointer returns the offset that the pointer at an offset leads to, or -1.
func (r *typeReader) pointer(at int) int {
	r.slice(at, 4)
	return int(r.pointers[at/4]) - 1
}

func (r *typeReader) name(at int) string {
	start := r.pointer(at)
	r.slice(start, 1)
	end := start
	for end < len(r.text) && end-start < limit.NameBytes && r.text[end] != 0 {
		end++
	}
	return r.text[start:end]
}

func (r *typeReader) member(at int) object.Field {
	p := r.file.Rules.PointerSize
	// After its name, class and enum come its type, subtype, inline length, flags and offset.
	b := r.slice(at+3*p, 8)
	t := r.memberType(b[0], b[1], r.classes[r.pointer(at+p)])
	if t == nil {
		t = object.Unknown
	}
	if n := int(r.file.order.Uint16(b[2:])); n > 0 {
		t = layout.Inline(t, n)
	}
	return object.Field{Name: r.name(at), Type: t, Unsaved: r.file.order.Uint16(b[4:])&memberUnsaved != 0, Offset: int(r.file.order.Uint16(b[6:]))}
}

func (r *typeReader) memberType(kind, subtype byte, class *object.Type) *object.Type {
	basics := r.file.classes.builtIn
	switch kind {
	case memberStruct:
		return class
	case memberEnum, memberFlags:
		return basics.Basic(basicMembers[subtype])
	case memberPointer:
		if basicMembers[subtype] == "char" {
			return basics.Basic("string")
		}
		return basics.Pointer(class)
	case memberVariant:
		return layout.Inline(basics.Pointer(nil), 2)
	case memberArray:
		return basics.Array(r.memberType(subtype, 0, class))
	case memberSimpleArray:
		return basics.SimpleArray(r.memberType(subtype, 0, class))
	case memberRelArray:
		return basics.RelativeArray(r.memberType(subtype, 0, class))
	}
	return basics.Basic(basicMembers[kind])
}
