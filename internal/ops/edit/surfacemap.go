package edit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// surfaceMap gives materials their surfaces, by the user's rules and else by their names.
type surfaceMap struct {
	rules []*surfaceRule // the narrowest first
}

type surfaceRule struct {
	from string // a surface's name, a material's name or a pattern, in lower case
	to   scene.Surface
	used bool
}

// surfaceNamed reads a surface's name, or its bare number in decimal or hex.
func surfaceNamed(text string) (scene.Surface, bool) {
	base := 10
	if strings.HasPrefix(strings.ToLower(text), "0x") {
		base = 0
	}
	if n, err := strconv.ParseUint(text, base, 64); err == nil {
		return scene.Surface{Value: n}, true
	}
	return scene.ParseSurface(text)
}

func newSurfaceMap(pairs map[string]string) (surfaceMap, error) {
	var m surfaceMap
	for _, from := range slices.Sorted(maps.Keys(pairs)) {
		to, ok := surfaceNamed(pairs[from])
		if !ok {
			return m, badOption("%q is no surface; give a number, as in %s=12", pairs[from], from)
		}
		if surface, ok := surfaceNamed(from); ok {
			from = surface.Name()
		}
		m.rules = append(m.rules, &surfaceRule{from: strings.ToLower(from), to: to})
	}
	slices.SortStableFunc(m.rules, func(a, b *surfaceRule) int { return cmp.Compare(spelledOut(b.from), spelledOut(a.from)) })
	return m, nil
}

// spelledOut counts the characters of a pattern that stand for themselves.
func spelledOut(pattern string) int {
	return len(pattern) - strings.Count(pattern, "*") - strings.Count(pattern, "?")
}

// materialNamed gives a material its surface. A rule for a value also applies where the material has a filter, which it keeps.
func (m surfaceMap) materialNamed(name string) material {
	own, stated := scene.ParseSurface(name)
	rule := m.ruleFor(name)
	if rule == nil && stated {
		return material{name: name, surface: &own}
	}
	if rule == nil {
		return material{name: name}
	}
	surface := rule.to
	if !surface.HasFilter {
		surface.Filter = own.Filter
		surface.HasFilter = own.HasFilter
	}
	return material{name: name, surface: &surface, byRule: true}
}

// ruleFor returns the rule that has a material's very name, or else the narrowest whose pattern matches, or nil.
func (m surfaceMap) ruleFor(material string) *surfaceRule {
	names := []string{strings.ToLower(material), strings.ToLower(copySuffix.ReplaceAllString(material, ""))}
	if own, stated := scene.ParseSurface(material); stated {
		names = []string{own.Name(), withoutFilter(own).Name()}
	}
	var exact, matching []*surfaceRule
	for _, rule := range m.rules {
		switch {
		case slices.Contains(names, rule.from):
			exact = append(exact, rule)
		case matches(rule.from, names[0]) || matches(rule.from, names[1]):
			matching = append(matching, rule)
		}
	}
	found := slices.Concat(exact, matching)
	for _, rule := range found {
		rule.used = true
	}
	if len(found) == 0 {
		return nil
	}
	return found[0]
}

func (m surfaceMap) warnOfUnusedRules(result *Result, path string) {
	for _, rule := range m.rules {
		if !rule.used {
			result.warnOfSource(path, "the option Surfaces %s matches no surface or material", rule.from)
		}
	}
}
