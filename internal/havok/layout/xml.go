package layout

import (
	"slices"
	"strings"
)

// ForXML is Shared, with every class spelled as Havok's XML spells it.
func ForXML(version string, rules Rules) *Set {
	names := filesFor(version)
	if names == nil {
		return sharedSet(nil, rules)
	}
	r, _ := releaseOf(version)
	names = append(names, r.filesOf(change{before: 20140, file: "xml/2013"}, change{before: 70, file: "xml/6"})...)
	if slices.Contains(names, "2010") {
		names = append(names, "xml/2010")
	}
	return sharedSet(names, rules)
}

// Enum names the values of a field.
type Enum struct {
	Flags bool // a value is a sum of items
	Items []EnumItem
}

// EnumItem is one named value.
type EnumItem struct {
	Name  string
	Value int
}

// Enums holds enums under the class that declares the field and the field's name, as in hkpMotion.type.
type Enums map[string]*Enum

// EnumsOf returns the enums of a version's built-in classes.
func EnumsOf(version string) Enums {
	enums := Enums{}
	enums.parse(file("xml/enums"))
	r, _ := releaseOf(version)
	for _, name := range r.filesOf(change{before: 20140, file: "xml/enums-2013"}, change{before: 20110, file: "xml/enums-2010"}) {
		enums.parse(file(name))
	}
	return enums
}

func (enums Enums) parse(text string) {
	var enum *Enum
	for _, line := range lines(text) {
		words := strings.Fields(line)
		if line[0] == '\t' {
			enum.Items = append(enum.Items, EnumItem{Name: words[0], Value: number(words[1], 10)})
			continue
		}
		enum = &Enum{Flags: words[0] == "flags"}
		for _, field := range words[1:] {
			enums[field] = enum
		}
	}
}
