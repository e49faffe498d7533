// Package layout holds the built-in class descriptions, and the rules that place their fields on each platform.
package layout

import (
	"regexp"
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

var versionNumbers = regexp.MustCompile(`^(?:hk_|Havok-)(\d{1,4})\.(\d)|^(20\d\d)0(\d)\d\d$`)

// filesFor returns the class files of a packfile's or a tagfile's version string, oldest changes last.
func filesFor(version string) []string {
	m := versionNumbers.FindStringSubmatch(version)
	if m == nil {
		return nil
	}
	physics := []string{"common", "trees", "hkp", "hknp", "constraints"}
	switch release := 10*number(m[1]+m[3], 10) + number(m[2]+m[4], 10); {
	case release < 60:
		return []string{"common", "6", "5"}
	case release < 70:
		return []string{"common", "6"}
	case release < 20100:
		return []string{"common", "7"}
	case release < 20110:
		return append(physics, "2011", "2010")
	case release < 20120:
		return append(physics, "2011")
	case release < 20142:
		return physics
	case release < 20150:
		return append(physics, "2014.2")
	case release == 20151:
		return append(physics, "2014.2", "2015.1")
	case release == 20172:
		return append(physics, "2014.2", "2015.1", "2017.2")
	}
	return nil
}

// New returns the classes of a version as a set of the caller's own, which it may change. Extra holds further classes, in the
// syntax of the built-in ones. The set has no classes when the version is unknown.
func New(version string, rules Rules, extra ...string) *Set {
	s := &Set{Basics: NewBasics(rules.PointerSize), reuse: rules.ReusePadding, sources: map[string]*classSource{},
		classes: map[string]*object.Type{}, ends: map[*object.Type]int{}, derived: map[string]*object.Type{}}
	for _, name := range filesFor(version) {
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
	type key struct {
		files string
		rules Rules
	}
	k := key{strings.Join(filesFor(version), " "), rules}
	build, ok := shared.Load(k)
	if !ok {
		build, _ = shared.LoadOrStore(k, sync.OnceValue(func() *Set { return New(version, rules) }))
	}
	return build.(func() *Set)()
}

// Class returns the named class, or nil.
func (s *Set) Class(name string) *object.Type { return s.classes[name] }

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
	class, source := s.classes[name], s.sources[name]
	if class.Size != 0 {
		return class
	}
	end := 0
	class.Align = 1
	if source.parent != "" {
		class.Parent = s.place(source.parent)
		class.Align, end = class.Parent.Align, s.ends[class.Parent]
		if end > 0 && !s.reuse {
			end = class.Parent.Size
		}
	}
	reserve := func(size, align int) int {
		offset := object.AlignUp(end, align)
		class.Align, end = max(class.Align, align), offset+size
		return offset
	}
	for range source.vtables {
		reserve(s.pointerSize, s.pointerSize)
	}
	for _, f := range source.fields {
		t := s.resolve(f.spelling, true)
		align := t.Align
		if f.aligned {
			align = 16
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
	} else if s.classes[spelling] != nil {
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
