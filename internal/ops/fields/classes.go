package fields

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/report"
)

// Classes is the layout of every class of a file or a compendium, by name.
type Classes struct {
	FormatVersion int            `json:"formatVersion"`
	Source        string         `json:"source"` // of the descriptions, as in the report of hkx info
	Classes       []report.Class `json:"classes"`
}

// ClassesOf returns the classes that a file describes or uses. One without a description has size 0.
func ClassesOf(f *resource.File, source string) Classes {
	var types []*object.Type
	if f.Tagfile != nil {
		types = slices.Clone(f.Tagfile.Types)
	}
	for _, it := range f.Graph.Items {
		types = append(types, it.Type)
	}
	classes := ClassesAmong(types, source)
	for i, c := range classes.Classes {
		if f.Packfile != nil && f.Packfile.Signature(c.Name) != 0 {
			classes.Classes[i].Signature = fmt.Sprintf("%08x", f.Packfile.Signature(c.Name))
		}
	}
	return classes
}

// ClassesAmong returns the classes among some types, and among all that those mention.
func ClassesAmong(types []*object.Type, source string) Classes {
	classes := []report.Class{}
	seen := map[*object.Type]bool{nil: true, object.Unknown: true}
	for queue := slices.Clone(types); len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[t] {
			continue
		}
		seen[t] = true
		queue = append(queue, t.Parent, t.Elem)
		for _, f := range t.Fields {
			queue = append(queue, f.Type)
		}
		if t.Kind == object.Record || t.Kind == object.Opaque && t.Name != "void" {
			classes = append(classes, report.Layout(t))
		}
	}
	slices.SortStableFunc(classes, func(a, b report.Class) int { return cmp.Compare(a.Name, b.Name) })
	return Classes{FormatVersion: FormatVersion, Source: source, Classes: classes}
}
