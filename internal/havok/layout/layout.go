// Package layout holds the built-in class descriptions, and the rules that place their fields on each platform.
package layout

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Rules say how the compiler that a file was made for lays out a class.
type Rules struct {
	PointerSize  int
	ReusePadding bool // fields may start in the parent's tail padding
}

// Set is the classes of one Havok version under one set of rules.
type Set struct {
	*Basics
	sources map[string]*classSource
	classes map[string]*object.Type
	ends    map[*object.Type]int // where each class's last field ends
	derived map[string]*object.Type
	reuse   bool
}

// New returns the classes of a version as a set of the caller's own, which it may change. Extra holds further classes, in the
// syntax of the built-in ones. The set has no classes when the version is unknown.
func New(version string, rules Rules, extra ...string) *Set {
	return newSet(filesFor(version), rules, extra)
}

func newSet(names []string, rules Rules, extra []string) *Set {
	s := &Set{Basics: NewBasics(rules.PointerSize), reuse: rules.ReusePadding, sources: map[string]*classSource{},
		classes: map[string]*object.Type{}, ends: map[*object.Type]int{}, derived: map[string]*object.Type{}}
	for _, name := range names {
		parse(s.sources, file(name))
	}
	for _, text := range extra {
		parse(s.sources, text)
	}
	for name, source := range s.sources {
		s.classes[name] = &object.Type{Name: strings.TrimSuffix(name, "?"), Kind: object.Record, Partial: source.partial}
	}
	for name := range s.sources {
		s.place(name)
	}
	return s
}

var shared sync.Map

// Shared is New, but builds each set once. Nobody may change the result.
func Shared(version string, rules Rules) *Set {
	return sharedSet(filesFor(version), rules)
}

func sharedSet(names []string, rules Rules) *Set {
	type key struct {
		files string
		rules Rules
	}
	k := key{files: strings.Join(names, " "), rules: rules}
	build, ok := shared.Load(k)
	if !ok {
		build, _ = shared.LoadOrStore(k, sync.OnceValue(func() *Set { return newSet(names, rules, nil) }))
	}
	return build.(func() *Set)()
}

// Class returns the named class, or nil.
func (s *Set) Class(name string) *object.Type { return s.classes[name] }

// Classes returns every class of the set, in no order.
func (s *Set) Classes() []*object.Type { return slices.Collect(maps.Values(s.classes)) }

// Optional reports whether a file is of use without the objects of a class, as it is without its animations.
func (s *Set) Optional(name string) bool {
	for source := s.sources[name]; source != nil; source = s.sources[source.parent] {
		if source.optional {
			return true
		}
	}
	return false
}

// Match returns the layout of a class that a packfile names, or nil when it isn't known under that signature.
func (s *Set) Match(name string, signature uint32) *object.Type {
	if source := s.sources[name]; source == nil || source.versioned && source.signature != signature {
		return s.classes[name+"?"]
	}
	return s.classes[name]
}

// Signature returns the signature that a class is known to have in a packfile version.
func (s *Set) Signature(version, name string) (uint32, bool) {
	if source := s.sources[name]; source != nil && version == "hk_2014.1.0-r1" {
		return source.signature, source.signature != 0
	}
	for _, line := range lines(file("signatures")) {
		if words := strings.Fields(line); slices.Equal(words[:2], []string{version, name}) {
			return uint32(number(words[2], 16)), true
		}
	}
	return 0, false
}

// place gives a class its fields, as a C++ compiler would.
func (s *Set) place(name string) *object.Type {
	class := s.classes[name]
	source := s.sources[name]
	if class.Size != 0 {
		return class
	}
	end := 0
	class.Align = 1
	if source.parent != "" {
		class.Parent = s.place(source.parent)
		class.Align = class.Parent.Align
		end = s.ends[class.Parent]
		if end > 0 && !s.reuse {
			end = class.Parent.Size
		}
	}
	reserve := func(size, align int) int {
		offset := object.AlignUp(end, align)
		class.Align = max(class.Align, align)
		end = offset + size
		return offset
	}
	for range source.vtables {
		reserve(s.pointerSize, s.pointerSize)
	}
	for _, f := range source.fields {
		t := s.resolve(f.spelling, true)
		align := t.Align
		if f.aligned {
			align = object.VectorAlign
		}
		class.Fields = append(class.Fields, object.Field{Name: f.name, Offset: reserve(t.Size, align), Type: t, Unsaved: f.unsaved})
	}
	s.ends[class] = max(end, source.size)
	class.Size = object.AlignUp(max(s.ends[class], 1), class.Align)
	return class
}

// resolve returns the type that a spelling names. A class that is only linked to is placed later, so that cycles end.
func (s *Set) resolve(spelling string, byValue bool) *object.Type {
	if t := s.Basic(spelling); t != nil {
		return t
	}
	if s.classes[spelling] != nil && byValue {
		return s.place(spelling)
	}
	if s.classes[spelling] != nil {
		return s.classes[spelling]
	}
	if s.derived[spelling] == nil {
		s.derived[spelling] = s.derive(spelling)
	}
	return s.derived[spelling]
}

func (s *Set) derive(spelling string) *object.Type {
	if target, ok := strings.CutPrefix(spelling, "*"); ok {
		return s.Pointer(s.resolve(target, false))
	}
	prefix, element, ok := strings.Cut(spelling, "]")
	switch {
	case !ok:
		return nil // void, or a class that we don't describe
	case prefix == "[":
		return s.Array(s.resolve(element, false))
	case prefix == "rel[":
		return s.RelativeArray(s.resolve(element, false))
	case prefix == "simple[":
		return s.SimpleArray(s.resolve(element, false))
	}
	return Inline(s.resolve(element, true), number(prefix[1:], 10))
}
