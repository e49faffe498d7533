package report

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

type layoutKey struct{ version, class string }

type seenLayout struct {
	class Class
	file  string
}

// addLayout notes a class and those that it is made of. Item is nil for a class that is only a part of another.
// Built-in and inferred layouts teach nothing, but their objects' sizes, links and signatures do.
func (taker *CensusTaker) addLayout(file string, d *document.Document, item *object.Item, t *object.Type) {
	isObject := item != nil && item.Role == object.Object
	describedByUs := d.Types.Source == document.BuiltInTypes || d.Types.Source == document.InferredTypes
	if t == nil || !isObject && (describedByUs || t.Kind != object.Record) {
		return
	}
	key := layoutKey{version: d.File.Version, class: t.Name}
	if !taker.wantsLayout(key, file) {
		return
	}
	class := Layout(t)
	if describedByUs {
		class.Size = len(item.Data)
		class.Fields = linksOf(item)
	}
	if p := d.File.Packfile; p != nil && p.Signature(t.Name) != 0 {
		class.Signature = fmt.Sprintf("%08x", p.Signature(t.Name))
	}
	taker.layouts[key] = seenLayout{class: class, file: file}
	taker.addLayout(file, d, nil, t.Parent)
	for _, f := range t.Fields {
		taker.addLayout(file, d, nil, f.Type)
	}
}

// wantsLayout prefers the first file by name, so that the census doesn't depend on the order of the work.
func (taker *CensusTaker) wantsLayout(key layoutKey, file string) bool {
	if seen, known := taker.layouts[key]; known {
		return file < seen.file
	}
	return len(taker.layouts) < maxLayouts
}

// linksOf describes an object by all that the file itself says of it: where it links to what.
func linksOf(it *object.Item) []Field {
	fields := []Field{}
	for _, l := range it.Links[:min(len(it.Links), maxLinks)] {
		target := "array or string"
		if l.To.Role == object.Object {
			target = l.To.Type.Name + "*"
		}
		fields = append(fields, Field{Offset: l.At, Name: "(link)", Type: target})
	}
	return fields
}
