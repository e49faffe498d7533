// Package packxml writes a packfile as Havok's XML.
package packxml

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/packfile"
)

// Check returns an error that names the file's classes whose fields are not all known, if it has any.
func Check(f *packfile.File) error {
	var unknown []string
	checked := map[string]bool{}
	for _, it := range f.Graph.Objects() {
		name := it.Type.Name
		if checked[name] {
			continue
		}
		checked[name] = true
		if class := f.ClassForXML(name); class == nil || class.Partial {
			unknown = append(unknown, words.Printable(name))
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	return fault.Errorf(fault.ErrRefused, "XML names every field, and hkxkit doesn't know those of %s in %s; hkx dump shows the file with their bytes",
		words.List(unknown), words.Printable(f.Version))
}

// Write returns the file as XML.
func Write(f *packfile.File) ([]byte, error) {
	if err := Check(f); err != nil {
		return nil, err
	}
	for _, problem := range f.Graph.Problems {
		if problem.Rule == "fixups" {
			return nil, cannotWrite(fault.Errorf(fault.ErrDamaged, "%s", problem.Message))
		}
	}
	enums, err := f.Enums()
	if err != nil {
		return nil, cannotWrite(fault.Mark(fault.ErrDamaged, err))
	}
	// Real files grow less than twentyfold. False classes could describe the same bytes over and over.
	const growth = 500
	w := &writer{file: f, enums: enums, ids: map[*object.Item]int{}, written: map[*object.Link]bool{}, mostBytes: min(growth*f.Size, limit.ModelBytes)}
	if err := object.Try(w.document); err != nil {
		return nil, cannotWrite(err)
	}
	return w.out, nil
}

func cannotWrite(err error) error {
	if !errors.Is(err, fault.ErrDamaged) {
		err = fault.Mark(fault.ErrRefused, err)
	}
	return fmt.Errorf("it can't be written as XML: %w; hkx dump shows all that it holds", err)
}

type writer struct {
	file      *packfile.File
	enums     layout.Enums
	ids       map[*object.Item]int
	written   map[*object.Link]bool
	out       []byte
	mostBytes int
	depth     int
}

func (w *writer) print(format string, args ...any) { w.out = fmt.Appendf(w.out, format, args...) }

func (w *writer) newLine() {
	if w.depth > limit.Depth || len(w.out) > w.mostBytes {
		object.Fail("its classes describe far more than it holds")
	}
	w.out = append(w.out, '\n')
	for range w.depth {
		w.out = append(w.out, '\t')
	}
}

// nested writes contents one level deeper, and then starts the line of the closing tag.
func (w *writer) nested(contents func()) {
	w.depth++
	contents()
	w.depth--
	w.newLine()
}

func (w *writer) document() {
	objects := w.file.Graph.Objects()
	for i, it := range objects {
		w.ids[it] = i + 1
	}
	w.print("<?xml version=\"1.0\" encoding=\"ascii\"?>\n")
	w.print(`<hkpackfile classversion="%d" contentsversion="%s"`, w.file.FileVersion, escaped(w.file.Version))
	root := w.file.Graph.Root
	// Havok 5 finds its usual root by the class.
	if !strings.HasPrefix(w.file.Version, "Havok-5.") || root.Type.Name != "hkRootLevelContainer" {
		w.print(` toplevelobject="%s"`, w.nameOf(root))
	}
	w.print(">\n\n\t<hksection name=\"__data__\">\n")
	w.depth = 2
	for _, it := range objects {
		w.object(it)
	}
	w.print("\n\t</hksection>\n\n</hkpackfile>\n")
}

func (w *writer) nameOf(it *object.Item) string { return fmt.Sprintf("#%04d", w.ids[it]) }

func (w *writer) object(it *object.Item) {
	name := it.Type.Name
	class := w.file.ClassForXML(name)
	w.newLine()
	w.print(`<hkobject name="%s" class="%s" signature="%#x">`, w.nameOf(it), escaped(name), w.file.Signature(name))
	if err := object.Try(func() { w.wholeObject(it, class) }); err != nil {
		object.Fail("in an object of class %s, %w", words.Printable(name), err)
	}
	w.print("</hkobject>\n")
}

// wholeObject writes an object's fields, and makes sure that the class leaves out nothing that the object holds.
func (w *writer) wholeObject(it *object.Item, class *object.Type) {
	v := object.Value{Item: it, Type: class}
	rest := it.Data[len(v.Raw()):]
	w.nested(func() { w.fields(v, class) })
	// A file's own description is whole, so what follows the object is padding.
	complete := class == it.Type && w.file.OwnTypes || len(rest) == 0 || slices.Max(rest) == 0
	it.Walk(map[*object.Item]bool{}, func(owned *object.Item) {
		for i := range owned.Links {
			complete = complete && w.written[&owned.Links[i]]
		}
	})
	if !complete {
		object.Fail("there is more than hkxkit knows of that class")
	}
}
