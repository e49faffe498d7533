package fields

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

var stepSyntax = regexp.MustCompile(`^(?:\.([^.\[\]]+)|\[([^.\[\]]+)\])`)

// Find returns the node at a path, and the path under which the dump shows it. A link at the end is not followed.
// Its errors don't repeat the path. One for a path that another file might have is of the kind fault.ErrNoMatch.
func (t *Tree) Find(path string) (n Node, shown string, err error) {
	n, rest, err := t.start(strings.TrimPrefix(path, "."))
	if err != nil {
		return Node{}, "", err
	}
	shown = t.Home(n, "")
	for rest != "" {
		m := stepSyntax.FindStringSubmatch(rest)
		if m == nil {
			return Node{}, "", fmt.Errorf("the path can't be read from %q on; write it as hkx dump does, such as root.bodies[0].name", rest)
		}
		rest = rest[len(m[0]):]
		if n.Form == Link {
			n = n.Follow()
			shown = t.Home(n, shown)
		}
		n, shown, err = t.step(n, shown, m[1]+m[2], rest)
		if err != nil {
			return Node{}, "", fault.Default(fault.ErrNoMatch, err)
		}
	}
	return n, shown, nil
}

// start returns the object at which a path starts, and its steps from there.
func (t *Tree) start(path string) (n Node, steps string, err error) {
	first := path[:strings.IndexAny(path+".", ".[")]
	steps = path[len(first):]
	if number, ok := strings.CutPrefix(first, objectPrefix); ok {
		id, err := strconv.Atoi(number)
		if err != nil || id < 0 || id >= len(t.items) {
			return Node{}, "", fault.Errorf(fault.ErrNoMatch, "there is no object %s; give an $id that hkx dump shows", number)
		}
		return top(t.items[id], ""), steps, nil
	}
	_, isField := t.member(t.Root(), first)
	switch {
	case first == rootName:
		return t.Root(), steps, nil
	case !isField && slices.Contains(parts, first):
		return Node{}, "", fmt.Errorf("%s can only be dumped, and only as a whole; the paths of fields start with root or object:ID", first)
	case !isField && nearest(first, []string{rootName}) != "":
		return Node{}, "", fmt.Errorf("no path starts with %s; did you mean %s?", first, rootName+steps)
	}
	return t.Root(), "." + path, nil
}

func (t *Tree) member(n Node, name string) (Node, bool) {
	for m := range t.Members(n) {
		if m.Name == name {
			return m, true
		}
	}
	return Node{}, false
}

// step goes from the node at a path to one of its children. Rest is what follows, for a suggestion.
func (t *Tree) step(n Node, path, name, rest string) (Node, string, error) {
	// An array or a string is plain bytes while its owner's class is unknown. Paths into those outlive our learning the class.
	offset, isOffset := strings.CutPrefix(name, "@")
	if isOffset && n.Size > 0 && (n.Form == List || n.Form == Text) {
		return t.atOffset(n, path, offset)
	}
	switch n.Form {
	case List:
		return element(n, path, name, rest)
	case Record:
		if m, ok := t.member(n, name); ok {
			return m, path + "." + name, nil
		}
		if isOffset {
			return t.atOffset(n, path, offset)
		}
		return Node{}, "", t.noField(n, path, name, rest)
	case Null:
		return Node{}, "", fmt.Errorf("%s is null, so nothing lies below it; hkx dump shows what the file holds", path)
	}
	return Node{}, "", fmt.Errorf("nothing lies below a single value; did you mean %s?", path)
}

// element is step for a list. A vector's lanes also go by their letters.
func element(list Node, path, name, rest string) (Node, string, error) {
	lane := slices.Index([]string{"x", "y", "z", "w"}, name)
	if lane >= 0 && list.isPoint() {
		return list.Element(lane), Indexed(path, lane), nil
	}
	i, err := strconv.Atoi(name)
	switch {
	case list.Len() == 0:
		return Node{}, "", fmt.Errorf("%s is empty; hkx dump shows what the file holds", path)
	case err != nil && list.Flat():
		return Node{}, "", fmt.Errorf("%s is a list of %d numbers; did you mean %s[0]?", path, list.Len(), path)
	case err != nil:
		return Node{}, "", fmt.Errorf("%s is a list; did you mean %s[0].%s?", path, path, name+rest)
	case i < 0 || i >= list.Len():
		near := Indexed(path, min(max(i, 0), list.Len()-1)) + rest
		return Node{}, "", fmt.Errorf("%s has %s, counted from 0; did you mean %s?", path, words.Count(list.Len(), "element"), near)
	}
	return list.Element(i), Indexed(path, i), nil
}

// rawTypes holds the types as which the bytes at an offset can be read.
var rawTypes = func() map[string]*object.Type {
	const pointerSize = 8
	basics := layout.NewBasics(pointerSize)
	types := map[string]*object.Type{
		"bool": basics.Basic("bool"),
		"f16":  basics.Basic("half"),
		"f32":  basics.Basic("float"),
		"f64":  {Name: "double", Kind: object.Float, Size: 8},
		"vec4": basics.Basic("vector4"),
	}
	for _, bits := range []string{"8", "16", "32", "64"} {
		types["i"+bits] = basics.Basic("int" + bits)
		types["u"+bits] = basics.Basic("uint" + bits)
	}
	return types
}()

// atOffset reads a step such as 0x18 or 0x18:u16.
func (t *Tree) atOffset(n Node, path, step string) (Node, string, error) {
	digits, typeName, typed := strings.Cut(step, ":")
	number, _, err := parseUnsigned(digits)
	if err != nil || number >= uint64(n.Size) {
		return Node{}, "", fmt.Errorf("%s has %d (%#[2]x) bytes; give an offset within them, such as @0x0", path, n.Size)
	}
	offset := int(number)
	name := OffsetName(offset)
	as := rawTypes[typeName]
	switch {
	case !typed:
		return t.pieceAt(n, offset, n.Size), path + "." + name, nil
	case as == nil:
		return Node{}, "", fault.Errorf(fault.ErrRefused, "%q is no type; use u8, u16, u32, u64, i8, i16, i32, i64, f16, f32, f64, bool or vec4", typeName)
	case offset+as.Size > n.Size:
		return Node{}, "", fmt.Errorf("%s has %d (%#[2]x) bytes, and a %s at %#x would reach past them; give a lower offset", path, n.Size, typeName, offset)
	}
	n.nesting = 0
	return n.child(offset, as, name), path + "." + name + ":" + typeName, nil
}
