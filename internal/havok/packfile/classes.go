package packfile

import (
	"bytes"
	"fmt"
	"slices"
	"sort"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

const (
	nameMark   = 9 // stands between a class's signature and its name
	nameHeader = 5
	maxClasses = 4096
)

// className is an entry of the __classnames__ section.
type className struct {
	name      string
	signature uint32
	at        int // the offset of the name
	class     *object.Type
}

// classTable joins the file's class names to their layouts: the file's own where it has them, else the built-in ones.
type classTable struct {
	version  string
	builtIn  *layout.Set
	own      map[string]*object.Type
	names    []className
	borrowed []className // from other files, and not in this one's section yet
	end      int         // where the last name ends
}

func (f *File) readClassNames() {
	t := f.classes
	data := f.sections[f.names].parts[contents]
	for t.end+nameHeader < len(data) && data[t.end+nameHeader-1] == nameMark && len(t.names) < maxClasses {
		at := t.end + nameHeader
		length := bytes.IndexByte(data[at:], 0)
		if length < 0 || length > limit.NameBytes {
			return
		}
		t.names = append(t.names, className{name: string(data[at : at+length]), signature: f.order.Uint32(data[t.end:]), at: at})
		t.end = at + length + 1
	}
}

func (t *classTable) named(name string) *className {
	for i := range t.names {
		if t.names[i].name == name {
			return &t.names[i]
		}
	}
	return nil
}

func (t *classTable) layoutOf(n *className) *object.Type {
	if n.class == nil {
		n.class = t.own[n.name]
	}
	if n.class == nil {
		n.class = t.builtIn.Match(n.name, n.signature)
	}
	if n.class == nil {
		n.class = &object.Type{Name: n.name}
	}
	return n.class
}

// at returns the class whose name stands at an offset.
func (t *classTable) at(offset int) (*object.Type, error) {
	i := sort.Search(len(t.names), func(i int) bool { return t.names[i].at >= offset })
	if i == len(t.names) || t.names[i].at != offset {
		return nil, fmt.Errorf("an object names its class at offset %#x, where no name starts", offset)
	}
	return t.layoutOf(&t.names[i]), nil
}

// signature returns a class's signature in this version, if this file, one that lent it, or a real file that we know has it.
func (t *classTable) signature(name string) (signature uint32, known bool) {
	for _, n := range slices.Concat(t.names, t.borrowed) {
		if n.name == name {
			return n.signature, true
		}
	}
	return t.builtIn.Signature(t.version, name)
}

// usable returns a class whose whole layout and signature are known, or nil. A signature changes with the version, so
// it is never guessed.
func (t *classTable) usable(name string) *object.Type {
	n := t.named(name)
	if n == nil {
		signature, known := t.signature(name)
		if !known {
			return nil
		}
		n = &className{name: name, signature: signature}
	}
	if class := t.layoutOf(n); class.Size > 0 && !class.Partial {
		return class
	}
	return nil
}

// Signature returns the signature that the file gives a class, or 0.
func (f *File) Signature(class string) uint32 {
	if n := f.classes.named(class); n != nil {
		return n.signature
	}
	return 0
}

// Undescribed returns the classes that a file with descriptions of its own names and doesn't describe.
func (f *File) Undescribed() (names []string) {
	for _, n := range f.classes.names {
		if f.OwnTypes && f.classes.own[n.name] == nil {
			names = append(names, n.name)
		}
	}
	return names
}
